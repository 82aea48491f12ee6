//! `tglPresentBufferTo`: presenting to the host's own surfaces, called pages here. Each page is given only
//! the cells (squares of 32x32 pixels) that are stale in it.

use std::ptr;

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::page::*;
use crate::support::*;

/// The whole surface of a [`wide_context`].
const WHOLE: TGLRect = TGLRect { x: 0, y: 0, width: 390, height: 70 };

fn wide_context() -> TestContext {
    damage_tracking_context(WHOLE.width, WHOLE.height)
}

#[test]
fn each_page_in_rotation_gets_only_what_is_stale_in_it() {
    for count in 1..=4 {
        let context = wide_context();
        let mut pages: Vec<Page> = (0..count).map(|_| Page::new(&context, TGL_FORMAT_BGRA8888)).collect();
        for step in 0..12 {
            let page = &mut pages[(step % count) as usize];
            draw_step(step);
            let rects = page.present();
            assert_eq!(page.colors(), context.colors());
            if step < count {
                assert_eq!(rects, [WHOLE]);
            } else {
                // The square's cell is dirty where this page had it, where the last present had it, and where
                // it is now.
                assert_eq!(area(&rects), count.min(2) * 1024 + 1024, "{rects:?}");
            }
        }
    }
}

#[test]
fn cells_that_are_up_to_date_are_not_written() {
    let context = wide_context();
    let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
    draw_step(0);
    page.present();
    page.scribble(WHOLE, 0);
    draw_step(1);
    page.present();
    assert_eq!(page.colors().iter().filter(|&&color| color != 0).count(), 2 * 1024);
}

#[test]
fn more_pages_than_are_remembered_are_still_right() {
    let context = wide_context();
    let mut pages = [(); 11].map(|()| Page::new(&context, TGL_FORMAT_BGRA8888));
    for turn in 0..33 {
        draw_step(turn as i32 % 7);
        pages[turn % 11].present();
        assert_eq!(pages[turn % 11].colors(), context.colors());
    }
}

#[test]
fn any_pitch_and_any_number_of_threads_give_the_same_rows() {
    let context = damage_tracking_context(700, 600);
    draw_heavy_scene(&context, 1);
    for format in COLOR_FORMATS {
        let [plain, awkward] = [(1, 0, false), (4, 13, true)].map(|(threads, padding, bottom_up)| {
            tglSetOption(TGL_THREADS, threads);
            let mut page = Page::with_padding(&context, format, padding, bottom_up);
            page.invalidate(None);
            page.present();
            page.bytes()
        });
        assert!(plain == awkward);
    }
}

#[test]
fn an_invalidated_cursor_is_painted_over_by_an_identical_frame() {
    let context = wide_context();
    let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
    draw_step(0);
    page.present();
    let cursor = rect(60, 30, 8, 8);
    for (named, expected) in
        [(Some(cursor), rect(32, 0, 64, 64)), (None, WHOLE), (Some(rect(-5, -5, i32::MAX, i32::MAX)), WHOLE)]
    {
        page.scribble(cursor, 0x77);
        page.invalidate(named);
        draw_step(0);
        assert_eq!(page.present(), [expected]);
        assert_eq!(page.colors(), context.colors());
    }
    page.invalidate(Some(rect(5, 5, 0, 9)));
    page.invalidate(Some(rect(i32::MAX, 0, 9, 9)));
    assert_eq!(page.present(), []);
}

#[test]
fn thousands_of_invalidations_are_all_remembered() {
    let context = wide_context();
    let mut page = Page::new(&context, TGL_FORMAT_RGB565);
    page.present();
    page.invalidate(Some(cell_of_step(0)));
    for _ in 0..3000 {
        page.invalidate(Some(cell_of_step(2)));
    }
    assert_eq!(page.present(), [cell_of_step(0), cell_of_step(2)]);
}

