//! The depth test (section 4.1.6), with the depth buffer's mask and clear value.

use super::State;
use super::capabilities::Capabilities;
use crate::frame::{Compare, DepthTest, Planes};
use crate::gl::arguments::{COMPARES, clamp_to_unit};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult, Value};

#[derive(Clone, Copy, PartialEq)]
pub struct DepthState {
    compare: Compare,
    write: bool,
    pub clear_value: f64,
}

impl Default for DepthState {
    fn default() -> Self {
        Self { compare: Compare::Less, write: true, clear_value: 1.0 }
    }
}

impl State {
    pub fn set_depth_func(&mut self, func: GLenum) -> GlResult {
        self.depth.set(|depth| &mut depth.compare, COMPARES.parse("func", func)?);
        Ok(())
    }

    pub fn set_depth_mask(&mut self, write: bool) -> GlResult {
        self.depth.set(|depth| &mut depth.write, write);
        Ok(())
    }

    pub fn set_clear_depth(&mut self, value: f64) -> GlResult {
        self.depth.set(|depth| &mut depth.clear_value, clamp_to_unit(value));
        Ok(())
    }

    pub fn depth_mask(&self) -> bool {
        self.depth.write
    }
}

impl Context {
    /// Absent when it would neither reject nor write.
    pub fn depth_test(&self) -> Option<DepthTest> {
        if !self.state.is_on(Capabilities::DEPTH_TEST) || !self.has_planes(Planes::DEPTH) {
            return None;
        }
        let DepthState { compare, write, .. } = *self.state.depth;
        match compare {
            Compare::Always if !write => None,
            // A fragment that passes would write the depth that is already there.
            Compare::Equal | Compare::Never => Some(DepthTest { compare, write: false }),
            _ => Some(DepthTest { compare, write }),
        }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let depth = &context.state.depth;
    Some(match name {
        GL_DEPTH_FUNC => Value::one(COMPARES.name(depth.compare)),
        GL_DEPTH_WRITEMASK => Value::one(depth.write),
        GL_DEPTH_CLEAR_VALUE => Value::normalized([depth.clear_value]),
        _ => return None,
    })
}
