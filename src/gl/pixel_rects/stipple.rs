//! The polygon stipple as a bitmap in the client's memory (section 3.5.2).

use super::{Image, ImageMut, NO_TRANSFER};
use crate::gl::{Context, GlError, GlResult};

pub const STIPPLE_SIDE: i32 = 32;

impl Context {
    pub fn unpack_polygon_stipple(&mut self, image: Image<'_>) -> GlResult {
        if !image.has_pixels() {
            return Err(GlError::invalid_value("mask is NULL"));
        }
        let mut bits = [0; STIPPLE_SIDE as usize];
        self.state.set_polygon_stipple(std::array::from_fn(|y| {
            image.read_bits([0, y as u32, 0], &mut bits);
            bits.iter().fold(0, |row, bit| (row << 1) | bit)
        }));
        Ok(())
    }

    pub fn pack_polygon_stipple(&self, image: &mut ImageMut<'_>) {
        for (y, row) in (0..).zip(self.state.polygon_stipple()) {
            let bits: [u32; STIPPLE_SIDE as usize] = std::array::from_fn(|x| (row << x) >> 31);
            image.write_row(&NO_TRANSFER, [0, y, 0], &bits);
        }
    }
}
