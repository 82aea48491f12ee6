//! Finds where a blit image is transparent, opaque or translucent, so that blits can skip texels and choose
//! cheaper kernels.

use std::ops::Range;

use super::strips::Strips;
use crate::base::{ALPHA, OutOfMemory, Rect};
use crate::simd::LANES;

/// Which alpha values an image has. The variants are ordered from the cheapest to draw to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opacity {
    /// Every alpha is 255.
    Opaque,
    /// Every alpha is 0 or 255.
    Cutout,
    /// Some alpha lies between 0 and 255.
    Translucent,
}

/// What is known about the alpha of one image.
#[derive(Debug)]
pub struct AlphaAnalysis {
    pub opacity: Opacity,
    /// The smallest rectangle around the texels whose alpha is not 0.
    pub visible: Rect,
    /// The range of x + y, then the range of x - y, over the area of the visible texels. They cut the corners
    /// off `visible`, which leaves an octagon.
    pub diagonals: [Range<i32>; 2],
    /// Which rows of each strip of 16 columns are visible, and which opaque. An opaque image has no need of
    /// them.
    pub strips: Option<Strips>,
}

impl AlphaAnalysis {
    /// Analyses `texels`, which are rows of `width` values `0xAARRGGBB`.
    pub(super) fn of(texels: &[u32], width: usize) -> Result<Self, OutOfMemory> {
        let empty_range = Range { start: i32::MAX, end: i32::MIN };
        let mut analysis = Self {
            opacity: Opacity::Opaque,
            visible: Rect::EMPTY,
            diagonals: [empty_range.clone(), empty_range],
            strips: None,
        };
        for (y, row) in (0..).zip(texels.chunks_exact(width.max(1))) {
            analysis.add_row(y, row);
        }
        if analysis.opacity != Opacity::Opaque {
            analysis.strips = Some(Strips::of(texels, width)?);
        }
        Ok(analysis)
    }

    /// Whether every texel in `area` is known to be opaque. It lies within the image, and has at most 64
    /// rows.
    pub fn is_opaque_in(&self, area: Rect) -> bool {
        let Some(strips) = &self.strips else { return true };
        let rows = u64::MAX >> (u64::BITS as i32 - area.height());
        (area.x0..area.x1).step_by(LANES).all(|x| strips.at(x, area.y0).opaque & rows == rows)
    }

    /// Extends the opacity, the visible rectangle and the diagonals to take in row `y`.
    fn add_row(&mut self, y: i32, row: &[u32]) {
        let kind = |texel: &u32| match texel & ALPHA {
            0 => TRANSPARENT,
            ALPHA => OPAQUE,
            _ => TRANSLUCENT,
        };
        let kinds_in_row = row.iter().map(kind).fold(0, |kinds, kind| kinds | kind);
        self.opacity = self.opacity.max(match kinds_in_row {
            OPAQUE => Opacity::Opaque,
            _ if kinds_in_row & TRANSLUCENT == 0 => Opacity::Cutout,
            _ => Opacity::Translucent,
        });

        let shows = |texel: &u32| texel & ALPHA != 0;
        if kinds_in_row != TRANSPARENT
            && let Some(first) = row.iter().position(shows)
            && let Some(last) = row.iter().rposition(shows)
        {
            let x0 = first as i32;
            let x1 = last as i32 + 1;
            self.visible = self.visible.union(Rect { x0, y0: y, x1, y1: y + 1 });
            for (all, row) in self.diagonals.iter_mut().zip([x0 + y..x1 + y + 1, x0 - y - 1..x1 - y]) {
                *all = all.start.min(row.start)..all.end.max(row.end);
            }
        }
    }
}

// The kinds of alpha that a texel can have. Each is one bit, so that ORing them gives the kinds in a row.
const TRANSPARENT: u32 = 1;
const OPAQUE: u32 = 2;
const TRANSLUCENT: u32 = 4;

#[cfg(test)]
mod tests {
    use super::*;

    /// Analyses an image of one row, which is given as runs: pairs of an alpha and a length.
    fn analyse(stretches: &[(u32, usize)]) -> AlphaAnalysis {
        let row: Vec<u32> =
            stretches.iter().flat_map(|&(alpha, length)| vec![alpha << 24 | 7; length]).collect();
        AlphaAnalysis::of(&row, row.len()).unwrap()
    }

    #[test]
    fn the_visible_part_leaves_out_transparent_margins() {
        assert_eq!(analyse(&[(0, 5), (9, 5), (0, 80), (255, 100), (0, 3)]).visible, Rect::new(5, 0, 185, 1));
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
        assert_eq!(AlphaAnalysis::of(&cross, 3).unwrap().diagonals, [1..5, -2..2]);
    }
}
