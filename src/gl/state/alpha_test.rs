//! The alpha test (section 4.1.4).

use super::Capabilities;
use crate::frame::{AlphaTest, Compare};
use crate::gl::arguments::{COMPARES, clamp_to_unit};
use crate::gl::constants::{GL_ALPHA_TEST_FUNC, GL_ALPHA_TEST_REF};
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{GlResult, QueryValue};

/// The arguments of `glAlphaFunc`.
#[derive(Clone, Copy, PartialEq)]
pub struct AlphaTestState {
    compare: Compare,
    /// The alpha with which a fragment's is compared, from 0 to 1.
    reference: f32,
}

impl Default for AlphaTestState {
    fn default() -> Self {
        Self { compare: Compare::Always, reference: 0.0 }
    }
}

impl Tracked<AlphaTestState> {
    /// `glAlphaFunc`.
    pub fn set_func(&mut self, func: GLenum, reference: f32) -> GlResult {
        let compare = COMPARES.parse("func", func)?;
        self.assign(AlphaTestState { compare, reference: clamp_to_unit(reference) });
        Ok(())
    }
}

impl AlphaTestState {
    /// The test that fragments take, or `None` when it is disabled or every fragment would pass.
    #[inline]
    pub(super) fn test(&self, enabled: Capabilities) -> Option<AlphaTest> {
        if !enabled.contains(Capabilities::ALPHA_TEST) {
            return None;
        }
        let Self { compare, reference } = *self;
        let reference = (reference * 255.0 + 0.5) as u8;
        match (compare, reference) {
            (Compare::Always, _) | (Compare::GreaterOrEqual, 0) | (Compare::LessOrEqual, u8::MAX) => None,
            _ => Some(AlphaTest { compare, reference }),
        }
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        Some(match name {
            GL_ALPHA_TEST_FUNC => QueryValue::one(COMPARES.name(self.compare)),
            GL_ALPHA_TEST_REF => QueryValue::normalized([self.reference]),
            _ => return None,
        })
    }
}
