//! Multisampling (sections 3.2.1 and 4.1.3). No surface has sample buffers, so this state has no effect.

use crate::gl::arguments::clamp_to_unit;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlResult, QueryValue};

/// The arguments of `glSampleCoverage`.
#[derive(Clone, Copy, PartialEq)]
pub struct MultisampleState {
    value: f32,
    invert: bool,
}

impl Default for MultisampleState {
    fn default() -> Self {
        Self { value: 1.0, invert: false }
    }
}

impl MultisampleState {
    /// `glSampleCoverage`.
    pub fn set_coverage(&mut self, value: f32, invert: bool) -> GlResult {
        *self = Self { value: clamp_to_unit(value), invert };
        Ok(())
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        Some(match name {
            GL_SAMPLE_COVERAGE_VALUE => QueryValue::one(self.value),
            GL_SAMPLE_COVERAGE_INVERT => QueryValue::one(self.invert),
            GL_SAMPLE_BUFFERS | GL_SAMPLES => QueryValue::one(0),
            _ => return None,
        })
    }
}
