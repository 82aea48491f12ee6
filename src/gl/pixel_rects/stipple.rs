//! Converts the polygon stipple to and from a bitmap in the client's memory (section 3.5.2).
//!
//! The pattern is kept as 32 rows from the bottom up, each with its left column in bit 31.

use super::{BufferKind, NO_TRANSFER, PackImage, UnpackImage};
use crate::gl::{GlError, GlResult};

/// The width and the height of the pattern, in pixels.
pub const STIPPLE_SIDE: i32 = 32;

/// Reads the argument of `glPolygonStipple`.
pub fn unpack_stipple(image: UnpackImage<'_>) -> GlResult<[u32; 32]> {
    if !image.has_pixels() {
        return Err(GlError::invalid_value("mask is NULL"));
    }
    let mut bits = [0; STIPPLE_SIDE as usize];
    Ok(std::array::from_fn(|y| {
        image.read_bits([0, y as u32, 0], &mut bits);
        bits.iter().fold(0, |row, bit| (row << 1) | bit)
    }))
}

/// Writes the answer to `glGetPolygonStipple`.
pub fn pack_stipple(pattern: [u32; 32], image: &mut PackImage<'_>) {
    for (y, row) in (0..).zip(pattern) {
        let bits: [u32; STIPPLE_SIDE as usize] = std::array::from_fn(|x| (row << x) >> 31);
        image.write_row(&NO_TRANSFER, BufferKind::Stencil, [0, y, 0], &bits);
    }
}
