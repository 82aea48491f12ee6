//! Chooses the stages for a command, and feeds its triangles through them.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::batch::{BATCH, Batch, Block, Colors, TRIANGLES, Weights};
use super::combine::Environment;
use super::gradients::{Gradients, Setup};
use super::image::{self, PlacedImage};
use super::raster::{Edges, Hits, Queue, STRIP, SmallTriangles};
use super::sampling::{Lookups, Texturing};
use super::tile::Tile;
use super::{colors, coverage, depth_stencil, output};
use crate::base::Rect;
use crate::frame::{CombinerSource, Compare, DepthTest, FragmentState, PixelKind, TEXTURE_UNITS};
use crate::geometry::{TriangleBuffer, TriangleGroup};
use crate::simd::*;

/// The triangles of one command, and what is to become of their fragments.
pub struct RasterJob<'a> {
    pub state: &'a FragmentState,
    pub shapes: &'a TriangleBuffer,
    pub group: &'a TriangleGroup,
    pub image: Option<PlacedImage<'a>>,
    pub surface_height: i32,
    /// Whether an occlusion query wants the samples that pass.
    pub is_counted: bool,
}

/// One thread's scratch memory for pixels. It is too large for a small stack.
#[derive(Zeroable)]
pub struct PixelPipeline {
    gradients: [Gradients; TRIANGLES],
    registers: Registers,
    queue: Queue,
    hits: Hits,
    /// Where the next hits' gradients go.
    next_triangle: usize,
    /// Whether some waiting triangle has more than one colour, and the bits that some colour lacks.
    has_gradient: bool,
    missing_bits: u32,
}

#[derive(Zeroable)]
struct Registers {
    weights: [Weights; BATCH],
    colors: Colors,
    lookups: Lookups,
}

/// What the stages need to know beyond the state.
struct Plan<'a> {
    fragments: &'a RasterJob<'a>,
    units: ArrayVec<(usize, Texturing<'a>, Environment<'a>), TEXTURE_UNITS>,
    reads_primary: bool,
    /// Samples that passed every test.
    passed: u64,
}

impl PixelPipeline {
    /// Draws what lies in the tile's `clip`, and returns how many samples passed all tests.
    pub fn draw<S: Simd>(&mut self, simd: S, fragments: &RasterJob, tile: &mut Tile) -> u64 {
        let mut plan = Plan::new(fragments);
        self.queue.take();
        self.forget_triangles();
        rasterize(simd, self, &mut plan, tile);
        self.drain(simd, &mut plan, tile);
        plan.passed
    }

    fn forget_triangles(&mut self) {
        (self.next_triangle, self.has_gradient, self.missing_bits) = (0, false, 0);
    }

    #[inline(always)]
    fn set_up<S: Simd>(&mut self, setup: &Setup<S>, shapes: &TriangleBuffer, lane: usize, inverse_area: f32) {
        let gradients = &mut self.gradients[(self.next_triangle + lane) % TRIANGLES];
        setup.run(self.hits.triangle(shapes, lane), inverse_area, gradients);
        self.has_gradient |= !gradients.is_one_color;
        self.missing_bits |= !gradients.color;
    }

    /// Takes the waiting blocks through all stages.
    #[inline(never)]
    fn drain<S: Simd>(&mut self, simd: S, plan: &mut Plan, tile: &mut Tile) {
        let Self { gradients, registers, queue, has_gradient, missing_bits, .. } = self;
        let blocks = queue.take();
        if blocks.is_empty() {
            return;
        }
        let state = plan.fragments.state;
        let blocks = plan.cover(simd, gradients, blocks);
        let blocks = plan.test_early(simd, gradients, blocks, tile);

        let (is_flat, is_white) = (!*has_gradient, !*has_gradient && *missing_bits == 0);
        let is_shaded = !state.output.planes.is_empty() || state.alpha_test.is_some();
        for blocks in blocks.chunks_mut(BATCH).filter(|_| is_shaded) {
            let result = plan.shade(simd, (blocks, gradients), (is_flat, is_white), registers);
            let colors = &registers.colors.0[result];
            if let Some(test) = state.alpha_test {
                depth_stencil::test_alpha(simd, test, colors, blocks);
                plan.test_stencil_and_depth(simd, gradients, blocks, tile);
            }
            let forced_alpha = tile.forced_alpha;
            for buffer in tile.colors(state.output.planes) {
                output::write(simd, (&state.output, forced_alpha), (blocks, colors), buffer);
            }
        }
        if plan.fragments.is_counted {
            plan.passed += blocks.iter().map(|block| u64::from(block.mask.count_ones())).sum::<u64>();
        }
    }
}

