//! The calls that take only specific compressed formats. OpenGL requires no such format and tgl has none, so
//! each call can only give its error (section 3.8.3).

use super::target::ImageTarget;
use crate::gl::types::{GLenum, GLint};
use crate::gl::{GlError, GlResult};

/// The error for asking about the compressed form of an image.
pub(super) fn not_compressed() -> GlError {
    GlError::invalid_operation("the image is not compressed")
}

/// The error of `glCompressedTexImage` and `glCompressedTexSubImage`. `axes` is the number in the call's
/// name.
pub fn refuse_compressed(target: GLenum, level: GLint, axes: usize, format: GLenum) -> GlResult {
    ImageTarget::parse(target, level, Some(axes))?;
    Err(GlError::invalid_enum("with no specific compressed formats, the format", format))
}

/// The error of `glGetCompressedTexImage`.
pub fn refuse_compressed_read(target: GLenum, level: GLint) -> GlResult {
    ImageTarget::parse_without_proxy(target, level, None)?;
    Err(not_compressed())
}
