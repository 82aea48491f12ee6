//! Tracks what each cell (a square of 32x32 pixels) holds, and decides whether a pass would change it.
//!
//! A cell has one *key* for each plane (colour, depth and so on): a 128-bit name for those pixels. The fingerprints
//! of the commands that reach a cell, which are hashes of their inputs, are chained in order. Together with the keys
//! of the planes whose old contents show through, they give the new key of every plane that the commands write. A
//! cell that has those keys already is skipped. A false match is far less likely than a fault in memory.
//!
//! Commands that read what they write, such as a frame that clears only depth, lead to new keys for ever. So when a
//! cell's commands repeat, its pixels are compared before and after drawing. If they stay the same, the cell has
//! reached a *fixed point*, and is skipped for as long as its commands and keys do not change.

use std::mem;

use bytemuck::Zeroable;

use super::framebuffer::Framebuffer;
use super::grid::CellGrid;
use crate::base::{Fingerprint, OutOfMemory, Rect, Version};
use crate::frame::{Effect, Planes};

/// A name for the contents of one plane of one cell. Equal keys in the same cell mean equal pixels, whichever
/// renderer they come from. A renderer never hands out 0, so that can stand for unknown contents.
pub type CellKey = u128;

const PLANE_COUNT: usize = Planes::all().bits().count_ones() as usize;

/// Appends the fingerprint `next` to the chain `so_far`. Order matters, and no information is lost: the factor is
/// odd, so for one `next`, different chains stay different.
#[inline(always)]
pub fn chain(so_far: Fingerprint, next: Fingerprint) -> Fingerprint {
    (so_far ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835).rotate_left(64)
}

/// A key or fingerprint that has never been used before, and so matches nothing.
pub fn unique_key() -> CellKey {
    Version::fresh().number().into()
}

/// The position of each of `planes` in an array that has one item for every plane.
fn plane_indices(planes: Planes) -> impl Iterator<Item = usize> {
    crate::simd::set_bits(planes.bits().into())
}

/// What is known about a cell from one pass to the next.
#[derive(Clone, Copy, Zeroable)]
struct CellContents {
    keys: [CellKey; PLANE_COUNT],
    /// The chained fingerprints of the last pass that reached the cell.
    last_commands: Fingerprint,
    /// The [`Self::transition`] that was last seen to change no pixel.
    fixed_point: CellKey,
}

/// What the current pass does to a cell.
#[derive(Clone, Copy, Zeroable)]
struct CellUpdate {
    /// The chained fingerprints of the commands that have reached the cell so far.
    commands: Fingerprint,
    /// Four sets of bits, one in each byte, so that adding a command takes one OR. From the lowest byte: the planes
    /// whose old contents matter, the planes that are written, the flags `REACHED` and `COUNTED`, and the planes
    /// that have been overwritten in the whole cell.
    usage: u32,
}

/// The flag of a cell that some command of the pass reaches.
const REACHED: u8 = 1;
/// The flag of a cell in which an occlusion query counts samples, and which therefore cannot be skipped.
const COUNTED: u8 = 2;

/// A cell whose pixels are compared before and after drawing, to see whether it has reached a fixed point.
struct FixedPointCheck {
    cell_index: usize,
    written_planes: Planes,
    /// The key to give to each plane that turns out to have changed.
    new_key: CellKey,
    /// The hash of each written plane's pixels before drawing.
    hashes_before: [Fingerprint; PLANE_COUNT],
}

/// The keys of all cells of a surface, and what the current pass does to them.
pub struct CellHistory {
    grid: CellGrid,
    /// Mixed into every key that is handed out, to keep this renderer's keys apart from any other's.
    salt: CellKey,
    contents: Vec<CellContents>,
    updates: Vec<CellUpdate>,
    /// A rectangle around the cells that the pass has reached so far.
    reached_bounds: Rect,
    fixed_point_checks: Vec<FixedPointCheck>,
    /// How often a fingerprint has been added to a cell since the owner last reset this count. It measures what
    /// damage tracking costs.
    pub chained_count: usize,
}

impl CellHistory {
    pub fn new(surface: Rect) -> Result<Self, OutOfMemory> {
        let grid = CellGrid::new(surface);
        Ok(Self {
            grid,
            salt: unique_key() << 64,
            contents: grid.zeroed_table()?,
            updates: grid.zeroed_table()?,
            reached_bounds: Rect::EMPTY,
            fixed_point_checks: Vec::new(),
            chained_count: 0,
        })
    }

    pub fn cell_count(&self) -> usize {
        self.contents.len()
    }

    /// The key of a single `plane` in each cell, row by row.
    pub fn keys(&self, plane: Planes) -> impl Iterator<Item = CellKey> {
        let plane_index = plane.bits().trailing_zeros() as usize;
        self.contents.iter().map(move |cell| cell.keys[plane_index] ^ self.salt)
    }

    /// Notes a change that has no fingerprint, by giving a [`unique_key`] to `planes` in the cells that meet `area`.
    /// Returns the number of those cells.
    pub fn invalidate(&mut self, area: Rect, planes: Planes, key: CellKey) -> usize {
        self.grid.for_each_in(area, |cell_index, _| {
            for plane_index in plane_indices(planes) {
                self.contents[cell_index].keys[plane_index] = key;
            }
        });
        self.grid.count_in(area)
    }

