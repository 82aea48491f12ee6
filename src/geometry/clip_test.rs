//! Trivial acceptance and rejection: the test that spares most primitives the work of clipping.
//!
//! It reads only the screen positions that the vertices already have. Those are rounded, so a primitive that
//! comes near a side of the view is left to the clipper, which works in clip coordinates.

use glam::Vec2;

use super::screen_position::{Outcode, ScreenPosition};
use super::viewport::{ScreenBox, ViewportTransform};
use crate::frame::Slot;

/// A distance in pixels that is more than rounding can move a screen position.
const MARGIN: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum ClipTestResult {
    /// Every vertex is inside every plane.
    Accepted,
    /// All vertices are outside one side of the view.
    Rejected,
    /// The primitive may cross a plane.
    NeedsClipping,
}

pub struct ClipTest {
    /// A position in this box is certainly inside both the viewport and the surface.
    inner: ScreenBox,
    /// A position outside this box is certainly outside the viewport.
    outer: ScreenBox,
}

impl ClipTest {
    pub fn new(transform: &ViewportTransform) -> Self {
        let viewport = transform.viewport_box();
        let surface = transform.surface_box();
        Self {
            inner: ScreenBox {
                min: viewport.min.max(surface.min) + MARGIN,
                max: viewport.max.min(surface.max) - MARGIN,
            },
            outer: ScreenBox { min: viewport.min - MARGIN, max: viewport.max + MARGIN },
        }
    }

    /// Tests the primitive whose vertices have these position slots.
    #[inline]
    pub fn classify<'a>(&self, positions: impl Iterator<Item = &'a Slot>) -> ClipTestResult {
        let mut all_inside = true;
        let mut shared_sides = Outcode::SIDES;
        for position in positions {
            match ScreenPosition::decode(position) {
                ScreenPosition::Projected(point) => {
                    all_inside &= (point.cmpge(self.inner.min) & point.cmple(self.inner.max)).all();
                    shared_sides &= self.outcode(point);
                }
                ScreenPosition::NeedsClipping(outcode) => {
                    all_inside = false;
                    shared_sides &= outcode;
                }
            }
        }
        if all_inside {
            ClipTestResult::Accepted
        } else if shared_sides.is_empty() {
            ClipTestResult::NeedsClipping
        } else {
            ClipTestResult::Rejected
        }
    }

    /// The sides of the viewport that `point` is certainly outside. Screen y points down.
    #[inline]
    fn outcode(&self, point: Vec2) -> Outcode {
        let mut outcode = Outcode::empty();
        outcode.set(Outcode::RIGHT, point.x > self.outer.max.x);
        outcode.set(Outcode::TOP, point.y < self.outer.min.y);
        outcode.set(Outcode::LEFT, point.x < self.outer.min.x);
        outcode.set(Outcode::BOTTOM, point.y > self.outer.max.y);
        outcode
    }
}
