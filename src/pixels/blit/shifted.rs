//! The walk for blits that are neither scaled nor rotated. It follows the image's runs.

use std::ops::Range;

use super::column::{Painter, Texels, WIDTH, lanes_within, left_edges};
use crate::base::Rect;
use crate::frame::{Blit, ShiftMapping};
use crate::image::{Image, Run};
use crate::simd::*;

/// An image with more texels than this is not likely to be in the second-level cache.
const LARGE: usize = 1 << 17;

#[inline(always)]
pub fn walk<S: Simd>(simd: S, blit: &Blit, mapping: ShiftMapping, area: Rect, mut painter: impl Painter) {
    let (source, analysis) = (Source::new(blit.image, mapping), blit.image.analysis());
    let (columns, rows) = (mapping.texels(0, area.x0..area.x1), mapping.texels(1, area.y0..area.y1));
    let whole = [Run { columns: columns.clone(), opaque: false }];
    let (skips, height) = (blit.paint.ignores_transparent(), analysis.band_height());
    for band in rows.start >> height.ilog2()..=(rows.end - 1) >> height.ilog2() {
        let down = mapping.pixels(1, overlap(&rows, &(band * height..(band + 1) * height)));
        for run in if skips { analysis.runs(band) } else { &whole } {
            let texels = overlap(&columns, &run.columns);
            if texels.is_empty() {
                continue;
            }
            let across = mapping.pixels(0, texels);
            let part = Rect { x0: across.start, y0: down.start, x1: across.end, y1: down.end };
            if mapping.flip[0] {
                source.paint_columns::<S, true>(simd, part, &mut painter);
            } else {
                painter.paint_unmirrored(simd, part, run.opaque, &source);
            }
        }
    }
}

#[inline(always)]
fn overlap(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// An image's texels, by the position on the surface that they go to.
pub struct Source<'a> {
    texels: &'a [u32],
    /// The first texel in memory of the column at (0, 0), were the image to reach so far.
    at_origin: i32,
    per_y: i32,
    pub is_large: bool,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub fn new(image: &'a Image, mapping: ShiftMapping) -> Self {
        let (x, y) = (mapping.texels(0, 0..WIDTH).start, mapping.texels(1, 0..1).start);
        let pitch = image.description().width;
        Self {
            texels: image.texels(),
            at_origin: image.index(x, y) as i32,
            per_y: if mapping.flip[1] { -pitch } else { pitch },
            is_large: image.texels().len() > LARGE,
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

    #[inline(always)]
    pub fn paint_columns<S: Simd, const MIRRORED: bool>(
        &self,
        simd: S,
        area: Rect,
        painter: &mut impl Painter,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let across = area.x0..area.x1;
                for left in left_edges(&across) {
                    let column = Rect { x0: left, x1: left + WIDTH, ..area };
                    painter.paint(
                        simd,
                        column,
                        self.rows::<S, MIRRORED>(column, lanes_within(simd, left, &across)),
                    );
                }
            },
        );
    }

    /// `MIRRORED` is the mapping's horizontal flip.
    #[inline(always)]
    pub fn rows<S: Simd, const MIRRORED: bool>(
        &self,
        column: Rect,
        covered: Pixels<S>,
    ) -> Rows<'a, S, MIRRORED> {
        let index = self.at_origin + column.y0 * self.per_y + if MIRRORED { -column.x0 } else { column.x0 };
        Rows { texels: self.texels, index: index as u32, step: self.per_y, covered }
    }
}

/// Loads straight from the image. Lanes beyond a row's ends get its neighbours, or the margin.
pub struct Rows<'a, S: Simd, const MIRRORED: bool> {
    texels: &'a [u32],
    index: u32,
    step: i32,
    covered: Pixels<S>,
}

impl<S: Simd, const MIRRORED: bool> Texels<S> for Rows<'_, S, MIRRORED> {
    #[inline(always)]
    fn next_row(&mut self) -> (Pixels<S>, Pixels<S>) {
        let index = self.index as usize;
        let texels = Pixels::from_slice(self.covered.simd, &self.texels[index..index + LANES]);
        self.index = self.index.wrapping_add_signed(self.step);
        (if MIRRORED { texels.reverse() } else { texels }, self.covered)
    }
}
