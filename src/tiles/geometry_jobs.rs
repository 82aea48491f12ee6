//! Runs the geometry stage (transforming, lighting, clipping and culling) for many commands on all threads, and
//! holds the resulting triangles until the pass is drawn.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::dispatch;

use super::command_info::{CommandInfo, GroupLocation};
use super::fingerprints::{BlockFingerprint, CommandFingerprint, StateFingerprint, fingerprint_block};
use super::pass::{RenderPass, geometry_cost};
use crate::base::{OutOfMemory, PeakUsage, discard_pages, release_vec};
use crate::frame::{Command, Draw, Frame};
use crate::geometry::{GeometryStage, TriangleBuffer, TriangleGroup};
use crate::pool::{self, lock};
use crate::simd::Simd;

/// A job takes commands until they cost as much as this many vertices, which is some tens of microseconds.
const VERTICES_PER_JOB: usize = 3072;

/// Commands whose triangles one thread makes together. Which commands go in which job does not depend on timing,
/// so in a steady frame each job's buffers already have the right size.
#[derive(Default)]
struct GeometryJob {
    /// The positions of the job's commands in the pass.
    command_indices: Vec<u32>,
    triangles: TriangleBuffer,
    /// One output for each of `command_indices`.
    outputs: Vec<CommandGeometry>,
    /// The fingerprints and bounds of the visible vertex blocks of those draws that are hashed block by block.
    blocks: Vec<BlockFingerprint>,
}

/// What a job made of one command.
struct CommandGeometry {
    /// The command's part of the job's triangles.
    group: TriangleGroup,
    /// The command's part of the job's block fingerprints.
    blocks: Range<u32>,
}

/// The geometry of the current pass.
#[derive(Default)]
pub struct GeometryJobs {
    /// The jobs of this pass, followed by idle ones that are kept for their memory.
    jobs: Vec<GeometryJob>,
    /// How many of `jobs` belong to this pass.
    active_count: usize,
    /// The scratch memory of each thread that has taken part so far.
    stages: Vec<Mutex<GeometryStage>>,
    /// How much of the memory of `jobs` recent frames have needed.
    usage: PeakUsage,
}

impl GeometryJobs {
    /// Forgets the triangles of the last pass.
    pub fn begin_pass(&mut self) {
        self.active_count = 0;
    }

    /// The number of triangles that this pass has made so far.
    pub fn triangle_count(&self) -> usize {
        self.jobs[..self.active_count].iter().map(|job| job.triangles.triangles.len()).sum()
    }

    /// The buffer that holds a command's triangles, and the command's part of it. Returns `None` if the command
    /// has not been through the geometry stage.
    #[inline]
    pub fn triangles_of(&self, info: &CommandInfo) -> Option<(&TriangleBuffer, &TriangleGroup)> {
        let location = info.triangles?;
        let job = &self.jobs[location.job_index as usize];
        Some((&job.triangles, &job.outputs[location.group_index as usize].group))
    }

    /// The visible vertex blocks of a draw that was marked [`CommandFingerprint::PerBlock`] when it was run.
    pub fn blocks_of(&self, info: &CommandInfo) -> &[BlockFingerprint] {
        let Some(location) = info.triangles else { return &[] };
        let job = &self.jobs[location.job_index as usize];
        let blocks = &job.outputs[location.group_index as usize].blocks;
        &job.blocks[blocks.start as usize..blocks.end as usize]
    }

    /// Makes the triangles of each command that still lacks them, if `is_wanted(command_index, info)` holds, and
    /// notes their place and bounds in `infos`. `fingerprints` says which draws to hash block by block on the way,
    /// and is empty if none are.
    pub fn run(
        &mut self,
        pass: RenderPass,
        fingerprints: &[CommandFingerprint],
        infos: &mut [CommandInfo],
        mut is_wanted: impl FnMut(usize, &CommandInfo) -> bool,
    ) -> Result<(), OutOfMemory> {
        let first_job = self.active_count;
        // Starting as if a job were full makes the first command open a new one.
        let mut job_cost = VERTICES_PER_JOB;
        for (command_index, info) in infos.iter().enumerate() {
            if info.needs_geometry && info.triangles.is_none() && is_wanted(command_index, info) {
                if job_cost >= VERTICES_PER_JOB {
                    self.open_job();
                    job_cost = 0;
                }
                self.jobs[self.active_count - 1].command_indices.push(command_index as u32);
                job_cost += geometry_cost(pass.frame, &pass.commands[command_index]);
            }
        }

        let jobs = &mut self.jobs[first_job..self.active_count];
        let threads = pass.options.threads.min(jobs.len());
        if self.stages.len() < threads {
            self.stages.resize_with(threads, Mutex::default);
        }
        let waiting_jobs = Mutex::new(jobs.iter_mut());
        let outcome = Mutex::new(Ok(()));
        pool::run(threads, &|thread_index| {
            // The braces release the lock before the job runs.
            while let Some(job) = { lock(&waiting_jobs).next() } {
                let stage = &mut *lock(&self.stages[thread_index]);
                if let Err(error) =
                    dispatch!(pass.options.simd, simd => job.run(simd, pass, fingerprints, stage))
                {
                    *lock(&outcome) = Err(error);
                }
            }
        });
        (*lock(&outcome))?;

        for (job_index, job) in (first_job as u32..).zip(&self.jobs[first_job..self.active_count]) {
            for ((group_index, output), &command_index) in (0..).zip(&job.outputs).zip(&job.command_indices) {
                let info = &mut infos[command_index as usize];
                info.triangles = Some(GroupLocation { job_index, group_index });
                info.effect.bounds = output.group.bounds;
            }
        }
        Ok(())
    }

