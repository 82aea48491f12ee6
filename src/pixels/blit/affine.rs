//! The walk for scaled and rotated blits.

use std::array::from_fn;
use std::ops::Range;

use super::column::{Painter, Texels, WIDTH, lanes_within, left_edges};
use crate::base::Rect;
use crate::frame::{AffineMapping, Blit, Gradient};
use crate::simd::*;

#[inline(always)]
pub fn walk<S: Simd>(simd: S, blit: &Blit, mapping: &AffineMapping, area: Rect, mut painter: impl Painter) {
    simd.vectorize(
        #[inline(always)]
        || {
            let (image, source) = (blit.image, mapping.source);
            let [u, v] = &mapping.coordinates;
            let outline = Outline::new(blit, mapping);
            let across = area.x0..area.x1;
            let lanes = [Fixed::multiples(simd, u.per_x), Fixed::multiples(simd, v.per_x)];
            for left in left_edges(&across) {
                let rows = outline.rows(left, area.y0..area.y1);
                if rows.is_empty() {
                    continue;
                }
                let nearest = Nearest {
                    texels: &image.texels()[image.index(source.x0, source.y0)..],
                    pitch: image.description().width as u32,
                    size: [source.width() as u32, source.height() as u32],
                    position: [
                        lanes[0].plus(u.at(left, rows.start) - (i64::from(source.x0) << 32)),
                        lanes[1].plus(v.at(left, rows.start) - (i64::from(source.y0) << 32)),
                    ],
                    step: [u.per_y, v.per_y],
                    covered: lanes_within(simd, left, &across),
                };
                let column = Rect { x0: left, y0: rows.start, x1: left + WIDTH, y1: rows.end };
                if mapping.linear {
                    painter.paint(simd, column, Linear { nearest, key: image.description().key });
                } else {
                    painter.paint(simd, column, nearest);
                }
            }
        },
    );
}

/// An octagon around what a blit draws, as four pairs of parallel edges: the limits of u, v, u + v and
/// u - v. It only saves work, so it errs on the large side.
struct Outline {
    /// Where each pair crosses the column whose left edge is 0.
    top: [f64; 4],
    bottom: [f64; 4],
    slope: [f64; 4],
}

impl Outline {
    #[inline(always)]
    fn new(blit: &Blit, mapping: &AffineMapping) -> Self {
        let (shown, [sum, difference]) = match blit.image.analysis() {
            analysis if blit.paint.ignores_transparent() => (analysis.visible, analysis.diagonals.clone()),
            _ => (mapping.source, [i32::MIN..i32::MAX, i32::MIN..i32::MAX]),
        };
        let Rect { x0, y0, x1, y1 } = shown;
        let low = [x0, y0, sum.start, difference.start].map(f64::from);
        let high = [x1, y1, sum.end, difference.end].map(f64::from);
        // In texels. A filter reaches half of one along each axis.
        let margin = f64::from(u8::from(mapping.linear)) + 1.0 / 1024.0;

        let [u, v] = &mapping.coordinates;
        let combined = |u: i64, v: i64| {
            let (u, v) = (u as f64 / Gradient::ONE, v as f64 / Gradient::ONE);
            [u, v, u + v, u - v]
        };
        let (start, per_x) = (combined(u.at(0, 0), v.at(0, 0)), combined(u.per_x, v.per_x));
        // Upright edges get a lean that is too slight to matter.
        let rows_per_texel =
            combined(u.per_y, v.per_y).map(|step| 1.0 / if step == 0.0 { 1e-12 } else { step });
        let slope: [f64; 4] = from_fn(|i| -per_x[i] * rows_per_texel[i]);
        let first: [f64; 4] = from_fn(|i| (low[i] - margin - start[i]) * rows_per_texel[i]);
        let second: [f64; 4] = from_fn(|i| (high[i] + margin - start[i]) * rows_per_texel[i]);
        let last_lane = f64::from(WIDTH - 1);
        Self {
            top: from_fn(|i| first[i].min(second[i]) + (slope[i] * last_lane).min(0.0)),
            bottom: from_fn(|i| first[i].max(second[i]) + (slope[i] * last_lane).max(0.0)),
            slope,
        }
    }

    /// Those of `rows` in which the column at `left` has a pixel inside.
    #[inline(always)]
    fn rows(&self, left: i32, rows: Range<i32>) -> Range<i32> {
        let (mut top, mut bottom) = (f64::from(rows.start - 1), f64::from(rows.end - 1));
        for i in 0..4 {
            let shift = self.slope[i] * f64::from(left);
            top = top.max(self.top[i] + shift);
            bottom = bottom.min(self.bottom[i] + shift);
        }
        (top + 1.0) as i32..(bottom + 1.0) as i32
    }
}

