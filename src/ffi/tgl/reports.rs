//! What a present changed, and what it cost.

use std::cell::RefCell;
use std::ptr;
use std::time::Duration;

use bytemuck::{Pod, Zeroable, bytes_of};

use super::TGLFrame;
use super::types::TGLRect;
use crate::base::Rect;
use crate::ffi::boundary::{guarded, immediate};
use crate::ffi::pointers;
use crate::gl::{GlError, GlResult};
use crate::surface::{Report, canvas_of};

/// The work of one frame, from the present before it to its own. Later versions add fields only at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TGLStatistics {
    /// Clears, batches of primitives, blits and pixel rectangles.
    pub commands: u64,
    /// Those that were set up for drawing. Skipped work has none.
    pub triangles: u64,
    /// Squares of 32 by 32 pixels.
    pub tilesDrawn: u64,
    pub tilesSkipped: u64,
    /// The number of rectangles that tglGetDirtyRects gives, and their area.
    pub dirtyRects: u64,
    pub dirtyPixels: u64,
    /// Finding what changed.
    pub compareNanoseconds: u64,
    /// Transforming, lighting, clipping and setting up.
    pub geometryNanoseconds: u64,
    /// Drawing tiles.
    pub pixelNanoseconds: u64,
    /// Merging rectangles, and writing the target.
    pub presentNanoseconds: u64,
}

impl TGLStatistics {
    fn of(report: &Report) -> Self {
        let nanoseconds = |time: Duration| time.as_nanos() as u64;
        Self {
            commands: report.rendering.commands,
            triangles: report.rendering.triangles,
            tilesDrawn: report.rendering.cells_drawn,
            tilesSkipped: report.rendering.cells_skipped,
            dirtyRects: report.rects.len() as u64,
            dirtyPixels: report.dirty_pixels() as u64,
            compareNanoseconds: nanoseconds(report.rendering.compare_time),
            geometryNanoseconds: nanoseconds(report.rendering.geometry_time),
            pixelNanoseconds: nanoseconds(report.rendering.pixel_time),
            presentNanoseconds: nanoseconds(report.present_time),
        }
    }
}

/// Waits for the current context's last present, and returns the number of its dirty rectangles. They are
/// disjoint, and cover every pixel that the present changed or wrote to its target. They may cover more.
///
/// Unless `rects` is NULL, `*rects` points to them until this thread calls tglGetDirtyRects or
/// tglGetFrameRects again.
pub unsafe fn tglGetDirtyRects(rects: *mut *const TGLRect) -> usize {
    let listed = immediate("tglGetDirtyRects", |context| {
        context.binding.draw.with_last_report(|report| list(&report.rects))
    });
    // SAFETY: the caller's promise.
    unsafe { hand_over(listed, rects) }
}

/// As tglGetDirtyRects, for a queued frame, on any thread. Beyond its context's last four frames, it gives
/// the whole surface. Frame 0, and the frames of a destroyed context, have no rectangles.
pub unsafe fn tglGetFrameRects(frame: TGLFrame, rects: *mut *const TGLRect) -> usize {
    let listed = guarded("tglGetFrameRects", || match canvas_of(frame) {
        Some(canvas) => canvas.with_rects_of(frame, list),
        None => Ok(Default::default()),
    });
    // SAFETY: the caller's promise.
    unsafe { hand_over(listed, rects) }
}

/// Waits for the current context's last present, and describes its frame. Pass `sizeof *statistics` as `size`:
/// that many bytes are written, with zeros for fields that this version of the library does not have. Returns
/// how many of them it does have, or 0 on failure.
pub unsafe fn tglGetStatistics(statistics: *mut TGLStatistics, size: usize) -> usize {
    immediate("tglGetStatistics", |context| {
        let known = context.binding.draw.with_last_report(TGLStatistics::of);
        let bytes = bytes_of(&known).iter().copied().chain(std::iter::repeat(0));
        // SAFETY: the caller's promise.
        unsafe { pointers::write(statistics.cast(), bytes.take(size)) }?;
        Ok(size.min(size_of::<TGLStatistics>()))
    })
}

/// Copies `rects` to this thread's array, and returns its start and length.
fn list(rects: &[Rect]) -> GlResult<(*const TGLRect, usize)> {
    thread_local!(static LISTED: RefCell<Vec<TGLRect>> = const { RefCell::new(Vec::new()) });
    let listed = LISTED.try_with(|listed| {
        let mut listed = listed.borrow_mut();
        listed.clear();
        listed.extend(rects.iter().copied().map(TGLRect::from));
        (if rects.is_empty() { ptr::null() } else { listed.as_ptr() }, rects.len())
    });
    listed.map_err(|_| GlError::invalid_operation("the thread is ending"))
}

/// # Safety
/// `rects` is null or can be written.
unsafe fn hand_over((start, count): (*const TGLRect, usize), rects: *mut *const TGLRect) -> usize {
    if !rects.is_null() {
        // SAFETY: the caller's promise.
        unsafe { rects.write_unaligned(start) };
    }
    count
}
