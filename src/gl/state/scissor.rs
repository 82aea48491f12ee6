//! The scissor test (section 4.1.2).

use super::State;
use super::capabilities::Capabilities;
use crate::base::Rect;
use crate::gl::arguments::check_size;
use crate::gl::constants::GL_SCISSOR_BOX;
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult, Value};

/// x, y from the bottom, width and height.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ScissorBox(pub [i32; 4]);

impl State {
    pub fn set_scissor(&mut self, x: i32, y: i32, width: i32, height: i32) -> GlResult {
        check_size(width, height)?;
        self.scissor.assign(ScissorBox([x, y, width, height]));
        Ok(())
    }
}

impl Context {
    /// The scissor box within the surface, or the whole surface.
    #[inline(always)]
    pub fn clip(&self) -> Rect {
        let bounds = self.binding.bounds;
        if !self.state.is_on(Capabilities::SCISSOR_TEST) {
            return bounds;
        }
        let [x, y, width, height] = self.state.scissor.0;
        let clip = Rect::new(x, y, width, height).intersect(bounds);
        if clip.is_empty() { Rect::EMPTY } else { clip.flipped(bounds.height()) }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    (name == GL_SCISSOR_BOX).then(|| Value::many(context.state.scissor.0))
}
