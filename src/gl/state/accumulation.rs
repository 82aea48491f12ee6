//! The accumulation buffer (section 4.2.4).

use std::sync::Arc;

use crate::base::Bitwise;
use crate::frame::{AccumOp, Accumulate, Command, Planes};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlError, GlResult};

impl Context {
    pub fn accumulate(&mut self, op: GLenum, value: f32) -> GlResult {
        let op = match op {
            GL_ACCUM => AccumOp::Accumulate(self.read_plane()),
            GL_LOAD => AccumOp::Load(self.read_plane()),
            GL_ADD => AccumOp::Add,
            GL_MULT => AccumOp::Multiply,
            GL_RETURN => AccumOp::Return(self.masked_output()),
            _ => return Err(GlError::invalid_enum("op", op)),
        };
        if !self.has_planes(Planes::ACCUM) {
            return Err(GlError::invalid_operation("the surface has no accumulation buffer"));
        }
        if !Arc::ptr_eq(&self.binding.draw, &self.binding.read) {
            return Err(GlError::invalid_operation("the context reads one surface and draws on another"));
        }
        self.binding.check_drawable()?;
        let area = self.clip();
        let writes_nothing = matches!(op, AccumOp::Return(output) if output.planes.is_empty());
        if writes_nothing || area.is_empty() || !self.vertices.is_rendering() {
            return Ok(());
        }
        self.record(|| Command::Accumulate(Accumulate { area, op, value: Bitwise(value) }))
    }
}
