//! Line segments (section 3.4).

use super::State;
use super::capabilities::Capabilities;
use crate::base::Bitwise;
use crate::frame::{LineParams, LineStipple, MAX_WIDTH};
use crate::gl::arguments::positive;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult, Value};

const SOLID: u16 = u16::MAX;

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

impl State {
    pub fn set_line_width(&mut self, width: f32) -> GlResult {
        self.lines.set(|lines| &mut lines.width, positive("width", width)?);
        Ok(())
    }

    pub fn set_line_stipple(&mut self, factor: i32, pattern: u16) -> GlResult {
        self.lines
            .set(|lines| &mut lines.stipple, LineStipple { pattern, factor: factor.clamp(1, 256) as u16 });
        Ok(())
    }

    pub(super) fn lines(&self) -> LineParams {
        let LineState { width, stipple } = *self.lines;
        LineParams {
            width: Bitwise(width.clamp(1.0, MAX_WIDTH)),
            smooth: self.is_on(Capabilities::LINE_SMOOTH),
            stipple: (self.is_on(Capabilities::LINE_STIPPLE) && stipple.pattern != SOLID).then_some(stipple),
        }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let lines = &context.state.lines;
    Some(match name {
        GL_LINE_WIDTH => Value::one(lines.width),
        GL_LINE_STIPPLE_PATTERN => Value::one(lines.stipple.pattern),
        GL_LINE_STIPPLE_REPEAT => Value::one(lines.stipple.factor),
        _ => return None,
    })
}
