//! The position of a transformed vertex: either a point on the screen, or the reason why it has none yet.
//!
//! A vertex that is behind the eye, outside a clip plane or far off the screen cannot be projected, and its
//! primitives must be clipped first. Both cases are stored in the vertex's first slot (four floats), so that
//! culling loads one vector for each vertex. A projected vertex stores x, y, z and 1/w. Any other stores NaN
//! for x and its outcode, as a whole number, for y. Only this file knows that encoding.

use bitflags::bitflags;
use glam::Vec2;

use super::vector::Vector4;
use crate::frame::Slot;
use crate::simd::*;

bitflags! {
    /// The clip planes that a vertex is outside. A primitive whose vertices share a bit is invisible.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Outcode: u32 {
        const RIGHT = 1 << 0;
        const TOP = 1 << 1;
        const FAR = 1 << 2;
        const LEFT = 1 << 3;
        const BOTTOM = 1 << 4;
        const NEAR = 1 << 5;
        const SIDES = Self::RIGHT.bits() | Self::TOP.bits() | Self::LEFT.bits() | Self::BOTTOM.bits();
    }
}

impl Outcode {
    /// The planes x = w and y = w of clip space.
    pub const UPPER_SIDES: [Self; 2] = [Self::RIGHT, Self::TOP];
    /// The planes x = -w and y = -w of clip space.
    pub const LOWER_SIDES: [Self; 2] = [Self::LEFT, Self::BOTTOM];

    /// The bit for one of the enabled `glClipPlane`s, which are numbered from 0.
    #[inline(always)]
    pub fn user_plane(index: usize) -> Self {
        Self::from_bits_retain(Self::NEAR.bits() << 1 << index)
    }

    /// This outcode in the lanes of `outside`, and 0 in the others.
    #[inline(always)]
    pub fn in_lanes<S: Simd>(self, simd: S, outside: Mask<S>) -> Ints<S> {
        outside.select(Ints::splat(simd, self.bits() as i32), Ints::splat(simd, 0))
    }
}

/// What the position slot of one vertex holds.
#[derive(Clone, Copy)]
pub enum ScreenPosition {
    /// The vertex's x and y, in pixels from the centre of the top left one.
    Projected(Vec2),
    /// The outcode can be empty, as it is for a vertex that is NaN or that clipping has just made.
    NeedsClipping(Outcode),
}

impl ScreenPosition {
    /// The position slot of a vertex that has yet to be projected, and is outside no plane.
    pub const UNPROJECTED: Slot = [f32::NAN, 0.0, 0.0, 0.0];

    #[inline(always)]
    pub fn decode(&[x, y, _, _]: &Slot) -> Self {
        if x.is_nan() {
            Self::NeedsClipping(Outcode::from_bits_retain(y as u32))
        } else {
            Self::Projected(Vec2::new(x, y))
        }
    }
}

/// The x and y of the position slots of 16 vertices.
#[derive(Clone, Copy)]
pub struct ScreenPositions<S: Simd> {
    x: Floats<S>,
    y: Floats<S>,
}

impl<S: Simd> ScreenPositions<S> {
    /// The slots to store for 16 vertices: `projected` in the lanes of `is_projected`, and `outcodes` in the
    /// others.
    #[inline(always)]
    pub fn encode(projected: Vector4<S>, is_projected: Mask<S>, outcodes: Ints<S>) -> Vector4<S> {
        let [x, y, z, inverse_w] = projected;
        let x = is_projected.select(x, Floats::splat(x.simd, f32::NAN));
        [x, is_projected.select(y, outcodes.to_float()), z, inverse_w]
    }

    /// The lanes of 16 encoded slots that hold an outcode.
    #[inline(always)]
    pub fn needs_clipping(slots: &Vector4<S>) -> Mask<S> {
        slots[0].is_nan()
    }

    /// Loads the position slots that are at `indices` in `slots`.
    #[inline(always)]
    pub fn gather(slots: &[Slot], indices: Pixels<S>) -> Self {
        let [x, y] = index_pairs(slots, indices);
        Self { x, y }
    }

    /// Screen x and y. In a lane that needs clipping, x is NaN, and so is whatever is computed from it.
    #[inline(always)]
    pub fn projected_or_nan(self) -> [Floats<S>; 2] {
        [self.x, self.y]
    }

    /// The lanes in which all three corners of a triangle are outside one plane.
    #[inline(always)]
    pub fn share_a_plane([a, b, c]: [Self; 3]) -> Mask<S> {
        let shared = round_to_int(a.y) & round_to_int(b.y) & round_to_int(c.y);
        a.x.is_nan() & b.x.is_nan() & c.x.is_nan() & shared.simd_ne(0)
    }
}
