//! One message, and the sources, types and severities that classify it.

use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLuint};
use crate::gl::{GlError, GlResult};

/// The most bytes in a message's text, with its NUL.
pub const MAX_MESSAGE_LENGTH: usize = 4096;

pub(super) const SOURCES: [GLenum; 6] = [
    GL_DEBUG_SOURCE_API,
    GL_DEBUG_SOURCE_WINDOW_SYSTEM,
    GL_DEBUG_SOURCE_SHADER_COMPILER,
    GL_DEBUG_SOURCE_THIRD_PARTY,
    GL_DEBUG_SOURCE_APPLICATION,
    GL_DEBUG_SOURCE_OTHER,
];

pub(super) const TYPES: [GLenum; 9] = [
    GL_DEBUG_TYPE_ERROR,
    GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR,
    GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR,
    GL_DEBUG_TYPE_PORTABILITY,
    GL_DEBUG_TYPE_PERFORMANCE,
    GL_DEBUG_TYPE_OTHER,
    GL_DEBUG_TYPE_MARKER,
    GL_DEBUG_TYPE_PUSH_GROUP,
    GL_DEBUG_TYPE_POP_GROUP,
];

pub(super) const SEVERITIES: [GLenum; 4] =
    [GL_DEBUG_SEVERITY_LOW, GL_DEBUG_SEVERITY_MEDIUM, GL_DEBUG_SEVERITY_HIGH, GL_DEBUG_SEVERITY_NOTIFICATION];

/// A message. Its source, its type and its severity are among the valid ones.
#[derive(Clone)]
pub struct DebugMessage {
    pub source: GLenum,
    pub message_type: GLenum,
    pub id: GLuint,
    pub severity: GLenum,
    /// The text, and a NUL after it.
    pub text: Vec<u8>,
}

impl DebugMessage {
    /// The message for an error of `call`. Its ID is the error's code.
    pub(super) fn of_error(call: &str, error: &GlError) -> Self {
        let mut text = error.message(call).into_bytes();
        text.truncate(MAX_MESSAGE_LENGTH - 1);
        text.push(0);
        Self {
            source: GL_DEBUG_SOURCE_API,
            message_type: GL_DEBUG_TYPE_ERROR,
            id: error.code(),
            severity: GL_DEBUG_SEVERITY_HIGH,
            text,
        }
    }

    /// Checks the arguments of `glDebugMessageInsert`. `text` gives the text without a NUL, once the rest is
    /// known to be valid.
    pub fn parse(
        source: GLenum,
        message_type: GLenum,
        id: GLuint,
        severity: GLenum,
        text: impl FnOnce() -> GlResult<Vec<u8>>,
    ) -> GlResult<Self> {
        position(&[GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_SOURCE_THIRD_PARTY], "source", source)?;
        position(&TYPES, "type", message_type)?;
        position(&SEVERITIES, "severity", severity)?;
        let mut text = text()?;
        text.push(0);
        Ok(Self { source, message_type, id, severity, text })
    }
}

/// Where `name` is among `names`, or `GL_INVALID_ENUM` with `argument` in its message.
pub(super) fn position(names: &[GLenum], argument: &str, name: GLenum) -> GlResult<usize> {
    names.iter().position(|&known| known == name).ok_or_else(|| GlError::invalid_enum(argument, name))
}
