//! Takes frames through comparing, geometry and painting.

use std::time::{Duration, Instant};

use super::bins::Bins;
use super::buffers::Framebuffer;
use super::config::{RenderOptions, Statistics, SurfaceConfig};
use super::fingerprints::{Fingerprints, Naming};
use super::history::{History, Key, fresh};
use super::paint::{Painter, Painting};
use super::shaping::{Pass, Shaper, weight};
use super::step::{Outline, Step};
use crate::base::{ALPHA, OutOfMemory, Plane, Rect};
use crate::frame::{Frame, Planes};

/// The most geometry that is held at once, in vertices. A frame with more takes several passes.
const PASS_WEIGHT: usize = 2 << 20;

/// After this many frames in a row that damaged nearly every cell, comparing takes a rest.
const BUSY_FRAMES: u32 = 3;

/// Frames in a rest. It then takes two or three more to find what stands still, which makes 16 at most.
const REST: u32 = 12;

pub struct Renderer {
    pub options: RenderOptions,
    /// Totals since the owner last took them.
    pub statistics: Statistics,
    config: SurfaceConfig,
    buffers: Framebuffer,
    steps: Vec<Step>,
    fingerprints: Fingerprints,
    history: History,
    shaper: Shaper,
    bins: Bins,
    painter: Painter,
    /// The weight of the commands since the last present.
    load: usize,
    busy_frames: u32,
    rest_left: u32,
}

impl Renderer {
    /// To resize, make another: its keys differ from all of this one's.
    pub fn new(
        width: i32,
        height: i32,
        config: SurfaceConfig,
        options: RenderOptions,
    ) -> Result<Self, OutOfMemory> {
        let surface = Rect::new(0, 0, width, height);
        Ok(Self {
            options,
            statistics: Statistics::default(),
            config,
            buffers: Framebuffer::new(width, height, config)?,
            steps: Vec::new(),
            fingerprints: Fingerprints::default(),
            history: History::new(surface)?,
            shaper: Shaper::default(),
            bins: Bins::new(surface)?,
            painter: Painter::default(),
            load: 0,
            busy_frames: 0,
            rest_left: 0,
        })
    }

    pub fn config(&self) -> SurfaceConfig {
        self.config
    }

    pub fn bounds(&self) -> Rect {
        self.buffers.color.bounds()
    }

    /// Runs the frame's commands, which were recorded for this size and config. If memory runs out, those
    /// that have not run are lost.
    pub fn render(&mut self, frame: &Frame) -> Result<(), OutOfMemory> {
        self.statistics.commands += frame.commands.len() as u64;
        let outcome = self.render_passes(frame, self.options.dirty_rects && self.rest_left == 0);
        if outcome.is_err() {
            self.history.abandon(self.bounds());
        }
        outcome
    }

    /// A present has found this many cells changed. Comparing rests where it finds nothing to spare, and is
    /// enough work to matter. Single passes cannot tell: each undoes the last, even in a still picture.
    pub fn end_frame(&mut self, damaged: usize) {
        let work = std::mem::take(&mut self.load) + std::mem::take(&mut self.history.marks);
        if !self.options.dirty_rects {
            self.rest_left = 0;
        } else if work > 0 && self.rest_left > 0 {
            self.rest_left -= 1;
        } else if work > 0 {
            self.fingerprints.end_frame();
            let cells = self.history.cell_count();
            let is_busy = damaged >= cells - cells / 16 && work > 8 * cells.max(256);
            self.busy_frames = if is_busy { self.busy_frames + 1 } else { 0 };
            if self.busy_frames >= BUSY_FRAMES {
                // The first frame after the rest changes every key, so it is the second that tells.
                (self.rest_left, self.busy_frames) = (REST, BUSY_FRAMES - 2);
            }
        }
    }

    /// `plane` is `COLOR` or `FRONT`. `FRONT` gives the only colour buffer where there is one.
    pub fn color(&self, plane: Planes) -> &Plane<u32> {
        self.buffers.front.as_ref().filter(|_| plane == Planes::FRONT).unwrap_or(&self.buffers.color)
    }

    /// One key for each cell of [`Self::color`], row by row.
    pub fn keys(&self, plane: Planes) -> impl Iterator<Item = Key> {
        self.history.keys(if self.config.planes.contains(plane) { plane } else { Planes::COLOR })
    }

    /// All planes, for reading. Unlike `color`, this first carries out clears that were put off.
    pub fn buffers(&mut self) -> &Framebuffer {
        self.bins.settle_depth(self.bounds(), &mut self.buffers);
        &self.buffers
    }

