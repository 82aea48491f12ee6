//! Blocks that wait for the stages.

use bytemuck::Zeroable;

use crate::pixels::batch::Block;
use crate::simd::{LANES, Lanes};

/// The most blocks that one triangle in one tile, or 16 small ones, can add.
pub const MOST_AT_ONCE: usize = 512;

const CAPACITY: usize = 2 * MOST_AT_ONCE;

/// Where a scan keeps the blocks that it has yet to test.
#[derive(Zeroable)]
pub struct Scratch {
    pub candidates: [u32; MOST_AT_ONCE],
    /// For each row of a strip's blocks, each edge's value at their top left pixels.
    pub corners: [[Lanes<i32>; 3]; LANES],
}

#[derive(Zeroable)]
pub struct Queue {
    blocks: [Block; CAPACITY],
    scratch: Scratch,
    count: usize,
}

impl Queue {
    /// Whether it has enough to work on. Until then, it has room for [`MOST_AT_ONCE`] more.
    pub fn is_full(&self) -> bool {
        self.count >= CAPACITY / 8
    }

    /// Empties the queue.
    pub fn take(&mut self) -> &mut [Block] {
        &mut self.blocks[..std::mem::take(&mut self.count)]
    }

    /// The queue's end, and room to work in.
    #[inline(always)]
    pub fn tail(&mut self) -> (Tail<'_>, &mut Scratch) {
        (Tail { count: self.count, blocks: &mut self.blocks, length: &mut self.count }, &mut self.scratch)
    }
}

/// Adds to a queue, with its length in a register.
pub struct Tail<'a> {
    blocks: &'a mut [Block; CAPACITY],
    length: &'a mut usize,
    count: usize,
}

impl Tail<'_> {
    /// Adds the block unless it is empty, with no branch.
    #[inline(always)]
    pub fn push(&mut self, block: Block) {
        self.blocks[self.count % CAPACITY] = block;
        self.count += usize::from(block.mask != 0);
    }
}

impl Drop for Tail<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.length = self.count;
    }
}
