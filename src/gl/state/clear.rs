//! Clearing the buffers (section 4.2.3).

use super::FixedFunctionState;
use super::color_buffers::unstored_color_bits;
use crate::base::{Bitwise, pack_color};
use crate::frame::{Clear, Planes, StencilClear};
use crate::gl::arguments::clamp_to_unit;
use crate::gl::binding::Binding;
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::{GlError, GlResult, QueryValue};

const BUFFER_BITS: GLbitfield =
    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT;

/// What `glClear` writes to the colour buffers.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ClearColor {
    rgba: [f32; 4],
    /// The value of `glClearIndex`, which only a colour-index context would write.
    index: f32,
}

impl ClearColor {
    /// `glClearColor`.
    pub fn set_rgba(&mut self, rgba: [f32; 4]) -> GlResult {
        self.rgba = rgba.map(clamp_to_unit);
        Ok(())
    }

    /// `glClearIndex`.
    pub fn set_index(&mut self, index: f32) -> GlResult {
        self.index = index;
        Ok(())
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        match name {
            GL_COLOR_CLEAR_VALUE => Some(QueryValue::normalized(self.rgba)),
            GL_INDEX_CLEAR_VALUE => Some(QueryValue::one(self.index)),
            _ => None,
        }
    }
}

/// What `glClear` writes to the accumulation buffer: red, green, blue and alpha, from -1 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct AccumClearValue([f32; 4]);

impl AccumClearValue {
    /// `glClearAccum`.
    pub fn set_rgba(&mut self, rgba: [f32; 4]) -> GlResult {
        self.0 = rgba.map(|channel| if channel.is_nan() { 0.0 } else { channel.clamp(-1.0, 1.0) });
        Ok(())
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        (name == GL_ACCUM_CLEAR_VALUE).then(|| QueryValue::normalized(self.0))
    }
}

/// Checks the argument of `glClear`.
pub fn check_clear_mask(mask: GLbitfield) -> GlResult {
    if mask & !BUFFER_BITS != 0 {
        return Err(GlError::invalid_value(format_args!("mask {mask:#x} has a bit that names no buffer")));
    }
    Ok(())
}

/// The command that clears the buffers in `mask`, or `None` if the scissor box and the write masks leave it
/// nothing to write.
pub fn clear_command(state: &FixedFunctionState, binding: &Binding, mask: GLbitfield) -> Option<Clear> {
    let config = binding.config;
    let clears = |bit, plane| mask & bit != 0 && config.planes.contains(plane);
    let area = state.clip(binding.bounds);
    let output =
        if mask & GL_COLOR_BUFFER_BIT != 0 { state.color_writes.output(config) } else { Default::default() };
    let stencil_mask = state.stencil.write_mask();
    let clears_depth = clears(GL_DEPTH_BUFFER_BIT, Planes::DEPTH) && state.depth.is_writable();
    let clears_stencil = clears(GL_STENCIL_BUFFER_BIT, Planes::STENCIL) && stencil_mask != 0;
    let clear = Clear {
        area,
        output,
        color: (pack_color(state.clear_color.rgba) | unstored_color_bits(config)) & output.mask,
        depth: clears_depth.then(|| config.depth_encoding.encode(state.depth.clear_value())),
        stencil: clears_stencil.then_some(StencilClear {
            value: state.stencil.clear_value() & stencil_mask,
            write_mask: stencil_mask,
        }),
        accum: clears(GL_ACCUM_BUFFER_BIT, Planes::ACCUM).then_some(Bitwise(state.clear_accum.0)),
    };
    let writes_nothing = clear == Clear { area, ..Clear::default() };
    if writes_nothing || area.is_empty() { None } else { Some(clear) }
}
