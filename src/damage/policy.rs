//! The one place that decides how much comparing is worth doing.
//!
//! Comparing has three costs, and each is cut once it has stopped paying:
//!
//! - Hashing each primitive of draws that move under their matrices, frame after frame.
//! - Hashing each primitive of draws whose vertices or texels change nearly everywhere, frame after frame.
//! - Comparing at all, while nearly every cell changes. Comparing is then suspended, and only a few probes of
//!   each frame are hashed. When more of those repeat than before, comparing resumes in that very frame.
//!
//! No decision here can change a pixel. What is not compared counts as changed.

use arrayvec::ArrayVec;

use crate::base::Fingerprint;

/// Changed draws are always hashed by primitive if a frame has fewer vertices in them than this.
const FEW_VERTICES: usize = 1024;

/// Comparing is suspended after this many busy frames in a row.
const BUSY_FRAMES: u32 = 3;

/// Edited draws stop being hashed by primitive after it has spared almost nothing for this many frames. The
/// first frame that hashes them cannot tell, since the frame before it did not.
const FRUITLESS_FRAMES: u32 = 2;

/// What was cut is tried again after this many frames, in case the signs of calm were missed. Each time that
/// it has to be cut again the wait doubles, up to the second number.
const FIRST_RETRY: u32 = 32;
const LAST_RETRY: u32 = 256;

/// The most probes that are taken of one frame.
pub const MAX_PROBES: usize = 64;

/// What comparing found in one frame.
#[derive(Clone, Copy, Default)]
pub struct FrameOutcome {
    /// How many cells the surface has, and how many of them changed.
    pub cells: usize,
    pub changed_cells: usize,
    /// The work of comparing, in units of about the time that marking one cell takes.
    pub work: usize,
    /// The vertices of draws whose state or matrices were not in the frame before.
    pub moved_vertices: usize,
    /// The vertices of draws whose state was in the frame before, with other vertices or texels.
    pub edited_vertices: usize,
    /// Of a sample of the cells that edited draws touched: its size, and how many of them did not change.
    pub edited_cells: usize,
    pub spared_edited_cells: usize,
}

/// Counts down to the next retry of something that was cut.
#[derive(Default)]
struct Retry {
    /// The length of the last wait in frames, or 0 if the last retry paid.
    period: u32,
    frames_left: u32,
}

impl Retry {
    fn start(&mut self) {
        self.period = (2 * self.period).clamp(FIRST_RETRY, LAST_RETRY);
        self.frames_left = self.period;
    }

    fn is_waiting(&self) -> bool {
        self.frames_left > 0
    }
}

#[derive(Default)]
pub struct ComparePolicy {
    /// The moved vertices of the last frame that was compared.
    moved_vertices: usize,

    fruitless_frames: u32,
    /// It waits while edited draws are not hashed by primitive.
    edits: Retry,
    /// The edited vertices of the frame in which that began.
    edited_vertices: usize,

    busy_frames: u32,
    /// It waits while comparing is suspended.
    suspension: Retry,
    /// The probes of the last frame and of this one, and how many of this one's were among the last's.
    last_probes: ArrayVec<Fingerprint, MAX_PROBES>,
    probes: ArrayVec<Fingerprint, MAX_PROBES>,
    repeated_probes: usize,
    /// The most probes that have repeated in a frame that was then found to be busy.
    repeated_while_busy: usize,
}

impl ComparePolicy {
    pub fn is_suspended(&self) -> bool {
        self.suspension.is_waiting()
    }

    /// Whether to hash moved draws by primitive, where a frame has `vertices` in them.
    pub fn hashes_moved_draws(&self, vertices: usize) -> bool {
        vertices.min(self.moved_vertices) < FEW_VERTICES
    }

    /// Whether to hash edited draws by primitive, where a frame has `vertices` in them.
    pub fn hashes_edited_draws(&self, vertices: usize) -> bool {
        !self.edits.is_waiting() || vertices < FEW_VERTICES.max(self.edited_vertices / 2)
    }

    /// Returns how many more probes of this frame are wanted. A scene that is not busy needs none.
    pub fn wanted_probes(&self) -> usize {
        if self.busy_frames > 0 { self.probes.remaining_capacity() } else { 0 }
    }

    /// Takes cheap fingerprints of some of the frame's commands, before those are compared or drawn.
    pub fn add_probes(&mut self, probes: impl Iterator<Item = Fingerprint>) {
        for probe in probes.take(self.wanted_probes()) {
            self.repeated_probes += usize::from(self.last_probes.contains(&probe));
            self.probes.push(probe);
        }
        if self.is_suspended() && self.repeated_probes > self.repeated_while_busy {
            self.resume();
        }
    }

    /// Learns from a frame that had commands, and has been presented.
    pub fn end_frame(&mut self, outcome: FrameOutcome) {
        let all_repeated = self.repeated_probes == self.probes.len();
        if !self.is_suspended() {
            self.moved_vertices = outcome.moved_vertices;
            self.judge_edits(outcome);
            self.judge_busyness(outcome, all_repeated);
        } else if all_repeated {
            self.resume();
        } else {
            self.suspension.frames_left -= 1;
            if !self.is_suspended() {
                // What stands still shows in the third frame: the first notes the states, and the second
                // hashes.
                self.busy_frames = 0;
                self.edits.frames_left = 0;
            }
        }
        self.last_probes = self.probes.take();
        self.repeated_probes = 0;
    }

    /// Compares again in full, since the scene seems to have come to rest.
    fn resume(&mut self) {
        self.suspension.frames_left = 0;
        self.edits.frames_left = 0;
        self.moved_vertices = 0;
        self.fruitless_frames = 0;
        // The first frame changes every key, so only the second can show that the scene is still busy.
        self.busy_frames = BUSY_FRAMES - 2;
    }

    fn judge_edits(&mut self, outcome: FrameOutcome) {
        if !self.hashes_edited_draws(outcome.edited_vertices) {
            self.edits.frames_left -= 1;
            return;
        }
        self.edits.frames_left = 0;
        if outcome.edited_vertices < FEW_VERTICES || 8 * outcome.spared_edited_cells > outcome.edited_cells {
            self.fruitless_frames = 0;
            self.edits.period = 0;
            return;
        }
        self.fruitless_frames += 1;
        if self.fruitless_frames == FRUITLESS_FRAMES {
            self.fruitless_frames = 0;
            self.edited_vertices = outcome.edited_vertices;
            self.edits.start();
        }
    }

    /// A frame is busy if nearly every cell changed, and comparing was enough work to matter.
    fn judge_busyness(&mut self, outcome: FrameOutcome, all_repeated: bool) {
        let FrameOutcome { cells, changed_cells, work, .. } = outcome;
        if changed_cells < cells - cells / 16 || work <= 8 * cells.max(256) {
            self.busy_frames = 0;
            self.suspension.period = 0;
            self.repeated_while_busy = 0;
            return;
        }
        self.busy_frames = (self.busy_frames + 1).min(BUSY_FRAMES);
        // If no probe sees what changes, then none would see it stop.
        if self.busy_frames == BUSY_FRAMES && !all_repeated {
            self.repeated_while_busy = self.repeated_while_busy.max(self.repeated_probes);
            self.suspension.start();
        }
    }
}
