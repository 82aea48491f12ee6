//! Interface of the renderer; the bodies follow.

use std::time::Duration;

use crate::base::{OutOfMemory, Plane, Rect};
use crate::frame::{Frame, Planes};

/// The side of the squares in which damage is tracked, from the top left.
pub const CELL: i32 = 32;

/// Equal keys in the same cell of the same renderer mean equal pixels. Never `Key::default()`.
pub type Key = u128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Has `COLOR`.
    pub planes: Planes,
    /// Without it, every pixel's alpha is 255.
    pub alpha: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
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

/// The planes of a surface, as rendered so far.
pub struct Buffers {
    pub color: Plane<u32>,
    pub front: Option<Plane<u32>>,
    pub depth: Option<Plane<u32>>,
    pub stencil: Option<Plane<u8>>,
    pub accum: Option<Plane<[f32; 4]>>,
}

pub struct Renderer {
    pub options: Options,
    /// Totals since the owner last took them.
    pub statistics: Statistics,
    config: Config,
    buffers: Buffers,
    keys: Vec<Key>,
}

impl Renderer {
    /// To resize, make another: its keys differ from all of this one's.
    pub fn new(width: i32, height: i32, config: Config, options: Options) -> Result<Self, OutOfMemory> {
        let buffers = Buffers {
            color: Plane::new(width, height)?,
            front: None,
            depth: None,
            stencil: None,
            accum: None,
        };
        Ok(Self { options, statistics: Statistics::default(), config, buffers, keys: Vec::new() })
    }

    pub fn config(&self) -> Config {
        self.config
    }

    pub fn bounds(&self) -> Rect {
        self.buffers.color.bounds()
    }

    /// Runs the frame's commands, which were recorded for this size and config.
    pub fn render(&mut self, _frame: &Frame) -> Result<(), OutOfMemory> {
        Ok(())
    }

    /// `plane` is `COLOR` or `FRONT`. `FRONT` gives the only colour buffer where there is one.
    pub fn color(&self, _plane: Planes) -> &Plane<u32> {
        &self.buffers.color
    }

    /// One key for each cell of `COLOR` or `FRONT`, row by row.
    pub fn keys(&self, _plane: Planes) -> impl Iterator<Item = Key> {
        self.keys.iter().copied()
    }

    /// All planes, for reading. Unlike `color`, this first carries out clears that were put off.
    pub fn buffers(&mut self) -> &Buffers {
        &self.buffers
    }

    /// All planes, for a caller that changes nothing outside `area`.
    pub fn edit(&mut self, _area: Rect) -> &mut Buffers {
        &mut self.buffers
    }
}
