//! Which parts of a tile later sprites paint over.

use std::ops::Range;

use super::column::{WIDTH, left_edges};
use crate::base::{ALPHA, Rect};
use crate::frame::{Blit, BlitMapping, BlitPaint, ShiftMapping};
use crate::image::{BlitImage, StripMasks};
use crate::pixels::Tile;

const COLUMNS: usize = (Tile::WIDTH / WIDTH) as usize;

/// For each column of a tile, a bit for each row in which all 16 colours are going to be replaced.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub struct OcclusionMask([u64; COLUMNS]);

impl OcclusionMask {
    pub const NOTHING: Self = Self([0; COLUMNS]);

    #[inline(always)]
    pub(super) fn column(&self, left: i32) -> u64 {
        self.0[column_of(left)]
    }

    /// Whether it hides all of `area`, which lies in one tile and is not empty.
    #[inline(always)]
    pub fn hides(&self, area: Rect) -> bool {
        let (first, last) = (column_of(area.x0), column_of(area.x1 - 1));
        let open = (0..COLUMNS).fold(0, |open, step| open | !self.0[(first + step).min(last)]);
        open & row_bits(area.y0..area.y1) == 0
    }

    pub(super) fn hides_most(&self) -> bool {
        self.0.iter().map(|rows| rows.count_ones()).sum::<u32>() > COLUMNS as u32 * u64::BITS / 2
    }

    /// Whether `blit` hides enough to be worth adding.
    #[inline(always)]
    pub fn grows_with(blit: &Blit) -> bool {
        matches!((blit.paint, blit.mapping), (BlitPaint::Copy | BlitPaint::Over, BlitMapping::Shift(_)))
            && blit.tint & ALPHA == ALPHA
            && blit.image.analysis().strips.as_ref().is_none_or(|strips| strips.is_solid)
    }

    /// Adds what a blit for which [`Self::grows_with`] holds hides within `clip`, which lies in one tile.
    #[inline(always)]
    pub fn add(&mut self, blit: &Blit, clip: Rect) {
        let (area, BlitMapping::Shift(mapping)) = (blit.bounds.intersect(clip), blit.mapping) else { return };
        let (whole_columns, rows) =
            ((area.x0 + WIDTH - 1) & -WIDTH..area.x1 & -WIDTH, row_bits(area.y0..area.y1));
        for left in left_edges(&whole_columns) {
            self.0[column_of(left)] |= rows & runs(blit.image, mapping, left, area.y0).opaque;
        }
    }
}

#[inline(always)]
fn column_of(x: i32) -> usize {
    x as usize / WIDTH as usize % COLUMNS
}

/// A bit for each of some rows of one tile.
#[inline(always)]
pub(super) fn row_bits(rows: Range<i32>) -> u64 {
    !0 >> (Tile::HEIGHT - (rows.end - rows.start)) << (rows.start & (Tile::HEIGHT - 1))
}

/// The runs that an image has in the column at `left` of the tile that has the row `y`.
#[inline(always)]
pub(super) fn runs(image: &BlitImage, mapping: ShiftMapping, left: i32, y: i32) -> StripMasks {
    let Some(strips) = &image.analysis().strips else { return StripMasks { visible: !0, opaque: !0 } };
    let top = y & -Tile::HEIGHT;
    let runs = strips
        .at(mapping.texels(0, left..left + WIDTH).start, mapping.texels(1, top..top + Tile::HEIGHT).start);
    if mapping.flip[1] {
        StripMasks { visible: runs.visible.reverse_bits(), opaque: runs.opaque.reverse_bits() }
    } else {
        runs
    }
}
