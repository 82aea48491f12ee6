//! What a renderer is told, and what it tells.

use std::time::Duration;

use crate::frame::Planes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceConfig {
    /// Has `COLOR`.
    pub planes: Planes,
    /// Without it, every pixel's alpha is 255.
    pub alpha: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct RenderOptions {
    pub dirty_rects: bool,
    /// The caller's included.
    pub threads: usize,
    pub simd: fearless_simd::Level,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub commands: u64,
    pub triangles: u64,
    pub cells_drawn: u64,
    pub cells_skipped: u64,
    pub compare_time: Duration,
    pub geometry_time: Duration,
    pub pixel_time: Duration,
}
