//! Compares a frame's commands with what the cells (squares of 32x32 pixels) hold, and has those drawn that are
//! needed and stale. A surface's renderer and a framebuffer object's are both built on it.

use super::config::{RenderStatistics, SurfaceConfig};
use super::drawing::{Drawing, RenderCall};
use super::framebuffer::Framebuffer;
use super::renderer::Demand;
use super::requests::CellRequests;
use super::snapshots::Snapshots;
use crate::base::{OutOfMemory, Rect, unique_fingerprint};
use crate::damage::{DamageTracker, RedrawCause};
use crate::frame::{Frame, Planes};
use crate::platform::trim_heap;

/// Copying a cell to a snapshot takes about this many times as long as marking it.
const COPY_WORK: usize = 16;

/// The parts of a renderer that work on the open frame.
pub struct CellRenderer {
    pub drawing: Drawing,
    pub tracker: DamageTracker,
    requests: CellRequests,
    pub snapshots: Snapshots,
    /// The index of the snapshot that met the last demand, if that was a copy and one did.
    pub last_copy: Option<usize>,
    /// Why each cell was first drawn since the last present, if it was.
    pub causes: Vec<Option<RedrawCause>>,
}

impl CellRenderer {
    pub fn new(width: i32, height: i32, config: SurfaceConfig) -> Result<Self, OutOfMemory> {
        let surface = Rect::new(0, 0, width, height);
        let tracker = DamageTracker::new(surface, config.planes)?;
        let mut causes = Vec::new();
        causes.try_reserve_exact(tracker.history.grid.count())?;
        causes.resize(tracker.history.grid.count(), None);
        Ok(Self {
            drawing: Drawing::new(Framebuffer::new(width, height, config)?, config)?,
            tracker,
            requests: CellRequests::new(surface)?,
            snapshots: Snapshots::default(),
            last_copy: None,
            causes,
        })
    }

    /// Starts on a recorded frame, and returns whether its commands are to be compared.
    pub fn open_frame(&mut self, frame: &Frame, dirty_rects: bool) -> bool {
        self.drawing.open_frame();
        self.tracker.open_frame(frame, dirty_rects)
    }

    /// Makes the frame that was drawn the one that the next is compared with.
    pub fn end_compared_frame(&mut self, changed_cells: usize) {
        self.tracker.end_frame(changed_cells);
        self.causes.fill(None);
    }

    /// Counts a frame, when none is open, and gives back the memory that recent frames have not needed.
    pub fn release_unused_memory(&mut self) {
        self.snapshots.end_frame();
        if self.drawing.release_if_unneeded() | self.tracker.release_if_unneeded() {
            trim_heap();
        }
    }

    /// Draws a frame without hashing it, and gives all that it writes a key that matches nothing.
    pub fn draw_all(&mut self, call: &mut RenderCall) -> Result<(), OutOfMemory> {
        let DamageTracker { history, sample_counts, .. } = &mut self.tracker;
        history.end_frame();
        while let Some(commands) = self.drawing.take_commands(call)? {
            self.drawing.draw_everywhere(call, commands, sample_counts)?;
            let key = unique_fingerprint();
            let bins = &mut self.drawing.bins;
            for &tile_index in &bins.tiles_to_draw {
                let bin = bins.bins[tile_index as usize].get_mut();
                history.invalidate(bin.written_area, bin.written_planes, key);
                history.grid.for_each_in(bin.written_area, |cell, _| {
                    count_drawn_cell(call.statistics, &mut self.causes[cell], RedrawCause::NotCompared);
                });
            }
        }
        Ok(())
    }

    /// Adds the frame's new commands to the keys of the cells that they touch. Nothing is drawn.
    pub fn compare(&mut self, call: &mut RenderCall) -> Result<(), OutOfMemory> {
        while let Some(commands) = self.drawing.take_commands(call)? {
            self.drawing.compare(call, commands, &mut self.tracker)?;
        }
        Ok(())
    }

