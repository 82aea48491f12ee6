//! Creating, binding, resizing and destroying contexts through the `tgl*` calls, with good and bad arguments.

use std::ptr;

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::page::*;
use crate::support::*;

#[test]
fn buffers_start_transparent_black_far_and_zero() {
    let context = TestContext::new(33, 2);
    assert_eq!(context.colors(), [0; 66]);
    assert_eq!(context.depths(), [FAR; 66]);
    assert_eq!(context.stencils(), [0; 66]);
}

#[test]
fn the_own_surface_has_the_context_s_format_and_a_target_s_bytes() {
    for format in COLOR_FORMATS {
        let context = damage_tracking_context_in(format, 70, 96);
        let mut page = Page::new(&context, format);
        for step in 0..2 {
            draw_step(step);
            fill(rect(60, 1, 10, 64), 0x4012_9ade);
            page.present();
            let own = own_surface();
            assert_eq!(own.width, 70);
            assert_eq!(own.height, 96);
            assert_eq!(own.format, format);
            assert_eq!(unsafe { surface_bytes(&own) }, page.bytes());
        }
    }
}

#[test]
fn every_format_draws_with_eight_bits_and_has_alpha_only_if_it_says_so() {
    for (format, expected) in [(TGL_FORMAT_RGB565, 0xff12_9ade), (TGL_FORMAT_RGBA4444, 0x4112_9ade)] {
        let context = damage_tracking_context_in(format, 2, 2);
        let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
        clear(0x4112_9ade);
        page.present();
        assert_eq!(page.colors(), [expected; 4]);
    }
    assert_eq!(damage_tracking_context_in(TGL_FORMAT_BGRX8888, 1, 1).colors(), [BLACK]);
}

#[test]
fn attributes_are_minimums_and_zero_leaves_a_buffer_out() {
    let names = [GL_DEPTH_BITS, GL_STENCIL_BITS, GL_ACCUM_RED_BITS];
    let bits_for = |attributes: &[(GLenum, i32)]| {
        let _context = TestContext::with(4, 4, TGL_FORMAT_RGB888, attributes);
        names.map(get_integer)
    };
    assert_eq!(bits_for(&[]), [24, 8, 0]);
    assert_eq!(bits_for(&names.map(|name| (name, 1))), [24, 8, 16]);
    assert_eq!(bits_for(&names.map(|name| (name, 0))), [0, 0, 0]);
}

#[test]
fn bad_arguments_make_no_context_and_say_why() {
    let _current = TestContext::new(1, 1);
    let good = TGL_FORMAT_RGB565;
    let pair = |name: GLenum, bits: i32| [name as i32, bits, 0];
    for (width, height, format, attributes, error, words) in [
        (0, 1, good, [0; 3], GL_INVALID_VALUE, "0x1"),
        (1, i32::MIN, good, [0; 3], GL_INVALID_VALUE, "height"),
        (16385, 1, good, [0; 3], GL_INVALID_VALUE, "16384"),
        (1, 1, GL_RGBA, [0; 3], GL_INVALID_ENUM, "format"),
        (1, 1, TGL_FORMAT_DEPTH16, [0; 3], GL_INVALID_ENUM, "format"),
        (1, 1, good, pair(GL_FOG, 1), GL_INVALID_ENUM, "attribute"),
        (1, 1, good, pair(GL_DEPTH_BITS, 25), GL_INVALID_VALUE, "GL_DEPTH_BITS"),
        (1, 1, good, pair(GL_STENCIL_BITS, 9), GL_INVALID_VALUE, "GL_STENCIL_BITS"),
        (1, 1, good, pair(GL_ACCUM_RED_BITS, 17), GL_INVALID_VALUE, "GL_ACCUM_RED_BITS"),
        (1, 1, good, pair(GL_DEPTH_BITS, -1), GL_INVALID_VALUE, "GL_DEPTH_BITS"),
    ] {
        assert!(unsafe { tglCreateContext(width, height, format, attributes.as_ptr()) }.is_null());
        assert_refused(error, words);
        assert!(error_message().starts_with("tglCreateContext: "));
    }
}

#[test]
fn the_longest_sides_work() {
    for (width, height) in [(16384, 1), (1, 16384)] {
        let context = damage_tracking_context(width, height);
        clear(RED);
        assert_eq!(context.present(), [rect(0, 0, width, height)]);
        assert_eq!(context.colors(), [RED; 16384]);
    }
}

#[test]
fn calls_after_the_current_context_is_destroyed_do_nothing() {
    let context = damage_tracking_context(4, 4);
    let page = Page::new(&context, TGL_FORMAT_RGB565);
    drop(context);
    assert!(tglGetCurrentContext().is_null());
    draw_step(0);
    tglPresentBuffer();
    glFinish();
    let mut surface = page.surface;
    unsafe {
        assert!(!tglPresentBufferTo(&surface) && !tglLockSurface(&mut surface));
        assert_eq!(tglQueueFrame(&surface), 0);
        tglGetSurface(&mut surface);
    }
    assert!(!tglResize(1, 1) && !tglSetOption(TGL_THREADS, 1));
    assert_eq!(surface, page.surface);
    assert_eq!(dirty_rects(), []);
    assert_eq!(glGetError(), GL_NO_ERROR);
    assert_eq!(page.bytes(), [UNTOUCHED; 32]);
}

