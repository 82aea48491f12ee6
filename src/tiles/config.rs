//! The settings that a renderer is given, and the statistics that it reports.

use std::time::Duration;

use crate::base::DepthEncoding;
use crate::damage::RedrawCause;
use crate::frame::Planes;

/// The buffers of a surface, which are fixed when it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SurfaceConfig {
    /// The buffers that the surface has. `COLOR` is always among them.
    pub planes: Planes,
    /// Whether the colour buffers store alpha. If not, every pixel's alpha is 255.
    pub alpha: bool,
    /// Whether each pixel has four samples of colour, depth and stencil.
    pub multisampled: bool,
    pub depth_encoding: DepthEncoding,
}

/// Settings that may change between frames. They affect speed, and never a byte of the picture.
#[derive(Clone, Copy, Debug)]
pub struct RenderOptions {
    /// Whether damage is tracked, so that the unchanged parts of a frame are skipped.
    pub dirty_rects: bool,
    /// The most threads to render with, the calling thread included.
    pub threads: usize,
    /// The instruction set that the kernels use.
    pub simd: fearless_simd::Level,
}

/// What rendering did, and how long each of its phases took on the clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct RenderStatistics {
    pub commands: u64,
    /// The triangles that came out of the geometry stage. Draws that were skipped add none.
    pub triangles: u64,
    /// The cells (squares of 32x32 pixels) that were drawn, each as often as it was drawn. The C interface
    /// calls this `tilesDrawn`.
    pub cells_drawn: u64,
    /// How many of those were drawn for each of [`RedrawCause::ALL`].
    pub cells_by_cause: [u64; RedrawCause::ALL.len()],
    /// The cells that commands reached, but that already held the result.
    pub cells_skipped: u64,
    /// The time spent on hashing commands and finding the dirty cells.
    pub compare_time: Duration,
    /// The time spent on transforming, lighting, clipping and culling.
    pub geometry_time: Duration,
    /// The time spent on binning commands and drawing tiles.
    pub pixel_time: Duration,
}

impl std::ops::AddAssign for RenderStatistics {
    fn add_assign(&mut self, other: Self) {
        let Self {
            commands,
            triangles,
            cells_drawn,
            cells_by_cause,
            cells_skipped,
            compare_time,
            geometry_time,
            pixel_time,
        } = other;
        self.commands += commands;
        self.triangles += triangles;
        self.cells_drawn += cells_drawn;
        for (total, cells) in self.cells_by_cause.iter_mut().zip(cells_by_cause) {
            *total += cells;
        }
        self.cells_skipped += cells_skipped;
        self.compare_time += compare_time;
        self.geometry_time += geometry_time;
        self.pixel_time += pixel_time;
    }
}
