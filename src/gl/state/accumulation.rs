//! The accumulation buffer (section 4.2.4).

use std::sync::Arc;

use super::FixedFunctionState;
use crate::base::Bitwise;
use crate::frame::{AccumOp, Accumulate, Planes};
use crate::gl::binding::Binding;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};

/// Checks the arguments of `glAccum`, and returns the command to record, or `None` if it would write nothing.
pub fn accumulate_command(
    state: &FixedFunctionState,
    binding: &Binding,
    op: GLenum,
    value: f32,
) -> GlResult<Option<Accumulate>> {
    let config = binding.config;
    let op = match op {
        GL_ACCUM => AccumOp::Accumulate(state.read_buffer.plane(config)),
        GL_LOAD => AccumOp::Load(state.read_buffer.plane(config)),
        GL_ADD => AccumOp::Add,
        GL_MULT => AccumOp::Multiply,
        GL_RETURN => AccumOp::Return(state.color_writes.output(config)),
        _ => return Err(GlError::invalid_enum("op", op)),
    };
    if !config.planes.contains(Planes::ACCUM) {
        return Err(GlError::invalid_operation("the surface has no accumulation buffer"));
    }
    binding.check_drawable()?;
    if !Arc::ptr_eq(&binding.draw, &binding.read) || binding.read_framebuffer != binding.draw_framebuffer {
        return Err(GlError::invalid_operation("the context reads one surface and draws on another"));
    }
    let area = state.clip(binding.bounds);
    let writes_nothing = matches!(op, AccumOp::Return(output) if output.planes.is_empty());
    if writes_nothing || area.is_empty() {
        return Ok(None);
    }
    Ok(Some(Accumulate { area, op, value: Bitwise(value) }))
}
