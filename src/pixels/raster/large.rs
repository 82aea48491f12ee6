//! Triangles of any size, one at a time.

use super::queue::{Queue, Scratch};
use crate::base::Rect;
use crate::frame::Slot;
use crate::geometry::SUBPIXELS;
use crate::pixels::batch::{Block, LANE_X, LANE_Y};
use crate::simd::*;

/// The widest and highest area that can be rasterised at once. Edge steps are below 2^22.4, so within
/// it an edge's value moves by less than 2^30.
pub const STRIP: i32 = 64;

/// A triangle's edges, each as `a * x + b * y + c` in subpixels, which is not negative inside.
pub struct Edges {
    a: [i32; 3],
    b: [i32; 3],
    c: [i64; 3],
    first_vertex: [f32; 2],
    /// One over twice the signed area, in pixels.
    pub inverse_area: f32,
}

impl Edges {
    /// `None` if the triangle has no area.
    #[inline(always)]
    pub fn new([first, second, third]: [&Slot; 3]) -> Option<Self> {
        let fixed = |slot: &Slot| ((slot[0] * SUBPIXELS as f32) as i32, (slot[1] * SUBPIXELS as f32) as i32);
        let ((x0, y0), (x1, y1), (x2, y2)) = (fixed(first), fixed(second), fixed(third));
        let wide = |a: i32, b: i32| i64::from(a) * i64::from(b);
        let area = wide(x1 - x0, y2 - y0) - wide(x2 - x0, y1 - y0);
        if area == 0 {
            return None;
        }
        let sign = (area >> 63) as i32 | 1;
        let a = [(y0 - y1) * sign, (y1 - y2) * sign, (y2 - y0) * sign];
        let b = [(x1 - x0) * sign, (x2 - x1) * sign, (x0 - x2) * sign];
        let constant = |edge: usize, x: i32, y: i32| {
            let owns_centres = 2 * a[edge] > b[edge] >> 31;
            -wide(a[edge], x) - wide(b[edge], y) - i64::from(!owns_centres)
        };
        Some(Self {
            a,
            b,
            c: [constant(0, x0, y0), constant(1, x1, y1), constant(2, x2, y2)],
            first_vertex: [first[0], first[1]],
            inverse_area: (SUBPIXELS * SUBPIXELS) as f32 / area as f32,
        })
    }

    /// An edge's value at a pixel, in steps of a whole pixel. Rounding down and clamping keep its sign
    /// there and at every pixel within a strip's reach.
    #[inline(always)]
    fn at(&self, edge: usize, x: i32, y: i32) -> i32 {
        let steps = i64::from(self.a[edge]) * i64::from(x) + i64::from(self.b[edge]) * i64::from(y);
        (steps + (self.c[edge] >> SUBPIXELS.ilog2())).clamp(-1 << 30, 1 << 30) as i32
    }

    /// Queues the blocks that have a covered pixel in `area`, which lies within one aligned strip.
    ///
    /// One loop lists the blocks that no single edge rules out, and another tests their pixels. A loop for each
    /// row would end at a place that is hard to predict.
    #[inline(always)]
    pub fn scan<S: Simd>(&self, simd: S, area: Rect, triangle: u16, queue: &mut Queue) {
        let ((left, columns), (top, rows)) = (cover(area.x0, area.x1), cover(area.y0, area.y1));
        let (mut tail, Scratch { candidates, corners }) = queue.tail();
        let ([a, b], lanes) = ([self.a, self.b], Ints::from_fn(simd, |lane| lane as i32));

        let mut values = [lanes; 3];
        for (edge, values) in values.iter_mut().enumerate() {
            *values = lanes * (4 * a[edge]) + self.at(edge, left, top);
        }
        let reach = [0, 1, 2].map(|edge| 3 * (a[edge].max(0) + b[edge].max(0)));
        let mut count = 0;
        for (row, corners) in (0..rows).zip(corners.iter_mut()) {
            let best = (values[0] + reach[0]) | (values[1] + reach[1]) | (values[2] + reach[2]);
            let run = best.simd_ge(0).to_bitmask() & ((1 << columns) - 1);
            let first = row * LANES as i32 + run.trailing_zeros() as i32;
            (lanes + first).cast_unsigned().store_slice(&mut candidates[count..count + LANES]);
            count += run.count_ones() as usize;
            for edge in 0..3 {
                corners[edge].store(values[edge]);
                values[edge] += 4 * b[edge];
            }
        }

        let (lane_x, lane_y): (Ints<S>, Ints<S>) = (LANE_X.simd_into(simd), LANE_Y.simd_into(simd));
        let within =
            [lane_x * a[0] + lane_y * b[0], lane_x * a[1] + lane_y * b[1], lane_x * a[2] + lane_y * b[2]];
        let (inside_x, inside_y) =
            (span_bits(area.x0 - left, area.x1 - left), span_bits(area.y0 - top, area.y1 - top));
        for &candidate in &candidates[..count] {
            let (row, column) = (candidate as usize / LANES % LANES, candidate as usize % LANES);
            let [first, second, third] = &corners[row];
            let values = (within[0] + first.0[column])
                | (within[1] + second.0[column])
                | (within[2] + third.0[column]);
            let inside = ROW_MASKS[(inside_y >> (4 * row)) as usize & 15]
                & ((inside_x >> (4 * column) & 15) as u16 * 0x1111);
            let (x, y) = (left + 4 * column as i32, top + 4 * row as i32);
            tail.push(Block {
                offset: [x as f32 - self.first_vertex[0], y as f32 - self.first_vertex[1]],
                x: x as u16,
                y: y as u16,
                mask: values.simd_ge(0).to_bitmask() as u16 & inside,
                triangle,
            });
        }
    }
}

/// For each set of a block's rows, their lanes.
const ROW_MASKS: [u16; 16] = {
    let (mut masks, mut rows) = ([0; 16], 0);
    while rows < 16 {
        masks[rows as usize] = ((rows & 1) | (rows & 2) << 3 | (rows & 4) << 6 | (rows & 8) << 9) * 15;
        rows += 1;
    }
    masks
};

/// The first aligned block that `start..end` touches, and how many it does.
#[inline(always)]
fn cover(start: i32, end: i32) -> (i32, i32) {
    (start & !3, (end - (start & !3) + 3) >> 2)
}

/// Bits `start..end`, which is not empty.
#[inline(always)]
fn span_bits(start: i32, end: i32) -> u64 {
    (!0 >> (64 - end)) & (!0 << start)
}