    /// Draws the cells that `demand` needs and that lack their keys. Every command must have been compared.
    pub fn draw_changes(&mut self, call: &mut RenderCall, demand: Demand) -> Result<(), OutOfMemory> {
        if let Demand::Copy { area, plane } = demand
            && self.drawing.framebuffer.plane_of_words(plane).is_some()
        {
            self.last_copy = self.snapshots.choose(area, plane, &self.tracker.history);
        }
        self.request_cells(call.statistics, demand);
        self.draw_requested_cells(call, demand == Demand::Everything)?;

        if let Some(index) = self.last_copy {
            let snapshot = &mut self.snapshots.all[index];
            if snapshot.plane == Planes::DEPTH {
                self.drawing.apply_deferred_depth_clears(snapshot.area);
            }
            if let Some(source) = self.drawing.framebuffer.plane_of_words(snapshot.plane) {
                let copied_cells = snapshot.refresh(&self.tracker.history, source);
                self.tracker.add_work(COPY_WORK * copied_cells);
            }
        }
        call.end_phase(|statistics| &mut statistics.compare_time);
        Ok(())
    }

    /// Fills `self.requests` with the cells that must be drawn to meet `demand`.
    fn request_cells(&mut self, statistics: &mut RenderStatistics, demand: Demand) {
        let Self { requests, causes, snapshots, last_copy, .. } = self;
        let history = &self.tracker.history;
        let mut skipped = 0;
        requests.clear();
        let mut request = |cell: usize, cause: RedrawCause| {
            requests.add(cell);
            count_drawn_cell(statistics, &mut causes[cell], cause);
        };
        match demand {
            Demand::Read { area, plane } | Demand::Copy { area, plane } => {
                let mut request_if_stale = |cell: usize| {
                    if history.is_stale(cell, plane) {
                        request(cell, RedrawCause::Read);
                    }
                };
                match *last_copy {
                    Some(index) => snapshots.all[index].for_each_stale_cell(history, request_if_stale),
                    None => history.grid.for_each_in(area, |cell, _| request_if_stale(cell)),
                }
            }
            Demand::SampleCounts | Demand::Everything => {
                let wants_pixels = demand == Demand::Everything;
                for cell in history.marked_by_open_frame().iter().map(|&cell| cell as usize) {
                    if wants_pixels && history.is_stale(cell, Planes::all()) {
                        request(cell, history.cause(cell));
                    } else if history.owes_samples(cell) {
                        request(cell, RedrawCause::Query);
                    } else if wants_pixels && history.owes(cell) {
                        skipped += 1;
                    }
                }
            }
        }
        statistics.cells_skipped += skipped;
    }

    /// Runs all that the requested cells owe. `is_last` says that the frame gets no more commands.
    fn draw_requested_cells(&mut self, call: &mut RenderCall, is_last: bool) -> Result<(), OutOfMemory> {
        let Self { drawing, requests, tracker, .. } = self;
        for cell in requests.cells() {
            tracker.history.begin_drawing(cell, |plane, area| drawing.hash_pixels(plane, area));
        }
        call.end_phase(|statistics| &mut statistics.compare_time);
        while let areas @ [_, ..] = requests.next_round(&tracker.history, is_last) {
            drawing.draw_areas(call, areas, &tracker.sample_counts)?;
        }
        let first_owed = drawing.infos.len() as u32;
        for cell in requests.cells() {
            tracker.history.end_drawing(cell, first_owed, |plane, area| drawing.hash_pixels(plane, area));
        }
        Ok(())
    }
}

/// Counts a cell as drawn, and notes the cause in `first_cause` unless the cell has one from earlier in the
/// frame.
#[inline]
fn count_drawn_cell(
    statistics: &mut RenderStatistics,
    first_cause: &mut Option<RedrawCause>,
    cause: RedrawCause,
) {
    statistics.cells_drawn += 1;
    statistics.cells_by_cause[cause as usize] += 1;
    first_cause.get_or_insert(cause);
}