#[simd]
fn rasterize<S: Simd>(simd: S, pipeline: &mut PixelPipeline, plan: &mut Plan, tile: &mut Tile) {
    let (shapes, group, clip) = (plan.fragments.shapes, plan.fragments.group, tile.clip);
    let setup = Setup::new(simd, group, shapes.slots.padded());
    let mut left = group.triangles.start as usize..group.triangles.end as usize;
    while let mut lanes @ 1.. = pipeline.hits.find(simd, shapes, &mut left, clip) {
        let (small, first) = (SmallTriangles::new(simd, &pipeline.hits, clip), pipeline.next_triangle);
        while lanes != 0 {
            if pipeline.queue.is_full() {
                pipeline.drain(simd, plan, tile);
            }
            // The small triangles before the next large one, or else that one.
            let large = lanes & !small.lanes;
            let run = lanes & !large & large.wrapping_sub(1);
            if run != 0 {
                for lane in set_bits(small.scan(simd, run, first, &mut pipeline.queue)) {
                    pipeline.set_up(&setup, shapes, lane, small.inverse_area(lane));
                }
                lanes &= !run;
                continue;
            }
            let lane = large.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let (Some(edges), bounds) =
                (Edges::new(pipeline.hits.corners(lane)), pipeline.hits.bounds(lane).intersect(clip))
            else {
                continue;
            };
            pipeline.set_up(&setup, shapes, lane, edges.inverse_area);
            for x in (bounds.x0 & !(STRIP - 1)..bounds.x1).step_by(STRIP as usize) {
                let strip = Rect { x0: x, x1: x + STRIP, ..bounds }.intersect(bounds);
                edges.scan(simd, strip, (first + lane) as u16, &mut pipeline.queue);
            }
        }
        pipeline.next_triangle += LANES;
        if pipeline.next_triangle == TRIANGLES {
            pipeline.drain(simd, plan, tile);
            pipeline.forget_triangles();
        }
    }
}

impl<'a> Plan<'a> {
    fn new(fragments: &'a RasterJob<'a>) -> Self {
        let (mut units, group) = (ArrayVec::new(), fragments.group);
        for (index, (unit, slot)) in fragments.state.units.iter().zip(group.varyings.coordinates).enumerate()
        {
            if let (Some(unit), Some(slot)) = (unit, slot) {
                units.push((
                    index,
                    Texturing::new(unit, slot.into(), group.projective[index]),
                    Environment::of(index, unit),
                ));
            }
        }
        let reads_primary = units.first().is_none_or(|(_, _, first)| first.reads(CombinerSource::Previous))
            || units.iter().any(|(_, _, environment)| environment.reads(CombinerSource::Primary));
        Self { fragments, units, reads_primary, passed: 0 }
    }

