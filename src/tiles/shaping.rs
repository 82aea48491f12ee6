//! Runs the geometry stage for many commands, on all threads.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::dispatch;

use super::config::RenderOptions;
use super::fingerprints::{DrawState, Naming, Piece, of_block};
use super::step::Step;
use crate::base::{OutOfMemory, Rect};
use crate::frame::{Command, Draw, Frame};
use crate::geometry::{GeometryStage, TriangleBuffer, TriangleGroup};
use crate::pool::{self, lock};
use crate::simd::Simd;

/// The weight of a job: some tens of microseconds.
const JOB_WEIGHT: usize = 3072;

/// About how much geometry work and memory a command takes, in vertices.
#[inline]
pub fn weight(frame: &Frame, command: &Command) -> usize {
    match command {
        Command::Draw(draw) => 16 + frame.vertex_count(draw).max(frame.index_count(draw) / 3),
        Command::Pixels(_) => 16,
        _ => 1,
    }
}

/// Commands that one thread shapes together. Which commands go in which job does not depend on timing,
/// so a steady frame finds its memory ready.
#[derive(Default)]
struct Job {
    commands: Vec<u32>,
    shapes: TriangleBuffer,
    groups: Vec<(TriangleGroup, Range<u32>)>,
    pieces: Vec<Piece>,
}

/// The commands of one pass.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub frame: &'a Frame,
    pub commands: &'a [Command],
    pub surface: Rect,
    pub options: RenderOptions,
}

#[derive(Default)]
pub struct Shaper {
    jobs: Vec<Job>,
    /// Jobs that belong to this pass.
    used: usize,
    /// One for each thread.
    scratch: Vec<Mutex<GeometryStage>>,
}

impl Shaper {
    pub fn clear(&mut self) {
        self.used = 0;
    }

    pub fn triangle_count(&self) -> usize {
        self.jobs[..self.used].iter().map(|job| job.shapes.triangles.len()).sum()
    }

    /// The triangles of a step that has been shaped.
    #[inline]
    pub fn group(&self, step: &Step) -> Option<(&TriangleBuffer, &TriangleGroup)> {
        let (job, group) = step.shapes?;
        let job = &self.jobs[job as usize];
        Some((&job.shapes, &job.groups[group as usize].0))
    }

    /// The pieces of a step that was shaped under `Naming::Blocks`.
    pub fn pieces(&self, step: &Step) -> &[Piece] {
        let Some((job, group)) = step.shapes else { return &[] };
        let job = &self.jobs[job as usize];
        let pieces = &job.groups[group as usize].1;
        &job.pieces[pieces.start as usize..pieces.end as usize]
    }

    /// Shapes the steps that need it and are `wanted`, and sets their bounds. `namings` may be empty.
    pub fn shape(
        &mut self,
        pass: Pass,
        namings: &[Naming],
        steps: &mut [Step],
        mut wanted: impl FnMut(usize, &Step) -> bool,
    ) -> Result<(), OutOfMemory> {
        let (first_job, mut load) = (self.used, JOB_WEIGHT);
        for (index, step) in steps.iter().enumerate() {
            if step.has_shapes && step.shapes.is_none() && wanted(index, step) {
                if load >= JOB_WEIGHT {
                    self.open_job();
                    load = 0;
                }
                self.jobs[self.used - 1].commands.push(index as u32);
                load += weight(pass.frame, &pass.commands[index]);
            }
        }

        let jobs = &mut self.jobs[first_job..self.used];
        let threads = pass.options.threads.min(jobs.len());
        if self.scratch.len() < threads {
            self.scratch.resize_with(threads, Mutex::default);
        }
        let (queue, outcome) = (Mutex::new(jobs.iter_mut()), Mutex::new(Ok(())));
        pool::run(threads, &|seat| {
            while let Some(job) = { lock(&queue).next() } {
                let geometry = &mut *lock(&self.scratch[seat]);
                if let Err(error) =
                    dispatch!(pass.options.simd, simd => job.run(simd, pass, namings, geometry))
                {
                    *lock(&outcome) = Err(error);
                }
            }
        });
        (*lock(&outcome))?;

        for (job_index, job) in (first_job as u32..).zip(&self.jobs[first_job..self.used]) {
            for ((group_index, (group, _)), &command) in (0..).zip(&job.groups).zip(&job.commands) {
                let step = &mut steps[command as usize];
                (step.shapes, step.effect.bounds) = (Some((job_index, group_index)), group.bounds);
            }
        }
        Ok(())
    }

    fn open_job(&mut self) {
        if self.used == self.jobs.len() {
            self.jobs.push(Job::default());
        }
        self.jobs[self.used].commands.clear();
        self.used += 1;
    }
}

impl Job {
    fn run<S: Simd>(
        &mut self,
        simd: S,
        pass: Pass,
        namings: &[Naming],
        geometry: &mut GeometryStage,
    ) -> Result<(), OutOfMemory> {
        self.shapes.clear();
        self.groups.clear();
        self.pieces.clear();
        self.groups.try_reserve(self.commands.len())?;
        for position in 0..self.commands.len() {
            let (index, first_piece) = (self.commands[position] as usize, self.pieces.len() as u32);
            let group = match &pass.commands[index] {
                Command::Draw(draw) => {
                    let group = geometry.draw(simd, pass.frame, draw, pass.surface, &mut self.shapes)?;
                    if let Some(&Naming::Blocks { state, .. }) = namings.get(index) {
                        self.add_pieces(pass.frame, draw, state, &group)?;
                    }
                    group
                }
                Command::Pixels(rect) => self.shapes.push_pixel_rect(pass.frame, rect, pass.surface)?,
                _ => TriangleGroup::default(),
            };
            self.groups.push((group, first_piece..self.pieces.len() as u32));
        }
        Ok(())
    }

    /// Blocks that left no triangle are not hashed at all.
    fn add_pieces(
        &mut self,
        frame: &Frame,
        draw: &Draw,
        state: DrawState,
        group: &TriangleGroup,
    ) -> Result<(), OutOfMemory> {
        self.pieces.try_reserve(draw.blocks.len())?;
        let mut first = group.triangles.start as usize;
        for triangles in self.shapes.triangles.padded()[first..group.triangles.end as usize]
            .chunk_by(|a, b| a.block == b.block)
        {
            let fingerprint = of_block(frame, draw, state, triangles[0].block as usize);
            self.pieces
                .push(Piece { fingerprint, bounds: self.shapes.bounds_of(first..first + triangles.len()) });
            first += triangles.len();
        }
        Ok(())
    }
}
