//! Keeping a copy of the picture up to date.

use parking_lot::Mutex;

use super::cells::Cells;
use crate::base::{OutOfMemory, Plane, Rect};
use crate::pool;
use crate::tiles::{CELL, CellGrid, Key};

/// Converting this many cells takes several times as long as waking a thread.
const CELLS_PER_THREAD: usize = 128;

/// Pixels to show, and the key of each of their cells.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub plane: &'a Plane<u32>,
    pub keys: &'a [Key],
}

/// What each cell of a copy holds. The copy's pixels are elsewhere.
pub struct Mirror {
    grid: CellGrid,
    keys: Vec<Key>,
    written: Cells,
}

impl Mirror {
    /// For a copy whose contents are unknown.
    pub fn new(grid: CellGrid) -> Result<Self, OutOfMemory> {
        Ok(Self { grid, keys: grid.table()?, written: Cells::new(grid)? })
    }

    pub fn invalidate(&mut self, area: Rect) {
        self.grid.visit(area.intersect(self.grid.surface), |cell, _| self.keys[cell] = Key::default());
    }

    /// Writes the stale cells, and returns them. `bands` is the copy, cut into rows of cells, and
    /// `write(band, x, y, colors)` stores some of a row, with `y` counted from the band's top.
    pub fn update<B>(
        &mut self,
        picture: Picture,
        threads: usize,
        bands: impl Iterator<Item = B> + Send,
        write: impl Fn(&mut B, i32, i32, &[u32]) + Sync,
    ) -> &Cells {
        let count = self.written.catch_up(&mut self.keys, picture.keys);
        let stale = &self.written;
        if count == 0 {
            return stale;
        }
        let bands = Mutex::new(bands.take(self.grid.rows()).enumerate());
        pool::run(threads.min(count / CELLS_PER_THREAD), &|_| {
            for (row, mut band) in std::iter::from_fn(|| bands.lock().next()) {
                for run in stale.runs(row) {
                    for y in run.y0..run.y1 {
                        write(
                            &mut band,
                            run.x0,
                            y % CELL,
                            &picture.plane.row(y)[run.x0 as usize..run.x1 as usize],
                        );
                    }
                }
            }
        });
        stale
    }
}