    /// Notes how much memory the current pass has needed.
    pub fn note_usage(&mut self) {
        self.usage.note(self.jobs[..self.active_count].iter().map(GeometryJob::bytes).sum());
    }

    /// Counts a presented frame. Frees all jobs and scratch memory if they have long been far too large, and says
    /// whether it did.
    pub fn release_if_unneeded(&mut self) -> bool {
        let is_unneeded = self.usage.end_frame();
        if is_unneeded {
            for job in std::mem::take(self).jobs {
                job.release();
            }
        }
        is_unneeded
    }

    /// Adds a job without commands to the pass, reusing an idle one if there is any.
    fn open_job(&mut self) {
        if self.active_count == self.jobs.len() {
            self.jobs.push(GeometryJob::default());
        }
        self.jobs[self.active_count].command_indices.clear();
        self.active_count += 1;
    }
}

impl GeometryJob {
    /// The bytes in use in the job's larger lists, without spare capacity.
    fn bytes(&self) -> usize {
        let TriangleBuffer { slots, triangles, .. } = &self.triangles;
        size_of_val(&slots.padded()[..slots.len()])
            + size_of_val(&triangles.padded()[..triangles.len()])
            + size_of_val(&*self.outputs)
            + size_of_val(&*self.blocks)
    }

    /// Drops the job, and gives the pages of its larger lists back to the system.
    #[allow(unsafe_code)]
    fn release(mut self) {
        release_vec(&mut self.outputs);
        release_vec(&mut self.blocks);
        // SAFETY: the job owns both lists and is dropped next. Their values are `Copy`, so that reads none of them.
        unsafe {
            discard_pages(self.triangles.slots.padded());
            discard_pages(self.triangles.triangles.padded());
        }
    }

    /// Replaces the job's triangles, outputs and block fingerprints with those of its present commands.
    fn run<S: Simd>(
        &mut self,
        simd: S,
        pass: RenderPass,
        fingerprints: &[CommandFingerprint],
        stage: &mut GeometryStage,
    ) -> Result<(), OutOfMemory> {
        self.triangles.clear();
        self.outputs.clear();
        self.blocks.clear();
        self.outputs.try_reserve(self.command_indices.len())?;
        for position in 0..self.command_indices.len() {
            let command_index = self.command_indices[position] as usize;
            let first_block = self.blocks.len() as u32;
            let group = match &pass.commands[command_index] {
                Command::Draw(draw) => {
                    let group = stage.draw(simd, pass.frame, draw, pass.surface, &mut self.triangles)?;
                    if let Some(&CommandFingerprint::PerBlock { state, .. }) = fingerprints.get(command_index)
                    {
                        self.fingerprint_visible_blocks(pass.frame, draw, state, &group)?;
                    }
                    group
                }
                Command::Pixels(rect) => self.triangles.push_pixel_rect(pass.frame, rect, pass.surface)?,
                _ => TriangleGroup::default(),
            };
            self.outputs.push(CommandGeometry { group, blocks: first_block..self.blocks.len() as u32 });
        }
        Ok(())
    }

    /// Notes the fingerprint and the screen bounds of each vertex block (one `glBegin` block or draw call) that has
    /// triangles in `group`. Blocks that were culled whole are never hashed.
    fn fingerprint_visible_blocks(
        &mut self,
        frame: &Frame,
        draw: &Draw,
        state: StateFingerprint,
        group: &TriangleGroup,
    ) -> Result<(), OutOfMemory> {
        self.blocks.try_reserve(draw.blocks.len())?;
        let mut first_triangle = group.triangles.start as usize;
        let triangles = &self.triangles.triangles.padded()[first_triangle..group.triangles.end as usize];
        for block_triangles in triangles.chunk_by(|a, b| a.block == b.block) {
            let end_triangle = first_triangle + block_triangles.len();
            self.blocks.push(BlockFingerprint {
                fingerprint: fingerprint_block(frame, draw, state, block_triangles[0].block as usize),
                bounds: self.triangles.bounds_of(first_triangle..end_triangle),
            });
            first_triangle = end_triangle;
        }
        Ok(())
    }
}
