//! Takes recorded frames through damage tracking, geometry and drawing, and owns the resulting pixels.

use std::mem;
use std::time::{Duration, Instant};

use super::bins::Bins;
use super::command_info::{CommandInfo, OutlineKind};
use super::config::{RenderOptions, RenderStatistics, SurfaceConfig};
use super::execute::TileExecutor;
use super::fingerprints::{CommandFingerprint, FrameFingerprints};
use super::framebuffer::Framebuffer;
use super::geometry_jobs::GeometryJobs;
use super::history::{CellHistory, CellKey, unique_key};
use super::pass::{RenderPass, geometry_cost};
use super::scheduler::TileScheduler;
use crate::base::{ALPHA, OutOfMemory, PeakUsage, Plane, Rect, release_vec, trim_heap};
use crate::frame::{Frame, Planes};

/// The most geometry that is held at once, in vertices. A frame with more is rendered in several passes.
const MAX_PASS_VERTICES: usize = 2 << 20;

/// After this many frames in a row that damaged nearly the whole surface, damage tracking is suspended.
const FULL_DAMAGE_FRAMES: u32 = 3;

/// How many frames a suspension of damage tracking lasts. It then takes two or three more to find what stands
/// still, which keeps within the 16 frames that the manual promises.
const SUSPENDED_FRAMES: u32 = 12;

/// The buffers of one surface, and all that is needed to draw frames into them.
pub struct Renderer {
    pub options: RenderOptions,
    /// The totals since the owner last reset them.
    pub statistics: RenderStatistics,
    config: SurfaceConfig,
    framebuffer: Framebuffer,
    /// One item for each command of the current pass, or of the last one.
    command_infos: Vec<CommandInfo>,
    /// How much of the memory of `command_infos` recent frames have needed.
    command_info_usage: PeakUsage,
    fingerprints: FrameFingerprints,
    history: CellHistory,
    geometry: GeometryJobs,
    bins: Bins,
    scheduler: TileScheduler,
    /// The geometry cost of the commands since the last present, in vertices.
    frame_cost: usize,
    /// How many frames in a row have damaged nearly the whole surface, and were costly to track.
    full_damage_frames: u32,
    /// For how many more frames damage tracking is suspended, so that everything is drawn and nothing hashed.
    suspended_frames_left: u32,
}

impl Renderer {
    /// A renderer with cleared buffers. To resize one, make another: none of its keys will match the old one's.
    pub fn new(
        width: i32,
        height: i32,
        config: SurfaceConfig,
        options: RenderOptions,
    ) -> Result<Self, OutOfMemory> {
        let surface = Rect::new(0, 0, width, height);
        Ok(Self {
            options,
            statistics: RenderStatistics::default(),
            config,
            framebuffer: Framebuffer::new(width, height, config)?,
            command_infos: Vec::new(),
            command_info_usage: PeakUsage::default(),
            fingerprints: FrameFingerprints::default(),
            history: CellHistory::new(surface)?,
            geometry: GeometryJobs::default(),
            bins: Bins::new(surface)?,
            scheduler: TileScheduler::default(),
            frame_cost: 0,
            full_damage_frames: 0,
            suspended_frames_left: 0,
        })
    }

    pub fn config(&self) -> SurfaceConfig {
        self.config
    }

    pub fn bounds(&self) -> Rect {
        self.framebuffer.color.bounds()
    }

    /// Runs the frame's commands, which were recorded for this size and config. If memory runs out, the commands
    /// that have not run are lost.
    pub fn render(&mut self, frame: &Frame) -> Result<(), OutOfMemory> {
        self.statistics.commands += frame.commands.len() as u64;
        let tracks_damage = self.options.dirty_rects && self.suspended_frames_left == 0;
        let outcome = self.render_passes(frame, tracks_damage);
        if outcome.is_err() {
            self.history.abandon_pass();
        }
        outcome
    }

    /// Called at each present, with the number of cells (of 32x32 pixels) that changed since the last one.
    pub fn end_frame(&mut self, damaged_cells: usize) {
        self.update_damage_tracking(damaged_cells);
        self.release_unneeded_memory();
    }

