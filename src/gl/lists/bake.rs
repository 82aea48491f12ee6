//! Turns runs of whole blocks into meshes, followed by the current values that they leave behind.
//!
//! A vertex stores the attributes that the list has set since its last command of another kind. The others are
//! constants of the draw, taken when the list is called. What does not fit that stays as calls: a block that
//! the list does not close, one that holds other calls, and one that first sets an attribute between vertices.

use super::Op;
use crate::base::OutOfMemory;
use crate::frame::{Attributes, Mesh, PrimitiveMode, Slot, VertexBlock};
use crate::gl::GlResult;
use crate::gl::vertices::{Current, MATERIALS, StoredDraws, VertexCall, part_ranges, splits_into_ranges};

pub fn bake(ops: Vec<Op>) -> GlResult<Vec<Op>> {
    let mut baker = Baker::default();
    let mut ops = ops.into_iter();
    while let Some(op) = ops.next() {
        if let Op::Vertex(VertexCall::Attribute(attribute, value)) = op {
            baker.set(attribute, value);
        } else if let Op::Vertex(VertexCall::Begin(mode)) = op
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

#[derive(Default)]
struct Baker {
    baked: Vec<Op>,
    /// The attributes that the run has set, and their values.
    known: Attributes,
    values: Current,
    /// The blocks since the layout last changed.
    mesh: Mesh,
    layout: Attributes,
    /// The vertices of one block, before it is split.
    vertices: Vec<Slot>,
}

struct WholeBlock {
    /// How many ops come before its `glEnd`.
    calls: usize,
    layout: Attributes,
}

impl Baker {
    fn set(&mut self, attributes: Attributes, value: Slot) {
        self.known |= attributes;
        self.values.set_all(attributes, value);
    }

    fn push(&mut self, op: Op) -> GlResult {
        self.baked.try_reserve(1)?;
        self.baked.push(op);
        Ok(())
    }

    /// The block whose `glBegin` came just before `ops`, if it can be baked.
    fn whole_block(&self, mode: PrimitiveMode, ops: &[Op]) -> Option<WholeBlock> {
        let (mut known, mut layout, mut vertices) = (self.known, None, 0);
        for (calls, op) in ops.iter().enumerate() {
            match op {
                Op::Vertex(VertexCall::Attribute(set, _) | VertexCall::Material(set, _)) => known |= *set,
                Op::Vertex(VertexCall::Vertex(_)) => {
                    let stored = (known & Attributes::all()) | Attributes::POSITION;
                    if *layout.get_or_insert(stored) != stored {
                        return None;
                    }
                    vertices += 1;
                }
                Op::Vertex(VertexCall::End) if splits_into_ranges(mode, vertices) => {
                    return Some(WholeBlock { calls, layout: layout? });
                }
                _ => return None,
            }
        }
        None
    }

    fn add_block(&mut self, mode: PrimitiveMode, calls: &[Op], layout: Attributes) -> GlResult {
        if layout != self.layout {
            self.finish_mesh()?;
            self.layout = layout;
        }
        let width = layout.len();
        self.vertices.clear();
        for op in calls {
            match *op {
                Op::Vertex(VertexCall::Attribute(set, value) | VertexCall::Material(set, value)) => {
                    self.set(set, value)
                }
                Op::Vertex(VertexCall::Vertex(position)) => {
                    self.values.set(Attributes::POSITION, position);
                    self.vertices.try_reserve(width)?;
                    self.vertices.extend(self.values.slots(layout));
                }
                _ => {}
            }
        }
        for part in part_ranges(mode, self.vertices.len() / width) {
            let (slots, vertex_count) =
                (&self.vertices[part.start * width..part.end * width], part.len() as u32);
            let first_slot = u32::try_from(self.mesh.slots.len()).map_err(|_| OutOfMemory)?;
            self.mesh.slots.try_reserve(slots.len())?;
            self.mesh.blocks.try_reserve(1)?;
            self.mesh.slots.extend_from_slice(slots);
            self.mesh.blocks.push(VertexBlock {
                mode,
                first_slot,
                vertex_count,
                first_index: 0,
                index_count: 0,
            });
        }
        Ok(())
    }

    fn finish_mesh(&mut self) -> GlResult {
        if self.mesh.blocks.is_empty() {
            return Ok(());
        }
        let draws = StoredDraws::new(std::mem::take(&mut self.mesh), self.layout);
        self.push(Op::Draw(draws))
    }

    /// The next op may read or change any current value.
    fn finish_run(&mut self) -> GlResult {
        self.finish_mesh()?;
        for attribute in Current::members(std::mem::take(&mut self.known)) {
            let call =
                if MATERIALS.contains(attribute) { VertexCall::Material } else { VertexCall::Attribute };
            self.push(Op::Vertex(call(attribute, self.values.get(attribute))))?;
        }
        Ok(())
    }
}
