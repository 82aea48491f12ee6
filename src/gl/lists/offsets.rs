//! The offsets that `glCallLists` takes.

use crate::gl::arguments::{SCALARS, ScalarType};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLuint};
use crate::gl::{GlError, GlResult};

/// The `type` argument of `glCallLists`.
#[derive(Clone, Copy)]
pub enum ListOffsetType {
    Scalar(ScalarType),
    /// Each offset is this many unsigned bytes, the most significant first.
    Bytes(usize),
}

impl ListOffsetType {
    pub fn parse(name: GLenum) -> GlResult<Self> {
        Ok(match name {
            GL_2_BYTES => Self::Bytes(2),
            GL_3_BYTES => Self::Bytes(3),
            GL_4_BYTES => Self::Bytes(4),
            GL_DOUBLE => return Err(GlError::invalid_enum("type", name)),
            _ => Self::Scalar(SCALARS.parse("type", name)?),
        })
    }

    /// The size of one offset.
    pub fn bytes(self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.bytes(),
            Self::Bytes(count) => count,
        }
    }

    /// The offsets in `bytes`. A negative one wraps around, so adding it to the list base subtracts.
    pub fn read(self, bytes: &[u8]) -> impl ExactSizeIterator<Item = GLuint> + Clone {
        bytes.chunks_exact(self.bytes()).map(move |bytes| match self {
            Self::Scalar(scalar) => scalar.read(bytes, false) as i64 as GLuint,
            Self::Bytes(_) => bytes.iter().fold(0, |offset, &byte| offset << 8 | GLuint::from(byte)),
        })
    }
}
