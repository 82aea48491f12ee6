//! Bakes the `glBegin` blocks of a display list into meshes, so that calling the list does not repeat each
//! `glVertex`.
//!
//! A run is a sequence of attribute calls and whole blocks, with no other command among them. It becomes
//! meshes, followed by calls that set the current attributes which the run leaves behind. A vertex stores the
//! attributes that its run has set so far. The others are constants of the draw, and take their current
//! values when the list is called.
//!
//! Three kinds of block stay as separate calls: one that the list does not close, one that holds other
//! commands, and one that sets an attribute for the first time between two vertices.

use super::ListOp;
use super::weld::{VertexWelder, weldable_size};
use crate::base::OutOfMemory;
use crate::frame::{Attributes, Mesh, PrimitiveMode, Slot, VertexBlock};
use crate::gl::GlResult;
use crate::gl::vertices::{
    CurrentAttributes, MATERIALS, StoredDraws, VertexCall, each_attribute, part_links, part_ranges,
    splits_into_ranges,
};

/// Returns steps that have the same effect as `ops`, with meshes in place of blocks.
pub fn bake(ops: Vec<ListOp>) -> GlResult<Vec<ListOp>> {
    let mut baker = MeshBaker::default();
    let mut ops = ops.into_iter();
    while let Some(op) = ops.next() {
        if let ListOp::Vertex(VertexCall::Attribute(attribute, value)) = op {
            baker.set(attribute, value);
        } else if let ListOp::Vertex(VertexCall::Begin(mode)) = op
            && let Some(block) = baker.whole_block(mode, ops.as_slice())
        {
            baker.add_block(mode, &ops.as_slice()[..block.calls], block.layout)?;
            ops.nth(block.calls);
        } else {
            baker.finish_run()?;
            baker.push(op)?;
        }
    }
    baker.finish_run()?;
    baker.baked.shrink_to_fit();
    Ok(baker.baked)
}

/// The output so far, and the state of the present run.
#[derive(Default)]
struct MeshBaker {
    baked: Vec<ListOp>,
    /// The attributes that the run has set.
    known: Attributes,
    /// The last value of each attribute in `known`.
    values: CurrentAttributes,
    /// The run's blocks since the layout last changed.
    mesh: Mesh,
    /// The attributes that each vertex of `mesh` stores.
    layout: Attributes,
    /// Scratch memory for the vertices of one block, before it is split into parts.
    vertices: Vec<Slot>,
    welder: VertexWelder,
}

/// A block that can be baked.
struct WholeBlock {
    /// How many steps lie between its `glBegin` and its `glEnd`.
    calls: usize,
    /// The attributes that each of its vertices stores.
    layout: Attributes,
}

impl MeshBaker {
    fn set(&mut self, attributes: Attributes, value: Slot) {
        self.known |= attributes;
        self.values.set_all(attributes, value);
    }

    fn push(&mut self, op: ListOp) -> GlResult {
        self.baked.try_reserve(1)?;
        self.baked.push(op);
        Ok(())
    }

    /// The block whose `glBegin` came just before `ops`, if it can be baked.
    fn whole_block(&self, mode: PrimitiveMode, ops: &[ListOp]) -> Option<WholeBlock> {
        let mut known = self.known;
        let mut layout = None;
        let mut vertices = 0;
        for (calls, op) in ops.iter().enumerate() {
            match op {
                ListOp::Vertex(VertexCall::Attribute(set, _) | VertexCall::Material(set, _)) => known |= *set,
                ListOp::Vertex(VertexCall::Vertex(_)) => {
                    let stored = (known & Attributes::all()) | Attributes::POSITION;
                    if *layout.get_or_insert(stored) != stored {
                        return None;
                    }
                    vertices += 1;
                }
                ListOp::Vertex(VertexCall::End) if splits_into_ranges(mode, vertices) => {
                    return Some(WholeBlock { calls, layout: layout? });
                }
                _ => return None,
            }
        }
        None
    }

    /// Adds the vertices that `calls` make to the mesh, in parts that one draw can hold.
    fn add_block(&mut self, mode: PrimitiveMode, calls: &[ListOp], layout: Attributes) -> GlResult {
        if layout != self.layout {
            self.finish_mesh()?;
            self.layout = layout;
        }
        let width = layout.len();
        self.vertices.clear();
        for op in calls {
            match *op {
                ListOp::Vertex(VertexCall::Attribute(set, value) | VertexCall::Material(set, value)) => {
                    self.set(set, value)
                }
                ListOp::Vertex(VertexCall::Vertex(position)) => {
                    self.values.set(Attributes::POSITION, position);
                    self.vertices.try_reserve(width)?;
                    self.vertices.extend(self.values.slots(layout));
                }
                _ => {}
            }
        }
        if let Some(size) = weldable_size(mode) {
            for primitive in self.vertices.chunks_exact(size * width) {
                self.welder.add_primitive(&mut self.mesh, mode, primitive, width)?;
            }
            return Ok(());
        }
        let count = self.vertices.len() / width;
        for part in part_ranges(mode, count) {
            let slots = &self.vertices[part.start * width..part.end * width];
            let vertex_count = part.len() as u32;
            let first_slot = u32::try_from(self.mesh.slots.len()).map_err(|_| OutOfMemory)?;
            self.mesh.slots.try_reserve(slots.len())?;
            self.mesh.blocks.try_reserve(1)?;
            self.mesh.slots.extend_from_slice(slots);
            self.mesh.blocks.push(VertexBlock {
                mode,
                links: part_links(mode, part.start > 0, part.end < count),
                first_slot,
                vertex_count,
                first_index: self.mesh.indices.len() as u32,
                index_count: 0,
            });
        }
        Ok(())
    }

    /// Adds a step that draws the blocks so far, if there are any.
    fn finish_mesh(&mut self) -> GlResult {
        if self.mesh.blocks.is_empty() {
            return Ok(());
        }
        let draws = StoredDraws::new(std::mem::take(&mut self.mesh), self.layout);
        self.push(ListOp::Draw(draws))
    }

    /// Ends the run, because the next step may read or change any current attribute.
    fn finish_run(&mut self) -> GlResult {
        self.finish_mesh()?;
        for attribute in each_attribute(std::mem::take(&mut self.known)) {
            let call =
                if MATERIALS.contains(attribute) { VertexCall::Material } else { VertexCall::Attribute };
            self.push(ListOp::Vertex(call(attribute, self.values.get(attribute))))?;
        }
        Ok(())
    }
}
