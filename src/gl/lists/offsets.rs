//! The offsets that `glCallLists` takes.

use crate::gl::arguments::{SCALARS, Scalar};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLuint};
use crate::gl::{GlError, GlResult};

#[derive(Clone, Copy)]
pub enum OffsetType {
    Scalar(Scalar),
    /// This many, the highest first.
    Bytes(usize),
}

impl OffsetType {
    pub fn parse(name: GLenum) -> GlResult<Self> {
        Ok(match name {
            GL_2_BYTES => Self::Bytes(2),
            GL_3_BYTES => Self::Bytes(3),
            GL_4_BYTES => Self::Bytes(4),
            GL_DOUBLE => return Err(GlError::invalid_enum("type", name)),
            _ => Self::Scalar(SCALARS.parse("type", name)?),
        })
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.bytes(),
            Self::Bytes(count) => count,
        }
    }

    /// The offsets in `bytes`. Negative ones wrap.
    pub fn read(self, bytes: &[u8]) -> impl ExactSizeIterator<Item = GLuint> {
        bytes.chunks_exact(self.bytes()).map(move |bytes| match self {
            Self::Scalar(scalar) => scalar.read(bytes, false) as i64 as GLuint,
            Self::Bytes(_) => bytes.iter().fold(0, |offset, &byte| offset << 8 | GLuint::from(byte)),
        })
    }
}
