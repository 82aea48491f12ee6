//! Groups the cells (of 32x32 pixels) that must be drawn into rectangles, at most one in each tile at a time.
//!
//! A tile scans its triangles once for each rectangle, so it is best to draw one rectangle around all of its
//! cells. That is harmless at the end of a frame: running the commands of a cell that could be skipped gives
//! the pixels that it has. But a read in the middle of a frame leaves its cells further on than their
//! neighbours, and those must then be drawn apart, in another round.

use super::bins::TileGrid;
use crate::base::{CELL_SIZE, CellGrid, OutOfMemory, Rect};
use crate::damage::CellHistory;

/// Cells of one tile that all owe the same commands.
#[derive(Clone, Copy)]
pub struct DirtyArea {
    pub area: Rect,
    /// The index in the frame of the first command that they have yet to run.
    pub first_command: usize,
}

pub struct CellRequests {
    cell_grid: CellGrid,
    tile_grid: TileGrid,
    /// Every cell that has been requested since the last [`Self::clear`].
    cells: Vec<u32>,
    /// For each cell, whether it has been requested and is in no round yet.
    is_waiting: Vec<bool>,
    /// The areas of the current round, and for each tile whether one of them is in it.
    round: Vec<DirtyArea>,
    is_in_round: Vec<bool>,
}

impl CellRequests {
    pub fn new(surface: Rect) -> Result<Self, OutOfMemory> {
        let cell_grid = CellGrid::new(surface);
        let tile_grid = TileGrid::new(surface);
        let mut requests = Self {
            cell_grid,
            tile_grid,
            cells: Vec::new(),
            is_waiting: cell_grid.zeroed_table()?,
            round: Vec::new(),
            is_in_round: tile_grid.zeroed_table()?,
        };
        requests.cells.try_reserve_exact(cell_grid.count())?;
        requests.round.try_reserve_exact(tile_grid.count())?;
        Ok(requests)
    }

    pub fn clear(&mut self) {
        self.round.clear();
        for cell in self.cells.drain(..) {
            self.is_waiting[cell as usize] = false;
        }
    }

    /// Requests a cell that has not been requested yet.
    pub fn add(&mut self, cell: usize) {
        self.is_waiting[cell] = true;
        self.cells.push(cell as u32);
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> {
        self.cells.iter().map(|&cell| cell as usize)
    }

    /// Returns the next areas to draw, which is none once every requested cell has been in one.
    /// `may_add_cells` lets an area of the first round take in cells that were not requested.
    pub fn next_round(&mut self, history: &CellHistory, may_add_cells: bool) -> &[DirtyArea] {
        // In a later round, a cell that is not waiting may be one that has just been drawn.
        let may_add_cells = may_add_cells && self.round.is_empty();
        self.round.clear();
        for position in 0..self.cells.len() {
            let cell = self.cells[position] as usize;
            if !self.is_waiting[cell] {
                continue;
            }
            let rect = self.cell_grid.rect(cell);
            let tile = self.tile_grid.index_at(rect.x0, rect.y0);
            if std::mem::replace(&mut self.is_in_round[tile], true) {
                continue;
            }
            let area = self.area_around(cell, self.tile_grid.rect(tile), history, may_add_cells);
            self.cell_grid.for_each_in(area, |cell, _| self.is_waiting[cell] = false);
            self.round.push(DirtyArea { area, first_command: history.first_owed(cell) as usize });
        }
        for dirty in &self.round {
            self.is_in_round[self.tile_grid.index_at(dirty.area.x0, dirty.area.y0)] = false;
        }
        &self.round
    }

    /// Returns a rectangle of cells in `tile` that can be drawn together with `cell`.
    fn area_around(&self, cell: usize, tile: Rect, history: &CellHistory, may_add_cells: bool) -> Rect {
        let is_level = |other: usize| history.first_owed(other) == history.first_owed(cell);
        let mut area = Rect::EMPTY;
        self.cell_grid.for_each_in(tile, |other, rect| {
            if self.is_waiting[other] && is_level(other) {
                area = area.union(rect);
            }
        });
        let mut fits = true;
        self.cell_grid.for_each_in(area, |other, _| {
            fits &= is_level(other) && (self.is_waiting[other] || may_add_cells);
        });
        if fits {
            return area;
        }
        // Otherwise take the run of such cells to its right.
        let mut area = self.cell_grid.rect(cell);
        let mut next = cell + 1;
        while area.x1 < tile.x1 && self.is_waiting[next] && is_level(next) {
            area.x1 = (area.x1 + CELL_SIZE).min(tile.x1);
            next += 1;
        }
        area
    }
}
