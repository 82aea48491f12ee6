//! Multisampling (sections 3.2.1 and 4.1.3). No surface has sample buffers, so this state has no effect.

use super::State;
use crate::gl::arguments::clamp_to_unit;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult, Value};

#[derive(Clone, Copy, PartialEq)]
pub struct Coverage {
    value: f32,
    invert: bool,
}

impl Default for Coverage {
    fn default() -> Self {
        Self { value: 1.0, invert: false }
    }
}

impl State {
    pub fn set_sample_coverage(&mut self, value: f32, invert: bool) -> GlResult {
        self.multisample.assign(Coverage { value: clamp_to_unit(value), invert });
        Ok(())
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let coverage = &context.state.multisample;
    Some(match name {
        GL_SAMPLE_COVERAGE_VALUE => Value::one(coverage.value),
        GL_SAMPLE_COVERAGE_INVERT => Value::one(coverage.invert),
        GL_SAMPLE_BUFFERS | GL_SAMPLES => Value::one(0),
        _ => return None,
    })
}
