//! Reads the input of one draw from a recorded frame.
//!
//! An attribute of a vertex is one slot of four floats. Attributes that vary are stored with each vertex, and
//! those that are the same for the whole draw are stored once, as constants.

use super::vector::{Vector4, splat4};
use crate::base::{OutOfMemory, lengthen};
use crate::frame::{Attributes, Draw, Frame, Matrices, Mesh, Slot, VertexBlock, VertexState};
use crate::simd::*;

/// Everything that the geometry of one draw depends on.
pub struct DrawInput<'a> {
    pub state: &'a VertexState,
    pub matrices: &'a Matrices,
    pub mesh: &'a Mesh,
    /// The draw's `glBegin` blocks or draw calls, whose vertices follow one another in `mesh`.
    pub blocks: &'a [VertexBlock],
    pub attributes: AttributeReader<'a>,
    pub vertex_count: usize,
}

impl<'a> DrawInput<'a> {
    pub fn new(frame: &'a Frame, draw: &'a Draw) -> Self {
        let state = &frame.vertex_states[draw.vertex_state as usize];
        let (mesh, blocks) = frame.blocks(draw);
        let first = blocks[0].first_slot as usize;
        let stride = draw.layout.len();
        let attributes = AttributeReader {
            slots: &mesh.slots[first..],
            stride,
            layout: draw.layout,
            constants: &frame.constants[draw.first_constant as usize..],
            constant_layout: state.inputs() - draw.layout,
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

/// Gives any attribute of a run of vertices, whether it is stored with them or constant.
#[derive(Clone, Copy)]
pub struct AttributeReader<'a> {
    /// The mesh's slots, from the run's first vertex to the end of the mesh.
    slots: &'a [Slot],
    /// The number of slots in each vertex.
    stride: usize,
    /// The attributes that each vertex stores, in order.
    layout: Attributes,
    constants: &'a [Slot],
    /// The attributes that `constants` has, in order.
    constant_layout: Attributes,
}

impl<'a> AttributeReader<'a> {
    /// A reader for the 16 vertices from `first` on. If the mesh ends sooner, the vertices that it has are
    /// copied into `padding` and filled up to 16.
    #[inline(always)]
    pub fn batch<'b>(&self, first: usize, padding: &'b mut Vec<Slot>) -> AttributeReader<'b>
    where
        'a: 'b,
    {
        let mut slots = &self.slots[first * self.stride..];
        if slots.len() < LANES * self.stride {
            padding.clear();
            padding.extend_from_slice(slots);
            padding.resize(LANES * self.stride, [0.0, 0.0, 0.0, 1.0]);
            slots = padding;
        }
        AttributeReader { slots, ..*self }
    }

    /// A reader for the vertices that have these `numbers`, which are copied into `copies`.
    pub fn gather<'b>(
        &self,
        numbers: &[u32],
        copies: &'b mut Vec<Slot>,
    ) -> Result<AttributeReader<'b>, OutOfMemory>
    where
        'a: 'b,
    {
        lengthen(copies, numbers.len().next_multiple_of(LANES) * self.stride)?;
        // One slot at a time is a copy of a fixed size, which needs no call.
        for slot in 0..self.stride {
            for (&number, copy) in numbers.iter().zip(copies.chunks_exact_mut(self.stride)) {
                copy[slot] = self.slots[number as usize * self.stride + slot];
            }
        }
        Ok(AttributeReader { slots: copies, ..*self })
    }

    /// Starts loading the 16 vertices from `first` on into the cache. They need not exist.
    #[inline(always)]
    pub fn prefetch(&self, first: usize) {
        prefetch_after(self.slots.get(..LANES * self.stride).unwrap_or_default(), first * self.stride);
    }

    /// One attribute of the first 16 vertices, as a vector for each of its four components.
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

    /// The attribute's value if it is the same for the whole draw, or `None` if each vertex stores it.
    #[inline(always)]
    pub fn constant(&self, attribute: Attributes) -> Option<Slot> {
        self.constant_layout
            .contains(attribute)
            .then(|| self.constants[self.constant_layout.slot_of(attribute)])
    }
}
