//! The part of a surface that one thread draws.

use super::raster::STRIP;
use crate::base::{PlaneView, Rect};
use crate::frame::Planes;

/// Windows on the same rectangle of each of a surface's planes. The rectangle's sides are multiples of
/// 32, so an aligned group of 16 pixels is never cut, and can be read and written back whole.
pub struct Tile<'a> {
    /// The pixels to draw, within both the windows and the surface. Others must keep their values.
    pub clip: Rect,
    /// Set in every colour that is written: `ALPHA` on a surface without alpha, else 0.
    pub forced_alpha: u32,
    pub color: PlaneView<'a, u32>,
    pub front: Option<PlaneView<'a, u32>>,
    pub depth: Option<PlaneView<'a, u32>>,
    pub stencil: Option<PlaneView<'a, u8>>,
    pub accum: Option<PlaneView<'a, [f32; 4]>>,
}

impl<'a> Tile<'a> {
    /// A tile's colour and depth fit in the second-level cache many times over, and most sprites and
    /// triangles touch only a few tiles.
    pub const WIDTH: i32 = 2 * STRIP;
    pub const HEIGHT: i32 = STRIP;

    /// The colour buffers that are among `planes`.
    #[inline(always)]
    pub fn colors(&mut self, planes: Planes) -> impl Iterator<Item = &mut PlaneView<'a, u32>> {
        let back = Some(&mut self.color).filter(|_| planes.contains(Planes::COLOR));
        back.into_iter().chain(self.front.as_mut().filter(|_| planes.contains(Planes::FRONT)))
    }
}
