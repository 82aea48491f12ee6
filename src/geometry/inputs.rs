//! A draw's attributes, whether its vertices store them or they are constant.

use super::vector::{Vector4, splat4};
use crate::frame::{Attributes, Draw, Frame, Matrices, Mesh, Slot, VertexBlock, VertexState};
use crate::simd::*;

/// Everything that the geometry of one draw depends on.
pub struct DrawInput<'a> {
    pub state: &'a VertexState,
    pub matrices: &'a Matrices,
    pub mesh: &'a Mesh,
    pub blocks: &'a [VertexBlock],
    pub attributes: Inputs<'a>,
    pub vertex_count: usize,
}

impl<'a> DrawInput<'a> {
    pub fn new(frame: &'a Frame, draw: &'a Draw) -> Self {
        let state = &frame.vertex_states[draw.vertex_state as usize];
        let (mesh, blocks) = frame.blocks(draw);
        let (first, stride) = (blocks[0].first_slot as usize, draw.layout.len());
        let attributes = Inputs {
            slots: &mesh.slots[first..],
            stride,
            layout: draw.layout,
            constants: &frame.constants[draw.first_constant as usize..],
            constant: state.inputs() - draw.layout,
        };
        let vertex_count = frame.vertex_count(draw);
        Self {
            state,
            matrices: &frame.matrices[draw.matrices as usize],
            mesh,
            blocks,
            attributes,
            vertex_count,
        }
    }
}

/// The attributes of a run of vertices.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    /// From the first vertex to the end of the mesh.
    slots: &'a [Slot],
    stride: usize,
    layout: Attributes,
    constants: &'a [Slot],
    constant: Attributes,
}

impl<'a> Inputs<'a> {
    /// The 16 vertices from `first` on. Where the mesh ends before those, they are copied to `spare`.
    #[inline(always)]
    pub fn batch<'b>(&self, first: usize, spare: &'b mut Vec<Slot>) -> Inputs<'b>
    where
        'a: 'b,
    {
        let mut slots = &self.slots[first * self.stride..];
        if slots.len() < LANES * self.stride {
            spare.clear();
            spare.extend_from_slice(slots);
            spare.resize(LANES * self.stride, [0.0, 0.0, 0.0, 1.0]);
            slots = spare;
        }
        Inputs { slots, ..*self }
    }

    /// Asks for the memory of the 16 vertices from `first` on, if there are such.
    #[inline(always)]
    pub fn prefetch(&self, first: usize) {
        prefetch_after(self.slots.get(..LANES * self.stride).unwrap_or_default(), first * self.stride);
    }

    /// One attribute of a batch.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, attribute: Attributes) -> Vector4<S> {
        match self.constant(attribute) {
            Some(value) => splat4(simd, value),
            None => load_components(simd, &self.slots[self.layout.slot_of(attribute)..], self.stride),
        }
    }

    /// One attribute of one vertex.
    #[inline]
    pub fn of_vertex(&self, vertex: usize, attribute: Attributes) -> Slot {
        self.constant(attribute)
            .unwrap_or_else(|| self.slots[vertex * self.stride + self.layout.slot_of(attribute)])
    }

    /// The attribute's value, if the vertices do not store it.
    #[inline(always)]
    pub fn constant(&self, attribute: Attributes) -> Option<Slot> {
        self.constant.contains(attribute).then(|| self.constants[self.constant.slot_of(attribute)])
    }
}
