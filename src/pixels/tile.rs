//! The part of a surface that one thread draws at a time.

use super::raster::SCAN_SIZE;
use super::samples::TileSamples;
use crate::base::{PlaneView, Rect};
use crate::frame::Planes;

/// Views of the same rectangle of each of a surface's buffers. The rectangle's sides are multiples of 32, so
/// an aligned group of 16 pixels is never cut, and can be read and written back whole.
pub struct Tile<'a> {
    /// The pixels to draw, which lie within both the views and the surface. Others must keep their values.
    pub clip: Rect,
    /// The bits to set in every colour that is written: all of alpha on a surface without alpha, and
    /// otherwise none.
    pub forced_alpha: u32,
    /// The back buffer, or the only colour buffer.
    pub color: PlaneView<'a, u32>,
    /// The front buffer of a double-buffered surface.
    pub front: Option<PlaneView<'a, u32>>,
    pub depth: Option<PlaneView<'a, u32>>,
    pub stencil: Option<PlaneView<'a, u8>>,
    pub accum: Option<PlaneView<'a, [f32; 4]>>,
    /// On a multisampled surface, the samples that differ from the values in the views.
    pub samples: Option<&'a mut TileSamples>,
}

impl<'a> Tile<'a> {
    /// At 128x64 pixels, a tile's colour and depth fit in the second-level cache many times over, and most
    /// sprites and triangles touch only a few tiles.
    pub const WIDTH: i32 = 2 * SCAN_SIZE;
    pub const HEIGHT: i32 = SCAN_SIZE;

    /// The colour buffers that are among `planes`.
    #[inline(always)]
    pub fn colors(&mut self, planes: Planes) -> impl Iterator<Item = &mut PlaneView<'a, u32>> {
        let back = planes.contains(Planes::COLOR).then_some(&mut self.color);
        let front = if planes.contains(Planes::FRONT) { self.front.as_mut() } else { None };
        back.into_iter().chain(front)
    }
}
