//! `glBegin`, `glVertex` and `glEnd` (section 2.6).
//!
//! A frame may have hundreds of thousands of these calls. So each has a `try_` form, which writes straight
//! into the frame, calls nothing and cannot panic. It declines whatever is unusual, and the full form
//! takes over and renews the recorder's `Shortcuts`.

use super::primitives::{keeps_first_vertex, mode_of, overlap, part_size};
use super::{Current, MATERIALS, Vertices};
use crate::frame::{Attributes, Command, Draw, PrimitiveMode, Slot, VertexBlock};
use crate::gl::types::GLenum;
use crate::gl::{Context, GlError, GlResult};

#[derive(Default)]
pub struct Immediate {
    /// Present between `glBegin` and `glEnd`.
    mode: Option<PrimitiveMode>,
    /// What the state reads.
    inputs: Attributes,
    /// What each vertex stores. A material is a constant of the draw until it changes in mid-block.
    layout: Attributes,
    /// The length of `layout`, which not every processor counts in one instruction.
    width: u32,
    /// Earlier parts of this block have been drawn, and its first vertices here repeat theirs.
    continued: bool,
    /// Vertices that are being moved.
    scratch: Vec<Slot>,
}

impl Immediate {
    fn set_layout(&mut self, layout: Attributes) {
        self.layout = layout;
        self.width = layout.len() as u32;
    }
}

impl Vertices {
    /// Whether a `glBegin` awaits its `glEnd`.
    #[inline]
    pub fn in_block(&self) -> bool {
        self.immediate.mode.is_some()
    }
}

/// Pushes into memory that has been reserved. Unlike a bare `push`, it compiles to no call.
#[inline(always)]
fn push_reserved<T>(values: &mut Vec<T>, value: T) -> Option<()> {
    (values.len() != values.capacity()).then(|| values.push(value))
}

impl Context {
    /// Opens a block, if nothing but attributes has changed since the last one.
    #[inline(always)]
    pub fn try_begin(&mut self, mode: GLenum) -> bool {
        let (immediate, shortcuts) = (&mut self.vertices.immediate, &mut self.recorder.shortcuts);
        let slots = &self.recorder.frame.mesh.slots;
        let has_memory = slots.capacity() - slots.len() >= (Draw::VERTICES * immediate.width) as usize;
        let Some(mode) = mode_of(mode) else { return false };
        if !shortcuts.draw_is_open || immediate.mode.is_some() || !has_memory {
            return false;
        }
        immediate.mode = Some(mode);
        shortcuts.vertex_limit = Draw::VERTICES;
        true
    }

    #[inline(always)]
    pub fn try_vertex(&mut self, position: Slot) -> bool {
        let has_room = self.recorder.shortcuts.vertices < self.recorder.shortcuts.vertex_limit;
        if has_room {
            self.push_vertex(position);
        }
        has_room
    }

    #[inline(always)]
    pub fn try_attribute(&mut self, attribute: Attributes, value: Slot) -> bool {
        let runs = !self.lists.is_compiling();
        if runs {
            self.vertices.set_current(attribute, value);
        }
        runs
    }

    /// Closes the block, if it can join the draw of the last one.
    #[inline(always)]
    pub fn try_end(&mut self) -> bool {
        let count = self.recorder.shortcuts.vertices;
        let Some(mode) = self.vertices.immediate.mode else { return false };
        let block = self.open_block(mode);
        let (frame, shortcuts) = (&mut self.recorder.frame, &mut self.recorder.shortcuts);
        let Some(Command::Draw(draw)) = frame.commands.last_mut() else { return false };
        let blocks = &mut frame.mesh.blocks;
        let fits = count != 0 && count <= self.recorder.draw_room && blocks.len() != blocks.capacity();
        if !(shortcuts.draw_is_open && fits) {
            return false;
        }
        push_reserved(blocks, block);
        draw.blocks.end += 1;
        self.recorder.draw_room -= count;
        (shortcuts.vertices, shortcuts.vertex_limit) = (0, 0);
        self.vertices.immediate.mode = None;
        true
    }

    #[inline(always)]
    fn push_vertex(&mut self, position: Slot) {
        let slots = &mut self.recorder.frame.mesh.slots;
        self.recorder.shortcuts.vertices += 1;
        let mut others = self.vertices.current.slots(self.vertices.immediate.layout - Attributes::POSITION);
        push_reserved(slots, position)
            .and_then(|()| others.try_for_each(|value| push_reserved(slots, value)));
    }

    /// The vertices since the block was opened or last split.
    #[inline(always)]
    fn open_block(&self, mode: PrimitiveMode) -> VertexBlock {
        let (mesh, vertex_count) = (&self.recorder.frame.mesh, self.recorder.shortcuts.vertices);
        let first_slot = mesh.slots.len() as u32 - vertex_count * self.vertices.immediate.width;
        VertexBlock { mode, first_slot, vertex_count, first_index: mesh.indices.len() as u32, index_count: 0 }
    }

    pub(super) fn begin(&mut self, mode: PrimitiveMode) -> GlResult {
        let inputs = self.execute(Self::prepare_draw)?;
        let immediate = &mut self.vertices.immediate;
        immediate.mode = Some(mode);
        immediate.inputs = inputs;
        immediate.set_layout(inputs - MATERIALS);
        Ok(())
    }

