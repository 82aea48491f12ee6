//! Draws triangles that change nothing but depths, as a shadow map's do.
//!
//! Under a test for less or greater, each pixel ends with the least or the greatest depth that it was given, in
//! whatever order. So these triangles need no queue of blocks and no masks, and go straight down columns of 16
//! pixels. A row of a column is one load, one minimum or maximum, and one store. The depths are the same bits as
//! those of the pixel stages.

use fearless_simd::u32x8;

use super::RasterJob;
use super::gradients::{GradientSetup, Gradients, encode_depths};
use super::raster::{EdgeEquations, SmallDepthTriangles, TileTriangles};
use crate::base::{DEPTH_MAX, DepthEncoding, PlaneView, Rect};
use crate::frame::{Compare, DepthTest};
use crate::simd::*;

/// The number of pixels across a column.
pub const COLUMN_WIDTH: i32 = LANES as i32;

/// A triangle's screen z, as a linear function of the distance from its first vertex.
#[derive(Clone, Copy)]
pub struct DepthPlane {
    pub base: f32,
    pub dx: f32,
    pub dy: f32,
}

/// A triangle's depths in one row of a column, which steps down from row to row.
pub struct DepthRow<S: Simd> {
    plane: DepthPlane,
    /// The change of depth from the first vertex's x to that of each pixel.
    across: Floats<S>,
    /// The row's distance from the first vertex.
    y: Floats<S>,
}

impl<S: Simd> DepthRow<S> {
    /// The row whose first pixel is `offset` from the triangle's first vertex.
    #[inline(always)]
    pub fn new(simd: S, plane: DepthPlane, offset: [f32; 2]) -> Self {
        let x = Floats::from_fn(simd, |lane| lane as f32) + offset[0];
        Self { plane, across: x * plane.dx, y: Floats::splat(simd, offset[1]) }
    }

    /// Returns the row's screen z, and moves on to the next row.
    #[inline(always)]
    fn next(&mut self) -> Floats<S> {
        let depths = self.across + self.y * self.plane.dy + self.plane.base;
        self.y += 1.0;
        depths
    }
}

/// A triangle's three edges in one row of a column. A pixel is inside if none of its values is negative.
pub struct EdgeRow<S: Simd> {
    pub values: [Ints<S>; 3],
    /// The change of each value from one row to the next.
    pub steps: [Ints<S>; 3],
}

impl<S: Simd> EdgeRow<S> {
    /// Keeps the lanes in which `within` is negative outside, in every row.
    #[inline(always)]
    pub fn limited_to(mut self, within: Ints<S>) -> Self {
        let is_beyond = within >> 31;
        self.values[0] |= is_beyond;
        self.steps[0] &= !is_beyond;
        self
    }
}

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

    /// Draws the part of `job` that lies in `clip`. `found` and `gradients` are scratch memory.
    #[inline(never)]
    pub fn run<S: Simd>(
        self,
        simd: S,
        job: &RasterJob,
        clip: Rect,
        buffer: &mut PlaneView<u32>,
        found: &mut TileTriangles,
        gradients: &mut Gradients,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let RasterJob { triangles, group, .. } = *job;
                let mut remaining = group.triangles.start as usize..group.triangles.end as usize;
                while let lanes @ 1.. = found.find(simd, triangles, &mut remaining, clip) {
                    let small = SmallDepthTriangles::new(simd, found, job, clip);
                    for lane in set_bits(lanes & small.lanes) {
                        small.draw(simd, lane % LANES, self, buffer);
                    }
                    for lane in set_bits(lanes & !small.lanes) {
                        let Some(edges) = EdgeEquations::new(found.corners(lane)) else { continue };
                        let setup = GradientSetup::new(simd, group, triangles.slots.padded());
                        setup.run(found.triangle(triangles, lane), edges.inverse_area, gradients);
                        let bounds = found.bounds(lane).intersect(clip);
                        edges.draw_depths(simd, self, gradients.depth_plane(), bounds, buffer);
                    }
                }
            },
        );
    }

    /// Draws every pixel of some `rows` of a column.
    #[inline(always)]
    pub fn draw_covered<'a, S: Simd>(
        self,
        rows: impl Iterator<Item = &'a mut [u32]>,
        mut depths: DepthRow<S>,
    ) {
        self.as_constant(
            #[inline(always)]
            |draw| {
                for row in rows {
                    let stored = Pixels::from_slice(depths.y.simd, row);
                    draw.merge(depths.next(), Ints::splat(stored.simd, 0), stored).store_slice(row);
                }
            },
        );
    }

    /// Draws the pixels of some `rows` of a column that are inside `edges`. The rows may have only half of
    /// [`COLUMN_WIDTH`], and the compiler then drops the work of the upper lanes.
    #[inline(always)]
    pub fn draw_inside<'a, S: Simd>(
        self,
        rows: impl Iterator<Item = &'a mut [u32]>,
        mut depths: DepthRow<S>,
        edges: EdgeRow<S>,
    ) {
        let EdgeRow { mut values, steps } = edges;
        self.as_constant(
            #[inline(always)]
            |draw| {
                for row in rows {
                    let simd = depths.y.simd;
                    let outside = (values[0] | values[1] | values[2]) & i32::MIN;
                    if row.len() == LANES {
                        draw.merge(depths.next(), outside, Pixels::from_slice(simd, row)).store_slice(row);
                    } else {
                        let stored = u32x8::from_slice(simd, row);
                        draw.merge(depths.next(), outside, stored.combine(stored)).split().0.store_slice(row);
                    }
                    values = [values[0] + steps[0], values[1] + steps[1], values[2] + steps[2]];
                }
            },
        );
    }

    /// Calls `body` with a copy of `self` that the compiler knows, so that its loop has no branch.
    #[inline(always)]
    fn as_constant(self, body: impl FnOnce(Self)) {
        use DepthEncoding::{Fixed24, Float32};
        match (self.keeps_greatest, self.encoding) {
            (false, Fixed24) => body(Self { keeps_greatest: false, encoding: Fixed24 }),
            (true, Fixed24) => body(Self { keeps_greatest: true, encoding: Fixed24 }),
            (false, Float32) => body(Self { keeps_greatest: false, encoding: Float32 }),
            (true, Float32) => body(Self { keeps_greatest: true, encoding: Float32 }),
        }
    }

    /// What 16 pixels hold after fragments with this screen z. `outside` has the top bit set in the lanes to leave
    /// alone, which makes their depths the least as signed numbers, and the greatest as unsigned ones.
    #[inline(always)]
    fn merge<S: Simd>(self, depths: Floats<S>, outside: Ints<S>, stored: Pixels<S>) -> Pixels<S> {
        let simd = depths.simd;
        // Of the two limits that `encode_depths` clamps to, one is needless: what passes it loses anyway.
        let encoded = match (self.keeps_greatest, self.encoding) {
            (true, DepthEncoding::Fixed24) => {
                round_to_int(min_or_second(Floats::splat(simd, DEPTH_MAX as f32), depths))
            }
            (false, DepthEncoding::Fixed24) => round_to_int(max_or_second(depths, Floats::splat(simd, 0.0))),
            (_, encoding) => encode_depths(depths, encoding),
        };
        if self.keeps_greatest {
            (encoded | outside).max(stored.cast_signed()).cast_unsigned()
        } else {
            (encoded | outside).cast_unsigned().min(stored)
        }
    }
}
