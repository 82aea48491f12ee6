//! The conventions of clip coordinates, which `ARB_clip_control` lets a program choose.

use crate::frame::ClipDepthMode;
use crate::gl::constants::*;
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{EnumTable, GlResult, QueryValue};

const FLIPS_Y: EnumTable<bool> = EnumTable(&[(GL_LOWER_LEFT, false), (GL_UPPER_LEFT, true)]);

const DEPTH_MODES: EnumTable<ClipDepthMode> = EnumTable(&[
    (GL_NEGATIVE_ONE_TO_ONE, ClipDepthMode::NegativeOneToOne),
    (GL_ZERO_TO_ONE, ClipDepthMode::ZeroToOne),
]);

/// The arguments of `glClipControl`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ClipControl {
    /// Whether the origin is `GL_UPPER_LEFT`.
    pub(super) flips_y: bool,
    pub(super) depth_mode: ClipDepthMode,
}

impl Tracked<ClipControl> {
    /// `glClipControl`.
    pub fn set_conventions(&mut self, origin: GLenum, depth: GLenum) -> GlResult {
        let flips_y = FLIPS_Y.parse("origin", origin)?;
        let depth_mode = DEPTH_MODES.parse("depth", depth)?;
        self.assign(ClipControl { flips_y, depth_mode });
        Ok(())
    }
}

impl ClipControl {
    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        Some(match name {
            GL_CLIP_ORIGIN => QueryValue::one(FLIPS_Y.name(self.flips_y)),
            GL_CLIP_DEPTH_MODE => QueryValue::one(DEPTH_MODES.name(self.depth_mode)),
            _ => return None,
        })
    }
}
