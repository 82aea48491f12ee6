//! The perspective division and the viewport transform (section 2.11.1).
//!
//! Their result is in screen coordinates, which differ from OpenGL's window coordinates. Screen x and y count
//! pixels from the centre of the top left one, with y pointing down, and are snapped to 1/[`SUBPIXELS`] of a
//! pixel. Screen z runs from 0 to the depth buffer's [`DepthEncoding::screen_scale`].

use glam::{DVec3, DVec4, Vec2, Vec3, Vec4};

use super::rounding::nearest;
use super::vector::Vector4;
use crate::base::{DepthEncoding, Rect};
use crate::frame::{ClipDepthMode, MAX_WIDTH, Slot, Viewport};
use crate::simd::*;

/// The number of positions that a vertex can take within one pixel, along each axis.
pub const SUBPIXELS: i32 = 256;

/// How far past the surface a triangle may reach unclipped, in pixels. Coordinates then differ by less than
/// 2^22.4 subpixels, which floats hold exactly and the rasteriser's 32-bit edges rely on. A wider band would
/// let through slivers so long that their gradients lose bits.
const GUARD_BAND: f32 = 1024.0;

/// An axis-aligned box in screen coordinates, from its top left corner to its bottom right one.
#[derive(Clone, Copy)]
pub struct ScreenBox {
    pub min: Vec2,
    pub max: Vec2,
}

/// Sixteen vertices in screen coordinates.
pub struct ProjectedVertices<S: Simd> {
    /// Screen x, y and z, and 1/w.
    pub position: Vector4<S>,
    /// The lanes whose x and y are near enough to the surface to be rasterised without clipping.
    pub in_guard_band: Mask<S>,
}

/// Maps clip coordinates onto one surface.
#[derive(Clone, Copy)]
pub struct ViewportTransform {
    /// Window coordinates are normalised device coordinates times `scale`, plus `offset`.
    scale: [f32; 3],
    offset: [f32; 3],
    /// The middle of the surface, in window coordinates.
    centre: Vec2,
    /// The distance from `centre` to the outer edge of the guard band, in pixels.
    guard_reach: Vec2,
    /// The window y of the centres of the top row of pixels, where screen y is 0.
    top: f32,
    /// Where the near and far planes are, or `None` if depths are clamped and those planes clip nothing.
    depth_clipping: Option<ClipDepthMode>,
    pub depth_encoding: DepthEncoding,
}

impl ViewportTransform {
    pub fn new(viewport: &Viewport, surface: Rect, depth_encoding: DepthEncoding) -> Self {
        let [near, far] = *viewport.depth_range;
        // From 0 to 1, a small z is only scaled, and keeps all the precision that a float depth can hold.
        let (depth_scale, depth_offset) = match viewport.depth_mode {
            ClipDepthMode::NegativeOneToOne => ((far - near) / 2.0, (far + near) / 2.0),
            ClipDepthMode::ZeroToOne => (far - near, near),
        };
        let scale = [viewport.width as f32 / 2.0, viewport.height as f32 / 2.0, depth_scale];
        let half = Vec2::new(surface.width() as f32, surface.height() as f32) / 2.0;
        Self {
            scale,
            offset: [viewport.x as f32 + scale[0], viewport.y as f32 + scale[1], depth_offset],
            centre: Vec2::new(surface.x0 as f32, surface.y0 as f32) + half,
            guard_reach: half + GUARD_BAND,
            top: surface.y1 as f32 - 0.5,
            depth_clipping: (!viewport.clamps_depth).then_some(viewport.depth_mode),
            depth_encoding,
        }
    }

    /// The lanes whose clip coordinates `z` and `w` are between the near and far planes. Without those planes,
    /// they need only be in front of the eye.
    #[inline(always)]
    pub fn is_within_depth_planes<S: Simd>(&self, z: Floats<S>, w: Floats<S>) -> Mask<S> {
        match self.depth_clipping {
            Some(ClipDepthMode::NegativeOneToOne) => z.abs().simd_le(w),
            Some(ClipDepthMode::ZeroToOne) => z.simd_ge(0.0) & z.simd_le(w),
            None => w.simd_gt(0.0) & z.abs().simd_lt(f32::INFINITY),
        }
    }

    /// The near and the far plane, in clip coordinates and positive inside, unless depths are clamped.
    #[inline(always)]
    pub fn depth_planes(&self) -> Option<[DVec4; 2]> {
        let near = match self.depth_clipping? {
            ClipDepthMode::NegativeOneToOne => DVec4::W + DVec4::Z,
            ClipDepthMode::ZeroToOne => DVec4::Z,
        };
        Some([near, DVec4::W - DVec4::Z])
    }

