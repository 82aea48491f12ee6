//! The transparent, opaque and mixed runs of an image, down every strip of 16 columns.
//!
//! Kernels draw 16 pixels at a time, aligned on the surface, so a strip may start at any column. Its runs
//! are held as a bit for each row: cutting them to a tile, or taking away what is hidden, is then one AND.

use crate::base::{ALPHA, OutOfMemory, zeroed};
use crate::simd::LANES;

/// The rows whose bits share a word.
const BAND: usize = u64::BITS as usize;

/// A bit for each of 64 rows of a strip, the top one lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub struct StripMasks {
    /// Some texel has an alpha above 0.
    pub visible: u64,
    /// All 16 are within the image, and have an alpha of 255.
    pub opaque: u64,
}

#[derive(Debug)]
pub struct Strips {
    /// For each band, the strips from the one that ends at the first column to the one that starts at the last.
    runs: Vec<StripMasks>,
    per_band: usize,
    /// Whether enough is opaque to be worth looking for what it hides.
    pub is_solid: bool,
}

impl Strips {
    /// Of `texels`, in rows of `width`.
    pub(super) fn of(texels: &[u32], width: usize) -> Result<Self, OutOfMemory> {
        let (bands, per_band) = (texels.chunks(BAND * width), width + LANES - 1);
        let mut runs: Vec<StripMasks> = zeroed(bands.len() * per_band)?;
        for (band, strips) in bands.zip(runs.chunks_exact_mut(per_band)) {
            for (y, row) in band.chunks_exact(width).enumerate() {
                for (column, texel) in strips[LANES - 1..].iter_mut().zip(row) {
                    column.visible |= u64::from(texel & ALPHA != 0) << y;
                    column.opaque |= u64::from(texel & ALPHA == ALPHA) << y;
                }
            }
            // Each pass doubles the columns that an entry stands for.
            for reach in (0..LANES.ilog2()).map(|pass| 1 << pass) {
                for x in 0..per_band {
                    let right =
                        strips.get(x + reach).copied().unwrap_or(StripMasks { visible: 0, opaque: 0 });
                    strips[x] = StripMasks {
                        visible: strips[x].visible | right.visible,
                        opaque: strips[x].opaque & right.opaque,
                    };
                }
            }
        }
        let opaque: usize = runs.iter().map(|strip| strip.opaque.count_ones() as usize).sum();
        Ok(Self { is_solid: opaque >= texels.len() / 4, runs, per_band })
    }

    /// The 64 rows from `y` on of the strip that starts at `x`. Both may lie before the image, but by less
    /// than a strip and a band.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> StripMasks {
        let band = |band: i32| {
            let index = band as isize * self.per_band as isize + (x + LANES as i32 - 1) as isize;
            self.runs.get(index as usize).copied().unwrap_or(StripMasks { visible: 0, opaque: 0 })
        };
        let (upper, lower) = (band(y >> BAND.ilog2()), band((y >> BAND.ilog2()) + 1));
        let join = |upper: u64, lower: u64| {
            ((u128::from(lower) << BAND | u128::from(upper)) >> (y as usize % BAND)) as u64
        };
        StripMasks { visible: join(upper.visible, lower.visible), opaque: join(upper.opaque, lower.opaque) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_strip_has_the_runs_of_its_texels() {
        let (width, height) = (40, 150);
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
