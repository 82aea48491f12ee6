//! Reads, copies, captures and occlusion queries in the middle of a frame see exactly the calls before them,
//! although drawing is put off and unchanged parts are skipped.

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::*;

/// Fills `area` at a depth of 0.5 under an occlusion query, and returns the number of samples that passed.
fn count_fill(area: TGLRect) -> u32 {
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    fill_at(area, 0.5, GREEN);
    glEndQuery(GL_SAMPLES_PASSED);
    query_result(1)
}

#[test]
fn a_read_sees_the_earlier_calls_only_and_nothing_is_drawn_twice() {
    let context = damage_tracking_context(1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_INCR, GL_INCR, GL_INCR);
    for _ in 0..3 {
        clear(0);
        fill_at(rect(0, 0, 1, 1), 0.0, 0x10);
        assert_eq!(context.read_colors()[0], 0x10);
        assert_eq!(context.depths()[0], 0);
        assert_eq!(context.stencils()[0], 1);
        fill_at(rect(0, 0, 1, 1), 1.0, 0x01);
        context.present();
        assert_eq!(context.colors()[0], 0x11);
        assert_eq!(context.depths()[0], FAR);
        assert_eq!(context.stencils()[0], 2);
    }
}

#[test]
fn a_read_in_a_skipped_frame_sees_it_half_drawn_and_the_frame_is_then_finished() {
    let context = damage_tracking_context(64, 64);
    for reads in [false, false, true, false] {
        clear(BLUE);
        if reads {
            assert_eq!(context.read_colors(), [BLUE; 4096]);
        }
        fill(rect(0, 0, 64, 64), RED);
        context.present();
        assert_eq!(context.colors(), [RED; 4096]);
    }
}

#[test]
fn damage_covers_what_was_rendered_for_a_read_since_the_last_present() {
    let context = damage_tracking_context(200, 70);
    draw_step(0);
    context.present();
    draw_step(2);
    context.read_colors();
    glFlush();
    fill(cell_of_step(4), GREEN);
    assert_eq!(context.present(), [0, 2, 4].map(cell_of_step));
}

#[test]
fn a_copy_that_overlaps_itself_across_cells_takes_the_source_as_it_was() {
    let context = damage_tracking_context(100, 1);
    for shade in [0, 0, 0x100] {
        let color = |x: i32| BLACK | shade | x as u32;
        for x in 0..100 {
            fill(rect(x, 0, 1, 1), color(x));
        }
        glWindowPos2i(20, 0);
        glCopyPixels(0, 0, 70, 1, GL_COLOR);
        fill(rect(0, 0, 1, 1), RED);
        context.present();
        assert!(
            context
                .colors()
                .into_iter()
                .eq([RED].into_iter().chain((1..20).chain(0..70).chain(90..100).map(color)))
        );
    }
}

#[test]
fn a_query_counts_in_full_where_cells_are_skipped() {
    let context = damage_tracking_context(200, 70);
    for step in [0, 0, 0, 1, 1] {
        draw_step(step);
        glBeginQuery(GL_SAMPLES_PASSED, 1);
        fill(rect(10, 10, 150, 50), GREEN);
        glEndQuery(GL_SAMPLES_PASSED);
        // Even a clear that hides the draw leaves its samples to count.
        clear(BLACK);
        context.present();
        assert_eq!(query_result(1), 150 * 50);
    }
}

#[test]
fn a_query_around_an_unchanged_draw_follows_its_occluder() {
    let context = damage_tracking_context(200, 70);
    glEnable(GL_DEPTH_TEST);
    for left in [0, 0, 40, 90, 90, 0] {
        clear(BLUE);
        fill_at(rect(left, 0, 200, 70), 0.1, RED);
        assert_eq!(count_fill(rect(0, 0, 200, 10)), 10 * left as u32);
        context.present();
    }
}

#[test]
fn polling_makes_a_query_available_without_a_present() {
    let _context = damage_tracking_context(8, 8);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    fill(rect(0, 0, 3, 3), RED);
    glEndQuery(GL_SAMPLES_PASSED);
    let mut available = 0;
    assert!((0..100).any(|_| {
        unsafe { glGetQueryObjectuiv(1, GL_QUERY_RESULT_AVAILABLE, &mut available) };
        available == 1
    }));
}

#[test]
fn selection_and_feedback_between_frames_draw_nothing_and_keep_the_history() {
    let context = damage_tracking_context(200, 70);
    let mut hits = [0_u32; 8];
    let mut tokens = [0.0_f32; 64];
    unsafe {
        glSelectBuffer(8, hits.as_mut_ptr());
        glFeedbackBuffer(64, GL_2D, tokens.as_mut_ptr());
    }
    draw_step(0);
    context.present();
    for mode in [GL_SELECT, GL_FEEDBACK] {
        glRenderMode(mode);
        draw_step(3);
        assert!(glRenderMode(GL_RENDER) > 0);
        assert_eq!(context.present(), []);
        draw_step(0);
        assert_eq!(context.present(), []);
        assert_eq!(statistics().tilesDrawn, 0);
    }
}

#[test]
fn an_invalid_call_is_reported_at_once_and_not_at_the_present() {
    let context = damage_tracking_context(8, 8);
    glClear(1);
    assert_error(GL_INVALID_VALUE);
    context.present();
    assert_no_error();
}

#[test]
fn a_finish_after_every_primitive_adds_no_work() {
    let cells_drawn = |finishes: bool| {
        let context = damage_tracking_context(100, 100);
        clear(BLUE);
        for place in 0..10_000 {
            fill(rect(place % 100, place / 100, 1, 1), RED);
            if finishes {
                glFinish();
            }
        }
        context.present();
        assert_eq!(context.colors(), [RED; 10_000]);
        statistics().tilesDrawn
    };
    assert_eq!(cells_drawn(true), cells_drawn(false));
}

#[test]
fn a_captured_actor_goes_back_among_the_others() {
    let context = damage_tracking_context(3, 1);
    let colors = tglGenBlitImage();
    let depths = tglGenBlitImage();
    glEnable(GL_DEPTH_TEST);
    clear(BLACK);
    fill_at(rect(0, 0, 3, 1), 0.5, GREEN);
    unsafe {
        tglCaptureBlitImage(colors, std::ptr::null(), GL_COLOR_BUFFER_BIT);
        tglCaptureBlitImage(depths, std::ptr::null(), GL_DEPTH_BUFFER_BIT);
    }
    clear(BLACK);
    fill_at(rect(0, 0, 1, 1), 0.2, RED);
    fill_at(rect(1, 0, 1, 1), 0.8, RED);
    tglBlitWithDepth(colors, depths, 0, 0);
    fill_at(rect(2, 0, 1, 1), 0.8, BLUE);
    assert_eq!(context.colors(), [RED, GREEN, GREEN]);
}
