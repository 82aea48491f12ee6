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

use super::buffers::Buffers;
use super::grid::Cells;
use crate::base::{Fingerprint, OutOfMemory, Rect, Version, zeroed};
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

/// What the current pass does to a cell. Sets of planes are held as their bits.
#[derive(Clone, Copy, Zeroable)]
struct Visit {
    chain: Fingerprint,
    is_touched: bool,
    is_counted: bool,
    /// The planes whose old contents matter.
    reads: u8,
    writes: u8,
    overwritten: u8,
}

/// A cell that is drawn to see whether it has settled.
struct Trial {
    cell: usize,
    writes: Planes,
    result: Key,
    digests: [Fingerprint; PLANES],
}

pub struct History {
    grid: Cells,
    /// Keeps this renderer's keys apart from another's.
    salt: Key,
    cells: Vec<Cell>,
    visits: Vec<Visit>,
    touched: Vec<u32>,
    trials: Vec<Trial>,
    /// Fingerprints that have been chained, since the owner last took the count.
    pub marks: usize,
}

impl History {
    pub fn new(surface: Rect) -> Result<Self, OutOfMemory> {
        let (grid, mut touched) = (Cells::new(surface), Vec::new());
        touched.try_reserve_exact(grid.count())?;
        let (cells, visits) = (zeroed(grid.count())?, zeroed(grid.count())?);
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
        let mut count = 0;
        self.grid.visit(area, |index, _| {
            indices(planes).for_each(|plane| self.cells[index].keys[plane] = key);
            count += 1;
        });
        count
    }

    /// Adds a piece of a command to the cells within the effect's bounds.
    #[inline]
    pub fn mark(&mut self, effect: Effect, fingerprint: Fingerprint, is_counted: bool) {
        let (reads, writes, overwrites) =
            (effect.reads.bits(), effect.writes.bits(), effect.overwrites.bits());
        let mut marks = 0;
        self.grid.visit(effect.bounds, |index, rect| {
            let visit = &mut self.visits[index];
            if !visit.is_touched {
                visit.is_touched = true;
                self.touched.push(index as u32);
            }
            let overwrites = if overwrites != 0 && effect.bounds.contains(rect) { overwrites } else { 0 };
            visit.chain = chained(visit.chain, fingerprint);
            visit.is_counted |= is_counted;
            visit.reads |= (reads | writes & !overwrites) & !visit.overwritten;
            visit.writes |= writes;
            visit.overwritten |= overwrites;
            marks += 1;
        });
        self.marks += marks;
    }

    /// Gives the marked cells their new keys, and reports those that must be drawn. Returns how many
    /// were skipped.
    pub fn decide(&mut self, mut draw: impl FnMut(Rect)) -> Result<usize, OutOfMemory> {
        let mut skipped = 0;
        self.trials.clear();
        self.trials.try_reserve(self.touched.len())?;
        for index in self.touched.drain(..).map(|index| index as usize) {
            let (visit, cell) =
                (std::mem::replace(&mut self.visits[index], Visit::zeroed()), &mut self.cells[index]);
            let (reads, writes) =
                (Planes::from_bits_retain(visit.reads), Planes::from_bits_retain(visit.writes));
            let result = indices(reads).fold(visit.chain, |key, plane| chained(key, cell.keys[plane]));
            let is_repeat = std::mem::replace(&mut cell.last_chain, visit.chain) == visit.chain;

            let is_current =
                indices(writes).all(|plane| cell.keys[plane] == result) || cell.settled == cell.state(result);
            if is_current && !visit.is_counted {
                skipped += 1;
                continue;
            }
            draw(self.grid.rect(index));
            if is_repeat && !is_current && reads.intersects(writes) {
                self.trials.push(Trial { cell: index, writes, result, digests: [0; PLANES] });
            } else if !is_current {
                indices(writes).for_each(|plane| cell.keys[plane] = result);
            }
        }
        Ok(skipped)
    }

    /// Where the pixels will be compared.
    pub fn trial_areas(&self) -> impl Iterator<Item = Rect> {
        self.trials.iter().map(|trial| self.grid.rect(trial.cell))
    }

    pub fn begin_trials(&mut self, buffers: &Buffers) {
        for trial in &mut self.trials {
            for (index, plane) in indices(trial.writes).zip(trial.writes) {
                trial.digests[index] = buffers.digest(plane, self.grid.rect(trial.cell));
            }
        }
    }

    /// After the drawing, gives new keys to the planes that did change.
    pub fn end_trials(&mut self, buffers: &Buffers) {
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
        self.touched.drain(..).for_each(|index| self.visits[index as usize] = Visit::zeroed());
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
