//! The ways to present a frame, and the checks on what a present wrote and reported.

use std::ptr;

use tgl::ffi::*;

use super::actions::{finish, look_at_picture};
use super::pages::PendingPresent;
use crate::reach::RarePath;
use crate::runner::Runner;

/// Presents in a random way. Returns the frame's statistics if reading them needs no wait, and if all of the
/// frame was rendered with the run's own setting of dirty rectangles.
pub fn present(run: &mut Runner) -> Option<TGLStatistics> {
    if !run.screen.can_present() {
        if run.screen.window().is_none() {
            call!(run, tglPresentBuffer());
        }
        return None;
    }
    let has_switched_dirty_rects = std::mem::take(&mut run.screen.has_switched_dirty_rects);
    let way = run.random.index(10);
    if run.screen.window().is_some() {
        present_window(run, way > 0);
    } else {
        match way {
            0..3 => present_to_own_surface(run, &[]),
            3 => {
                present_with_overlay(run);
                return None;
            }
            4..7 => present_to_page(run, false),
            _ => {
                present_to_page(run, true);
                return None;
            }
        }
    }

    let mut statistics = TGLStatistics::default();
    // SAFETY: the size is that of the struct.
    unsafe { tglGetStatistics(&mut statistics, size_of::<TGLStatistics>()) };
    let reach = &mut run.transcript.reach;
    reach.cells_drawn += statistics.tilesDrawn;
    reach.cells_skipped += statistics.tilesSkipped;
    if statistics.tilesSkipped > 0 && run.screen.is_double_buffered() {
        reach.note(RarePath::SkippedBehindSwap);
    }
    (!has_switched_dirty_rects).then_some(statistics)
}

/// The dirty rectangles of a queued frame, or with `None` those of the last present.
fn dirty_rects(queued_frame: Option<TGLFrame>) -> Vec<TGLRect> {
    let mut rects = ptr::null();
    // SAFETY: the array is valid until the next such call, and has `count` items.
    unsafe {
        let count = match queued_frame {
            Some(frame) => tglGetFrameRects(frame, &mut rects),
            None => tglGetDirtyRects(&mut rects),
        };
        (0..count).map(|index| *rects.add(index)).collect()
    }
}

/// Enters the present that has just been made in the transcript, and returns its number.
fn record_present(run: &mut Runner) -> usize {
    let picture = if run.mode.is_reference() { run.screen.picture() } else { None };
    run.transcript.note_present(picture)
}

/// `earlier_rects` are those of a present that the application has ignored.
fn present_to_own_surface(run: &mut Runner, earlier_rects: &[TGLRect]) {
    call!(run, tglPresentBuffer());
    let number = record_present(run);
    run.transcript.note_rects(number, earlier_rects);
    run.transcript.note_rects(number, &dirty_rects(None));
    look_at_picture(run);
}

/// The debug overlay shows what was redrawn, so runs can agree only after a second present has removed it.
fn present_with_overlay(run: &mut Runner) {
    tglSetOption(TGL_DEBUG_OVERLAY, 1);
    call!(run, tglPresentBuffer());
    let rects = dirty_rects(None);
    tglSetOption(TGL_DEBUG_OVERLAY, 0);
    present_to_own_surface(run, &rects);
}

/// Chooses the page for the next present, and waits until it is free. Returns its index.
fn next_page(run: &mut Runner) -> usize {
    let pages_in_use = 1 + run.random.index(run.screen.pages.len());
    let index = run.transcript.present_count() % pages_in_use;
    finish_page(run, index);
    let surface = run.screen.pages[index].surface();
    run.trace(format_args!("present to page {index}, {surface:?}\n"));
    if run.mode.is_reference() {
        // SAFETY: the pointer is to a surface, and null stands for all of it.
        unsafe { tglInvalidateSurface(&surface, ptr::null()) };
    }
    index
}

fn present_to_page(run: &mut Runner, is_queued: bool) {
    let index = next_page(run);
    let page = &mut run.screen.pages[index];
    let bytes_before = page.bytes().to_vec();
    let surface = page.surface();
    let mut queued_frame = None;
    if is_queued {
        // SAFETY: nothing touches the page until `finish_page` has waited for the frame.
        queued_frame = Some(unsafe { tglQueueFrame(&surface) });
        assert_ne!(queued_frame, Some(0));
    } else {
        // SAFETY: the surface describes the page's memory.
        assert!(unsafe { tglPresentBufferTo(&surface) });
    }
    let number = record_present(run);
    run.screen.pages[index].pending = Some(PendingPresent { queued_frame, number, bytes_before });
    if !is_queued {
        finish_page(run, index);
    }
}

/// Ends the frame with a swap or else with `glFinish`, and copies the front buffer to a page.
fn present_window(run: &mut Runner, swaps: bool) {
    let index = next_page(run);
    if !swaps {
        finish(run);
    }
    let page = &mut run.screen.pages[index];
    let bytes_before = page.bytes().to_vec();
    let surface = page.surface();
    let window = run.screen.window().expect("the screen is a window");
    if swaps {
        window.swap();
    }
    // SAFETY: the surface describes the page's memory.
    let rects = unsafe { window.present(&surface) };
    let number = record_present(run);
    check_page(run, index, PendingPresent { queued_frame: None, number, bytes_before }, &rects);
}

/// Waits for the last present to the page with this index, if the application has yet to look at it.
pub(super) fn finish_page(run: &mut Runner, index: usize) {
    let Some(pending) = run.screen.pages[index].pending.take() else { return };
    if let Some(frame) = pending.queued_frame {
        tglWaitFrame(frame);
        assert!(tglIsFrameDone(frame));
    }
    let rects = dirty_rects(pending.queued_frame);
    check_page(run, index, pending, &rects);
}

/// Notes the page and its dirty rectangles, and checks that the present wrote nothing outside them.
fn check_page(run: &mut Runner, index: usize, present: PendingPresent, rects: &[TGLRect]) {
    let page = &run.screen.pages[index];
    let mut expected = present.bytes_before;
    page.layout.copy(rects, page.bytes(), &mut expected);
    if expected != page.bytes() {
        run.transcript.note_fault(format!("present {} wrote outside {rects:?}", present.number));
    }
    run.transcript.note_rects(present.number, rects);
    run.transcript.note_image("a page", page.layout.row_bytes(), expected);
}
