//! Multisampling (sections 3.2.1 and 4.1.3).

use super::Capabilities;
use crate::frame::{Multisample, SAMPLES};
use crate::gl::arguments::clamp_to_unit;
use crate::gl::constants::*;
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{GlResult, QueryValue};
use crate::tiles::SurfaceConfig;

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

impl Tracked<MultisampleState> {
    /// `glSampleCoverage`.
    pub fn set_coverage(&mut self, value: f32, invert: bool) -> GlResult {
        self.assign(MultisampleState { value: clamp_to_unit(value), invert });
        Ok(())
    }
}

impl MultisampleState {
    /// What happens to the coverage of fragments, or `None` if they are not multisampled.
    pub(super) fn params(&self, enabled: Capabilities, config: SurfaceConfig) -> Option<Multisample> {
        (config.multisampled && enabled.contains(Capabilities::MULTISAMPLE)).then(|| Multisample {
            alpha_to_coverage: enabled.contains(Capabilities::ALPHA_TO_COVERAGE),
            alpha_to_one: enabled.contains(Capabilities::ALPHA_TO_ONE),
            sample_mask: if enabled.contains(Capabilities::SAMPLE_COVERAGE) {
                self.sample_mask()
            } else {
                Multisample::ALL_SAMPLES
            },
        })
    }

    /// A bit for each sample that is let through. As in Mesa's llvmpipe, their number is rounded down.
    fn sample_mask(&self) -> u8 {
        let mask = (1 << (self.value * SAMPLES as f32) as u32) - 1;
        if self.invert { mask ^ Multisample::ALL_SAMPLES } else { mask }
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        Some(match name {
            GL_SAMPLE_COVERAGE_VALUE => QueryValue::one(self.value),
            GL_SAMPLE_COVERAGE_INVERT => QueryValue::one(self.invert),
            _ => return None,
        })
    }
}
