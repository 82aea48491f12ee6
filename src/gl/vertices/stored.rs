//! Vertices that are converted once and drawn in many frames: those of display lists and of the mesh cache.

use std::ops::Range;
use std::sync::Arc;

use crate::frame::{Attributes, Draw, Mesh, StoredMesh};

/// A mesh, and the draws that its vertex blocks are grouped into.
#[derive(Clone)]
pub struct StoredDraws {
    pub mesh: Arc<StoredMesh>,
    /// The attributes that each vertex stores.
    pub layout: Attributes,
    /// For each draw, its range of the mesh's blocks.
    pub draws: Arc<[Range<u32>]>,
    /// Whether any block is a part of a split line strip, line loop or polygon.
    pub has_split_outlines: bool,
}

impl StoredDraws {
    /// Groups consecutive blocks of `mesh` into as few draws as hold them. Each vertex stores `layout`.
    pub fn new(mut mesh: Mesh, layout: Attributes) -> Self {
        let mut draws: Vec<Range<u32>> = Vec::new();
        let mut vertices = 0;
        for (index, block) in (0..).zip(&mesh.blocks) {
            vertices += block.vertex_count;
            match draws.last_mut() {
                Some(draw) if vertices <= Draw::VERTICES && !block.links.to_previous => draw.end += 1,
                _ => {
                    draws.push(index..index + 1);
                    vertices = block.vertex_count;
                }
            }
        }
        let has_split_outlines = mesh.blocks.iter().any(|block| block.links.to_next);
        mesh.slots.shrink_to_fit();
        mesh.indices.shrink_to_fit();
        Self { mesh: Arc::new(StoredMesh::new(mesh)), layout, draws: draws.into(), has_split_outlines }
    }
}