    /// Takes 16 vertices from clip coordinates to the screen.
    #[inline(always)]
    pub fn project<S: Simd>(&self, [x, y, z, w]: Vector4<S>) -> ProjectedVertices<S> {
        let inverse_w = 1.0 / w;
        let x = x * inverse_w * self.scale[0] + self.offset[0];
        let y = y * inverse_w * self.scale[1] + self.offset[1];
        let z = (z * inverse_w * self.scale[2] + self.offset[2]) * self.depth_encoding.screen_scale();
        let in_guard_band = (x - self.centre[0]).abs().simd_le(self.guard_reach[0])
            & (y - self.centre[1]).abs().simd_le(self.guard_reach[1]);
        ProjectedVertices {
            position: [snap_lanes(x) - 0.5, self.top - snap_lanes(y), z, inverse_w],
            in_guard_band,
        }
    }

    /// Screen x, y, z and 1/w for one vertex, however far outside the guard band it is. Where
    /// [`Self::project`] has a result too, the two are the same bits.
    pub fn project_unbounded(&self, clip: Vec4) -> Slot {
        let inverse_w = 1.0 / clip.w;
        let window = clip.truncate() * inverse_w * Vec3::from(self.scale) + Vec3::from(self.offset);
        let snapped = nearest((window.truncate() * SUBPIXELS as f32).as_dvec2()).as_vec2() / SUBPIXELS as f32;
        [snapped.x - 0.5, self.top - snapped.y, window.z * self.depth_encoding.screen_scale(), inverse_w]
    }

    /// Takes one vertex from clip coordinates to OpenGL's window coordinates.
    pub fn to_window(self, clip: DVec4) -> DVec3 {
        clip.truncate() / clip.w * DVec3::from(self.scale.map(f64::from))
            + DVec3::from(self.offset.map(f64::from))
    }

    /// Screen x, y, z and 1/w for one vertex that has been clipped, and so has a positive w.
    pub fn clipped_to_screen(&self, clip: DVec4) -> Slot {
        let window = self.to_window(clip).as_vec3();
        let point = self.snapped(Vec2::new(window.x - 0.5, self.top - window.y));
        [point.x, point.y, window.z * self.depth_encoding.screen_scale(), clip.w.recip() as f32]
    }

    /// Moves a screen position onto the subpixel grid, and into the guard band. NaN goes to its edge.
    #[inline]
    pub fn snapped(&self, point: Vec2) -> Vec2 {
        let low = self.centre - self.guard_reach;
        let high = self.centre + self.guard_reach;
        let point = Vec2::select(point.cmplt(high), point, high).max(low);
        nearest((point * SUBPIXELS as f32).as_dvec2()).as_vec2() / SUBPIXELS as f32
    }

    /// The viewport, in screen coordinates.
    pub fn viewport_box(&self) -> ScreenBox {
        let centre = Vec2::new(self.offset[0] - 0.5, self.top - self.offset[1]);
        let half_size = Vec2::from_slice(&self.scale);
        ScreenBox { min: centre - half_size, max: centre + half_size }
    }

    /// The surface, in screen coordinates.
    pub fn surface_box(&self) -> ScreenBox {
        let half_size = self.guard_reach - GUARD_BAND;
        ScreenBox { min: self.centre - 0.5 - half_size, max: self.centre - 0.5 + half_size }
    }

    /// The guard band's sides, as planes in clip coordinates that are positive inside.
    pub fn guard_planes(&self) -> [DVec4; 4] {
        let side = |axis: usize, sign: f64| {
            let mut plane = DVec4::ZERO;
            plane[axis] = sign * f64::from(self.scale[axis]);
            plane.w =
                sign * f64::from(self.offset[axis] - self.centre[axis]) + f64::from(self.guard_reach[axis]);
            plane
        };
        [side(0, 1.0), side(0, -1.0), side(1, 1.0), side(1, -1.0)]
    }

    /// The four sides of the view volume, as planes in clip coordinates that are positive inside. The sides
    /// of a viewport much larger than the surface are moved inwards, until the widest line that ends on them
    /// stays within the guard band.
    pub fn view_sides(&self) -> [DVec4; 4] {
        let guards = self.guard_planes();
        let sides = [DVec4::X, DVec4::NEG_X, DVec4::Y, DVec4::NEG_Y];
        std::array::from_fn(|i| {
            let scale = f64::from(self.scale[i / 2]).max(0.5);
            sides[i].with_w(((guards[i].w - f64::from(MAX_WIDTH)) / scale).min(1.0))
        })
    }
}

/// The pixels whose centres lie in the box between two snapped screen positions. A centre on the box's left
/// or bottom edge is inside, and one on its right or top edge is not.
#[inline]
pub fn pixels_between(low: Vec2, high: Vec2) -> Rect {
    let [low, high] = [low, high].map(|point| (point * SUBPIXELS as f32).as_ivec2());
    let after = |subpixels: i32| (subpixels >> SUBPIXELS.ilog2()) + 1;
    Rect { x0: after(low.x - 1), y0: after(low.y), x1: after(high.x - 1), y1: after(high.y) }
}

/// Rounds 16 coordinates to the subpixel grid.
#[inline(always)]
fn snap_lanes<S: Simd>(value: Floats<S>) -> Floats<S> {
    round_to_int(value * SUBPIXELS as f32).to_float::<Floats<S>>() * (1.0 / SUBPIXELS as f32)
}
