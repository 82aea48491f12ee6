//! Running the geometry stage outside the frame.

use std::ops::Range;

use super::Tracing;
use super::modes::Receivers;
use crate::frame::{Attributes, Draw, Frame, PrimitiveMode, Slot, TEXTURE_UNITS, VertexBlock, VertexState};
use crate::geometry::{Traced, TracedVertex, Tracer};
use crate::gl::Context;
use crate::gl::types::GLenum;
use crate::gl::vertices::StoredDraws;

#[derive(Default)]
pub struct Scratch {
    /// Holds the state of one draw.
    frame: Frame,
    tracer: Tracer,
}

impl Receivers {
    fn report(&mut self, primitive: Traced<'_>) {
        if let Some(feedback) = self.feedback() {
            feedback.report(primitive);
        } else if let Some(selection) = self.selection() {
            selection.report(primitive);
        }
    }
}

impl Context {
    /// The vertex state with every output on, whether or not fragments would read it.
    pub fn traced_state(&self) -> VertexState {
        self.vertex_state([true; TEXTURE_UNITS])
    }

    /// Puts the current state, and nothing else, in the scratch frame.
    fn scratch_draw(&mut self, blocks: Range<u32>, layout: Attributes) -> Draw {
        let mut frame = std::mem::take(&mut self.vertices.tracing.scratch.frame);
        frame.clear();
        frame.matrices.push(self.state.matrices());
        frame.vertex_states.push(self.traced_state());
        frame.constants.extend(self.vertices.current_slots(frame.vertex_states[0].inputs() - layout));
        self.vertices.tracing.scratch.frame = frame;
        let (first_constant, matrices, vertex_state, fragment_state) = (0, 0, 0, 0);
        Draw {
            stored: None,
            blocks,
            layout,
            first_constant,
            matrices,
            vertex_state,
            fragment_state,
            counter: None,
        }
    }

    /// Reports `block`, and takes it off the end of the recorded frame's mesh.
    pub fn trace_block(&mut self, block: VertexBlock, layout: Attributes) {
        let draw = self.scratch_draw(0..1, layout);
        let Tracing { receivers, scratch: Scratch { frame, tracer } } = &mut self.vertices.tracing;
        let recorded = &mut self.recorder.frame.mesh;
        frame.mesh.slots.extend(recorded.slots.drain(block.first_slot as usize..));
        frame.mesh.indices.extend(recorded.indices.drain(block.first_index as usize..));
        frame.mesh.blocks.push(VertexBlock { first_slot: 0, first_index: 0, ..block });
        tracer.trace(frame, &draw, &mut |primitive| receivers.report(primitive));
    }

    pub fn trace_stored(&mut self, stored: &StoredDraws) {
        let mut draw = Draw { stored: Some(stored.mesh.clone()), ..self.scratch_draw(0..0, stored.layout) };
        let Tracing { receivers, scratch: Scratch { frame, tracer } } = &mut self.vertices.tracing;
        for blocks in stored.draws.iter() {
            draw.blocks = blocks.clone();
            tracer.trace(frame, &draw, &mut |primitive| receivers.report(primitive));
        }
    }

    /// Transforms, lights and clips a point with the current attributes, for the raster position.
    /// In selection mode, one that is not clipped is a hit.
    pub fn trace_point(&mut self, position: Slot) -> Option<TracedVertex> {
        let draw = self.scratch_draw(0..1, Attributes::POSITION);
        let Scratch { frame, tracer } = &mut self.vertices.tracing.scratch;
        frame.mesh.slots.push(position);
        frame.mesh.blocks.push(VertexBlock {
            mode: PrimitiveMode::Points,
            first_slot: 0,
            vertex_count: 1,
            first_index: 0,
            index_count: 0,
        });
        let mut traced = None;
        tracer.trace(frame, &draw, &mut |primitive| {
            if let Traced::Point(vertex) = primitive {
                traced = Some(*vertex);
            }
        });
        traced.inspect(|vertex| self.select_point(vertex))
    }

    /// In selection mode, makes a valid raster position a hit.
    pub fn select_point(&mut self, vertex: &TracedVertex) {
        if let Some(selection) = self.vertices.tracing.selection() {
            selection.touch(vertex);
        }
    }

    /// In feedback or selection mode, reports a pixel rectangle and returns true: it is not to be drawn.
    pub fn divert_pixel_rect(&mut self, token: GLenum, raster_position: &TracedVertex) -> bool {
        if let Some(feedback) = self.vertices.tracing.feedback() {
            feedback.report_point(token, raster_position);
        }
        !self.vertices.is_rendering()
    }
}
