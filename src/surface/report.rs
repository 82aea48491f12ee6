//! What a present did.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::base::Rect;
use crate::tiles::Statistics;

#[derive(Default)]
pub struct Report {
    /// Disjoint, and over every pixel that changed since the last present or was written to the target.
    pub rects: Vec<Rect>,
    /// Of all renders since the last present.
    pub rendering: Statistics,
    pub present_time: Duration,
}

impl Report {
    pub fn dirty_pixels(&self) -> usize {
        self.rects.iter().map(|rect| rect.area()).sum()
    }

    /// Keeps this one's memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.rects.clone_from(&other.rects);
        (self.rendering, self.present_time) = (other.rendering, other.present_time);
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Statistics { commands, triangles, cells_drawn, cells_skipped, .. } = self.rendering;
        write!(out, "{commands} commands, {triangles} triangles, ")?;
        write!(out, "{cells_drawn} tiles drawn, {cells_skipped} skipped, ")?;
        write!(out, "{} dirty pixels in {} rectangles", self.dirty_pixels(), self.rects.len())?;
        let phases = [
            ("compare", self.rendering.compare_time),
            ("geometry", self.rendering.geometry_time),
            ("pixels", self.rendering.pixel_time),
            ("present", self.present_time),
        ];
        phases
            .iter()
            .try_for_each(|(phase, time)| write!(out, ", {phase} {:.3} ms", time.as_secs_f64() * 1e3))
    }
}
