//! `tglLockSurface` and `tglUnlockSurface`, which let the host read and write pixels in the middle of a
//! frame.

use std::ptr;

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::page::*;
use crate::support::*;

#[test]
fn a_write_lands_between_the_calls_around_it_and_the_next_frame_repairs_it() {
    for format in COLOR_FORMATS {
        let context = damage_tracking_context_in(format, 70, 40);
        let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
        let written = rect(40, 0, 2, 1);
        for writes in [false, false, true, true, false] {
            clear(BLUE);
            if writes {
                unsafe {
                    scribble(&lock_surface(), written, 0xff);
                    tglUnlockSurface(&written);
                }
            }
            fill(rect(41, 0, 1, 1), RED);
            page.present();
            assert_eq!(page.colors()[39..43], [BLUE, if writes { WHITE } else { BLUE }, RED, BLUE]);
        }
        assert_eq!(dirty_rects(), [rect(32, 0, 32, 32)]);
    }
}

#[test]
fn a_converted_surface_loses_a_write_when_the_picture_from_before_it_returns() {
    let _context = damage_tracking_context_in(TGL_FORMAT_RGB565, 2, 2);
    clear(BLACK);
    unsafe {
        scribble(&lock_surface(), rect(0, 0, 2, 2), 0xff);
        tglUnlockSurface(ptr::null());
    }
    clear(BLACK);
    assert_eq!(unsafe { surface_bytes(&own_surface()) }, [0; 8]);
}

#[test]
fn a_lock_shows_the_calls_so_far_and_a_pure_read_causes_no_damage() {
    for format in [TGL_FORMAT_BGRA8888, TGL_FORMAT_RGB565] {
        let context = damage_tracking_context_in(format, 70, 70);
        let mut page = Page::new(&context, format);
        draw_step(0);
        page.present();
        draw_step(1);
        context.present();
        draw_step(0);
        assert_eq!(unsafe { surface_bytes(&lock_surface()) }, page.bytes());
        unsafe { tglUnlockSurface(&rect(0, 0, 0, 0)) };
        draw_step(1);
        assert_eq!(context.present(), []);
    }
}

#[test]
fn a_null_or_oversized_rectangle_means_the_whole_surface() {
    let context = damage_tracking_context_in(TGL_FORMAT_RGB888, 3, 2);
    for (byte, written) in [(0xff, ptr::null()), (0, ptr::from_ref(&rect(-9, -9, i32::MAX, i32::MAX)))] {
        unsafe {
            scribble(&lock_surface(), rect(0, 0, 3, 2), byte);
            tglUnlockSurface(written);
        }
        assert_eq!(context.read_colors(), [u32::from_be_bytes([0xff, byte, byte, byte]); 6]);
    }
}

#[test]
fn padding_that_the_host_writes_reads_as_opaque() {
    let context = damage_tracking_context_in(TGL_FORMAT_BGRX8888, 1, 1);
    unsafe {
        scribble(&lock_surface(), rect(0, 0, 1, 1), 0x11);
        tglUnlockSurface(ptr::null());
    }
    assert_eq!([context.colors(), context.read_colors()], [[0xff11_1111]; 2]);
}

#[test]
fn drawing_and_presenting_are_refused_while_the_surface_is_locked() {
    let context = TestContext::with(2, 2, TGL_FORMAT_BGRA8888, &[(GL_ACCUM_RED_BITS, 16)]);
    let page = Page::new(&context, TGL_FORMAT_BGRA8888);
    let image = new_image(2, 2, RED);
    let corners = [[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]];
    glNewList(1, GL_COMPILE);
    glRecti(-1, -1, 1, 1);
    glEndList();
    unsafe { glVertexPointer(2, GL_FLOAT, 0, corners.as_ptr().cast()) };
    glEnableClientState(GL_VERTEX_ARRAY);
    clear(BLUE);
    let surface = lock_surface();
    let calls: [&dyn Fn(); 14] = [
        &|| clear(RED),
        &|| glRecti(-1, -1, 1, 1),
        &|| glCallList(1),
        &|| glDrawArrays(GL_TRIANGLES, 0, 3),
        &|| unsafe { glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, [9_u8; 4].as_ptr().cast()) },
        &|| unsafe { glBitmap(1, 1, 0.0, 0.0, 0.0, 0.0, &0xff) },
        &|| glCopyPixels(1, 1, 1, 1, GL_COLOR),
        &|| glAccum(GL_RETURN, 1.0),
        &|| tglBlitFast(image, 0, 0),
        &|| tglPresentBuffer(),
        &|| assert!(!unsafe { tglPresentBufferTo(&page.surface) }),
        &|| assert_eq!(unsafe { tglQueueFrame(&page.surface) }, 0),
        &|| assert!(!tglResize(5, 5)),
        &|| assert!(!unsafe { tglLockSurface(&mut { surface }) }),
    ];
    for call in calls {
        call();
        assert_refused(GL_INVALID_OPERATION, "locked");
    }
    unsafe { tglUnlockSurface(&rect(0, 0, 0, 0)) };
    assert_eq!(context.colors(), [BLUE; 4]);
}

#[test]
fn misuse_of_a_lock_changes_nothing() {
    let _context = damage_tracking_context(2, 2);
    assert!(!unsafe { tglLockSurface(ptr::null_mut()) });
    assert_refused(GL_INVALID_VALUE, "NULL");
    unsafe { tglUnlockSurface(ptr::null()) };
    assert_refused(GL_INVALID_OPERATION, "not locked");
    lock_surface();
    unsafe { tglUnlockSurface(&rect(0, 0, -1, 1)) };
    assert_refused(GL_INVALID_VALUE, "negative");
    unsafe { tglUnlockSurface(ptr::null()) };
    assert_no_error();
}
