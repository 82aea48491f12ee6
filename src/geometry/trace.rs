//! Primitives as they would reach the rasteriser, for feedback, selection and the raster position.

use crate::frame::{Draw, Frame, RasterAttributes};

#[derive(Clone, Copy, Debug)]
pub struct TracedVertex {
    /// Window x, y (from the bottom) and z, then clip w.
    pub position: [f32; 4],
    /// Those that the draw's `VertexState` computes. The others are 0.
    pub attributes: RasterAttributes,
}

/// A primitive after clipping, culling and the polygon mode.
pub enum Traced<'a> {
    Point(&'a TracedVertex),
    Line { ends: &'a [TracedVertex; 2], resets_stipple: bool },
    Polygon(&'a [TracedVertex]),
}

/// Holds the scratch memory for tracing.
#[derive(Default)]
pub struct Tracer {}

impl Tracer {
    /// Reports each primitive of `draw`, whose fragment state is not read.
    pub fn trace(&mut self, _frame: &Frame, _draw: &Draw, _report: &mut dyn FnMut(Traced<'_>)) {}
}