/// Sixteen coordinates with 32 fractional bits, which add up exactly as a [`Gradient`]'s do.
#[derive(Clone, Copy)]
struct Fixed<S: Simd> {
    whole: Ints<S>,
    /// The fraction less one half, so that a signed comparison finds a carry.
    fraction: Ints<S>,
}

impl<S: Simd> Fixed<S> {
    /// `step` times each lane's number.
    #[inline(always)]
    fn multiples(simd: S, step: i64) -> Self {
        let values: [i64; LANES] = from_fn(|lane| step * lane as i64);
        Self {
            whole: Ints::from_fn(simd, |lane| (values[lane] >> 32) as i32),
            fraction: Ints::from_fn(simd, |lane| values[lane] as i32 ^ i32::MIN),
        }
    }

    #[inline(always)]
    fn plus(self, amount: i64) -> Self {
        let fraction = self.fraction + amount as i32;
        let minus_carry = fraction.simd_lt(self.fraction).to_vector();
        Self { whole: self.whole + (amount >> 32) as i32 - minus_carry, fraction }
    }

    /// The first of the two texels to filter among `size`, and the second's weight in 32768ths.
    #[inline(always)]
    fn neighbours(self, size: u32) -> (Pixels<S>, Pixels<S>) {
        let first = self.whole + (self.fraction >> 31);
        let has_both = first.cast_unsigned().simd_lt(size - 1).to_vector().cast_unsigned();
        (first.max(0).cast_unsigned(), (self.fraction.cast_unsigned() >> 17) & has_both)
    }
}

/// Takes the texel under each pixel's centre. Positions count from the source rectangle's corner.
struct Nearest<'a, S: Simd> {
    texels: &'a [u32],
    pitch: u32,
    size: [u32; 2],
    position: [Fixed<S>; 2],
    step: [i64; 2],
    covered: Pixels<S>,
}

impl<S: Simd> Nearest<'_, S> {
    /// The next row's positions, and the lanes that it covers.
    #[inline(always)]
    fn advance(&mut self) -> ([Fixed<S>; 2], Pixels<S>) {
        let [u, v] = self.position;
        self.position = [u.plus(self.step[0]), v.plus(self.step[1])];
        let inside =
            u.whole.cast_unsigned().simd_lt(self.size[0]) & v.whole.cast_unsigned().simd_lt(self.size[1]);
        ([u, v], self.covered & inside.to_vector().cast_unsigned())
    }
}

impl<S: Simd> Texels<S> for Nearest<'_, S> {
    #[inline(always)]
    fn next_row(&mut self) -> (Pixels<S>, Pixels<S>) {
        let ([u, v], covered) = self.advance();
        (gather(self.texels, v.whole.cast_unsigned() * self.pitch + u.whole.cast_unsigned()), covered)
    }
}

/// Filters the four texels around each pixel's centre. The nearest one stands in for any that are keyed,
/// and if it is keyed itself, so is the result.
struct Linear<'a, S: Simd> {
    nearest: Nearest<'a, S>,
    key: Option<u32>,
}

impl<S: Simd> Texels<S> for Linear<'_, S> {
    #[inline(always)]
    fn next_row(&mut self) -> (Pixels<S>, Pixels<S>) {
        let ([u, v], covered) = self.nearest.advance();
        let Nearest { texels, pitch, size, .. } = self.nearest;
        let ((x, across), (y, down)) = (u.neighbours(size[0]), v.neighbours(size[1]));
        let square = gather_squares(texels, pitch as usize, y * pitch + x);
        let Some(key) = self.key else {
            return (filter(square, across, down), covered);
        };

        let [[a, b], [c, d]] = square;
        let (is_right, is_below) = (across.simd_ge(1 << 14), down.simd_ge(1 << 14));
        let nearest = is_below.select(is_right.select(d, c), is_right.select(b, a));
        let square = [
            [unless_keyed(a, key, nearest), unless_keyed(b, key, nearest)],
            [unless_keyed(c, key, nearest), unless_keyed(d, key, nearest)],
        ];
        let filtered = unless_keyed(filter(square, across, down), key, nearest);
        (nearest.simd_eq(key).select(nearest, filtered), covered)
    }
}

#[inline(always)]
fn unless_keyed<S: Simd>(texels: Pixels<S>, key: u32, instead: Pixels<S>) -> Pixels<S> {
    texels.simd_eq(key).select(instead, texels)
}

#[inline(always)]
fn filter<S: Simd>([[a, b], [c, d]]: [[Pixels<S>; 2]; 2], across: Pixels<S>, down: Pixels<S>) -> Pixels<S> {
    let across = both_words(across);
    let top = Channels::of(a).lerp(Channels::of(b), across);
    let bottom = Channels::of(c).lerp(Channels::of(d), across);
    top.lerp(bottom, both_words(down)).pack()
}
