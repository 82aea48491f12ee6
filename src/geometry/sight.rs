//! Tells from screen positions alone that a primitive is far from every side of the view, as most are.

use glam::Vec2;

use super::projection::Projection;
use super::vertices::needs_clipping;
use crate::frame::Slot;

/// More than rounding moves a position, in pixels.
const MARGIN: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    Whole,
    Hidden,
    Doubtful,
}

pub struct View {
    inner: [Vec2; 2],
    outer: [Vec2; 2],
}

impl View {
    pub fn new(projection: &Projection) -> Self {
        let ([low, high], surface) = (projection.viewport_corners(), projection.surface_corners());
        Self {
            inner: [low.max(surface[0]) + MARGIN, high.min(surface[1]) - MARGIN],
            outer: [low - MARGIN, high + MARGIN],
        }
    }

    #[inline]
    pub fn of<'a>(&self, positions: impl Iterator<Item = &'a Slot>) -> Sight {
        let (mut is_whole, mut shared_sides) = (true, !0);
        for position in positions {
            let place = Vec2::from_slice(position);
            is_whole &= (place.cmpge(self.inner[0]) & place.cmple(self.inner[1])).all();
            shared_sides &= self.sides_passed(position);
        }
        match (is_whole, shared_sides) {
            (true, _) => Sight::Whole,
            (_, 1..) => Sight::Hidden,
            _ => Sight::Doubtful,
        }
    }

    /// The bits that [`needs_clipping`] describes, of the right, top, left and bottom sides.
    #[inline]
    fn sides_passed(&self, position: &Slot) -> u32 {
        let ([x, y, ..], [low, high]) = (*position, self.outer);
        if needs_clipping(position) {
            return y as u32 & 0b11_011;
        }
        u32::from(x > high.x)
            | u32::from(y < low.y) << 1
            | u32::from(x < low.x) << 3
            | u32::from(y > high.y) << 4
    }
}
