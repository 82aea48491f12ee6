//! The client's pixels that hold both a depth and a stencil value (`EXT_packed_depth_stencil` and
//! `ARB_depth_buffer_float`).
//!
//! Buffers and textures keep the two apart, so each half of a pixel is read or written by itself. A write
//! never reads the other half, which the client may not have initialised.

use super::pixel_format::PixelFormat;
use crate::base::DepthEncoding;
use crate::gl::arguments::ScalarType;

/// The type of a `GL_DEPTH_STENCIL` pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DepthStencilType {
    /// `GL_UNSIGNED_INT_24_8`: one word, with the stencil value in its low byte.
    Fixed24,
    /// `GL_FLOAT_32_UNSIGNED_INT_24_8_REV`: a float, then a word with the stencil value in its low byte.
    Float32,
}

impl DepthStencilType {
    /// The size of one pixel.
    pub fn bytes(self) -> usize {
        match self {
            Self::Fixed24 => 4,
            Self::Float32 => 8,
        }
    }

    pub fn read_depth(self, format: &PixelFormat, pixel: &[u8]) -> f64 {
        match self {
            Self::Fixed24 => DepthEncoding::Fixed24
                .decode(ScalarType::UnsignedInt.read(pixel, format.swap_bytes) as u32 >> 8),
            Self::Float32 => ScalarType::Float.read(pixel, format.swap_bytes),
        }
    }

    pub fn read_stencil(self, format: &PixelFormat, pixel: &[u8]) -> u8 {
        pixel[self.bytes() - 4 + low_byte(format)]
    }

    /// Stores `depth`, clamped to 0..1, and leaves the stencil value.
    pub fn write_depth(self, format: &PixelFormat, depth: f64, pixel: &mut [u8]) {
        match self {
            Self::Fixed24 => {
                let depth = DepthEncoding::Fixed24.encode(depth);
                if low_byte(format) == 0 {
                    pixel[1..4].copy_from_slice(&depth.to_le_bytes()[..3]);
                } else {
                    pixel[..3].copy_from_slice(&depth.to_be_bytes()[1..]);
                }
            }
            Self::Float32 => {
                ScalarType::Float.write(ScalarType::Float.quantize(depth), pixel, format.swap_bytes)
            }
        }
    }

    /// Stores `stencil`, with zeros in any unused bits, and leaves the depth.
    pub fn write_stencil(self, format: &PixelFormat, stencil: u8, pixel: &mut [u8]) {
        match self {
            Self::Fixed24 => pixel[low_byte(format)] = stencil,
            Self::Float32 => {
                ScalarType::UnsignedInt.write(stencil.into(), &mut pixel[4..], format.swap_bytes)
            }
        }
    }
}

/// The index of the least significant byte in one of the client's words.
fn low_byte(format: &PixelFormat) -> usize {
    if cfg!(target_endian = "little") == format.swap_bytes { 3 } else { 0 }
}
