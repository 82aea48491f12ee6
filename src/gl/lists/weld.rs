//! Welds the equal vertices of a display list, so that each is transformed and lit once.
//!
//! A surface that is drawn as `GL_QUADS` gives each vertex four times, and one of `GL_TRIANGLES` six times.
//! Welding turns such primitives into indexed vertex blocks, which draw exactly the same.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use crate::base::OutOfMemory;
use crate::frame::{Draw, Mesh, OutlineLinks, PrimitiveMode, Slot, VertexBlock};

/// The number of entries in the table that finds a vertex by its hash. A collision costs only a repeated vertex.
const TABLE_SIZE: usize = 1 << 12;

/// The most indices in one block. A closed mesh has six for each vertex.
const MAX_INDICES: u32 = 6 * Draw::VERTICES;

/// The number of vertices in one primitive, if `mode` is one whose primitives are worth welding.
pub fn weldable_size(mode: PrimitiveMode) -> Option<usize> {
    match mode {
        PrimitiveMode::Lines => Some(2),
        PrimitiveMode::Triangles => Some(3),
        PrimitiveMode::Quads => Some(4),
        _ => None,
    }
}

#[derive(Default)]
pub struct VertexWelder {
    /// A vertex's number within its block, by its hash. An entry is checked against the mesh before it is
    /// believed, so the table never needs clearing.
    table: Option<Box<[u16; TABLE_SIZE]>>,
}

impl VertexWelder {
    /// Adds one primitive to `mesh`, in the last block if that has room. Each of its `vertices` has `width` slots.
    pub fn add_primitive(
        &mut self,
        mesh: &mut Mesh,
        mode: PrimitiveMode,
        vertices: &[Slot],
        width: usize,
    ) -> Result<(), OutOfMemory> {
        let Mesh { slots, indices, blocks } = mesh;
        let count = vertices.len() / width;
        slots.try_reserve(vertices.len())?;
        indices.try_reserve(count)?;
        let has_room = |block: &VertexBlock| {
            block.mode == mode
                && block.vertex_count + count as u32 <= Draw::VERTICES
                && block.index_count + count as u32 <= MAX_INDICES
        };
        if !blocks.last().is_some_and(has_room) {
            blocks.try_reserve(1)?;
            blocks.push(VertexBlock {
                mode,
                links: OutlineLinks::NONE,
                first_slot: u32::try_from(slots.len()).map_err(|_| OutOfMemory)?,
                vertex_count: 0,
                first_index: u32::try_from(indices.len()).map_err(|_| OutOfMemory)?,
                index_count: 0,
            });
        }
        let block = blocks.last_mut().expect("there is a block with room");
        let table = self.table.get_or_insert_with(bytemuck::zeroed_box);
        for vertex in vertices.chunks_exact(width) {
            let bytes: &[u8] = bytemuck::cast_slice(vertex);
            let mut hasher = FxHasher::default();
            hasher.write(bytes);
            let entry = &mut table[hasher.finish() as usize % TABLE_SIZE];
            let start = block.first_slot as usize + usize::from(*entry) * width;
            if slots.get(start..start + width).map(bytemuck::cast_slice) != Some(bytes) {
                *entry = block.vertex_count as u16;
                block.vertex_count += 1;
                slots.extend_from_slice(vertex);
            }
            indices.push(*entry);
            block.index_count += 1;
        }
        Ok(())
    }
}
