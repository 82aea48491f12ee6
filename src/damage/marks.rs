//! What one command adds to the keys of the cells (squares of 32x32 pixels) that it touches.

use super::chain::Chain;
use crate::base::{CellGrid, Fingerprint, Rect};

/// One command's contribution to one cell.
#[derive(Clone, Copy)]
pub struct CellMark {
    /// The hash of the fingerprints of the command's primitives in the cell, in order.
    pub(super) chain: Chain,
    /// The cell's index, or [`Self::EVERY_CELL`].
    pub(super) cell: u32,
    /// The number of fingerprints in `chain`, with the bit [`Self::COVERS`].
    count_and_covers: u32,
}

impl CellMark {
    /// In place of an index, this says that the mark stands for every cell within its command's bounds.
    const EVERY_CELL: u32 = u32::MAX;

    const COVERS: u32 = 1 << 31;

    /// A mark with one fingerprint. `covers` says that the command replaces all of the cell in every plane
    /// that it writes, whatever was there.
    #[inline(always)]
    pub(super) fn new(cell: usize, fingerprint: Fingerprint, covers: bool) -> Self {
        let count_and_covers = if covers { 1 | Self::COVERS } else { 1 };
        Self { chain: Chain::of(fingerprint), cell: cell as u32, count_and_covers }
    }

    /// A mark for every cell within the command's bounds. If `covers` is set, it holds for the cells that lie
    /// wholly within them.
    #[inline(always)]
    pub(super) fn everywhere(fingerprint: Fingerprint, covers: bool) -> Self {
        Self::new(Self::EVERY_CELL as usize, fingerprint, covers)
    }

    /// Appends the fingerprint of one more primitive.
    #[inline(always)]
    pub(super) fn push(&mut self, fingerprint: Fingerprint) {
        self.chain.push(fingerprint);
        self.count_and_covers += 1;
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        self.count_and_covers & !Self::COVERS
    }

    #[inline(always)]
    pub(super) fn covers(&self) -> bool {
        self.count_and_covers & Self::COVERS != 0
    }

    /// Calls `visit` with the index of each cell that the mark stands for, and whether it covers that cell.
    /// `bounds` are those of its command.
    #[inline(always)]
    pub(super) fn for_each_cell(&self, grid: &CellGrid, bounds: Rect, mut visit: impl FnMut(usize, bool)) {
        let covers = self.covers();
        if self.cell == Self::EVERY_CELL {
            grid.for_each_in(
                bounds,
                #[inline(always)]
                |cell, rect| visit(cell, covers && bounds.contains(rect)),
            );
        } else {
            visit(self.cell as usize, covers);
        }
    }
}
