//! What each cell holds, as a key for each plane, and whether a pass would change it.
//!
//! The fingerprints of a cell's commands are chained in order. With the keys of the planes whose old
//! contents show through, they give the key of every plane that the commands write. A cell is skipped if
//! it has those keys already. Keys have 128 bits: a false match is far less likely than a memory fault.
//!
//! Commands that read what they write, such as a frame that clears only depth, give new keys for ever.
//! So when a cell's commands repeat, its pixels are compared before and after. If they stay the same the
//! cell has settled, and is skipped for as long as its commands and keys do not change.

use bytemuck::Zeroable;

use super::buffers::Framebuffer;
use super::grid::CellGrid;
use crate::base::{Fingerprint, OutOfMemory, Rect, Version};
use crate::frame::{Effect, Planes};

/// Equal keys in the same cell mean equal pixels, whichever renderer they come from. Never 0.
pub type Key = u128;

const PLANES: usize = Planes::all().bits().count_ones() as usize;

/// Appends a fingerprint to a chain. Each step is a bijection, and order matters.
#[inline(always)]
pub fn chained(chain: Fingerprint, next: Fingerprint) -> Fingerprint {
    (chain ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835).rotate_left(64)
}

/// A key or fingerprint that matches nothing.
pub fn fresh() -> Key {
    Version::fresh().number().into()
}

fn indices(planes: Planes) -> impl Iterator<Item = usize> {
    crate::simd::set_bits(planes.bits().into())
}

#[derive(Clone, Copy, Zeroable)]
struct Cell {
    keys: [Key; PLANES],
    /// Of the last pass that touched the cell.
    last_chain: Fingerprint,
    /// A result that is known to leave the cell as it is.
    settled: Key,
}

/// What the current pass does to a cell.
#[derive(Clone, Copy, Zeroable)]
struct Visit {
    chain: Fingerprint,
    /// Four bytes, so that a mark is one OR. From the lowest: the planes whose old contents matter, those
    /// that are written, `TOUCHED` and `COUNTED`, and the planes that have been overwritten.
    notes: u32,
}

const TOUCHED: u8 = 1;
const COUNTED: u8 = 2;

/// A cell that is drawn to see whether it has settled.
struct Trial {
    cell: usize,
    writes: Planes,
    result: Key,
    digests: [Fingerprint; PLANES],
}

pub struct History {
    grid: CellGrid,
    /// Keeps this renderer's keys apart from another's.
    salt: Key,
    cells: Vec<Cell>,
    visits: Vec<Visit>,
    /// Around the cells that the pass has marked.
    touched: Rect,
    trials: Vec<Trial>,
    /// Fingerprints that have been chained, since the owner last took the count.
    pub marks: usize,
}

