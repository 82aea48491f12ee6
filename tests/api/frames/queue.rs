//! `tglQueueFrame`: frames that render on worker threads while the host records the next.

use std::thread;

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::page::*;
use crate::support::*;

fn context_with_threads(threads: i32) -> TestContext {
    let context = damage_tracking_context(400, 330);
    tglSetOption(TGL_THREADS, threads);
    context
}

/// Surfaces in the test's own memory, of the context's size, for frames to be presented to.
fn pages<const N: usize>(context: &TestContext) -> [Page; N] {
    [(); N].map(|()| Page::new(context, TGL_FORMAT_BGRA8888))
}

/// The colours of the heavy scene for `seed`, drawn by one thread and without queuing.
fn heavy_picture(seed: u8) -> Vec<u32> {
    let context = context_with_threads(1);
    draw_heavy_scene(&context, seed);
    context.colors()
}

#[test]
fn frames_finish_in_order_and_at_most_two_are_in_flight() {
    let expected: Vec<_> = (0..6).map(heavy_picture).collect();
    for threads in [2, 4] {
        let context = context_with_threads(threads);
        let mut pages = pages::<6>(&context);
        let mut frames = Vec::new();
        for (page, seed) in pages.iter_mut().zip(0..) {
            draw_heavy_scene(&context, seed);
            frames.push(page.queue());
            let newest_first: Vec<bool> = frames.iter().rev().map(|&frame| tglIsFrameDone(frame)).collect();
            assert!(newest_first.is_sorted() && !newest_first.iter().skip(2).any(|done| !done));
        }
        assert!(frames.is_sorted_by(|a, b| a < b));
        tglWaitFrame(frames[5]);
        assert!(pages.iter().map(Page::colors).eq(expected.iter().cloned()));
    }
}

#[test]
fn with_one_thread_the_frame_renders_inside_the_call() {
    let context = context_with_threads(1);
    let [mut page] = pages(&context);
    draw_heavy_scene(&context, 0);
    assert!(tglIsFrameDone(page.queue()));
    assert!(page.colors() == context.colors());
}

#[test]
fn a_frame_finishes_while_the_host_only_polls() {
    let context = context_with_threads(2);
    let [mut page] = pages(&context);
    draw_heavy_scene(&context, 0);
    let frame = page.queue();
    while !tglIsFrameDone(frame) {
        thread::yield_now();
    }
    assert!(page.colors() == heavy_picture(0));
}

#[test]
fn textures_and_images_can_change_or_go_while_their_frame_is_in_flight() {
    let context = context_with_threads(2);
    let [mut busy, mut page] = pages(&context);
    glBindTexture(GL_TEXTURE_2D, 1);
    upload_texture(GREEN);
    let image = new_image(1, 1, RED);
    draw_heavy_scene(&context, 0);
    busy.queue();
    glEnable(GL_TEXTURE_2D);
    fill(rect(0, 0, 2, 1), WHITE);
    tglBlitFast(image, 1, 0);
    let frame = page.queue();

    upload_texture(BLUE);
    upload_image(image, 1, 1, BLUE);
    unsafe { glDeleteTextures(1, &1) };
    tglDeleteBlitImage(image);
    tglWaitFrame(frame);
    assert_eq!(page.colors()[..2], [GREEN, RED]);
}

#[test]
fn reads_and_queries_see_the_frames_in_flight() {
    let expected = heavy_picture(3);
    let context = context_with_threads(2);
    let [mut page] = pages(&context);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    fill(rect(0, 0, 400, 330), RED);
    glEndQuery(GL_SAMPLES_PASSED);
    page.queue();
    assert_eq!(query_result(1), 400 * 330);
    draw_heavy_scene(&context, 3);
    page.queue();
    assert!(context.read_colors() == expected);
}

#[test]
fn the_last_four_frames_keep_their_rectangles_and_older_ones_give_the_whole_surface() {
    let context = context_with_threads(2);
    let [mut page] = pages(&context);
    let frames = [0, 1, 2, 3, 4, 5].map(|step| {
        draw_step(step);
        page.queue()
    });
    let moved = |step: i32| vec![TGLRect { width: 64, ..cell_of_step(step - 1) }];
    let whole = vec![rect(0, 0, 400, 330)];
    assert_eq!(dirty_rects(), moved(5));
    let expected = [whole.clone(), whole, moved(2), moved(3), moved(4), moved(5)];
    assert_eq!(thread::spawn(move || frames.map(frame_rects)).join().unwrap(), expected);
}

#[test]
fn an_invalidation_does_not_overtake_the_frame_before_it() {
    let context = context_with_threads(2);
    let [mut busy, mut page] = pages(&context);
    draw_heavy_scene(&context, 0);
    busy.queue();
    let frame = page.queue();
    page.invalidate(Some(cell_of_step(1)));
    tglWaitFrame(frame);
    assert_eq!(frame_rects(page.queue()), [cell_of_step(1)]);
}

#[test]
fn destroying_a_context_finishes_its_frames() {
    let context = context_with_threads(2);
    let [mut page] = pages(&context);
    draw_heavy_scene(&context, 2);
    let frame = page.queue();
    drop(context);
    let at_return = page.colors();
    assert!(at_return == heavy_picture(2));

    let next_context = context_with_threads(2);
    let later = page.queue();
    for gone in [frame, 0] {
        tglWaitFrame(gone);
        assert!(tglIsFrameDone(gone) && frame_rects(gone).is_empty());
    }
    assert!(later > frame);
    drop(next_context);
}

#[test]
fn a_resize_waits_for_the_frames_in_flight() {
    let expected = heavy_picture(4);
    let mut context = context_with_threads(2);
    let [mut page] = pages(&context);
    draw_heavy_scene(&context, 4);
    let frame = page.queue();
    context.resize(10, 10);
    assert!(tglIsFrameDone(frame) && page.colors() == expected);
    assert_eq!(frame_rects(frame), [rect(0, 0, 10, 10)]);
}

#[test]
fn a_number_that_was_never_given_out_is_done() {
    let context = context_with_threads(2);
    let [mut page] = pages(&context);
    let frame = page.queue();
    tglWaitFrame(frame);
    for unknown in [1, frame + (1 << 40), u64::MAX] {
        tglWaitFrame(unknown);
        assert!(tglIsFrameDone(unknown));
    }
}
