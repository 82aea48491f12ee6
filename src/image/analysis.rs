//! Where an image is transparent, opaque or mixed.

use std::ops::Range;

use super::strips::Strips;
use crate::base::{ALPHA, OutOfMemory, Rect};

/// The alphas that an image has, from the cheapest to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opacity {
    /// Only 255.
    Opaque,
    /// Only 0 and 255.
    Cutout,
    Translucent,
}

#[derive(Debug)]
pub struct AlphaAnalysis {
    pub opacity: Opacity,
    /// Around the texels whose alpha is not 0.
    pub visible: Rect,
    /// The ranges of x + y and of x - y over the area of those texels. They cut the corners off `visible`.
    pub diagonals: [Range<i32>; 2],
    /// Absent if the image is opaque.
    pub strips: Option<Strips>,
}

impl AlphaAnalysis {
    /// Of `texels`, in rows of `width`.
    pub(super) fn of(texels: &[u32], width: usize) -> Result<Self, OutOfMemory> {
        let nothing = Range { start: i32::MAX, end: i32::MIN };
        let mut analysis = Self {
            opacity: Opacity::Opaque,
            visible: Rect::EMPTY,
            diagonals: [nothing.clone(), nothing],
            strips: None,
        };
        for (y, row) in (0..).zip(texels.chunks_exact(width.max(1))) {
            analysis.add_row(y, row);
        }
        analysis.strips =
            (analysis.opacity != Opacity::Opaque).then(|| Strips::of(texels, width)).transpose()?;
        Ok(analysis)
    }

    fn add_row(&mut self, y: i32, row: &[u32]) {
        let kind = |texel: &u32| match texel & ALPHA {
            0 => TRANSPARENT,
            ALPHA => OPAQUE,
            _ => TRANSLUCENT,
        };
        let in_row = row.iter().map(kind).fold(0, |kinds, kind| kinds | kind);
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
}

// Kinds of alpha, as the bits of a set.
const TRANSPARENT: u32 = 1;
const OPAQUE: u32 = 2;
const TRANSLUCENT: u32 = 4;

#[cfg(test)]
mod tests {
    use super::*;

    /// An image of one row, from pairs of an alpha and a length.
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