    fn image(&self, kind: PixelKind) -> Option<&PlacedImage<'a>> {
        self.fragments.image.as_ref().filter(|image| image.placement.kind == kind)
    }

    /// Drops the pixels that make no fragment.
    #[inline(always)]
    fn cover<'b, S: Simd>(
        &self,
        simd: S,
        gradients: &[Gradients; TRIANGLES],
        blocks: &'b mut [Block],
    ) -> &'b mut [Block] {
        let RasterJob { state, group, surface_height, .. } = self.fragments;
        let (mut count, distances) = (blocks.len(), group.varyings.distances.map_or(0, usize::from));
        if let Some(pattern) = &state.polygon_stipple {
            count = coverage::stipple_polygons(pattern, *surface_height, gradients, blocks);
        }
        if let Some(stipple) = group.line_stipple {
            count = coverage::stipple_lines(simd, (stipple, distances), gradients, &mut blocks[..count]);
        }
        if group.antialiased {
            count = coverage::drop_uncovered(simd, distances, gradients, &mut blocks[..count]);
        }
        if let Some(bitmap) = self.image(PixelKind::Bitmap) {
            count = image::drop_clear_bits(simd, bitmap, &mut blocks[..count]);
        }
        &mut blocks[..count]
    }

    /// Runs the tests that need no colour, so that hidden pixels are not shaded.
    #[inline(always)]
    fn test_early<'b, S: Simd>(
        &self,
        simd: S,
        gradients: &[Gradients; TRIANGLES],
        blocks: &'b mut [Block],
        tile: &mut Tile,
    ) -> &'b mut [Block] {
        let state = self.fragments.state;
        let is_plain = state.stencil.is_none() && self.image(PixelKind::Depth).is_none();
        let count = match (state.depth.zip(tile.depth.as_mut()), state.alpha_test) {
            // Under the alpha test, this only drops what would fail later too: writes by the blocks
            // before can let a failed pixel pass only with `NotEqual`.
            (Some((test, buffer)), alpha_test)
                if is_plain && (alpha_test.is_none() || test.compare != Compare::NotEqual) =>
            {
                let test = DepthTest { write: test.write && alpha_test.is_none(), ..test };
                depth_stencil::test_depth(simd, test, gradients, blocks, buffer)
            }
            (_, None) if !is_plain => {
                self.test_stencil_and_depth(simd, gradients, blocks, tile);
                super::batch::retain(blocks, |_| !0)
            }
            _ => blocks.len(),
        };
        &mut blocks[..count]
    }

    fn test_stencil_and_depth<S: Simd>(
        &self,
        simd: S,
        gradients: &[Gradients; TRIANGLES],
        blocks: &mut [Block],
        tile: &mut Tile,
    ) {
        let tests = (self.fragments.state.stencil, self.fragments.state.depth);
        if tests != (None, None) {
            depth_stencil::test_stencil_and_depth(
                simd,
                tests,
                (gradients, self.image(PixelKind::Depth)),
                blocks,
                tile,
            );
        }
    }

    /// Works out the colours of a batch, and returns the register that has them. `is_flat` says that each
    /// triangle has one colour, and `is_white` that it is white.
    #[inline(always)]
    fn shade<S: Simd>(
        &self,
        simd: S,
        (blocks, gradients): (&[Block], &[Gradients; TRIANGLES]),
        (is_flat, is_white): (bool, bool),
        Registers { weights, colors, lookups }: &mut Registers,
    ) -> usize {
        let RasterJob { state, group, .. } = self.fragments;
        if !is_flat || !self.units.is_empty() || group.varyings.secondary {
            colors::weigh(simd, blocks, gradients, weights);
        }
        let (batch, image) = (Batch { blocks, gradients, weights }, self.image(PixelKind::Color));

        // White times a texel is the texel.
        let is_plain_texture =
            is_white && image.is_none() && matches!(self.units[..], [(_, _, Environment::Modulate)]);
        match image {
            _ if is_plain_texture || !self.reads_primary => {}
            Some(image) => image::colors(simd, image, blocks, &mut colors.0[Colors::PRIMARY]),
            None if is_flat => colors::flat_primary(simd, batch, &mut colors.0[Colors::PRIMARY]),
            None => colors::primary(simd, batch, &mut colors.0[Colors::PRIMARY]),
        }
        for (unit, texturing, _) in &self.units {
            texturing.sample(simd, batch, lookups, &mut colors.0[Colors::texel(*unit)]);
        }
        let mut result = Colors::PRIMARY;
        for &(unit, _, environment) in &self.units {
            let environment = if is_plain_texture { Environment::Replace } else { environment };
            result = environment.apply(simd, unit, result, blocks.len(), colors);
        }

        let colors = &mut colors.0[result];
        if state.color_sum && group.varyings.secondary {
            colors::add_secondary(simd, batch, colors);
        }
        if let (Some(fog), true) = (&state.fog, group.varyings.secondary) {
            colors::fog(simd, fog, batch, colors);
        }
        if let (Some(distances), true) = (group.varyings.distances, group.antialiased) {
            coverage::fade(simd, distances.into(), batch, colors);
        }
        result
    }
}