    /// A vertex outside a block is ignored.
    pub(super) fn vertex(&mut self, position: Slot) -> GlResult {
        if self.try_vertex(position) {
            return Ok(());
        }
        let Some(mode) = self.vertices.immediate.mode else { return Ok(()) };
        if self.recorder.shortcuts.vertices == part_size(mode) {
            self.split(mode)?;
        }
        let count = self.recorder.shortcuts.vertices;
        let room = (part_size(mode) - count).min(Draw::VERTICES);
        self.recorder.frame.mesh.slots.try_reserve((room * self.vertices.immediate.width) as usize)?;
        self.recorder.shortcuts.vertex_limit = if self.lists.is_compiling() { 0 } else { count + room };
        self.push_vertex(position);
        Ok(())
    }

    pub(super) fn end(&mut self) -> GlResult {
        let Some(mode) = self.vertices.immediate.mode.take() else {
            return Err(GlError::invalid_operation("there was no glBegin"));
        };
        let drew = self.recorder.shortcuts.vertices > 0;
        let closed = if mode == PrimitiveMode::LineLoop && self.vertices.immediate.continued {
            self.close_loop()
        } else {
            Ok(())
        };
        let drawn = self.draw_part(mode, self.vertices.immediate.continued);
        self.vertices.immediate.continued = false;
        closed.and(drawn)?;
        let is_usual = !self.vertices.immediate.layout.intersects(MATERIALS) && self.vertices.is_rendering();
        self.recorder.shortcuts.draw_is_open = drew && is_usual && !self.lists.is_compiling();
        Ok(())
    }

    /// Draws the open vertices, which are all of the block unless it `is_split`.
    fn draw_part(&mut self, mode: PrimitiveMode, is_split: bool) -> GlResult {
        let mut block = self.open_block(mode);
        self.recorder.shortcuts = Default::default();
        let immediate = &self.vertices.immediate;
        if mode == PrimitiveMode::LineLoop && is_split {
            // Later parts of a loop hold its first vertex only so that the last can return to it.
            let skipped = block.vertex_count.min(immediate.continued.into());
            block.mode = PrimitiveMode::LineStrip;
            block.first_slot += skipped * immediate.width;
            block.vertex_count -= skipped;
        }
        if block.vertex_count == 0 { Ok(()) } else { self.record_block(block, immediate.layout) }
    }

    /// Repeats the first open vertex.
    fn close_loop(&mut self) -> GlResult {
        let block = self.open_block(PrimitiveMode::LineLoop);
        let (first, width) = (block.first_slot as usize, self.vertices.immediate.width as usize);
        if block.vertex_count > 0 {
            self.recorder.frame.mesh.slots.try_reserve(width)?;
            self.recorder.frame.mesh.slots.extend_from_within(first..first + width);
            self.recorder.shortcuts.vertices += 1;
        }
        Ok(())
    }

    /// Draws a full part, and opens the next with the vertices that the two share.
    fn split(&mut self, mode: PrimitiveMode) -> GlResult {
        let first = self.open_block(mode).first_slot as usize;
        let Immediate { layout, width, scratch, .. } = &mut self.vertices.immediate;
        let (part, width) = (&mut self.recorder.frame.mesh.slots[first..], *width as usize);
        scratch.clear();
        if keeps_first_vertex(mode) {
            scratch.extend_from_slice(&part[..width]);
        }
        scratch.extend_from_slice(&part[part.len() - overlap(mode) as usize * width..]);
        if mode == PrimitiveMode::Polygon && layout.contains(Attributes::EDGE_FLAG) {
            // The cut is no boundary, from either side.
            let flag = layout.slot_of(Attributes::EDGE_FLAG);
            part[part.len() - width + flag][0] = 0.0;
            scratch[flag][0] = 0.0;
        }
        self.draw_part(mode, true)?;

        let (immediate, slots) = (&mut self.vertices.immediate, &mut self.recorder.frame.mesh.slots);
        slots.try_reserve(immediate.scratch.len())?;
        slots.extend_from_slice(&immediate.scratch);
        self.recorder.shortcuts.vertices = (immediate.scratch.len() / width) as u32;
        immediate.continued = true;
        Ok(())
    }

    pub(super) fn set_material(&mut self, attributes: Attributes, value: Slot) -> GlResult {
        let attributes = attributes - self.state.color_material();
        let Immediate { inputs, layout, .. } = self.vertices.immediate;
        self.recorder.note_command();
        if self.recorder.shortcuts.vertices > 0 && !layout.contains(attributes & inputs) {
            self.widen(layout | (attributes & inputs))?;
        }
        self.vertices.current.set_all(attributes, value);
        Ok(())
    }

    /// Makes the open vertices store `wider`. What they lack has not changed since the first of them.
    fn widen(&mut self, wider: Attributes) -> GlResult {
        let Vertices { immediate, current, .. } = &mut self.vertices;
        let (slots, count) = (&mut self.recorder.frame.mesh.slots, self.recorder.shortcuts.vertices as usize);
        let (layout, width) = (immediate.layout, immediate.width as usize);
        immediate.scratch.clear();
        immediate.scratch.try_reserve(count * width)?;
        slots.try_reserve(count * (wider - layout).len())?;
        immediate.scratch.extend(slots.drain(slots.len() - count * width..));
        for vertex in immediate.scratch.chunks_exact(width) {
            slots.extend(Current::members(wider).map(|attribute| {
                if layout.contains(attribute) {
                    vertex[layout.slot_of(attribute)]
                } else {
                    current.get(attribute)
                }
            }));
        }
        immediate.set_layout(wider);
        self.recorder.shortcuts.vertex_limit = 0;
        Ok(())
    }
}