    /// Counts a frame for each stage, and frees the memory of those that have long needed far less than they hold.
    fn release_unneeded_memory(&mut self) {
        let mut has_released = self.command_info_usage.end_frame();
        if has_released {
            release_vec(&mut self.command_infos);
        }
        has_released |= self.fingerprints.release_if_unneeded();
        has_released |= self.geometry.release_if_unneeded();
        has_released |= self.bins.release_if_unneeded();
        if has_released {
            trim_heap();
        }
    }

    /// Suspends damage tracking when it keeps saving nothing and costs enough to matter. Only presents can tell that:
    /// the passes within one frame undo each other's work even when the picture stands still.
    fn update_damage_tracking(&mut self, damaged_cells: usize) {
        let tracking_cost = mem::take(&mut self.frame_cost) + mem::take(&mut self.history.chained_count);
        if !self.options.dirty_rects {
            self.suspended_frames_left = 0;
            return;
        }
        let was_empty = tracking_cost == 0;
        if was_empty {
            return;
        }
        if self.suspended_frames_left > 0 {
            self.suspended_frames_left -= 1;
            return;
        }
        self.fingerprints.swap_caches();
        let cells = self.history.cell_count();
        let is_nearly_all_damaged = damaged_cells >= cells - cells / 16;
        let is_costly = tracking_cost > 8 * cells.max(256);
        self.full_damage_frames =
            if is_nearly_all_damaged && is_costly { self.full_damage_frames + 1 } else { 0 };
        if self.full_damage_frames >= FULL_DAMAGE_FRAMES {
            self.suspended_frames_left = SUSPENDED_FRAMES;
            // The first frame after a suspension changes every key, so the second decides whether another follows.
            self.full_damage_frames = FULL_DAMAGE_FRAMES - 2;
        }
    }

    /// The back buffer for `Planes::COLOR`, or the front buffer for `Planes::FRONT`. A single-buffered surface gives
    /// its only colour buffer for both.
    pub fn color(&self, plane: Planes) -> &Plane<u32> {
        match &self.framebuffer.front {
            Some(front) if plane == Planes::FRONT => front,
            _ => &self.framebuffer.color,
        }
    }

    /// The key that names the contents of each cell of [`Self::color`], row by row.
    pub fn keys(&self, plane: Planes) -> impl Iterator<Item = CellKey> {
        self.history.keys(if self.config.planes.contains(plane) { plane } else { Planes::COLOR })
    }

    /// All buffers, for reading. Unlike [`Self::color`], this first carries out the depth clears that were put off.
    pub fn buffers(&mut self) -> &Framebuffer {
        self.bins.apply_deferred_depth_clears(self.bounds(), &mut self.framebuffer);
        &self.framebuffer
    }

    /// All buffers, for a caller that writes to them itself, but changes nothing outside `area`.
    pub fn edit(&mut self, area: Rect) -> &mut Framebuffer {
        let area = area.intersect(self.bounds());
        self.bins.apply_deferred_depth_clears(area, &mut self.framebuffer);
        self.history.invalidate(area, Planes::all(), unique_key());
        &mut self.framebuffer
    }

    /// The bounds and the kind of each visible draw and blit of the last pass, for the debug overlay.
    pub fn outlines(&self) -> impl Iterator<Item = (Rect, OutlineKind)> {
        self.command_infos
            .iter()
            .filter(|info| !info.effect.bounds.is_empty())
            .filter_map(|info| Some((info.effect.bounds, info.outline?)))
    }

    /// Cuts the frame into passes of bounded geometry, and renders each.
    fn render_passes(&mut self, frame: &Frame, tracks_damage: bool) -> Result<(), OutOfMemory> {
        let mut timer = PhaseTimer { phase_start: Instant::now() };
        if tracks_damage {
            self.fingerprints.hash_states(frame)?;
        }
        let surface = self.bounds();
        let mut remaining = &frame.commands[..];
        while !remaining.is_empty() {
            let mut pass_cost = 0;
            self.command_infos.clear();
            self.command_infos.try_reserve(remaining.len())?;
            for command in remaining {
                self.command_infos.push(CommandInfo::new(frame, command, surface));
                pass_cost += geometry_cost(frame, command);
                if pass_cost > MAX_PASS_VERTICES {
                    break;
                }
            }
            let commands = &remaining[..self.command_infos.len()];
            remaining = &remaining[commands.len()..];
            let pass = RenderPass { frame, commands, surface, options: self.options };

            self.frame_cost += pass_cost;
            self.geometry.begin_pass();
            self.bins.begin_pass(!tracks_damage);
            let outcome = if tracks_damage {
                self.render_dirty_cells(pass, &mut timer)
            } else {
                self.render_everything(pass, &mut timer)
            };
            // A pass that ran out of memory has made its lists grow too.
            self.command_info_usage.note(size_of_val(&*self.command_infos));
            self.geometry.note_usage();
            if tracks_damage {
                self.fingerprints.note_usage();
            }
            outcome?;
            self.statistics.triangles += self.geometry.triangle_count() as u64;
        }
        Ok(())
    }

