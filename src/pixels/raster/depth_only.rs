//! Draws large triangles that change nothing but depths, as a shadow map's do.
//!
//! Under a test for less or greater, each pixel ends with the least or the greatest depth that it was given,
//! in whatever order. So these triangles pass the queue of blocks by, and go straight down aligned columns of 16
//! pixels. A row of a column is one load, one minimum or maximum, and one store.

use std::ops::Range;

use super::large::{EdgeEquations, SCAN_SIZE};
use crate::base::{DepthEncoding, PlaneView, Rect};
use crate::frame::{Compare, DepthTest};
use crate::pixels::RasterJob;
use crate::pixels::gradients::Gradients;
use crate::simd::*;

const COLUMN_WIDTH: i32 = LANES as i32;

/// A column is tested against the edges in bands of this many rows, one band in each SIMD lane.
const BAND_HEIGHT: i32 = SCAN_SIZE / LANES as i32;

/// What the fragments of a job do, if that is only to keep the extreme depth of each pixel.
#[derive(Clone, Copy)]
pub struct DepthOnlyDraw {
    keeps_greatest: bool,
    encoding: DepthEncoding,
}

impl DepthOnlyDraw {
    /// Returns `None` if the job has any other effect, or if anything but the depth test can drop a fragment.
    #[inline(always)]
    pub fn new(job: &RasterJob) -> Option<Self> {
        let RasterJob { state, group, .. } = job;
        let DepthTest { compare, write, encoding } =
            state.depth.filter(|_| state.output.planes.is_empty())?;
        let keeps_greatest = match compare {
            Compare::Less | Compare::LessOrEqual => false,
            Compare::Greater | Compare::GreaterOrEqual => true,
            _ => return None,
        };
        let has_other_stages = state.polygon_stipple.is_some()
            || state.alpha_test.is_some()
            || state.stencil.is_some()
            || state.depth_clamp.is_some()
            || group.antialiased
            || group.line_stipple.is_some()
            || job.image.is_some()
            || job.is_counted;
        (write && !has_other_stages).then_some(Self { keeps_greatest, encoding })
    }

    /// The depths to store in 16 pixels that are `offsets` from the triangle's first vertex.
    #[inline(always)]
    fn merge<S: Simd>(self, gradients: &Gradients, offsets: [Floats<S>; 2], stored: Ints<S>) -> Ints<S> {
        let depths = gradients.depth(offsets, self.encoding);
        if self.keeps_greatest { depths.max(stored) } else { depths.min(stored) }
    }
}

/// Draws the part of a triangle that lies in `bounds`, which are within one tile.
#[simd]
pub fn draw_depths<S: Simd>(
    simd: S,
    draw: DepthOnlyDraw,
    edges: &EdgeEquations,
    gradients: &Gradients,
    bounds: Rect,
    plane: &mut PlaneView<u32>,
) {
    let EdgeEquations { a, b, first_vertex, .. } = *edges;
    let lanes = Ints::from_fn(simd, |lane| lane as i32);
    let all_bands = (1 << ((bounds.height() + BAND_HEIGHT - 1) / BAND_HEIGHT)) - 1;
    // The rows from the first to the last of some bands, of which there is at least one.
    let rows_of = |bands: u64| {
        let first = bands.trailing_zeros() as i32;
        let last = bands.ilog2() as i32;
        bounds.y0 + BAND_HEIGHT * first..bounds.y1.min(bounds.y0 + BAND_HEIGHT * (last + 1))
    };
    for left in (bounds.x0 & -COLUMN_WIDTH..bounds.x1).step_by(COLUMN_WIDTH as usize) {
        let at_top = [0, 1, 2].map(|edge| edges.value_at(edge, left, bounds.y0));
        let mut best = Ints::splat(simd, 0);
        let mut worst = best;
        for edge in 0..3 {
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
        let x = lanes.to_float::<Floats<S>>() + (left as f32 - first_vertex[0]);
        let mut y = Floats::splat(simd, covered.start as f32 - first_vertex[1]);
        for row in plane.rows(column(&covered)) {
            let stored = Pixels::from_slice(simd, row).cast_signed();
            draw.merge(gradients, [x, y], stored).cast_unsigned().store_slice(row);
            y += 1.0;
        }

        // Like an edge's value, this is negative in the lanes to leave out.
        let within_bounds = (lanes + (left - bounds.x0)) | (bounds.x1 - 1 - left - lanes);
        for rows in [touched.start..covered.start, covered.end..touched.end] {
            let mut values = [lanes; 3];
            for edge in 0..3 {
                values[edge] = lanes * a[edge] + (at_top[edge] + (rows.start - bounds.y0) * b[edge]);
            }
            let mut y = Floats::splat(simd, rows.start as f32 - first_vertex[1]);
            for row in plane.rows(column(&rows)) {
                let stored = Pixels::from_slice(simd, row).cast_signed();
                let is_outside = (values[0] | values[1] | values[2] | within_bounds).simd_lt(0);
                is_outside
                    .select(stored, draw.merge(gradients, [x, y], stored))
                    .cast_unsigned()
                    .store_slice(row);
                values = [values[0] + b[0], values[1] + b[1], values[2] + b[2]];
                y += 1.0;
            }
        }
    }
}
