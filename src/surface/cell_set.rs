//! Sets of cells, the squares of 32x32 pixels in which damage is tracked, and their conversion to rectangles.

use crate::base::{CELL_SIZE, CellGrid, OutOfMemory, Rect};
use crate::damage::CellKey;

/// A set of the cells of one surface.
pub struct CellSet {
    grid: CellGrid,
    /// Whether each cell is in the set, row by row.
    members: Vec<bool>,
    /// Scratch memory of [`Self::merge_into_rects`]: for each column, the index of the last rectangle that
    /// started there. A stale index does no harm, since the rectangle is checked before it is extended.
    last_rect_in_column: Vec<usize>,
}

impl CellSet {
    /// An empty set.
    pub fn new(grid: CellGrid) -> Result<Self, OutOfMemory> {
        Ok(Self { grid, members: grid.zeroed_table()?, last_rect_in_column: vec![0; grid.columns()] })
    }

    /// Makes this the set of cells whose key in `keys` differs from that in `known_keys`, and copies `keys`
    /// to `known_keys`. Returns the number of those cells.
    pub fn set_to_changed(&mut self, known_keys: &mut [CellKey], keys: &[CellKey]) -> usize {
        let mut count = 0;
        for ((is_member, known_key), &key) in self.members.iter_mut().zip(known_keys).zip(keys) {
            *is_member = std::mem::replace(known_key, key) != key;
            count += usize::from(*is_member);
        }
        count
    }

    /// Adds the cells of `other`, a set over the same grid.
    pub fn add(&mut self, other: &Self) {
        for (is_member, &is_in_other) in self.members.iter_mut().zip(&other.members) {
            *is_member |= is_in_other;
        }
    }

    /// The rectangle of pixels under each run of neighbouring cells of the set, in one row of the grid.
    pub fn runs(&self, row: usize) -> impl Iterator<Item = Rect> {
        runs(self.grid, &self.members, row)
    }

    /// Replaces `rects` with disjoint rectangles that cover the cells of the set and no others. A run of
    /// cells extends the rectangle above it if both have the same left and right edges.
    pub fn merge_into_rects(&mut self, rects: &mut Vec<Rect>) {
        rects.clear();
        for run in (0..self.grid.rows()).flat_map(|row| runs(self.grid, &self.members, row)) {
            let candidate = &mut self.last_rect_in_column[(run.x0 / CELL_SIZE) as usize];
            match rects.get_mut(*candidate) {
                Some(above) if above.x0 == run.x0 && above.x1 == run.x1 && above.y1 == run.y0 => {
                    above.y1 = run.y1
                }
                _ => {
                    *candidate = rects.len();
                    rects.push(run);
                }
            }
        }
    }
}

fn runs(grid: CellGrid, members: &[bool], row: usize) -> impl Iterator<Item = Rect> {
    let mut end = row * grid.columns();
    members[end..][..grid.columns()].chunk_by(|a, b| a == b).filter_map(move |run| {
        end += run.len();
        run[0].then(|| grid.rect(end - run.len()).union(grid.rect(end - 1)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_rectangles_cover_each_marked_cell_once_and_no_other() {
        let grid = CellGrid::new(Rect::new(0, 0, 5 * CELL_SIZE + 1, 7 * CELL_SIZE - 3));
        let mut cells = CellSet::new(grid).unwrap();
        let mut rects = Vec::new();
        let mut random = fastrand::Rng::with_seed(1);
        for density in 0..=100 {
            cells.members.fill_with(|| random.u32(..100) < density);
            cells.merge_into_rects(&mut rects);
            let mut covers: Vec<u8> = grid.zeroed_table().unwrap();
            for &rect in &rects {
                grid.for_each_in(rect, |cell, _| covers[cell] += 1);
            }
            assert!(covers.into_iter().eq(cells.members.iter().map(|&is_member| u8::from(is_member))));
        }
        assert_eq!(rects, [grid.surface]);
    }
}
