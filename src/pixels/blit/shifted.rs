//! The walk for blits that are neither scaled nor rotated. It follows the image's runs.

use super::column::{Painter, Texels, WIDTH, lanes_within, left_edges};
use super::cover::{OcclusionMask, row_bits, runs};
use crate::base::Rect;
use crate::frame::{Blit, ShiftMapping};
use crate::image::BlitImage;
use crate::pixels::Tile;
use crate::simd::*;

#[inline(always)]
pub fn walk<S: Simd>(
    simd: S,
    blit: &Blit,
    mapping: ShiftMapping,
    (clip, cover): (&Rect, &OcclusionMask),
    painter: impl Painter,
) {
    if mapping.flip[0] {
        walk_runs::<S, true>(simd, blit, mapping, (clip, cover), painter);
    } else {
        walk_runs::<S, false>(simd, blit, mapping, (clip, cover), painter);
    }
}

#[simd]
fn walk_runs<S: Simd, const MIRRORED: bool>(
    simd: S,
    blit: &Blit,
    mut mapping: ShiftMapping,
    (clip, cover): (&Rect, &OcclusionMask),
    mut painter: impl Painter,
) {
    mapping.flip[0] = MIRRORED;
    let area = blit.bounds.intersect(*clip);
    let (source, across) = (Source::new(blit.image, mapping), area.x0..area.x1);
    let (top, rows) = (area.y0 & -Tile::HEIGHT, row_bits(area.y0..area.y1));
    let unskipped = if blit.paint.ignores_transparent() { 0 } else { !0 };
    for left in left_edges(&across) {
        let covered = lanes_within(simd, left, &across);
        let mut wanted =
            rows & !cover.column(left) & (runs(blit.image, mapping, left, top).visible | unskipped);
        while wanted != 0 {
            // Adding a run's lowest bit carries past its end.
            let after = wanted.wrapping_add(wanted & wanted.wrapping_neg());
            let (y0, y1) = (top + wanted.trailing_zeros() as i32, top + after.trailing_zeros() as i32);
            let column = Rect { x0: left, y0, x1: left + WIDTH, y1 };
            painter.paint(simd, column, source.rows::<S, MIRRORED>(column, covered));
            wanted &= after;
        }
    }
}

/// An image's texels, by the position on the surface that they go to.
pub struct Source<'a> {
    texels: &'a [u32],
    /// The first texel in memory of the column at (0, 0), were the image to reach so far.
    at_origin: i32,
    per_y: i32,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub fn new(image: &'a BlitImage, mapping: ShiftMapping) -> Self {
        let (x, y) = (mapping.texels(0, 0..WIDTH).start, mapping.texels(1, 0..1).start);
        let pitch = image.description().width;
        Self {
            texels: image.texels(),
            at_origin: image.index(x, y) as i32,
            per_y: if mapping.flip[1] { -pitch } else { pitch },
        }
    }

    /// The texels of each row of `area`, where the mapping does not mirror.
    #[inline(always)]
    pub fn stretches(&self, area: Rect) -> impl Iterator<Item = &'a [u32]> + use<'a> {
        let first = self.at_origin + area.y0 * self.per_y + area.x0;
        stretches(
            self.texels,
            first as u32,
            self.per_y,
            (area.x1 - area.x0) as u32,
            (area.y1 - area.y0) as u32,
        )
    }

    /// `MIRRORED` is the mapping's horizontal flip.
    #[inline(always)]
    pub fn rows<S: Simd, const MIRRORED: bool>(
        &self,
        column: Rect,
        covered: Pixels<S>,
    ) -> impl Texels<S> + use<'a, S, MIRRORED> {
        let x0 = if MIRRORED { -column.x0 } else { column.x0 };
        let stretches = self.stretches(Rect { x0, x1: x0 + WIDTH, ..column });
        Rows::<_, S, MIRRORED> { stretches, covered }
    }
}

/// Loads straight from the image. Lanes beyond a row's ends get its neighbours, or the margin.
struct Rows<I, S: Simd, const MIRRORED: bool> {
    stretches: I,
    covered: Pixels<S>,
}

impl<'a, I: Iterator<Item = &'a [u32]>, S: Simd, const MIRRORED: bool> Texels<S> for Rows<I, S, MIRRORED> {
    #[inline(always)]
    fn next_row(&mut self) -> (Pixels<S>, Pixels<S>) {
        let texels =
            Pixels::from_slice(self.covered.simd, self.stretches.next().expect("the column has another row"));
        (if MIRRORED { texels.reverse() } else { texels }, self.covered)
    }
}
