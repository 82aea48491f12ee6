//! Where an image is transparent, opaque or mixed.
//!
//! Runs belong to bands of rows, not to single rows, and short ones merge into their neighbours. A kernel
//! blends 16 texels in less time than one mispredicted branch takes, so only large areas are worth one.

use std::ops::Range;

use crate::base::{ALPHA, OutOfMemory, Rect, zeroed};

/// The rows that share their runs. An image of no more than `SPRITE` rows is one band.
const BAND: i32 = 32;
const SPRITE: i32 = 128;

/// Transparent and opaque stretches with fewer columns than this count as mixed.
const SHORTEST_RUN: usize = 72;

/// The alphas that an image has, from the cheapest to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opacity {
    /// Only 255.
    Opaque,
    /// Only 0 and 255.
    Cutout,
    Translucent,
}

/// Columns of a band that have something to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub columns: Range<i32>,
    pub opaque: bool,
}

#[derive(Debug)]
pub struct Analysis {
    pub opacity: Opacity,
    /// Around the texels whose alpha is not 0.
    pub visible: Rect,
    /// The ranges of x + y and of x - y over the area of those texels. They cut the corners off `visible`.
    pub diagonals: [Range<i32>; 2],
    band_height: i32,
    runs: Vec<Run>,
    /// Where each band starts in `runs`, and then where the last one ends.
    band_starts: Vec<u32>,
}

impl Analysis {
    /// Of `texels`, in rows of `width`.
    pub(super) fn of(texels: &[u32], width: usize) -> Result<Self, OutOfMemory> {
        let nothing = Range { start: i32::MAX, end: i32::MIN };
        let band_height = if texels.len() <= width * SPRITE as usize { SPRITE } else { BAND };
        let mut analysis = Self {
            opacity: Opacity::Opaque,
            visible: Rect::EMPTY,
            diagonals: [nothing.clone(), nothing],
            band_height,
            runs: Vec::new(),
            band_starts: vec![0],
        };
        let mut columns: Vec<u32> = zeroed(width)?;
        for (band, rows) in (0..).zip(texels.chunks(width.max(1) * band_height as usize)) {
            columns.fill(0);
            for (y, row) in (band * band_height..).zip(rows.chunks_exact(width)) {
                analysis.add_row(y, row, &mut columns);
            }
            analysis.add_band(&columns)?;
        }
        Ok(analysis)
    }

    /// A power of two.
    #[inline]
    pub fn band_height(&self) -> i32 {
        self.band_height
    }

    /// From the left. What lies between them is transparent.
    #[inline]
    pub fn runs(&self, band: i32) -> &[Run] {
        let band = band as usize;
        &self.runs[self.band_starts[band] as usize..self.band_starts[band + 1] as usize]
    }

    /// Adds the kinds of alpha in `row` to those that `columns` have seen.
    fn add_row(&mut self, y: i32, row: &[u32], columns: &mut [u32]) {
        let mut in_row = 0;
        for (&texel, seen) in row.iter().zip(columns) {
            let kind = match texel & ALPHA {
                0 => TRANSPARENT,
                ALPHA => OPAQUE,
                _ => TRANSLUCENT,
            };
            *seen |= kind;
            in_row |= kind;
        }
        self.opacity = self.opacity.max(match in_row {
            OPAQUE => Opacity::Opaque,
            _ if in_row & TRANSLUCENT == 0 => Opacity::Cutout,
            _ => Opacity::Translucent,
        });

        let shows = |texel: &u32| texel & ALPHA != 0;
        if in_row != TRANSPARENT
            && let (Some(first), Some(last)) = (row.iter().position(shows), row.iter().rposition(shows))
        {
            let (x0, x1) = (first as i32, last as i32 + 1);
            self.visible = self.visible.union(Rect { x0, y0: y, x1, y1: y + 1 });
            for (all, row) in self.diagonals.iter_mut().zip([x0 + y..x1 + y + 1, x0 - y - 1..x1 - y]) {
                *all = all.start.min(row.start)..all.end.max(row.end);
            }
        }
    }

    fn add_band(&mut self, columns: &[u32]) -> Result<(), OutOfMemory> {
        self.runs.try_reserve(2 * (columns.len() / SHORTEST_RUN) + 1)?;
        let (mut x, mut extends_last) = (0, false);
        for stretch in columns.chunk_by(|left, right| left == right) {
            let end = x + stretch.len() as i32;
            let is_long = stretch.len() >= SHORTEST_RUN;
            let opaque = stretch[0] == OPAQUE && is_long;
            match self.runs.last_mut() {
                _ if stretch[0] == TRANSPARENT => extends_last &= !is_long,
                Some(last) if extends_last && !opaque => last.columns.end = end,
                _ => {
                    self.runs.push(Run { columns: x..end, opaque });
                    extends_last = !opaque;
                }
            }
            x = end;
        }
        self.band_starts.push(self.runs.len() as u32);
        Ok(())
    }
}

// Kinds of alpha, as the bits of a set.
const TRANSPARENT: u32 = 1;
const OPAQUE: u32 = 2;
const TRANSLUCENT: u32 = 4;

#[cfg(test)]
mod tests {
    use super::*;

    /// An image of one row, from pairs of an alpha and a length.
    fn analyse(stretches: &[(u32, usize)]) -> Analysis {
        let row: Vec<u32> =
            stretches.iter().flat_map(|&(alpha, length)| vec![alpha << 24 | 7; length]).collect();
        Analysis::of(&row, row.len()).unwrap()
    }

    #[test]
    fn long_stretches_become_runs_and_short_ones_merge() {
        let analysis = analyse(&[(0, 5), (9, 5), (0, 5), (255, 5), (0, 80), (255, 100), (9, 1), (0, 3)]);
        let runs = [(5..20, false), (100..200, true), (200..201, false)];
        assert_eq!(analysis.runs(0), runs.map(|(columns, opaque)| Run { columns, opaque }));
        assert_eq!(analysis.visible, Rect::new(5, 0, 196, 1));
    }

    #[test]
    fn opacity_is_that_of_the_worst_texel() {
        assert_eq!(analyse(&[(255, 9)]).opacity, Opacity::Opaque);
        assert_eq!(analyse(&[(255, 9), (0, 1)]).opacity, Opacity::Cutout);
        assert_eq!(analyse(&[(255, 9), (254, 1)]).opacity, Opacity::Translucent);
    }

    #[test]
    fn diagonals_cut_the_corners_of_a_cross() {
        let cross = [0, ALPHA, 0, ALPHA, ALPHA, ALPHA, 0, ALPHA, 0];
        assert_eq!(Analysis::of(&cross, 3).unwrap().diagonals, [1..5, -2..2]);
    }
}
