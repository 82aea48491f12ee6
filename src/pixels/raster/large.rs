//! Triangles of any size, one at a time.

use super::queue::Queue;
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
    #[inline(always)]
    pub fn scan<S: Simd>(&self, simd: S, area: Rect, triangle: u16, queue: &mut Queue) {
        let ((left, columns), (top, rows)) = (cover(area.x0, area.x1), cover(area.y0, area.y1));
        let (inside_x, mut inside_y) =
            (span_bits(area.x0 - left, area.x1 - left), span_bits(area.y0 - top, area.y1 - top));
        let (a, b) = (self.a, self.b);
        let mut starts = [self.at(0, left, top), self.at(1, left, top), self.at(2, left, top)];
        let (lane_x, lane_y): (Ints<S>, Ints<S>) = (LANE_X.simd_into(simd), LANE_Y.simd_into(simd));
        let within =
            [lane_x * a[0] + lane_y * b[0], lane_x * a[1] + lane_y * b[1], lane_x * a[2] + lane_y * b[2]];

        let (mut tail, _) = queue.tail();
        for y in (top..).step_by(4).take(rows as usize) {
            let (first, length) = self.run(simd, starts, columns);
            let x = left + 4 * first;
            let offset = [x as f32 - self.first_vertex[0], y as f32 - self.first_vertex[1]];
            let mut block = Block { offset, x: x as u16, y: y as u16, mask: 0, triangle };
            let mut values = [
                within[0] + (starts[0] + 4 * first * a[0]),
                within[1] + (starts[1] + 4 * first * a[1]),
                within[2] + (starts[2] + 4 * first * a[2]),
            ];
            let (mut inside_x, rows_inside) = (inside_x >> (4 * first), ROW_MASKS[inside_y as usize & 15]);
            for _ in 0..length {
                let covered = (values[0] | values[1] | values[2]).simd_ge(0).to_bitmask() as u16;
                block.mask = covered & rows_inside & ((inside_x as u16 & 15) * 0x1111);
                tail.push(block);
                values = [values[0] + 4 * a[0], values[1] + 4 * a[1], values[2] + 4 * a[2]];
                (block.x, block.offset[0], inside_x) = (block.x + 4, block.offset[0] + 4.0, inside_x >> 4);
            }
            starts = [starts[0] + 4 * b[0], starts[1] + 4 * b[1], starts[2] + 4 * b[2]];
            inside_y >>= 4;
        }
    }

    /// The first block of a row that no single edge rules out, and how many such follow from there.
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, starts: [i32; 3], columns: i32) -> (i32, i32) {
        let steps = Ints::from_fn(simd, |lane| 4 * lane as i32);
        let mut outside = Ints::splat(simd, 0);
        for (edge, start) in starts.into_iter().enumerate() {
            let (a, b) = (self.a[edge], self.b[edge]);
            outside |= steps * a + (start + 3 * (a.max(0) + b.max(0)));
        }
        let candidates = outside.simd_ge(0).to_bitmask() & ((1 << columns) - 1);
        (candidates.trailing_zeros() as i32 % 16, candidates.count_ones() as i32)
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