impl History {
    pub fn new(surface: Rect) -> Result<Self, OutOfMemory> {
        let (grid, touched) = (CellGrid::new(surface), Rect::EMPTY);
        let (cells, visits) = (grid.table()?, grid.table()?);
        Ok(Self { grid, salt: fresh() << 64, cells, visits, touched, trials: Vec::new(), marks: 0 })
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn keys(&self, plane: Planes) -> impl Iterator<Item = Key> {
        let index = plane.bits().trailing_zeros() as usize;
        self.cells.iter().map(move |cell| cell.keys[index] ^ self.salt)
    }

    /// Notes a change that has no fingerprint, and returns how many cells it touches.
    pub fn forget(&mut self, area: Rect, planes: Planes, key: Key) -> usize {
        self.grid
            .visit(area, |index, _| indices(planes).for_each(|plane| self.cells[index].keys[plane] = key));
        self.grid.count_in(area)
    }

    /// Adds a piece of a command to the cells within the effect's bounds.
    #[inline(always)]
    pub fn mark(&mut self, effect: Effect, fingerprint: Fingerprint, is_counted: bool) {
        let notes_for = |overwrites: Planes| {
            let (reads, state) =
                (effect.reads | (effect.writes - overwrites), TOUCHED | if is_counted { COUNTED } else { 0 });
            u32::from_le_bytes([reads.bits(), effect.writes.bits(), state, overwrites.bits()])
        };
        let (partly, wholly) = (notes_for(Planes::empty()), notes_for(effect.overwrites));
        let visits = &mut self.visits[..];
        self.grid.visit(effect.bounds, |index, rect| {
            let (visit, notes) = (
                &mut visits[index],
                if wholly != partly && effect.bounds.contains(rect) { wholly } else { partly },
            );
            visit.chain = chained(visit.chain, fingerprint);
            visit.notes |= notes & !(visit.notes >> 24);
        });
        self.marks += self.grid.count_in(effect.bounds);
        self.touched = self.touched.union(effect.bounds);
    }

    /// Gives the marked cells their new keys, and reports those that must be drawn. Returns how many
    /// were skipped.
    pub fn decide(&mut self, mut draw: impl FnMut(Rect)) -> Result<usize, OutOfMemory> {
        let mut skipped = 0;
        self.trials.clear();
        self.trials.try_reserve(self.grid.count_in(self.touched))?;
        self.grid.visit(std::mem::take(&mut self.touched), |index, rect| {
            let (visit, cell) =
                (std::mem::replace(&mut self.visits[index], Visit::zeroed()), &mut self.cells[index]);
            let [reads, writes, state @ 1..=u8::MAX, _] = visit.notes.to_le_bytes() else { return };
            let (reads, writes) = (Planes::from_bits_retain(reads), Planes::from_bits_retain(writes));
            let result = indices(reads).fold(visit.chain, |key, plane| chained(key, cell.keys[plane]));
            let is_repeat = std::mem::replace(&mut cell.last_chain, visit.chain) == visit.chain;

            let is_current =
                indices(writes).all(|plane| cell.keys[plane] == result) || cell.settled == cell.state(result);
            if is_current && state & COUNTED == 0 {
                skipped += 1;
                return;
            }
            draw(rect);
            if is_repeat && !is_current && reads.intersects(writes) {
                self.trials.push(Trial { cell: index, writes, result, digests: [0; PLANES] });
            } else if !is_current {
                indices(writes).for_each(|plane| cell.keys[plane] = result);
            }
        });
        Ok(skipped)
    }

    /// Where the pixels will be compared.
    pub fn trial_areas(&self) -> impl Iterator<Item = Rect> {
        self.trials.iter().map(|trial| self.grid.rect(trial.cell))
    }

    pub fn begin_trials(&mut self, buffers: &Framebuffer) {
        for trial in &mut self.trials {
            for (index, plane) in indices(trial.writes).zip(trial.writes) {
                trial.digests[index] = buffers.digest(plane, self.grid.rect(trial.cell));
            }
        }
    }

    /// After the drawing, gives new keys to the planes that did change.
    pub fn end_trials(&mut self, buffers: &Framebuffer) {
        for trial in self.trials.drain(..) {
            let (cell, mut is_settled) = (&mut self.cells[trial.cell], true);
            for (index, plane) in indices(trial.writes).zip(trial.writes) {
                if trial.digests[index] != buffers.digest(plane, self.grid.rect(trial.cell)) {
                    (cell.keys[index], is_settled) = (trial.result, false);
                }
            }
            if is_settled {
                cell.settled = cell.state(trial.result);
            }
        }
    }

    /// Drops a pass that could not be finished, and all that is known of the pixels.
    pub fn abandon(&mut self, surface: Rect) {
        self.grid.visit(std::mem::take(&mut self.touched), |index, _| self.visits[index] = Visit::zeroed());
        self.trials.clear();
        self.forget(surface, Planes::all(), fresh());
    }
}

impl Cell {
    /// Names a result together with everything that the cell holds, since a plane that the commands
    /// overwrite may have changed after they were last seen to leave it alone.
    fn state(&self, result: Key) -> Key {
        self.keys.into_iter().fold(result, chained)
    }
}
