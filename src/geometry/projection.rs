//! From clip coordinates to the screen.
//!
//! Screen coordinates count pixels from the centre of the top left one, and are snapped to
//! 1/[`SUBPIXELS`]. Screen z is on the depth buffer's scale.

use glam::{DVec3, DVec4, Vec2};

use super::rounding::nearest;
use super::vector::Vector4;
use crate::base::{DEPTH_MAX, Rect};
use crate::frame::{MAX_WIDTH, Slot, Viewport};
use crate::simd::*;

pub const SUBPIXELS: i32 = 256;

/// How far past the surface a triangle may reach unclipped, in pixels. Coordinates then differ by less than
/// 2^22.4 subpixels, which floats hold exactly and the rasteriser's 32-bit edges rely on. A wider band would
/// let through slivers so long that their gradients lose bits.
const GUARD_BAND: f32 = 1024.0;

#[derive(Clone, Copy)]
pub struct Projection {
    scale: [f32; 3],
    offset: [f32; 3],
    /// Of the surface, and from there to the guard band's edge.
    centre: Vec2,
    reach: Vec2,
    /// The window y of the top row's centres.
    top: f32,
}

impl Projection {
    pub fn new(viewport: &Viewport, surface: Rect) -> Self {
        let [near, far] = *viewport.depth_range;
        let scale = [viewport.width as f32 / 2.0, viewport.height as f32 / 2.0, (far - near) / 2.0];
        let half = Vec2::new(surface.width() as f32, surface.height() as f32) / 2.0;
        Self {
            scale,
            offset: [viewport.x as f32 + scale[0], viewport.y as f32 + scale[1], (far + near) / 2.0],
            centre: Vec2::new(surface.x0 as f32, surface.y0 as f32) + half,
            reach: half + GUARD_BAND,
            top: surface.y1 as f32 - 0.5,
        }
    }

    /// Screen x, y, z and 1/w, and which lanes are within the guard band.
    #[inline(always)]
    pub fn project<S: Simd>(&self, [x, y, z, w]: Vector4<S>) -> (Vector4<S>, Mask<S>) {
        let inverse_w = 1.0 / w;
        let x = x * inverse_w * self.scale[0] + self.offset[0];
        let y = y * inverse_w * self.scale[1] + self.offset[1];
        let z = (z * inverse_w * self.scale[2] + self.offset[2]) * DEPTH_MAX as f32;
        let inside = (x - self.centre[0]).abs().simd_le(self.reach[0])
            & (y - self.centre[1]).abs().simd_le(self.reach[1]);
        ([snap_lanes(x) - 0.5, self.top - snap_lanes(y), z, inverse_w], inside)
    }

    /// OpenGL's window coordinates.
    pub fn to_window(self, clip: DVec4) -> DVec3 {
        clip.truncate() / clip.w * DVec3::from(self.scale.map(f64::from))
            + DVec3::from(self.offset.map(f64::from))
    }

    /// As [`Self::project`], for a vertex that clipping made.
    pub fn clipped_to_screen(&self, clip: DVec4) -> Slot {
        let window = self.to_window(clip).as_vec3();
        let place = self.snapped(Vec2::new(window.x - 0.5, self.top - window.y));
        [place.x, place.y, window.z * DEPTH_MAX as f32, clip.w.recip() as f32]
    }

    /// Moves a screen position onto the subpixel grid, and into the guard band. NaN goes to its edge.
    #[inline]
    pub fn snapped(&self, place: Vec2) -> Vec2 {
        let (low, high) = (self.centre - self.reach, self.centre + self.reach);
        let place = Vec2::select(place.cmplt(high), place, high).max(low);
        nearest((place * SUBPIXELS as f32).as_dvec2()).as_vec2() / SUBPIXELS as f32
    }

    /// The top left and bottom right corners of the viewport on the screen.
    pub fn viewport_corners(&self) -> [Vec2; 2] {
        let centre = Vec2::new(self.offset[0] - 0.5, self.top - self.offset[1]);
        [centre - Vec2::from_slice(&self.scale), centre + Vec2::from_slice(&self.scale)]
    }

    /// Those of the surface.
    pub fn surface_corners(&self) -> [Vec2; 2] {
        [self.centre - 0.5 - (self.reach - GUARD_BAND), self.centre - 0.5 + (self.reach - GUARD_BAND)]
    }

    /// The guard band's sides, as planes in clip coordinates that are positive inside.
    pub fn guard_planes(&self) -> [DVec4; 4] {
        let side = |axis: usize, sign: f64| {
            let mut plane = DVec4::ZERO;
            plane[axis] = sign * f64::from(self.scale[axis]);
            plane.w = sign * f64::from(self.offset[axis] - self.centre[axis]) + f64::from(self.reach[axis]);
            plane
        };
        [side(0, 1.0), side(0, -1.0), side(1, 1.0), side(1, -1.0)]
    }

    /// The view volume's sides. Those of a huge viewport are drawn in, until the widest line that ends on
    /// them is within the guard band.
    pub fn view_sides(&self) -> [DVec4; 4] {
        let (guards, sides) = (self.guard_planes(), [DVec4::X, DVec4::NEG_X, DVec4::Y, DVec4::NEG_Y]);
        std::array::from_fn(|i| {
            let scale = f64::from(self.scale[i / 2]).max(0.5);
            sides[i].with_w(((guards[i].w - f64::from(MAX_WIDTH)) / scale).min(1.0))
        })
    }
}

/// The pixels whose centres lie between two snapped positions, or on the left or bottom edge.
#[inline]
pub fn pixels_between(low: Vec2, high: Vec2) -> Rect {
    let [low, high] = [low, high].map(|place| (place * SUBPIXELS as f32).as_ivec2());
    let after = |subpixels: i32| (subpixels >> SUBPIXELS.ilog2()) + 1;
    Rect { x0: after(low.x - 1), y0: after(low.y), x1: after(high.x - 1), y1: after(high.y) }
}

#[inline(always)]
fn snap_lanes<S: Simd>(value: Floats<S>) -> Floats<S> {
    round_to_int(value * SUBPIXELS as f32).to_float::<Floats<S>>() * (1.0 / SUBPIXELS as f32)
}