    /// All planes, for a caller that changes nothing outside `area`.
    pub fn edit(&mut self, area: Rect) -> &mut Framebuffer {
        let area = area.intersect(self.bounds());
        self.bins.settle_depth(area, &mut self.buffers);
        self.history.forget(area, Planes::all(), fresh());
        &mut self.buffers
    }

    /// The bounds of the last pass's draws and blits.
    pub fn outlines(&self) -> impl Iterator<Item = (Rect, Outline)> {
        self.steps
            .iter()
            .filter(|step| !step.effect.bounds.is_empty())
            .filter_map(|step| Some((step.effect.bounds, step.outline?)))
    }

    fn render_passes(&mut self, frame: &Frame, compares: bool) -> Result<(), OutOfMemory> {
        let mut clock = Clock(Instant::now());
        if compares {
            self.fingerprints.hash_states(frame)?;
        }
        let mut left = &frame.commands[..];
        while !left.is_empty() {
            let (surface, mut load) = (self.bounds(), 0);
            self.steps.clear();
            self.steps.try_reserve(left.len())?;
            for command in left {
                self.steps.push(Step::new(frame, command, surface));
                load += weight(frame, command);
                if load > PASS_WEIGHT {
                    break;
                }
            }
            let pass = Pass { frame, commands: &left[..self.steps.len()], surface, options: self.options };
            left = &left[self.steps.len()..];

            self.load += load;
            self.shaper.clear();
            self.bins.reset(!compares);
            if compares {
                self.render_changes(pass, &mut clock)?;
            } else {
                self.render_all(pass, &mut clock)?;
            }
            self.statistics.triangles += self.shaper.triangle_count() as u64;
        }
        Ok(())
    }

    fn render_all(&mut self, pass: Pass, clock: &mut Clock) -> Result<(), OutOfMemory> {
        self.shaper.shape(pass, &[], &mut self.steps, |_, _| true)?;
        clock.charge(&mut self.statistics.geometry_time);
        self.paint(pass, clock)?;
        let key = fresh();
        for &index in &self.bins.active {
            let bin = self.bins.bins[index as usize].get_mut();
            self.statistics.cells_drawn += self.history.forget(bin.touched, bin.written, key) as u64;
        }
        Ok(())
    }

    fn render_changes(&mut self, pass: Pass, clock: &mut Clock) -> Result<(), OutOfMemory> {
        let Self { steps, fingerprints, history, shaper, bins, buffers, statistics, .. } = self;
        fingerprints.name(pass.frame, pass.commands, steps)?;
        clock.charge(&mut statistics.compare_time);
        let namings = &fingerprints.namings;
        shaper.shape(pass, namings, steps, |index, step| {
            step.effect.bounds.is_empty() && !matches!(namings[index], Naming::Known { .. })
        })?;
        clock.charge(&mut statistics.geometry_time);

        fingerprints.mark(steps, shaper, history)?;
        statistics.cells_skipped += history.decide(|cell| {
            bins.open(cell);
            statistics.cells_drawn += 1;
        })? as u64;
        history.trial_areas().for_each(|area| bins.settle_depth(area, buffers));
        history.begin_trials(buffers);
        clock.charge(&mut statistics.compare_time);

        shaper.shape(pass, &[], steps, |_, step| bins.any_open(step.effect.bounds))?;
        clock.charge(&mut statistics.geometry_time);
        self.paint(pass, clock)?;

        self.history.trial_areas().for_each(|area| self.bins.settle_depth(area, &mut self.buffers));
        self.history.end_trials(&self.buffers);
        clock.charge(&mut self.statistics.compare_time);
        Ok(())
    }

    fn paint(&mut self, pass: Pass, clock: &mut Clock) -> Result<(), OutOfMemory> {
        let work = self.bins.fill(&self.steps, &self.shaper)?;
        let forced_alpha = if self.config.alpha { 0 } else { ALPHA };
        let painting = Painting { pass, steps: &self.steps, shaper: &self.shaper, forced_alpha, work };
        self.painter.paint(painting, &self.bins, &mut self.buffers)?;
        clock.charge(&mut self.statistics.pixel_time);
        Ok(())
    }
}

/// Divides the time of a frame among its phases.
struct Clock(Instant);

impl Clock {
    fn charge(&mut self, total: &mut Duration) {
        let now = Instant::now();
        *total += now - std::mem::replace(&mut self.0, now);
    }
}
