//! The debug overlay, which outlines blits, draws and redrawn regions in presented pictures only.

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::page::*;
use crate::support::*;

const GREY: u32 = 0xff80_8080;

/// Draws a blit in a fixed place and a quad at `x`, on grey.
fn draw_scene(image: *mut TGLBlitImage, x: i32) {
    clear(GREY);
    tglBlitFast(image, 10, 10);
    fill(rect(x, 70, 20, 20), BLUE);
}

/// A context with the overlay turned on, and a black blit image for [`draw_scene`].
fn context_with_overlay(format: GLenum) -> (TestContext, *mut TGLBlitImage) {
    let context = damage_tracking_context_in(format, 160, 128);
    assert!(tglSetOption(TGL_DEBUG_OVERLAY, 1));
    (context, new_image(40, 10, BLACK))
}

#[test]
fn blits_are_outlined_in_red_draws_in_green_and_redrawn_regions_in_white() {
    let (context, image) = context_with_overlay(TGL_FORMAT_BGRA8888);
    let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
    for x in [5, 69] {
        draw_scene(image, x);
        page.present();
    }
    let colors = context.colors();
    assert_eq!(page.colors(), colors);
    let row = |y: usize| &colors[160 * y..][..160];
    assert_eq!([9, 10, 11, 48, 49, 50].map(|x| row(15)[x]), [GREY, RED, BLACK, BLACK, RED, GREY]);
    assert_eq!(
        [0, 1, 31, 32, 64, 79, 95, 96].map(|x| row(80)[x]),
        [WHITE, GREY, WHITE, GREY, WHITE, BLUE, WHITE, GREY]
    );
    assert_eq!(row(80)[65..95].iter().filter(|&&color| color == GREEN).count(), 2);
}

#[test]
fn reads_locks_and_captures_never_see_it() {
    let plain = {
        let context = damage_tracking_context(160, 128);
        draw_scene(new_image(40, 10, BLACK), 5);
        context.colors()
    };
    for format in [TGL_FORMAT_BGRA8888, TGL_FORMAT_RGBA8888] {
        let (context, image) = context_with_overlay(format);
        draw_scene(image, 5);
        let unpresented = unsafe { surface_bytes(&own_surface()) };
        context.present();
        assert_eq!(context.read_colors(), plain);
        assert_ne!(unsafe { surface_bytes(&own_surface()) }, unpresented);
        unsafe {
            assert_eq!(surface_bytes(&lock_surface()), unpresented);
            tglUnlockSurface(std::ptr::null());
            context.present();
            tglCaptureBlitImage(image, std::ptr::null(), GL_COLOR_BUFFER_BIT);
        }
        tglBlitFast(image, 0, 0);
        assert_eq!(context.read_colors(), plain);
    }
}

#[test]
fn its_marks_are_reported_as_damage_and_leave_no_trace() {
    let (context, image) = context_with_overlay(TGL_FORMAT_BGRA8888);
    let mut pages = [(); 2].map(|()| Page::new(&context, TGL_FORMAT_BGRA8888));
    let mut copy = vec![0; 160 * 128];
    for (frame, x) in [5, 40, 100, 100, 7, 7, 7, 7].into_iter().enumerate() {
        tglSetOption(TGL_DEBUG_OVERLAY, (frame < 6).into());
        draw_scene(image, x);
        let page = &mut pages[frame % 2];
        let rects = page.present();
        let colors = page.colors();
        pixels_of(&rects, 160).for_each(|place| copy[place] = colors[place]);
        assert!(copy == colors && colors == context.colors());
        assert_eq!(colors == context.read_colors(), frame >= 6);
    }
}

#[test]
fn a_still_picture_stays_still_under_it() {
    let (context, image) = context_with_overlay(TGL_FORMAT_RGB565);
    let [.., last] = [5; 4].map(|x| {
        draw_scene(image, x);
        context.present()
    });
    assert_eq!(last, []);
}
