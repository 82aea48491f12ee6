//! The traversal of blits that are neither scaled nor rotated, and may be flipped.
//!
//! It loads 16 texels at a time straight from the image, and visits only the runs of rows that show.

use super::column::{Blitter, COLUMN_WIDTH, TexelRow, TexelRows, column_starts, lanes_within};
use super::occlusion::{OcclusionMask, row_bits, strip_masks};
use crate::base::Rect;
use crate::frame::{Blit, ShiftMapping};
use crate::image::BlitImage;
use crate::pixels::Tile;
use crate::simd::*;

/// Passes the part of `blit` within `clip`, which lies in one tile, to `blitter`. It skips what `occlusion`
/// hides.
#[inline(always)]
pub fn traverse<S: Simd>(
    simd: S,
    blit: &Blit,
    mapping: ShiftMapping,
    clip: &Rect,
    occlusion: &OcclusionMask,
    blitter: impl Blitter,
) {
    if mapping.flip[0] {
        traverse_runs::<S, true>(simd, blit, mapping, clip, occlusion, blitter);
    } else {
        traverse_runs::<S, false>(simd, blit, mapping, clip, occlusion, blitter);
    }
}

/// `MIRRORED` is the mapping's horizontal flip, as a constant for the compiler to specialise on.
#[simd]
fn traverse_runs<S: Simd, const MIRRORED: bool>(
    simd: S,
    blit: &Blit,
    mut mapping: ShiftMapping,
    clip: &Rect,
    occlusion: &OcclusionMask,
    mut blitter: impl Blitter,
) {
    mapping.flip[0] = MIRRORED;
    let area = blit.bounds.intersect(*clip);
    let source = ShiftedTexels::new(blit.image, mapping);
    let columns = area.x0..area.x1;
    let top = area.y0 & -Tile::HEIGHT;
    let rows = row_bits(area.y0..area.y1);
    let always_drawn = if blit.paint.ignores_transparent() { 0 } else { !0 };
    for left in column_starts(&columns) {
        let covered = lanes_within(simd, left, &columns);
        // This has one bit for each of the tile's 64 rows.
        let mut wanted = rows
            & !occlusion.column(left)
            & (strip_masks(blit.image, mapping, left, top).visible | always_drawn);
        while wanted != 0 {
            // Adding a run's lowest bit carries past its end.
            let after = wanted.wrapping_add(wanted & wanted.wrapping_neg());
            let y0 = top + wanted.trailing_zeros() as i32;
            let y1 = top + after.trailing_zeros() as i32;
            let column = Rect { x0: left, y0, x1: left + COLUMN_WIDTH, y1 };
            blitter.paint(simd, column, source.rows::<S, MIRRORED>(column, covered));
            wanted &= after;
        }
    }
}

/// An image's texels, addressed by the position on the surface that they go to.
pub struct ShiftedTexels<'a> {
    texels: &'a [u32],
    /// The index of the first in memory of the 16 texels that would go to the surface's top left corner, if
    /// the image reached that far.
    origin_index: i32,
    /// The change of the index for one row down the surface.
    row_step: i32,
}

impl<'a> ShiftedTexels<'a> {
    #[inline(always)]
    pub fn new(image: &'a BlitImage, mapping: ShiftMapping) -> Self {
        let x = mapping.texels(0, 0..COLUMN_WIDTH).start;
        let y = mapping.texels(1, 0..1).start;
        let pitch = image.description().width;
        Self {
            texels: image.texels(),
            origin_index: image.index(x, y) as i32,
            row_step: if mapping.flip[1] { -pitch } else { pitch },
        }
    }

    /// The texels for each row of `area`, if the mapping has no horizontal flip.
    #[inline(always)]
    pub fn image_rows(&self, area: Rect) -> impl Iterator<Item = &'a [u32]> + use<'a> {
        let first = self.origin_index + area.y0 * self.row_step + area.x0;
        strided_rows(
            self.texels,
            first as u32,
            self.row_step,
            (area.x1 - area.x0) as u32,
            (area.y1 - area.y0) as u32,
        )
    }

    /// The texels for one `column`, in which the blit has the lanes `covered`. `MIRRORED` is the mapping's
    /// horizontal flip.
    #[inline(always)]
    pub fn rows<S: Simd, const MIRRORED: bool>(
        &self,
        column: Rect,
        covered: Pixels<S>,
    ) -> impl TexelRows<S> + use<'a, S, MIRRORED> {
        let x0 = if MIRRORED { -column.x0 } else { column.x0 };
        let image_rows = self.image_rows(Rect { x0, x1: x0 + COLUMN_WIDTH, ..column });
        ShiftedRows::<_, S, MIRRORED> { image_rows, covered }
    }
}

/// Loads the rows of a column straight from the image. Lanes past the end of an image row read the
/// neighbouring row, or the margin around the image, and are not covered.
struct ShiftedRows<I, S: Simd, const MIRRORED: bool> {
    image_rows: I,
    covered: Pixels<S>,
}

impl<'a, I: Iterator<Item = &'a [u32]>, S: Simd, const MIRRORED: bool> TexelRows<S>
    for ShiftedRows<I, S, MIRRORED>
{
    #[inline(always)]
    fn next_row(&mut self) -> TexelRow<S> {
        let texels = Pixels::from_slice(
            self.covered.simd,
            self.image_rows.next().expect("the column has another row"),
        );
        TexelRow { texels: if MIRRORED { texels.reverse() } else { texels }, covered: self.covered }
    }
}
