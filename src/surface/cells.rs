//! Sets of the cells in which damage is tracked.

use crate::base::{OutOfMemory, Rect};
use crate::tiles::{CELL, CellGrid, Key};

pub struct Cells {
    grid: CellGrid,
    marks: Vec<bool>,
    /// While merging: for each column, the last rectangle that started there.
    open: Vec<usize>,
}

impl Cells {
    pub fn new(grid: CellGrid) -> Result<Self, OutOfMemory> {
        Ok(Self { grid, marks: grid.table()?, open: vec![0; grid.columns()] })
    }

    /// Becomes the cells in which `held` differs from `keys`, and makes those equal. Returns their number.
    pub fn catch_up(&mut self, held: &mut [Key], keys: &[Key]) -> usize {
        let mut count = 0;
        for ((mark, held), &key) in self.marks.iter_mut().zip(held).zip(keys) {
            *mark = std::mem::replace(held, key) != key;
            count += usize::from(*mark);
        }
        count
    }

    pub fn add(&mut self, other: &Self) {
        self.marks.iter_mut().zip(&other.marks).for_each(|(mark, &other)| *mark |= other);
    }

    /// The pixels of each run of marked cells in one row of the grid.
    pub fn runs(&self, row: usize) -> impl Iterator<Item = Rect> {
        runs(self.grid, &self.marks, row)
    }

    /// Replaces `rects` with disjoint rectangles that cover these cells and no others.
    pub fn merge(&mut self, rects: &mut Vec<Rect>) {
        rects.clear();
        for run in (0..self.grid.rows()).flat_map(|row| runs(self.grid, &self.marks, row)) {
            let open = &mut self.open[(run.x0 / CELL) as usize];
            match rects.get_mut(*open) {
                Some(above) if (above.x0, above.x1, above.y1) == (run.x0, run.x1, run.y0) => {
                    above.y1 = run.y1
                }
                _ => {
                    *open = rects.len();
                    rects.push(run);
                }
            }
        }
    }
}

fn runs(grid: CellGrid, marks: &[bool], row: usize) -> impl Iterator<Item = Rect> {
    let mut end = row * grid.columns();
    marks[end..][..grid.columns()].chunk_by(|a, b| a == b).filter_map(move |run| {
        end += run.len();
        run[0].then(|| grid.rect(end - run.len()).union(grid.rect(end - 1)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_rectangles_cover_each_marked_cell_once_and_no_other() {
        let grid = CellGrid::new(Rect::new(0, 0, 5 * CELL + 1, 7 * CELL - 3));
        let (mut cells, mut rects) = (Cells::new(grid).unwrap(), Vec::new());
        let mut random = fastrand::Rng::with_seed(1);
        for density in 0..=100 {
            cells.marks.fill_with(|| random.u32(..100) < density);
            cells.merge(&mut rects);
            let mut covers: Vec<u8> = grid.table().unwrap();
            rects.iter().for_each(|&rect| grid.visit(rect, |cell, _| covers[cell] += 1));
            assert!(covers.into_iter().eq(cells.marks.iter().map(|&mark| u8::from(mark))));
        }
        assert_eq!(rects, [grid.surface]);
    }
}
