//! Rasterises the triangles of one command within one tile, and feeds their blocks of 4x4 pixels to the
//! stages.

use bytemuck::Zeroable;

use super::batch::TRIANGLES_IN_FLIGHT;
use super::depth_only::DepthOnlyDraw;
use super::gradients::{GradientSetup, Gradients};
use super::pixel_rect::PlacedImage;
use super::raster::{BlockQueue, EdgeEquations, SCAN_SIZE, SmallTriangles, TileTriangles};
use super::samples::SampleBlock;
use super::stages::{FragmentStages, PrimaryColors, StageRegisters, TrianglesInFlight};
use super::texture_planes::TexturePlaneSetup;
use super::tile::Tile;
use crate::base::Rect;
use crate::frame::FragmentState;
use crate::geometry::{TriangleBuffer, TriangleGroup};
use crate::simd::*;

/// The triangles of one command, and what is to become of their fragments.
pub struct RasterJob<'a> {
    pub state: &'a FragmentState,
    /// The buffer that has the triangles and their vertices.
    pub triangles: &'a TriangleBuffer,
    /// Which of the buffer's triangles belong to the command.
    pub group: &'a TriangleGroup,
    /// The image of a `glDrawPixels`, `glCopyPixels` or `glBitmap`, which the triangles cover.
    pub image: Option<PlacedImage<'a>>,
    pub surface_height: i32,
    /// Whether an occlusion query wants the number of samples that pass.
    pub is_counted: bool,
}

/// One thread's scratch memory for drawing triangles. It is too large for a small stack, and belongs on the
/// heap.
#[derive(Zeroable)]
pub struct PixelPipeline {
    /// The gradients of the triangles whose blocks can be in `queue`.
    pub(super) gradients: [Gradients; TRIANGLES_IN_FLIGHT],
    pub(super) registers: StageRegisters,
    /// The blocks that have been rasterised, and wait for the stages.
    queue: BlockQueue,
    /// Takes the place of `queue` on a multisampled surface.
    pub(super) sample_queue: BlockQueue<SampleBlock>,
    /// The 16 triangles that are being rasterised.
    pub(super) found: TileTriangles,
    /// The index in `gradients` for the first triangle of `found`.
    pub(super) next_triangle: usize,
    /// Whether some triangle in `gradients` has more than one primary colour.
    has_gradient: bool,
    /// The bits that are clear in some triangle's constant colour. It is 0 if all are opaque white.
    missing_bits: u32,
    /// Whether some triangle in `gradients` has its texture coordinates as planes over the whole surface.
    pub(super) has_texture_planes: bool,
}

impl PixelPipeline {
    /// Draws the part of `job` that lies in the tile's `clip`. Returns how many samples passed all tests, or
    /// 0 if the job is not counted.
    pub fn draw<S: Simd>(&mut self, simd: S, job: &RasterJob, tile: &mut Tile) -> u64 {
        if tile.samples.is_some() {
            return self.draw_samples(simd, job, tile);
        }
        if let Some(draw) = DepthOnlyDraw::new(job)
            && let Some(buffer) = &mut tile.depth
        {
            draw.run(simd, job, tile.clip, buffer, &mut self.found, &mut self.gradients[0]);
            return 0;
        }
        let mut stages = FragmentStages::new(job);
        self.queue.take();
        self.reset_triangles();
        rasterize(simd, self, &mut stages, tile);
        self.flush(simd, &mut stages, tile);
        stages.samples_passed()
    }

    /// Frees all of `gradients` for new triangles. The queue must be empty.
    pub(super) fn reset_triangles(&mut self) {
        self.next_triangle = 0;
        self.has_gradient = false;
        self.missing_bits = 0;
        self.has_texture_planes = false;
    }

