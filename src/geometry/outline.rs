//! The exact shape of an antialiased line or polygon, from which the pixel stages compute its coverage.
//!
//! An outline is stored among the transformed vertices, with one slot of four floats for each edge. Every
//! vertex of the primitive's triangles says where, in its coverage slot.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use super::triangle_buffer::TriangleBuffer;
use crate::base::OutOfMemory;
use crate::frame::Slot;

/// An edge of an outline, in screen coordinates. Its `left_y` and `slope` are the same bits whichever way it
/// runs, so two polygons that share the edge divide each pixel between them exactly.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OutlineEdge {
    pub from_x: f32,
    pub to_x: f32,
    /// The y of the end that has the lesser x.
    pub left_y: f32,
    /// The change of y for one pixel to the right. It is finite even for a vertical edge.
    pub slope: f32,
}

impl OutlineEdge {
    /// A slope that stands for a vertical edge, and can be multiplied by any distance without overflow.
    const MAX_SLOPE: f32 = 1e12;

    #[inline]
    fn new(from: DVec2, to: DVec2) -> Self {
        let from = from.as_vec2();
        let to = to.as_vec2();
        let slope = if from.x == to.x { 0.0 } else { (to.y - from.y) / (to.x - from.x) };
        Self {
            from_x: from.x,
            to_x: to.x,
            left_y: if from.x < to.x { from.y } else { to.y },
            slope: slope.clamp(-Self::MAX_SLOPE, Self::MAX_SLOPE),
        }
    }
}

/// Where a triangle buffer's slots have the edges of one outline, which run clockwise on the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct SmoothOutline {
    first_slot: u32,
    edge_count: u32,
}

impl SmoothOutline {
    /// Stores the polygon that has these `corners`, which run clockwise.
    #[inline]
    pub(super) fn push(
        corners: impl ExactSizeIterator<Item = DVec2> + Clone,
        buffer: &mut TriangleBuffer,
    ) -> Result<Self, OutOfMemory> {
        let count = corners.len();
        let first_slot = buffer.slots.len() as u32;
        let mut from = corners.clone().last().unwrap_or_default();
        for (slot, to) in buffer.slots.reserve(count)?.iter_mut().zip(corners) {
            *slot = bytemuck::cast(OutlineEdge::new(from, to));
            from = to;
        }
        buffer.slots.advance(count);
        Ok(Self { first_slot, edge_count: count as u32 })
    }

    /// Stores the stipple's counter at the two ends of a line, whose outline was the last thing stored.
    #[inline]
    pub(super) fn push_stipple_range(
        self,
        counts: Range<f32>,
        buffer: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let slot = buffer.push_vertex(&[[counts.start, counts.end, 0.0, 0.0]])?;
        debug_assert_eq!(slot, self.first_slot + self.edge_count);
        Ok(())
    }

    /// Stores in `buffer` a copy of this outline, which is in `slots`, with its stipple range if it has one.
    pub(super) fn copy(
        self,
        slots: &[Slot],
        is_stippled: bool,
        buffer: &mut TriangleBuffer,
    ) -> Result<Self, OutOfMemory> {
        let length = self.edge_count as usize + usize::from(is_stippled);
        Ok(Self { first_slot: buffer.push_vertex(&slots[self.first_slot as usize..][..length])?, ..self })
    }

    /// The outline as a vertex's coverage slot. A float cannot hold every index, so that is split into two
    /// halves. The third component is left free for the line stipple's counter.
    #[inline]
    pub(super) fn to_slot(self) -> Slot {
        [(self.first_slot >> 16) as f32, (self.first_slot & 0xffff) as f32, 0.0, self.edge_count as f32]
    }

    /// The outline that a vertex's coverage slot names.
    #[inline(always)]
    pub fn from_slot([high, low, _, edge_count]: Slot) -> Self {
        Self { first_slot: (high as u32) << 16 | low as u32, edge_count: edge_count as u32 }
    }

    #[inline(always)]
    pub fn edges(self, slots: &[Slot]) -> &[OutlineEdge] {
        bytemuck::cast_slice(&slots[self.first_slot as usize..][..self.edge_count as usize])
    }

    /// The stipple's counter at the two ends of the line. Only a stippled line has them.
    #[inline(always)]
    pub fn stipple_range(self, slots: &[Slot]) -> Range<f32> {
        let [start, end, _, _] = slots[(self.first_slot + self.edge_count) as usize];
        start..end
    }
}