    /// Renders a pass without hashing it, and gives all that it writes a key that matches nothing.
    fn render_everything(&mut self, pass: RenderPass, timer: &mut PhaseTimer) -> Result<(), OutOfMemory> {
        self.geometry.run(pass, &[], &mut self.command_infos, |_, _| true)?;
        timer.end_phase(&mut self.statistics.geometry_time);
        self.draw_tiles(pass, timer)?;
        let key = unique_key();
        for &tile_index in &self.bins.tiles_to_draw {
            let bin = self.bins.bins[tile_index as usize].get_mut();
            self.statistics.cells_drawn +=
                self.history.invalidate(bin.written_area, bin.written_planes, key) as u64;
        }
        Ok(())
    }

    /// Renders a pass only in the cells whose contents it would change.
    fn render_dirty_cells(&mut self, pass: RenderPass, timer: &mut PhaseTimer) -> Result<(), OutOfMemory> {
        let Self { command_infos, fingerprints, history, geometry, bins, framebuffer, statistics, .. } = self;
        fingerprints.hash_commands(pass, command_infos)?;
        timer.end_phase(&mut statistics.compare_time);

        // A draw that the last frame did not have must be transformed before its bounds are known.
        geometry.run(pass, &fingerprints.commands, command_infos, |command_index, info| {
            info.effect.bounds.is_empty()
                && !matches!(fingerprints.commands[command_index], CommandFingerprint::Cached { .. })
        })?;
        timer.end_phase(&mut statistics.geometry_time);

        fingerprints.add_to_history(command_infos, geometry, history)?;
        let skipped_count = history.find_dirty_cells(|cell| {
            bins.mark_dirty(cell);
            statistics.cells_drawn += 1;
        })?;
        statistics.cells_skipped += skipped_count as u64;
        for area in history.fixed_point_check_areas() {
            bins.apply_deferred_depth_clears(area, framebuffer);
        }
        history.begin_fixed_point_checks(framebuffer);
        timer.end_phase(&mut statistics.compare_time);

        // The other commands need their triangles only if they reach something that is drawn.
        geometry.run(pass, &[], command_infos, |_, info| bins.is_any_dirty(info.effect.bounds))?;
        timer.end_phase(&mut statistics.geometry_time);
        self.draw_tiles(pass, timer)?;

        for area in self.history.fixed_point_check_areas() {
            self.bins.apply_deferred_depth_clears(area, &mut self.framebuffer);
        }
        self.history.end_fixed_point_checks(&self.framebuffer);
        timer.end_phase(&mut self.statistics.compare_time);
        Ok(())
    }

    /// Bins the pass's commands, and runs them in the dirty tiles.
    fn draw_tiles(&mut self, pass: RenderPass, timer: &mut PhaseTimer) -> Result<(), OutOfMemory> {
        let work = self.bins.fill(&self.command_infos, &self.geometry)?;
        let forced_alpha = if self.config.alpha { 0 } else { ALPHA };
        let executor =
            TileExecutor { pass, infos: &self.command_infos, geometry: &self.geometry, forced_alpha };
        self.scheduler.draw_tiles(executor, &self.bins, work, &mut self.framebuffer)?;
        timer.end_phase(&mut self.statistics.pixel_time);
        Ok(())
    }
}

/// Divides the time of a frame among its phases, for the statistics.
struct PhaseTimer {
    phase_start: Instant,
}

impl PhaseTimer {
    /// Adds the time since the last phase ended to `total`.
    fn end_phase(&mut self, total: &mut Duration) {
        let now = Instant::now();
        *total += now - self.phase_start;
        self.phase_start = now;
    }
}
