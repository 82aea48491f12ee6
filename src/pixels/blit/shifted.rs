//! The walk for blits that are neither scaled nor rotated. It follows the image's runs.

use std::ops::Range;

use super::column::{Painter, Texels, WIDTH, lanes_within, left_edges};
use crate::base::Rect;
use crate::frame::{Blit, ShiftMapping};
use crate::image::{BAND, Image, Run};
use crate::simd::*;

#[inline(always)]
pub fn walk<S: Simd>(simd: S, blit: &Blit, mapping: &ShiftMapping, area: Rect, mut painter: impl Painter) {
    simd.vectorize(
        #[inline(always)]
        || {
            let image = &*blit.image;
            let (columns, rows) = (mapping.texels(0, area.x0..area.x1), mapping.texels(1, area.y0..area.y1));
            let whole = [Run { columns: columns.clone(), opaque: false }];
            let skips = blit.paint.ignores_transparent();
            for band in rows.start / BAND..=(rows.end - 1) / BAND {
                let down = mapping.pixels(1, overlap(&rows, &(band * BAND..(band + 1) * BAND)));
                for run in if skips { image.analysis().runs(band) } else { &whole } {
                    let texels = overlap(&columns, &run.columns);
                    if texels.is_empty() {
                        continue;
                    }
                    let across = mapping.pixels(0, texels);
                    for left in left_edges(&across) {
                        let column = Rect { x0: left, y0: down.start, x1: left + WIDTH, y1: down.end };
                        let covered = lanes_within(simd, left, &across);
                        painter.paint(simd, column, run.opaque, Rows::new(image, mapping, column, covered));
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn overlap(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// Loads straight from the image. Lanes beyond a row's ends get its neighbours, or the margin.
pub struct Rows<'a, S: Simd> {
    texels: &'a [u32],
    index: usize,
    step: isize,
    mirrored: bool,
    covered: Pixels<S>,
}

impl<'a, S: Simd> Rows<'a, S> {
    #[inline(always)]
    pub fn new(image: &'a Image, mapping: &ShiftMapping, column: Rect, covered: Pixels<S>) -> Self {
        let x = mapping.texels(0, column.x0..column.x1).start;
        let y = mapping.texels(1, column.y0..column.y0 + 1).start;
        let [mirrored, upside_down] = mapping.flip;
        let pitch = image.description().width as isize;
        let step = if upside_down { -pitch } else { pitch };
        Self { texels: image.texels(), index: image.index(x, y), step, mirrored, covered }
    }
}

impl<S: Simd> Texels<S> for Rows<'_, S> {
    #[inline(always)]
    fn next_row(&mut self) -> (Pixels<S>, Pixels<S>) {
        let texels = Pixels::from_slice(self.covered.simd, &self.texels[self.index..][..LANES]);
        self.index = self.index.wrapping_add_signed(self.step);
        (if self.mirrored { texels.reverse() } else { texels }, self.covered)
    }
}
