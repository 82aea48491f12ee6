//! `glDrawArrays`, `glDrawElements`, their relatives, and `glArrayElement`.
//!
//! A call that would read outside a buffer object draws nothing, and is no error. The current attributes
//! stay as they were, except after `glArrayElement`.

use super::cache::Lookup;
use super::convert::{DrawCall, Elements};
use super::pointers::Source;
use crate::frame::{Attributes, Slot};
use crate::gl::arguments::{Scalar, parse_count};
use crate::gl::constants::*;
use crate::gl::lists::Op;
use crate::gl::types::{GLenum, GLint, GLsizei};
use crate::gl::vertices::{
    ClientPointer, Current, StoredDraws, VertexCall, Vertices, parse_mode, splits_into_ranges,
};
use crate::gl::{Context, GlError, GlResult};

fn parse_index_type(scalar: GLenum) -> GlResult<Scalar> {
    match scalar {
        GL_UNSIGNED_BYTE => Ok(Scalar::UnsignedByte),
        GL_UNSIGNED_SHORT => Ok(Scalar::UnsignedShort),
        GL_UNSIGNED_INT => Ok(Scalar::UnsignedInt),
        _ => Err(GlError::invalid_enum("type", scalar)),
    }
}

impl Context {
    /// Draws each range, given by its first element and its count.
    pub fn draw_arrays(
        &mut self,
        name: &'static str,
        mode: GLenum,
        ranges: impl Iterator<Item = (GLint, GLsizei)> + Clone,
    ) -> GlResult {
        let calls = parse_mode(mode).map(|mode| {
            ranges.map(move |(first, count)| {
                let elements = Elements::From(parse_count("first", first)? as u32);
                Ok(DrawCall { mode, count: parse_count("count", count)?, elements })
            })
        });
        self.submit_draws(name, calls)
    }

    /// Draws each list of indices, given by its place and its count.
    pub fn draw_elements(
        &mut self,
        name: &'static str,
        mode: GLenum,
        scalar: GLenum,
        lists: impl Iterator<Item = (ClientPointer, GLsizei)> + Clone,
    ) -> GlResult {
        let buffer = self.vertices.arrays.element_buffer.clone();
        let calls = parse_mode(mode).and_then(|mode| {
            let (scalar, buffer) = (parse_index_type(scalar)?, &buffer);
            Ok(lists.map(move |(pointer, count)| {
                let elements = Elements::Listed(scalar, Source { pointer, buffer: buffer.clone() });
                Ok(DrawCall { mode, count: parse_count("count", count)?, elements })
            }))
        });
        self.submit_draws(name, calls)
    }

    /// Draws or compiles all of `calls`, or none if one has a bad argument.
    fn submit_draws(
        &mut self,
        name: &'static str,
        calls: GlResult<impl Iterator<Item = GlResult<DrawCall>> + Clone>,
    ) -> GlResult {
        // Even a call that draws nothing is an error in a block, and so is a list that holds one.
        self.submit(name, |context| context.binding.check_drawable())?;
        match calls.and_then(|calls| calls.clone().try_for_each(|call| call.map(drop)).map(|()| calls)) {
            Ok(mut calls) => calls.try_for_each(|call| self.submit_draw(&call?)),
            Err(error) => self.submit_error(name, error),
        }
    }

    fn submit_draw(&mut self, call: &DrawCall) -> GlResult {
        let enabled = self.vertices.arrays.enabled & Attributes::all();
        if call.count == 0 || !enabled.contains(Attributes::POSITION) {
            return Ok(());
        }
        // A list may be called under any state.
        let is_compiling = self.lists.is_compiling();
        let layout = if is_compiling { enabled } else { enabled & self.prepare_draw()? };
        let in_ranges = splits_into_ranges(call.mode, call.count);

        let Vertices { arrays, cache, converter, .. } = &mut self.vertices;
        let mut key = None;
        if in_ranges && !is_compiling {
            match cache.look_up(arrays, call, layout, self.recorder.generation())? {
                Lookup::Found(draws) => return self.record_stored(&draws),
                Lookup::Wanted(wanted) => key = Some(wanted),
                Lookup::Passing => {}
            }
        }
        if !call.is_in_range(arrays, layout)? {
            Ok(())
        } else if !in_ranges {
            self.draw_by_elements(call, layout)
        } else if let Some(key) = key {
            let draws = StoredDraws::new(converter.whole_call(arrays, call, layout)?, layout);
            cache.store(key, &draws);
            self.record_stored(&draws)
        } else if is_compiling {
            let draws = StoredDraws::new(converter.whole_call(arrays, call, layout)?, layout);
            self.compile(Op::Draw(draws))
        } else {
            self.draw_by_parts(call, layout)
        }
    }

    fn draw_by_parts(&mut self, call: &DrawCall, layout: Attributes) -> GlResult {
        let mut position = 0;
        loop {
            let Vertices { arrays, converter, .. } = &mut self.vertices;
            match converter.next_part(arrays, call, layout, &mut position, &mut self.recorder.frame.mesh)? {
                Some(block) => self.record_block(block, layout)?,
                None => return Ok(()),
            }
        }
    }

    /// Leaves a long fan, loop or polygon to immediate mode, which can carry its first vertex along.
    fn draw_by_elements(&mut self, call: &DrawCall, layout: Attributes) -> GlResult {
        let current = self.vertices.current.clone();
        self.submit_vertex_call(VertexCall::Begin(call.mode))?;
        let elements = (0..call.count).try_for_each(|position| match call.element(position)? {
            Some(element) => self.submit_element(element, layout),
            None => Ok(()),
        });
        let ended = self.submit_vertex_call(VertexCall::End);
        self.vertices.current = current;
        elements.and(ended)
    }

    pub fn array_element(&mut self, element: u32) -> GlResult {
        let arrays = &self.vertices.arrays;
        if arrays.hold(arrays.enabled, element..=element)? {
            self.submit_element(element, arrays.enabled)
        } else {
            Ok(())
        }
    }

    fn submit_element(&mut self, element: u32, layout: Attributes) -> GlResult {
        let mut vertex = [Slot::default(); Attributes::COUNT];
        self.vertices.arrays.fetch(layout, &[element], &mut vertex)?;
        for (attribute, value) in Current::members(layout).zip(vertex) {
            if attribute != Attributes::POSITION && !self.try_attribute(attribute, value) {
                self.submit_vertex_call(VertexCall::Attribute(attribute, value))?;
            }
        }
        if layout.contains(Attributes::POSITION) {
            self.submit_vertex_call(VertexCall::Vertex(vertex[0]))
        } else {
            Ok(())
        }
    }
}
