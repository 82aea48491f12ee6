//! Records which rows of a blit image are visible and which are opaque, for every *strip* of 16 neighbouring
//! columns.
//!
//! The blit kernels draw 16 pixels at a time, aligned on the surface, so a strip may start at any column of
//! the image. A strip has one bit for each row. Cutting it to the rows that are being drawn, or taking away
//! those that later sprites hide, is then a single AND.

use crate::base::{ALPHA, OutOfMemory, zeroed};
use crate::simd::LANES;

/// The height of a *band*: the rows whose bits share one word.
const BAND_ROWS: usize = u64::BITS as usize;

/// One bit for each of 64 rows of a strip, with the top row in the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub struct StripMasks {
    /// The rows in which some texel has an alpha above 0.
    pub visible: u64,
    /// The rows in which all 16 texels lie within the image and have an alpha of 255.
    pub opaque: u64,
}

/// The masks of all strips of one image.
#[derive(Debug)]
pub struct Strips {
    /// For each band, the masks of its strips: from the strip that ends at the first column to the strip that
    /// starts at the last.
    masks: Vec<StripMasks>,
    strips_per_band: usize,
    /// Whether enough of the image, about a quarter, is opaque for it to be worth finding out what it hides.
    pub is_solid: bool,
}

impl Strips {
    /// Finds the strips of `texels`, which are rows of `width` values `0xAARRGGBB`.
    pub(super) fn of(texels: &[u32], width: usize) -> Result<Self, OutOfMemory> {
        let bands = texels.chunks(BAND_ROWS * width);
        let strips_per_band = width + LANES - 1;
        let mut masks: Vec<StripMasks> = zeroed(bands.len() * strips_per_band)?;
        for (band, strips) in bands.zip(masks.chunks_exact_mut(strips_per_band)) {
            for (y, row) in band.chunks_exact(width).enumerate() {
                for (column, texel) in strips[LANES - 1..].iter_mut().zip(row) {
                    column.visible |= u64::from(texel & ALPHA != 0) << y;
                    column.opaque |= u64::from(texel & ALPHA == ALPHA) << y;
                }
            }
            // So far each mask stands for one column. Each pass doubles that, until it stands for 16.
            for distance in (0..LANES.ilog2()).map(|pass| 1 << pass) {
                for x in 0..strips_per_band {
                    let right =
                        strips.get(x + distance).copied().unwrap_or(StripMasks { visible: 0, opaque: 0 });
                    strips[x] = StripMasks {
                        visible: strips[x].visible | right.visible,
                        opaque: strips[x].opaque & right.opaque,
                    };
                }
            }
        }
        let opaque: usize = masks.iter().map(|strip| strip.opaque.count_ones() as usize).sum();
        Ok(Self { is_solid: opaque >= texels.len() / 4, masks, strips_per_band })
    }

    /// The masks of the 64 rows from `y` down, in the strip that starts at column `x`. The position may lie
    /// left of the image by less than 16 columns, and above it by less than 64 rows.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> StripMasks {
        let band = |band: i32| {
            let index = band as isize * self.strips_per_band as isize + (x + LANES as i32 - 1) as isize;
            self.masks.get(index as usize).copied().unwrap_or(StripMasks { visible: 0, opaque: 0 })
        };
        let upper = band(y >> BAND_ROWS.ilog2());
        let lower = band((y >> BAND_ROWS.ilog2()) + 1);
        let join = |upper: u64, lower: u64| {
            ((u128::from(lower) << BAND_ROWS | u128::from(upper)) >> (y as usize % BAND_ROWS)) as u64
        };
        StripMasks { visible: join(upper.visible, lower.visible), opaque: join(upper.opaque, lower.opaque) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_strip_has_the_runs_of_its_texels() {
        let width = 40;
        let height = 150;
        let alpha = |x: i32, y: i32| match (0..width).contains(&x) && (0..height).contains(&y) {
            true if x < y / 3 => 255,
            true if x == 35 && y % 7 == 0 => 9,
            _ => 0u32,
        };
        let texels: Vec<u32> = (0..width * height).map(|i| alpha(i % width, i / width) << 24 | 5).collect();
        let strips = Strips::of(&texels, width as usize).unwrap();
        for (x, y) in (-15..width).flat_map(|x| (-63..height).map(move |y| (x, y))) {
            let rows =
                |holds: &dyn Fn(i32) -> bool| (0..64).map(|row| u64::from(holds(y + row)) << row).sum();
            let visible = rows(&|y| (x..x + 16).any(|x| alpha(x, y) > 0));
            let opaque = rows(&|y| (x..x + 16).all(|x| alpha(x, y) == 255));
            assert_eq!(strips.at(x, y), StripMasks { visible, opaque }, "({x}, {y})");
        }
    }
}