    /// Computes the gradients of the triangle in one `lane` of `found`.
    #[inline(always)]
    pub(super) fn set_up_gradients<S: Simd>(
        &mut self,
        setup: &GradientSetup<S>,
        texture_setup: Option<&TexturePlaneSetup>,
        triangles: &TriangleBuffer,
        lane: usize,
        inverse_area: f32,
    ) {
        let gradients = &mut self.gradients[(self.next_triangle + lane) % TRIANGLES_IN_FLIGHT];
        let triangle = self.found.triangle(triangles, lane);
        setup.run(triangle, inverse_area, gradients);
        if let Some(texture_setup) = texture_setup {
            gradients.has_texture_planes = texture_setup.run(triangle, gradients);
            self.has_texture_planes |= gradients.has_texture_planes;
        }
        self.has_gradient |= !gradients.has_constant_color;
        self.missing_bits |= !gradients.color;
    }

    /// What the primary colours of the triangles in `gradients` have in common.
    #[inline(always)]
    pub(super) fn primary_colors(&self) -> PrimaryColors {
        match (self.has_gradient, self.missing_bits) {
            (true, _) => PrimaryColors::Interpolated,
            (false, 0) => PrimaryColors::White,
            (false, _) => PrimaryColors::Constant,
        }
    }

    /// Takes the queued blocks through all stages.
    #[inline(never)]
    fn flush<S: Simd>(&mut self, simd: S, stages: &mut FragmentStages, tile: &mut Tile) {
        let primary = self.primary_colors();
        let blocks = self.queue.take();
        if blocks.is_empty() {
            return;
        }
        let triangles = TrianglesInFlight {
            gradients: &self.gradients,
            primary,
            has_texture_planes: self.has_texture_planes,
        };
        stages.run(simd, blocks, triangles, &mut self.registers, tile);
    }
}

/// Finds the job's triangles that meet the tile and queues their blocks, in the order of drawing. It flushes
/// the queue when that fills up, but not at the end.
#[simd]
fn rasterize<S: Simd>(simd: S, pipeline: &mut PixelPipeline, stages: &mut FragmentStages, tile: &mut Tile) {
    let triangles = stages.job.triangles;
    let group = stages.job.group;
    let clip = tile.clip;
    let setup = GradientSetup::new(simd, group, triangles.slots.padded());
    let texture_setup = TexturePlaneSetup::new(stages.job);
    let mut remaining = group.triangles.start as usize..group.triangles.end as usize;
    while let mut lanes @ 1.. = pipeline.found.find(simd, triangles, &mut remaining, clip) {
        let small = SmallTriangles::new(simd, &pipeline.found, clip);
        let first = pipeline.next_triangle;
        while lanes != 0 {
            if pipeline.queue.is_full() {
                pipeline.flush(simd, stages, tile);
            }
            // Each turn takes the run of small triangles before the next large one or, if there is none, that
            // large one.
            let large = lanes & !small.lanes;
            let run = lanes & !large & large.wrapping_sub(1);
            if run != 0 {
                for lane in set_bits(small.scan(simd, run, first, &mut pipeline.queue)) {
                    pipeline.set_up_gradients(
                        &setup,
                        texture_setup.as_ref(),
                        triangles,
                        lane,
                        small.inverse_area(lane),
                    );
                }
                lanes &= !run;
                continue;
            }
            let lane = large.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let Some(edges) = EdgeEquations::new(pipeline.found.corners(lane)) else { continue };
            let bounds = pipeline.found.bounds(lane).intersect(clip);
            pipeline.set_up_gradients(&setup, texture_setup.as_ref(), triangles, lane, edges.inverse_area);
            for x in (bounds.x0 & !(SCAN_SIZE - 1)..bounds.x1).step_by(SCAN_SIZE as usize) {
                let area = Rect { x0: x, x1: x + SCAN_SIZE, ..bounds }.intersect(bounds);
                edges.scan(simd, area, (first + lane) as u8, &mut pipeline.queue);
            }
        }
        pipeline.next_triangle += LANES;
        if pipeline.next_triangle == TRIANGLES_IN_FLIGHT {
            pipeline.flush(simd, stages, tile);
            pipeline.reset_triangles();
        }
    }
}
