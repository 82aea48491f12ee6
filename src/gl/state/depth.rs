//! The depth test (section 4.1.6), with the depth buffer's mask and clear value.

use super::Capabilities;
use crate::frame::{Compare, DepthTest, Planes};
use crate::gl::arguments::{COMPARES, clamp_to_unit};
use crate::gl::constants::*;
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{GlResult, QueryValue};
use crate::tiles::SurfaceConfig;

/// The state of `GL_DEPTH_BUFFER_BIT`, apart from whether the test is enabled.
#[derive(Clone, Copy, PartialEq)]
pub struct DepthState {
    compare: Compare,
    write: bool,
    /// What `glClear` writes, from 0 to 1.
    clear_value: f64,
}

impl Default for DepthState {
    fn default() -> Self {
        Self { compare: Compare::Less, write: true, clear_value: 1.0 }
    }
}

impl Tracked<DepthState> {
    /// `glDepthFunc`.
    pub fn set_func(&mut self, func: GLenum) -> GlResult {
        self.set(|depth| &mut depth.compare, COMPARES.parse("func", func)?);
        Ok(())
    }

    /// `glDepthMask`.
    pub fn set_mask(&mut self, write: bool) -> GlResult {
        self.set(|depth| &mut depth.write, write);
        Ok(())
    }

    /// `glClearDepth`.
    pub fn set_clear_value(&mut self, value: f64) -> GlResult {
        self.set(|depth| &mut depth.clear_value, clamp_to_unit(value));
        Ok(())
    }
}

impl DepthState {
    /// Whether `glDepthMask` lets depths be written.
    pub fn is_writable(&self) -> bool {
        self.write
    }

    pub(super) fn clear_value(&self) -> f64 {
        self.clear_value
    }

    /// The test that fragments take, or `None` when it would neither reject a fragment nor write a depth.
    pub fn test(&self, enabled: Capabilities, config: SurfaceConfig) -> Option<DepthTest> {
        if !enabled.contains(Capabilities::DEPTH_TEST) || !config.planes.contains(Planes::DEPTH) {
            return None;
        }
        let Self { compare, write, clear_value: _ } = *self;
        let encoding = config.depth_encoding;
        match compare {
            Compare::Always if !write => None,
            // A fragment that passes would write the depth that is already there.
            Compare::Equal | Compare::Never => Some(DepthTest { compare, write: false, encoding }),
            _ => Some(DepthTest { compare, write, encoding }),
        }
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        Some(match name {
            GL_DEPTH_FUNC => QueryValue::one(COMPARES.name(self.compare)),
            GL_DEPTH_WRITEMASK => QueryValue::one(self.write),
            GL_DEPTH_CLEAR_VALUE => QueryValue::normalized([self.clear_value]),
            _ => return None,
        })
    }
}
