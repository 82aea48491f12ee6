//! The calls that take only specific compressed formats, of which OpenGL requires none (section 3.8.3).

use super::target::Place;
use crate::gl::types::{GLenum, GLint};
use crate::gl::{GlError, GlResult};

pub(super) fn not_compressed() -> GlError {
    GlError::invalid_operation("the image is not compressed")
}

/// The answer to every `glCompressedTexImage` and `glCompressedTexSubImage`.
pub fn refuse_compressed(target: GLenum, level: GLint, axes: usize, format: GLenum) -> GlResult {
    Place::parse(target, level, Some(axes))?;
    Err(GlError::invalid_enum("with no specific compressed formats, the format", format))
}

/// The answer to every `glGetCompressedTexImage`.
pub fn refuse_compressed_read(target: GLenum, level: GLint) -> GlResult {
    Place::parse_real(target, level, None)?;
    Err(not_compressed())
}
