//! Line segments (section 3.4).

use super::Capabilities;
use crate::base::Bitwise;
use crate::frame::{LineParams, LineStipple, MAX_WIDTH};
use crate::gl::arguments::positive;
use crate::gl::constants::*;
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{GlResult, QueryValue};

/// The stipple pattern that draws every fragment.
const SOLID: u16 = u16::MAX;

/// The width and the stipple of lines.
#[derive(Clone, Copy, PartialEq)]
pub struct LineState {
    width: f32,
    stipple: LineStipple,
}

impl Default for LineState {
    fn default() -> Self {
        Self { width: 1.0, stipple: LineStipple { pattern: SOLID, factor: 1 } }
    }
}

impl Tracked<LineState> {
    /// `glLineWidth`.
    pub fn set_width(&mut self, width: f32) -> GlResult {
        self.set(|lines| &mut lines.width, positive("width", width)?);
        Ok(())
    }

    /// `glLineStipple`.
    pub fn set_stipple(&mut self, factor: i32, pattern: u16) -> GlResult {
        let factor = factor.clamp(1, 256) as u16;
        self.set(|lines| &mut lines.stipple, LineStipple { pattern, factor });
        Ok(())
    }
}

impl LineState {
    /// How a draw rasterises lines.
    pub(super) fn params(&self, enabled: Capabilities) -> LineParams {
        let Self { width, stipple } = *self;
        let is_stippled = enabled.contains(Capabilities::LINE_STIPPLE) && stipple.pattern != SOLID;
        LineParams {
            width: Bitwise(width.clamp(1.0, MAX_WIDTH)),
            smooth: enabled.contains(Capabilities::LINE_SMOOTH),
            stipple: is_stippled.then_some(stipple),
        }
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        Some(match name {
            GL_LINE_WIDTH => QueryValue::one(self.width),
            GL_LINE_STIPPLE_PATTERN => QueryValue::one(self.stipple.pattern),
            GL_LINE_STIPPLE_REPEAT => QueryValue::one(self.stipple.factor),
            _ => return None,
        })
    }
}
