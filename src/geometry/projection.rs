//! From clip coordinates to the screen.
//!
//! Screen coordinates count pixels from the centre of the top left one, and are snapped to
//! 1/[`SUBPIXELS`]. Screen z is on the depth buffer's scale.

use glam::{DVec3, DVec4};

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
    centre: [f32; 2],
    reach: [f32; 2],
    /// The window y of the top row's centres.
    top: f32,
}

impl Projection {
    pub fn new(viewport: &Viewport, surface: Rect) -> Self {
        let [near, far] = *viewport.depth_range;
        let scale = [viewport.width as f32 / 2.0, viewport.height as f32 / 2.0, (far - near) / 2.0];
        let half = [surface.width() as f32 / 2.0, surface.height() as f32 / 2.0];
        Self {
            scale,
            offset: [viewport.x as f32 + scale[0], viewport.y as f32 + scale[1], (far + near) / 2.0],
            centre: [surface.x0 as f32 + half[0], surface.y0 as f32 + half[1]],
            reach: half.map(|half| half + GUARD_BAND),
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
        self.snapped([
            window.x - 0.5,
            self.top - window.y,
            window.z * DEPTH_MAX as f32,
            clip.w.recip() as f32,
        ])
    }

    /// Moves a screen position onto the subpixel grid, and into the guard band. NaN goes to its edge.
    pub fn snapped(&self, [x, y, z, inverse_w]: Slot) -> Slot {
        let snap = |value: f32, axis: usize| {
            let within =
                (self.centre[axis] + self.reach[axis]).min(value).max(self.centre[axis] - self.reach[axis]);
            (within * SUBPIXELS as f32).round_ties_even() / SUBPIXELS as f32
        };
        [snap(x, 0), snap(y, 1), z, inverse_w]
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

#[inline(always)]
fn snap_lanes<S: Simd>(value: Floats<S>) -> Floats<S> {
    round_to_int(value * SUBPIXELS as f32).to_float::<Floats<S>>() * (1.0 / SUBPIXELS as f32)
}
