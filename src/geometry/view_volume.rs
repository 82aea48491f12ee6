//! Frustum culling: tells from a box around some stored vertices that none of their primitives can be seen.

use glam::{Vec3, Vec4};

use super::transform::object_to_clip;
use crate::frame::{Matrices, Slot, Viewport};

/// How far outside the viewport a box must be, in pixels. The fringe of an antialiased polygon reaches less far.
const MARGIN: f32 = 2.0;

/// A share of the terms of a sum that is more than floats can get that sum wrong by.
const ROUNDING: f32 = 1e-5;

/// An axis-aligned box in object coordinates.
#[derive(Clone, Copy)]
pub struct BoundingBox {
    min: Vec3,
    max: Vec3,
}

impl BoundingBox {
    /// Returns `None` if some position is not finite, or has a w other than 1.
    pub fn around<'a>(positions: impl Iterator<Item = &'a Slot>) -> Option<Self> {
        let mut min = Vec4::INFINITY;
        let mut max = Vec4::NEG_INFINITY;
        let mut is_finite = true;
        for &position in positions {
            let position = Vec4::from(position);
            is_finite &= position.is_finite();
            min = min.min(position);
            max = max.max(position);
        }
        (is_finite && min.w == 1.0 && max.w == 1.0).then(|| Self { min: min.truncate(), max: max.truncate() })
    }
}

/// A plane in object coordinates, which is positive on the side that can be seen.
#[derive(Clone, Copy)]
struct ViewPlane {
    equation: Vec4,
    /// The size of the terms that each coefficient is the sum of, which bounds the error of transformed vertices.
    magnitudes: Vec4,
}

/// The four sides of the view volume, and the plane through the eye, in object coordinates.
pub struct ViewVolume([ViewPlane; 5]);

impl ViewVolume {
    pub fn new(matrices: &Matrices, viewport: &Viewport) -> Self {
        let to_clip = object_to_clip(matrices, viewport);
        let w = to_clip.row(3);
        let side = |coordinate: Vec4, pixels: i32| {
            let widened = w * (1.0 + 2.0 * MARGIN / pixels as f32);
            ViewPlane { equation: widened + coordinate, magnitudes: widened.abs() + coordinate.abs() }
        };
        Self([
            side(to_clip.row(0), viewport.width),
            side(-to_clip.row(0), viewport.width),
            side(to_clip.row(1), viewport.height),
            side(-to_clip.row(1), viewport.height),
            ViewPlane { equation: w, magnitudes: w.abs() },
        ])
    }

    /// Whether all of `bounds` is certainly outside one of the planes.
    pub fn excludes(&self, bounds: &BoundingBox) -> bool {
        let min = bounds.min.extend(1.0);
        let max = bounds.max.extend(1.0);
        let farthest = min.abs().max(max.abs());
        self.0.iter().any(|plane| {
            let innermost = Vec4::select(plane.equation.cmpge(Vec4::ZERO), max, min);
            plane.equation.dot(innermost) < -ROUNDING * plane.magnitudes.dot(farthest)
        })
    }
}
