//! Occlusion between blits: the parts of a tile that later opaque sprites paint over, which earlier blits can
//! skip.
//!
//! A tile is 128x64 pixels, which is eight columns of 16 pixels with 64 rows each.

use std::ops::Range;

use super::column::{COLUMN_WIDTH, column_starts};
use crate::base::{ALPHA, Rect};
use crate::frame::{Blit, BlitMapping, BlitPaint, ShiftMapping};
use crate::image::{BlitImage, StripMasks};
use crate::pixels::Tile;

const COLUMNS: usize = (Tile::WIDTH / COLUMN_WIDTH) as usize;

/// For each column of a tile, a bit for each row in which later blits replace all 16 colours.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub struct OcclusionMask([u64; COLUMNS]);

impl OcclusionMask {
    /// The mask that hides nothing.
    pub const NOTHING: Self = Self([0; COLUMNS]);

    /// The hidden rows of the column whose left edge is at `left` on the surface.
    #[inline(always)]
    pub(super) fn column(&self, left: i32) -> u64 {
        self.0[column_of(left)]
    }

    /// Whether all of `area` is hidden. The area lies in one tile, and is not empty.
    #[inline(always)]
    pub fn hides(&self, area: Rect) -> bool {
        let first = column_of(area.x0);
        let last = column_of(area.x1 - 1);
        let open = (0..COLUMNS).fold(0, |open, step| open | !self.0[(first + step).min(last)]);
        open & row_bits(area.y0..area.y1) == 0
    }

    /// Whether more than half of the tile is hidden.
    pub(super) fn hides_most(&self) -> bool {
        self.0.iter().map(|rows| rows.count_ones()).sum::<u32>() > COLUMNS as u32 * u64::BITS / 2
    }

    /// Whether `blit` replaces enough colours outright to be worth adding to a mask.
    #[inline(always)]
    pub fn grows_with(blit: &Blit) -> bool {
        matches!((blit.paint, blit.mapping), (BlitPaint::Copy | BlitPaint::Over, BlitMapping::Shift(_)))
            && blit.tint & ALPHA == ALPHA
            && blit.image.analysis().strips.as_ref().is_none_or(|strips| strips.is_solid)
    }

    /// Adds what `blit` hides within `clip`, which lies in one tile. [`Self::grows_with`] must hold for it.
    #[inline(always)]
    pub fn add(&mut self, blit: &Blit, clip: Rect) {
        let BlitMapping::Shift(mapping) = blit.mapping else { return };
        let area = blit.bounds.intersect(clip);
        let whole_columns = (area.x0 + COLUMN_WIDTH - 1) & -COLUMN_WIDTH..area.x1 & -COLUMN_WIDTH;
        let rows = row_bits(area.y0..area.y1);
        for left in column_starts(&whole_columns) {
            self.0[column_of(left)] |= rows & strip_masks(blit.image, mapping, left, area.y0).opaque;
        }
    }
}

/// The index within its tile of the column that has the surface's pixel `x`.
#[inline(always)]
fn column_of(x: i32) -> usize {
    x as usize / COLUMN_WIDTH as usize % COLUMNS
}

/// A bit for each of the surface's `rows`, at its place in their tile. They lie in one tile, and there is at
/// least one.
#[inline(always)]
pub(super) fn row_bits(rows: Range<i32>) -> u64 {
    !0 >> (Tile::HEIGHT - (rows.end - rows.start)) << (rows.start & (Tile::HEIGHT - 1))
}

/// Which rows of one column of a tile the image shows in, and which it makes wholly opaque. The column's left
/// edge is at `left`, and the tile is the one that has the surface's row `y`.
#[inline(always)]
pub(super) fn strip_masks(image: &BlitImage, mapping: ShiftMapping, left: i32, y: i32) -> StripMasks {
    let Some(strips) = &image.analysis().strips else { return StripMasks { visible: !0, opaque: !0 } };
    let top = y & -Tile::HEIGHT;
    let masks = strips.at(
        mapping.texels(0, left..left + COLUMN_WIDTH).start,
        mapping.texels(1, top..top + Tile::HEIGHT).start,
    );
    if mapping.flip[1] {
        StripMasks { visible: masks.visible.reverse_bits(), opaque: masks.opaque.reverse_bits() }
    } else {
        masks
    }
}