#[test]
fn stale_and_foreign_handles_are_refused_and_keep_the_binding() {
    let stale = TestContext::new(1, 1).handle;
    let context = TestContext::new(1, 1);
    for handle in [stale, ptr::without_provenance_mut(1), tglGenBlitImage().cast()] {
        assert!(!tglMakeCurrent(handle));
        assert_refused(GL_INVALID_VALUE, "not a context");
        tglDestroyContext(handle);
        assert_refused(GL_INVALID_VALUE, "tglDestroyContext");
        assert!(unsafe { tglCreateSharedContext(handle, 1, 1, TGL_FORMAT_RGB565, ptr::null()) }.is_null());
        assert_refused(GL_INVALID_VALUE, "share");
        assert_eq!(tglGetCurrentContext(), context.handle);
    }
    tglDestroyContext(ptr::null_mut());
    assert_no_error();
    assert!(!tglMakeCurrent(ptr::null_mut()));
    assert!(tglGetCurrentContext().is_null());
}

#[test]
fn work_that_is_pending_at_a_switch_lands_in_its_own_context() {
    let first = damage_tracking_context(4, 4);
    clear(RED);
    let second = damage_tracking_context(4, 4);
    clear(GREEN);
    first.make_current();
    assert_eq!(first.colors(), [RED; 16]);
    second.make_current();
    assert_eq!(second.colors(), [GREEN; 16]);
}

#[test]
fn shared_objects_outlive_the_context_that_made_them() {
    let parent = damage_tracking_context(2, 1);
    glBindTexture(GL_TEXTURE_2D, 7);
    upload_texture(GREEN);
    let image = new_image(1, 1, RED);
    glNewList(3, GL_COMPILE);
    fill(rect(0, 0, 2, 1), WHITE);
    glEndList();
    glBindBuffer(GL_ARRAY_BUFFER, 5);
    let child = parent.share();
    drop(parent);

    child.use_pixel_coordinates();
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, 7);
    glCallList(3);
    tglBlitFast(image, 1, 0);
    assert_eq!(child.colors(), [GREEN, RED]);
    assert_eq!(glIsBuffer(5), 1);
}

#[test]
fn a_new_size_resets_the_buffers_and_the_history_but_not_the_viewport() {
    let mut context = damage_tracking_context(40, 40);
    let mut page = Page::new(&context, TGL_FORMAT_BGRA8888);
    clear(RED);
    page.present();
    assert!(tglResize(40, 40));
    assert_eq!(context.colors(), [RED; 1600]);

    clear(GREEN);
    context.resize(70, 3);
    assert_eq!(context.colors(), [0; 210]);
    assert_eq!(context.depths(), [FAR; 210]);
    for name in [GL_VIEWPORT, GL_SCISSOR_BOX] {
        let mut area = [0; 4];
        unsafe { glGetIntegerv(name, area.as_mut_ptr()) };
        assert_eq!(area, [0, 0, 40, 40]);
    }
    clear(RED);
    assert_eq!(context.present(), [rect(0, 0, 70, 3)]);
    assert_eq!(context.colors(), [RED; 210]);

    context.resize(40, 40);
    page.scribble(rect(0, 0, 40, 40), 0);
    clear(RED);
    page.present();
    assert_eq!(page.colors(), [RED; 1600]);
}

#[test]
fn a_query_counts_work_that_was_pending_at_a_resize() {
    let mut context = damage_tracking_context(40, 40);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    fill(rect(0, 0, 5, 7), RED);
    glEndQuery(GL_SAMPLES_PASSED);
    context.resize(2, 2);
    assert_eq!(query_result(1), 35);
}

#[test]
fn a_refused_resize_keeps_the_picture() {
    let context = damage_tracking_context(2, 2);
    clear(RED);
    assert!(!tglResize(2, 16385));
    assert_refused(GL_INVALID_VALUE, "16384");
    assert_eq!(context.colors(), [RED; 4]);
}

#[test]
fn bad_options_are_refused() {
    let _context = damage_tracking_context(1, 1);
    for (option, value, error, words) in [
        (GL_FOG, 1, GL_INVALID_ENUM, "option"),
        (TGL_THREADS, 0, GL_INVALID_VALUE, "TGL_THREADS"),
        (TGL_THREADS, -4, GL_INVALID_VALUE, "TGL_THREADS"),
        (TGL_THREADS, 257, GL_INVALID_VALUE, "256"),
        (TGL_SIMD_LEVEL, 0, GL_INVALID_VALUE, "TGL_SIMD_LEVEL"),
    ] {
        assert!(!tglSetOption(option, value));
        assert_refused(error, words);
    }
}

#[test]
fn a_present_between_begin_and_end_is_refused_and_the_block_goes_on() {
    let context = damage_tracking_context(2, 2);
    let page = Page::new(&context, TGL_FORMAT_BGRA8888);
    glBegin(GL_TRIANGLES);
    glVertex2i(0, 0);
    tglPresentBuffer();
    assert_eq!(unsafe { tglQueueFrame(&page.surface) }, 0);
    assert!(!tglResize(9, 9));
    glVertex2i(9, 0);
    glVertex2i(0, 9);
    glEnd();
    assert_refused(GL_INVALID_OPERATION, "glBegin");
    assert_eq!(context.colors(), [WHITE; 4]);
}
