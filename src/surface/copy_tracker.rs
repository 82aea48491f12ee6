//! Keeps a copy of the picture up to date, by writing only the cells (squares of 32x32 pixels) that changed.

use super::cell_set::CellSet;
use crate::base::{CELL_SIZE, CellGrid, OutOfMemory, Plane, Rect};
use crate::damage::CellKey;
use crate::platform::Mutex;
use crate::pool;

/// Converting this many cells takes several times as long as waking a thread.
const CELLS_PER_THREAD: usize = 128;

/// Pixels to show, with the keys that name their contents.
#[derive(Clone, Copy)]
pub struct KeyedPicture<'a> {
    pub plane: &'a Plane<u32>,
    /// One key for each cell, row by row. Equal keys in the same cell mean equal pixels.
    pub keys: &'a [CellKey],
}

/// Remembers what each cell of a copy holds. The copy's pixels are kept elsewhere.
pub struct CopyTracker {
    grid: CellGrid,
    /// The key that each cell of the copy was last written with, or 0 if its contents are unknown.
    keys: Vec<CellKey>,
    /// The cells that the last update wrote.
    written: CellSet,
}

impl CopyTracker {
    /// A tracker for a copy whose contents are unknown.
    pub fn new(grid: CellGrid) -> Result<Self, OutOfMemory> {
        Ok(Self { grid, keys: grid.zeroed_table()?, written: CellSet::new(grid)? })
    }

    /// Notes that something else has written to `area` of the copy.
    pub fn invalidate(&mut self, area: Rect) {
        self.grid
            .for_each_in(area.intersect(self.grid.surface), |cell, _| self.keys[cell] = CellKey::default());
    }

    /// Writes the stale cells of the copy on up to `threads` threads, and returns those cells.
    ///
    /// `bands` is the copy, cut from the top into bands as high as a cell. `write(band, x, y, colors)` stores
    /// a part of one row of pixels, with `y` counted from the band's top.
    pub fn update<B>(
        &mut self,
        picture: KeyedPicture,
        threads: usize,
        bands: impl Iterator<Item = B> + Send,
        write: impl Fn(&mut B, i32, i32, &[u32]) + Sync,
    ) -> &CellSet {
        let count = self.written.set_to_changed(&mut self.keys, picture.keys);
        let stale = &self.written;
        if count == 0 {
            return stale;
        }
        let bands = Mutex::new(bands.take(self.grid.rows()).enumerate());
        pool::run(threads.min(count / CELLS_PER_THREAD), &|_| {
            for (row, mut band) in std::iter::from_fn(|| bands.lock().next()) {
                for run in stale.runs(row) {
                    for y in run.y0..run.y1 {
                        let colors = &picture.plane.row(y)[run.x0 as usize..run.x1 as usize];
                        write(&mut band, run.x0, y % CELL_SIZE, colors);
                    }
                }
            }
        });
        stale
    }
}
