//! Vertices that are converted once, and drawn in many frames.

use std::ops::Range;
use std::sync::Arc;

use crate::frame::{Attributes, Draw, Mesh, StoredMesh};

/// A mesh, and the draws that its blocks make.
#[derive(Clone)]
pub struct StoredDraws {
    pub mesh: Arc<StoredMesh>,
    pub layout: Attributes,
    pub draws: Arc<[Range<u32>]>,
}

impl StoredDraws {
    /// The blocks of `mesh` follow one another, and each vertex stores `layout`.
    pub fn new(mut mesh: Mesh, layout: Attributes) -> Self {
        let mut draws: Vec<Range<u32>> = Vec::new();
        let mut vertices = 0;
        for (place, block) in (0..).zip(&mesh.blocks) {
            vertices += block.vertex_count;
            match draws.last_mut() {
                Some(draw) if vertices <= Draw::VERTICES => draw.end += 1,
                _ => {
                    draws.push(place..place + 1);
                    vertices = block.vertex_count;
                }
            }
        }
        mesh.slots.shrink_to_fit();
        mesh.indices.shrink_to_fit();
        Self { mesh: Arc::new(StoredMesh::new(mesh)), layout, draws: draws.into() }
    }
}