    /// Adds a command, or one vertex block of a draw, to the cells within the effect's bounds. `is_counted` says
    /// whether an occlusion query counts its samples.
    #[inline(always)]
    pub fn add(&mut self, effect: Effect, fingerprint: Fingerprint, is_counted: bool) {
        let pack_usage = |overwrites: Planes| {
            // Old contents show through wherever a plane is written without being replaced whole.
            let needed = effect.reads | (effect.writes - overwrites);
            let flags = if is_counted { REACHED | COUNTED } else { REACHED };
            u32::from_le_bytes([needed.bits(), effect.writes.bits(), flags, overwrites.bits()])
        };
        let usage_of_part = pack_usage(Planes::empty());
        let usage_of_whole = pack_usage(effect.overwrites);
        let updates = &mut self.updates[..];
        self.grid.for_each_in(effect.bounds, |cell_index, cell_rect| {
            let update = &mut updates[cell_index];
            let overwrites_cell = usage_of_whole != usage_of_part && effect.bounds.contains(cell_rect);
            let usage = if overwrites_cell { usage_of_whole } else { usage_of_part };
            update.commands = chain(update.commands, fingerprint);
            // Once a plane has been overwritten, later commands no longer see its old contents.
            let already_overwritten = update.usage >> 24;
            update.usage |= usage & !already_overwritten;
        });
        self.chained_count += self.grid.count_in(effect.bounds);
        self.reached_bounds = self.reached_bounds.union(effect.bounds);
    }

    /// Gives the cells that the pass reaches their new keys, and calls `mark_dirty` with the rectangle of each that
    /// must be drawn. Returns how many are skipped.
    pub fn find_dirty_cells(&mut self, mut mark_dirty: impl FnMut(Rect)) -> Result<usize, OutOfMemory> {
        let mut skipped_count = 0;
        self.fixed_point_checks.clear();
        self.fixed_point_checks.try_reserve(self.grid.count_in(self.reached_bounds))?;
        self.grid.for_each_in(mem::take(&mut self.reached_bounds), |cell_index, cell_rect| {
            let update = mem::replace(&mut self.updates[cell_index], CellUpdate::zeroed());
            let cell = &mut self.contents[cell_index];
            let [needed, written, flags, _] = update.usage.to_le_bytes();
            if flags == 0 {
                return;
            }
            let needed_planes = Planes::from_bits_retain(needed);
            let written_planes = Planes::from_bits_retain(written);
            let new_key =
                plane_indices(needed_planes).fold(update.commands, |key, plane| chain(key, cell.keys[plane]));
            let commands_repeat = mem::replace(&mut cell.last_commands, update.commands) == update.commands;

            let is_up_to_date = plane_indices(written_planes).all(|plane| cell.keys[plane] == new_key)
                || cell.fixed_point == cell.transition(new_key);
            if is_up_to_date && flags & COUNTED == 0 {
                skipped_count += 1;
                return;
            }
            mark_dirty(cell_rect);
            if is_up_to_date {
                return;
            }
            if commands_repeat && needed_planes.intersects(written_planes) {
                let hashes_before = [0; PLANE_COUNT];
                self.fixed_point_checks.push(FixedPointCheck {
                    cell_index,
                    written_planes,
                    new_key,
                    hashes_before,
                });
            } else {
                for plane in plane_indices(written_planes) {
                    cell.keys[plane] = new_key;
                }
            }
        });
        Ok(skipped_count)
    }

    /// The cells whose pixels are compared before and after this pass.
    pub fn fixed_point_check_areas(&self) -> impl Iterator<Item = Rect> {
        self.fixed_point_checks.iter().map(|check| self.grid.rect(check.cell_index))
    }

    /// Before drawing, hashes the pixels of the cells that may have reached a fixed point.
    pub fn begin_fixed_point_checks(&mut self, framebuffer: &Framebuffer) {
        for check in &mut self.fixed_point_checks {
            for (plane_index, plane) in plane_indices(check.written_planes).zip(check.written_planes) {
                check.hashes_before[plane_index] =
                    framebuffer.hash_pixels(plane, self.grid.rect(check.cell_index));
            }
        }
    }

    /// After drawing, gives new keys to the checked planes that did change, and notes the cells in which none did.
    pub fn end_fixed_point_checks(&mut self, framebuffer: &Framebuffer) {
        for check in self.fixed_point_checks.drain(..) {
            let cell = &mut self.contents[check.cell_index];
            let cell_rect = self.grid.rect(check.cell_index);
            let mut is_unchanged = true;
            for (plane_index, plane) in plane_indices(check.written_planes).zip(check.written_planes) {
                if check.hashes_before[plane_index] != framebuffer.hash_pixels(plane, cell_rect) {
                    cell.keys[plane_index] = check.new_key;
                    is_unchanged = false;
                }
            }
            if is_unchanged {
                cell.fixed_point = cell.transition(check.new_key);
            }
        }
    }

    /// Drops a pass that could not be finished, and with it all that is known of the pixels.
    pub fn abandon_pass(&mut self) {
        self.grid.for_each_in(mem::take(&mut self.reached_bounds), |cell_index, _| {
            self.updates[cell_index] = CellUpdate::zeroed();
        });
        self.fixed_point_checks.clear();
        self.invalidate(self.grid.surface, Planes::all(), unique_key());
    }
}

impl CellContents {
    /// Names the change from everything that the cell holds now to `new_key`. All keys take part, because a plane
    /// that the commands overwrite may have changed since they were last seen to leave it as it was.
    fn transition(&self, new_key: CellKey) -> CellKey {
        self.keys.into_iter().fold(new_key, chain)
    }
}
