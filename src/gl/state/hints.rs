//! Hints (section 5.6). They are stored, and change no picture.

use super::State;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlError, GlResult, Value};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hint {
    #[default]
    DontCare,
    Fastest,
    Nicest,
}

const MODES: EnumTable<Hint> =
    EnumTable(&[(GL_DONT_CARE, Hint::DontCare), (GL_FASTEST, Hint::Fastest), (GL_NICEST, Hint::Nicest)]);

const TARGETS: [GLenum; 7] = [
    GL_PERSPECTIVE_CORRECTION_HINT,
    GL_POINT_SMOOTH_HINT,
    GL_LINE_SMOOTH_HINT,
    GL_POLYGON_SMOOTH_HINT,
    GL_FOG_HINT,
    GL_GENERATE_MIPMAP_HINT,
    GL_TEXTURE_COMPRESSION_HINT,
];

pub type Hints = [Hint; TARGETS.len()];

fn index_of(target: GLenum) -> Option<usize> {
    TARGETS.iter().position(|&known| known == target)
}

impl State {
    pub fn set_hint(&mut self, target: GLenum, mode: GLenum) -> GlResult {
        let index = index_of(target).ok_or_else(|| GlError::invalid_enum("target", target))?;
        self.hints[index] = MODES.parse("mode", mode)?;
        Ok(())
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    index_of(name).map(|index| Value::one(MODES.name(context.state.hints[index])))
}
