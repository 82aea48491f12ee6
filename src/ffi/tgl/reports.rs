//! The `tgl*` entry points that report what a present changed, and what it cost.

use std::cell::RefCell;
use std::ptr;
use std::time::Duration;

use bytemuck::{Pod, Zeroable, bytes_of};

use super::TGLFrame;
use super::types::TGLRect;
use crate::base::Rect;
use crate::ffi::boundary::{execute_now, guarded};
use crate::ffi::pointers;
use crate::gl::{GlError, GlResult};
use crate::surface::{PresentReport, canvas_of};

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
    fn of(report: &PresentReport) -> Self {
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
    let list = execute_now("tglGetDirtyRects", |context| {
        context.draw_canvas().with_last_report(|report| copy_for_caller(&report.rects))
    });
    // SAFETY: `rects` is null, or the caller has room for one pointer.
    unsafe { list.return_to_caller(rects) }
}

/// As tglGetDirtyRects, for a queued frame, on any thread. Beyond its context's last four frames, it gives
/// the whole surface. Frame 0, and the frames of a destroyed context, have no rectangles.
pub unsafe fn tglGetFrameRects(frame: TGLFrame, rects: *mut *const TGLRect) -> usize {
    let list = guarded("tglGetFrameRects", || match canvas_of(frame) {
        Some(canvas) => canvas.with_rects_of(frame, copy_for_caller),
        None => Ok(Default::default()),
    });
    // SAFETY: `rects` is null, or the caller has room for one pointer.
    unsafe { list.return_to_caller(rects) }
}

/// Waits for the current context's last present, and describes its frame. Pass `sizeof *statistics` as
/// `size`: that many bytes are written, with zeros for fields that this version of the library does not have.
/// Returns how many of them it does have, or 0 on failure.
pub unsafe fn tglGetStatistics(statistics: *mut TGLStatistics, size: usize) -> usize {
    execute_now("tglGetStatistics", |context| {
        let known = context.draw_canvas().with_last_report(TGLStatistics::of);
        let bytes = bytes_of(&known).iter().copied().chain(std::iter::repeat(0));
        // SAFETY: `statistics` is null, or the caller has room for `size` bytes.
        unsafe { pointers::write(statistics.cast(), bytes.take(size)) }?;
        Ok(size.min(size_of::<TGLStatistics>()))
    })
}

/// Rectangles in this thread's array, which are valid until its next copy.
#[derive(Default)]
struct RectList {
    /// Null if there are none.
    start: *const TGLRect,
    count: usize,
}

impl RectList {
    /// Stores the address of the rectangles in `rects`, unless that is null, and returns their number.
    ///
    /// # Safety
    /// `rects` is null or can be written.
    unsafe fn return_to_caller(self, rects: *mut *const TGLRect) -> usize {
        if !rects.is_null() {
            // SAFETY: `rects` is not null, so the caller vouches that it can be written.
            unsafe { rects.write_unaligned(self.start) };
        }
        self.count
    }
}

/// Copies `rects` to this thread's array, in place of what it held.
fn copy_for_caller(rects: &[Rect]) -> GlResult<RectList> {
    thread_local!(static RECTS: RefCell<Vec<TGLRect>> = const { RefCell::new(Vec::new()) });
    let list = RECTS.try_with(|copy| {
        let mut copy = copy.borrow_mut();
        copy.clear();
        copy.extend(rects.iter().copied().map(TGLRect::from));
        RectList { start: if copy.is_empty() { ptr::null() } else { copy.as_ptr() }, count: copy.len() }
    });
    list.map_err(|_| GlError::invalid_operation("the thread is ending"))
}
