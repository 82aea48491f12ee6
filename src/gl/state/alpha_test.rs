//! The alpha test (section 4.1.4).

use super::State;
use super::capabilities::Capabilities;
use crate::frame::{AlphaTest, Compare};
use crate::gl::arguments::{COMPARES, clamp_to_unit};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult, Value};

#[derive(Clone, Copy, PartialEq)]
pub struct AlphaState {
    compare: Compare,
    reference: f32,
}

impl Default for AlphaState {
    fn default() -> Self {
        Self { compare: Compare::Always, reference: 0.0 }
    }
}

impl State {
    pub fn set_alpha_func(&mut self, func: GLenum, reference: f32) -> GlResult {
        let compare = COMPARES.parse("func", func)?;
        self.alpha_test.assign(AlphaState { compare, reference: clamp_to_unit(reference) });
        Ok(())
    }

    /// Absent when every fragment passes.
    pub fn alpha_test(&self) -> Option<AlphaTest> {
        if !self.is_on(Capabilities::ALPHA_TEST) {
            return None;
        }
        match (self.alpha_test.compare, (self.alpha_test.reference * 255.0 + 0.5) as u8) {
            (Compare::Always, _) | (Compare::GreaterOrEqual, 0) | (Compare::LessOrEqual, u8::MAX) => None,
            (compare, reference) => Some(AlphaTest { compare, reference }),
        }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let test = &context.state.alpha_test;
    Some(match name {
        GL_ALPHA_TEST_FUNC => Value::one(COMPARES.name(test.compare)),
        GL_ALPHA_TEST_REF => Value::normalized([test.reference]),
        _ => return None,
    })
}
