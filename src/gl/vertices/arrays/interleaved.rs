//! `glInterleavedArrays` (table 2.5).

use super::{Arrays, PointerArguments, kinds};
use crate::gl::arguments::Scalar::{self, Float, UnsignedByte};
use crate::gl::arguments::{SCALARS, parse_count};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint, GLsizei};
use crate::gl::vertices::ClientPointer;
use crate::gl::{GlError, GlResult};

/// The sizes of the texture coordinates, colour, normal and position, with 0 for none, and the colour's type.
fn fields(format: GLenum) -> Option<([usize; 4], Scalar)> {
    Some(match format {
        GL_V2F => ([0, 0, 0, 2], Float),
        GL_V3F => ([0, 0, 0, 3], Float),
        GL_C4UB_V2F => ([0, 4, 0, 2], UnsignedByte),
        GL_C4UB_V3F => ([0, 4, 0, 3], UnsignedByte),
        GL_C3F_V3F => ([0, 3, 0, 3], Float),
        GL_N3F_V3F => ([0, 0, 3, 3], Float),
        GL_C4F_N3F_V3F => ([0, 4, 3, 3], Float),
        GL_T2F_V3F => ([2, 0, 0, 3], Float),
        GL_T4F_V4F => ([4, 0, 0, 4], Float),
        GL_T2F_C4UB_V3F => ([2, 4, 0, 3], UnsignedByte),
        GL_T2F_C3F_V3F => ([2, 3, 0, 3], Float),
        GL_T2F_N3F_V3F => ([2, 0, 3, 3], Float),
        GL_T2F_C4F_N3F_V3F => ([2, 4, 3, 3], Float),
        GL_T4F_C4F_N3F_V4F => ([4, 4, 3, 4], Float),
        _ => return None,
    })
}

impl Arrays {
    pub fn set_interleaved(&mut self, format: GLenum, stride: GLsizei, pointer: ClientPointer) -> GlResult {
        parse_count("stride", stride)?;
        let ([coordinates, color, normal, position], color_scalar) =
            fields(format).ok_or_else(|| GlError::invalid_enum("format", format))?;
        let fields = [
            (&kinds::TEXTURE_COORD, coordinates, Float),
            (&kinds::COLOR, color, color_scalar),
            (&kinds::NORMAL, normal, Float),
            (&kinds::VERTEX, position, Float),
        ];
        let packed: usize = fields.iter().map(|(_, size, scalar)| size * scalar.bytes()).sum();
        let stride = if stride == 0 { packed as GLsizei } else { stride };

        for kind in kinds::ALL {
            self.set_enabled(kind.capability, false);
        }
        let mut offset = 0;
        for (kind, size, scalar) in fields.into_iter().filter(|&(_, size, _)| size > 0) {
            let pointer = pointer.field(offset);
            offset += size * scalar.bytes();
            let (size, scalar) = (size as GLint, SCALARS.name(scalar));
            self.set_pointer(kind, PointerArguments { size, scalar, stride, count: 0, pointer })?;
            self.set_enabled(kind.capability, true);
        }
        Ok(())
    }
}
