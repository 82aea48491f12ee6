//! Where the four samples of a multisampled pixel lie, and which pixels have a sample within a box.

use glam::Vec2;

use super::viewport::{SUBPIXELS, pixels_between};
use crate::base::Rect;
use crate::frame::SAMPLES;
use crate::simd::*;

/// Each sample's screen x and y from the pixel's centre, in subpixels.
pub type SamplePositions = [[i32; 2]; SAMPLES];

const EIGHTH: i32 = SUBPIXELS / 8;

/// The standard positions: (3, 1), (7, 3), (1, 5) and (5, 7) eighths of a pixel from its bottom left corner.
pub const SAMPLE_POSITIONS: SamplePositions =
    [[-EIGHTH, 3 * EIGHTH], [3 * EIGHTH, EIGHTH], [-3 * EIGHTH, -EIGHTH], [EIGHTH, -3 * EIGHTH]];

/// The farthest that a sample is from its pixel's centre along either axis, in subpixels.
pub const SAMPLE_REACH: i32 = 3 * EIGHTH;

/// A rectangle around the pixels that have a sample in the box between two snapped screen positions, by the
/// rule of [`pixels_between`].
pub fn pixels_sampled_between(low: Vec2, high: Vec2) -> Rect {
    let of_one_sample = |[x, y]: [i32; 2]| {
        let position = Vec2::new(x as f32, y as f32) / SUBPIXELS as f32;
        pixels_between(low - position, high - position)
    };
    SAMPLE_POSITIONS
        .into_iter()
        .map(of_one_sample)
        .filter(|area| !area.is_empty())
        .fold(Rect::EMPTY, Rect::union)
}

/// The first and the last column and row of 16 rectangles of pixels. One is empty if a first is past its
/// last.
pub struct LaneBounds<S: Simd> {
    pub first: [Ints<S>; 2],
    pub last: [Ints<S>; 2],
}

impl<S: Simd> LaneBounds<S> {
    /// [`pixels_sampled_between`] for 16 triangles, which have these `corners` and lie between `low` and `high`.
    /// Where a box holds a sample of only one pixel, that sample counts only if it can be inside the triangle.
    /// This drops nearly all the triangles of a distant mesh that draw nothing.
    #[inline(always)]
    pub fn of_sampled_triangles(
        corners: [[Floats<S>; 2]; 3],
        low: [Floats<S>; 2],
        high: [Floats<S>; 2],
    ) -> Self {
        const SHIFT: u32 = SUBPIXELS.ilog2();
        let simd = low[0].simd;
        let low = [round_to_int(low[0] * SUBPIXELS as f32), round_to_int(low[1] * SUBPIXELS as f32)];
        let high = [round_to_int(high[0] * SUBPIXELS as f32), round_to_int(high[1] * SUBPIXELS as f32)];
        let mut first = [Ints::splat(simd, i32::MAX); 2];
        let mut last = [Ints::splat(simd, i32::MIN); 2];
        for [x, y] in SAMPLE_POSITIONS {
            let x0 = (low[0] + (SUBPIXELS - 1 - x)) >> SHIFT;
            let x1 = (high[0] - (1 + x)) >> SHIFT;
            let y0 = (low[1] + (SUBPIXELS - y)) >> SHIFT;
            let y1 = (high[1] - y) >> SHIFT;
            let first_sample = [
                x0.to_float::<Floats<S>>() + x as f32 / SUBPIXELS as f32,
                y0.to_float::<Floats<S>>() + y as f32 / SUBPIXELS as f32,
            ];
            let misses_only_sample = x0.simd_eq(x1) & y0.simd_eq(y1) & is_outside(corners, first_sample);
            let is_empty = x0.simd_gt(x1) | y0.simd_gt(y1) | misses_only_sample;
            first =
                [is_empty.select(first[0], first[0].min(x0)), is_empty.select(first[1], first[1].min(y0))];
            last = [is_empty.select(last[0], last[0].max(x1)), is_empty.select(last[1], last[1].max(y1))];
        }
        Self { first, last }
    }

    /// [`pixels_between`] for 16 boxes.
    #[inline(always)]
    pub fn between(low: [Floats<S>; 2], high: [Floats<S>; 2]) -> Self {
        Self {
            first: [round_to_int(low[0].ceil()), round_to_int(low[1].floor() + 1.0)],
            last: [round_to_int(high[0].ceil() - 1.0), round_to_int(high[1].floor())],
        }
    }
}

/// The lanes in which a point is certainly outside a triangle: it is on the left of one edge, and on the right
/// of another. The differences are exact and rounding keeps order, so products that are not equal tell the true
/// side.
#[inline(always)]
fn is_outside<S: Simd>([a, b, c]: [[Floats<S>; 2]; 3], [x, y]: [Floats<S>; 2]) -> Mask<S> {
    let a = [a[0] - x, a[1] - y];
    let b = [b[0] - x, b[1] - y];
    let c = [c[0] - x, c[1] - y];
    let mut is_left = Mask::splat(x.simd, false);
    let mut is_right = is_left;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let plus = from[0] * to[1];
        let minus = to[0] * from[1];
        is_left |= plus.simd_lt(minus);
        is_right |= plus.simd_gt(minus);
    }
    is_left & is_right
}
