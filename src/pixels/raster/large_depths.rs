//! Takes a triangle of any size that changes only depths down aligned columns of 16 pixels. The rows that it
//! covers whole need no test of its edges.

use std::ops::Range;

use super::large::{EdgeEquations, SCAN_SIZE};
use crate::base::{PlaneView, Rect};
use crate::pixels::depth_only::{COLUMN_WIDTH, DepthOnlyDraw, DepthPlane, DepthRow, EdgeRow};
use crate::simd::*;

/// A column is tested against the edges in bands of this many rows, one band in each SIMD lane.
const BAND_HEIGHT: i32 = SCAN_SIZE / LANES as i32;

impl EdgeEquations {
    /// Draws the part of the triangle that lies in `bounds`, which are within one tile.
    #[inline(always)]
    pub fn draw_depths<S: Simd>(
        &self,
        simd: S,
        draw: DepthOnlyDraw,
        plane: DepthPlane,
        bounds: Rect,
        buffer: &mut PlaneView<u32>,
    ) {
        let Self { a, b, first_vertex, .. } = *self;
        let lanes = Ints::from_fn(simd, |lane| lane as i32);
        let all_bands = (1 << ((bounds.height() + BAND_HEIGHT - 1) / BAND_HEIGHT)) - 1;
        // The rows from the first to the last of some bands, of which there is at least one.
        let rows_of = |bands: u64| {
            let first = bands.trailing_zeros() as i32;
            let last = bands.ilog2() as i32;
            bounds.y0 + BAND_HEIGHT * first..bounds.y1.min(bounds.y0 + BAND_HEIGHT * (last + 1))
        };
        for left in (bounds.x0 & -COLUMN_WIDTH..bounds.x1).step_by(COLUMN_WIDTH as usize) {
            let mut at_top = [0; 3];
            let mut best = Ints::splat(simd, 0);
            let mut worst = best;
            for edge in 0..3 {
                at_top[edge] = self.value_at(edge, left, bounds.y0);
                let across = (COLUMN_WIDTH - 1) * a[edge];
                let down = (BAND_HEIGHT - 1) * b[edge];
                let values = lanes * (BAND_HEIGHT * b[edge]) + at_top[edge];
                best |= values + (across.max(0) + down.max(0));
                worst |= values + (across.min(0) + down.min(0));
            }
            let touched_bands = best.simd_ge(0).to_bitmask() & all_bands;
            if touched_bands == 0 {
                continue;
            }
            // A triangle is convex, so the bands that it covers follow one another.
            let is_whole = left >= bounds.x0 && left + COLUMN_WIDTH <= bounds.x1;
            let covered_bands = if is_whole { worst.simd_ge(0).to_bitmask() & all_bands } else { 0 };
            let touched = rows_of(touched_bands);
            let covered = if covered_bands == 0 { touched.end..touched.end } else { rows_of(covered_bands) };

            let column =
                |rows: &Range<i32>| Rect { x0: left, y0: rows.start, x1: left + COLUMN_WIDTH, y1: rows.end };
            let offset_of =
                |rows: &Range<i32>| [left as f32 - first_vertex[0], rows.start as f32 - first_vertex[1]];
            draw.draw_covered(buffer.rows(column(&covered)), DepthRow::new(simd, plane, offset_of(&covered)));

            for rows in [touched.start..covered.start, covered.end..touched.end] {
                if rows.is_empty() {
                    continue;
                }
                let mut edges = EdgeRow { values: [lanes; 3], steps: [lanes; 3] };
                for edge in 0..3 {
                    edges.values[edge] =
                        lanes * a[edge] + (at_top[edge] + (rows.start - bounds.y0) * b[edge]);
                    edges.steps[edge] = Ints::splat(simd, b[edge]);
                }
                let edges = edges.limited_to((lanes + (left - bounds.x0)) | (bounds.x1 - 1 - left - lanes));
                draw.draw_inside(
                    buffer.rows(column(&rows)),
                    DepthRow::new(simd, plane, offset_of(&rows)),
                    edges,
                );
            }
        }
    }
}