#[test]
fn another_layout_of_the_same_memory_is_written_whole_and_so_is_the_first_again() {
    let context = wide_context();
    let mut page = Page::with_padding(&context, TGL_FORMAT_BGRA8888, 0, false);
    draw_step(0);
    page.present();
    let first = page.surface;
    let narrow = TGLSurface { format: TGL_FORMAT_RGB565, pitch: first.pitch / 2, ..first };
    for other in [
        TGLSurface { format: TGL_FORMAT_RGBA8888, ..first },
        narrow,
        TGLSurface { pixels: first.pixels.wrapping_byte_add(1000), ..narrow },
    ] {
        assert!(unsafe { tglPresentBufferTo(&other) });
        assert_eq!(dirty_rects(), [WHOLE]);
        assert_eq!(page.present(), [WHOLE]);
        assert_eq!(page.colors(), context.colors());

        unsafe { tglInvalidateSurface(&other, &rect(0, 0, 1, 1)) };
        assert_eq!(page.present(), [WHOLE]);
    }
}

#[test]
fn pages_side_by_side_in_one_framebuffer_stay_cheap() {
    let context = wide_context();
    let framebuffer = Page::with_padding(&context, TGL_FORMAT_BGRA8888, 0, false);
    let left = TGLSurface { format: TGL_FORMAT_RGB565, ..framebuffer.surface };
    let right = TGLSurface { pixels: left.pixels.wrapping_byte_add(2 * WHOLE.width as usize), ..left };
    let areas = [left, right, left, right].map(|page| {
        assert!(unsafe { tglPresentBufferTo(&page) });
        area(&dirty_rects())
    });
    assert_eq!(areas, [area(&[WHOLE]), area(&[WHOLE]), 0, 0]);
}

#[test]
fn a_bad_target_is_refused_and_the_frame_is_kept() {
    let context = wide_context();
    let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
    let good = page.surface;
    let own = own_surface();
    clear(RED);
    for (target, error, words) in [
        (None, GL_INVALID_VALUE, "NULL"),
        (Some(TGLSurface { pixels: ptr::null_mut(), ..good }), GL_INVALID_VALUE, "NULL"),
        (Some(TGLSurface { width: 389, ..good }), GL_INVALID_VALUE, "389x70"),
        (Some(TGLSurface { height: 0, ..good }), GL_INVALID_VALUE, "size"),
        (Some(TGLSurface { height: -70, ..good }), GL_INVALID_VALUE, "size"),
        (Some(TGLSurface { pitch: 1559, ..good }), GL_INVALID_VALUE, "pitch"),
        (Some(TGLSurface { pitch: -1559, ..good }), GL_INVALID_VALUE, "pitch"),
        (Some(TGLSurface { format: GL_RGBA, ..good }), GL_INVALID_ENUM, "format"),
        (Some(TGLSurface { format: TGL_FORMAT_DEPTH32, ..good }), GL_INVALID_ENUM, "format"),
        (Some(own), GL_INVALID_VALUE, "own surface"),
    ] {
        let target = target.as_ref().map_or(ptr::null(), ptr::from_ref);
        assert!(!unsafe { tglPresentBufferTo(target) });
        assert_refused(error, words);
        assert_eq!(unsafe { tglQueueFrame(target) }, 0);
        assert_refused(error, words);
    }
    assert!(page.bytes().iter().all(|&byte| byte == UNTOUCHED));
    page.present();
    assert!(page.colors().iter().all(|&color| color == RED));
}

#[test]
fn bad_arguments_to_an_invalidation_are_refused() {
    let context = wide_context();
    unsafe { tglInvalidateSurface(ptr::null(), ptr::null()) };
    assert_refused(GL_INVALID_VALUE, "NULL");
    Page::new(&context, TGL_FORMAT_RGB565).invalidate(Some(rect(0, 0, -1, 1)));
    assert_refused(GL_INVALID_VALUE, "negative");
}
