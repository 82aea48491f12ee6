//! Clearing the buffers (section 4.2.3).

use super::State;
use crate::base::{Bitwise, pack_color, pack_depth};
use crate::frame::{Clear, Command, Planes};
use crate::gl::arguments::clamp_to_unit;
use crate::gl::binding::Event;
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum};
use crate::gl::{Context, GlError, GlResult, Value};

const BUFFER_BITS: GLbitfield =
    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ClearColor {
    rgba: [f32; 4],
    /// Only a colour-index context would read it.
    index: f32,
}

impl State {
    pub fn set_clear_color(&mut self, rgba: [f32; 4]) -> GlResult {
        self.clear_color.rgba = rgba.map(clamp_to_unit);
        Ok(())
    }

    pub fn set_clear_index(&mut self, index: f32) -> GlResult {
        self.clear_color.index = index;
        Ok(())
    }

    pub fn set_clear_accum(&mut self, rgba: [f32; 4]) -> GlResult {
        *self.clear_accum = rgba.map(|channel| if channel.is_nan() { 0.0 } else { channel.clamp(-1.0, 1.0) });
        Ok(())
    }
}

impl Context {
    pub fn clear(&mut self, mask: GLbitfield) -> GlResult {
        if mask & !BUFFER_BITS != 0 {
            return Err(GlError::invalid_value(format_args!(
                "mask {mask:#x} has a bit that names no buffer"
            )));
        }
        self.binding.check_drawable()?;
        self.notify(Event::Clear)?;
        let clear = self.clear_command(mask);
        let writes_nothing = clear == Clear { area: clear.area, ..Clear::default() };
        if writes_nothing || clear.area.is_empty() || !self.vertices.is_rendering() {
            return Ok(());
        }
        self.record(|| Command::Clear(clear))
    }

    fn clear_command(&self, mask: GLbitfield) -> Clear {
        let state = &self.state;
        let clears = |bit, planes| mask & bit != 0 && self.has_planes(planes);
        let output = if mask & GL_COLOR_BUFFER_BIT != 0 { self.masked_output() } else { Default::default() };
        let stencil_mask = state.stencil_write_mask();
        Clear {
            area: self.clip(),
            output,
            color: (pack_color(state.clear_color.rgba) | self.unstored_bits()) & output.mask,
            depth: (clears(GL_DEPTH_BUFFER_BIT, Planes::DEPTH) && state.depth_mask())
                .then(|| pack_depth(state.depth.clear_value)),
            stencil: (clears(GL_STENCIL_BUFFER_BIT, Planes::STENCIL) && stencil_mask != 0)
                .then_some((state.stencil.clear_value as u8 & stencil_mask, stencil_mask)),
            accum: clears(GL_ACCUM_BUFFER_BIT, Planes::ACCUM).then_some(Bitwise(*state.clear_accum)),
        }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let state = &context.state;
    Some(match name {
        GL_COLOR_CLEAR_VALUE => Value::normalized(state.clear_color.rgba),
        GL_INDEX_CLEAR_VALUE => Value::one(state.clear_color.index),
        GL_ACCUM_CLEAR_VALUE => Value::normalized(*state.clear_accum),
        _ => return None,
    })
}
