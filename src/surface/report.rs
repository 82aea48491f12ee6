//! The dirty rectangles and the statistics of one present.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::base::Rect;
use crate::damage::RedrawCause;
use crate::tiles::RenderStatistics;

/// What one present did. Its `Display` form is the line that `TGL_DEBUG=stats` prints.
#[derive(Default)]
pub struct PresentReport {
    /// Disjoint rectangles that cover every pixel which changed since the last present, or was written to the
    /// target.
    pub rects: Vec<Rect>,
    /// The totals of all rendering since the last present.
    pub rendering: RenderStatistics,
    /// The time spent on finding the rectangles and writing the target.
    pub present_time: Duration,
}

impl PresentReport {
    pub fn dirty_pixels(&self) -> usize {
        self.rects.iter().map(|rect| rect.area()).sum()
    }

    /// Makes this report equal to `other`, without allocating if its list of rectangles is large enough.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { rects, rendering, present_time } = other;
        self.rects.clone_from(rects);
        self.rendering = *rendering;
        self.present_time = *present_time;
    }
}

impl Display for PresentReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let RenderStatistics { commands, triangles, cells_drawn, cells_skipped, .. } = self.rendering;
        write!(out, "{commands} commands, {triangles} triangles, ")?;
        // This line's released wording says "tiles" for the cells of 32x32 pixels.
        write!(out, "{cells_drawn} tiles drawn, {cells_skipped} skipped, ")?;
        write!(out, "{} dirty pixels in {} rectangles", self.dirty_pixels(), self.rects.len())?;
        let phases = [
            ("compare", self.rendering.compare_time),
            ("geometry", self.rendering.geometry_time),
            ("pixels", self.rendering.pixel_time),
            ("present", self.present_time),
        ];
        for (phase, time) in phases {
            write!(out, ", {phase} {:.3} ms", time.as_secs_f64() * 1e3)?;
        }
        let mut separator = "; drawn for ";
        for (cause, cells) in RedrawCause::ALL.into_iter().zip(self.rendering.cells_by_cause) {
            if cells > 0 {
                write!(out, "{separator}{} {cells}", cause.label())?;
                separator = ", ";
            }
        }
        Ok(())
    }
}
