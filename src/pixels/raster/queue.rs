//! The queue of 4x4 pixel blocks between the rasteriser and the pixel stages.

use bytemuck::Zeroable;

use crate::pixels::batch::PixelBlock;
use crate::simd::{LANES, Lanes};

/// The most blocks that one large triangle in one tile, or 16 small triangles, can add.
pub const MAX_BLOCKS_PER_SCAN: usize = 512;

const CAPACITY: usize = 2 * MAX_BLOCKS_PER_SCAN;

/// The rasteriser's working memory, for blocks that it has yet to test pixel by pixel.
#[derive(Zeroable)]
pub struct ScanScratch {
    /// The positions of those blocks, packed as each rasteriser sees fit.
    pub candidates: [u32; MAX_BLOCKS_PER_SCAN],
    /// For each row of a large triangle's blocks, each edge's value at the blocks' top left pixels.
    pub corners: [[Lanes<i32>; 3]; LANES],
}

/// A block of pixels, or of their samples, that a [`BlockQueue`] can hold.
pub trait QueuedBlock: Copy {
    fn is_empty(&self) -> bool;
}

impl QueuedBlock for PixelBlock {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.mask == 0
    }
}

/// Blocks that have at least one covered pixel, in the order of drawing.
#[derive(Zeroable)]
pub struct BlockQueue<B = PixelBlock> {
    blocks: [B; CAPACITY],
    scratch: ScanScratch,
    count: usize,
}

impl<B> BlockQueue<B> {
    /// Whether the queue has enough blocks to be worth shading. Until then, it has room for
    /// [`MAX_BLOCKS_PER_SCAN`] more.
    pub fn is_full(&self) -> bool {
        self.count >= CAPACITY / 8
    }

    /// Empties the queue, and returns the blocks that were in it.
    pub fn take(&mut self) -> &mut [B] {
        &mut self.blocks[..std::mem::take(&mut self.count)]
    }

    /// A writer that appends to the queue, and the working memory for a scan.
    #[inline(always)]
    pub fn writer(&mut self) -> (QueueWriter<'_, B>, &mut ScanScratch) {
        (
            QueueWriter { count: self.count, blocks: &mut self.blocks, length: &mut self.count },
            &mut self.scratch,
        )
    }
}

/// Appends to a [`BlockQueue`]. It counts in a field of its own, which the compiler can keep in a register,
/// and stores the queue's length when it is dropped.
pub struct QueueWriter<'a, B> {
    blocks: &'a mut [B; CAPACITY],
    length: &'a mut usize,
    count: usize,
}

impl<B: QueuedBlock> QueueWriter<'_, B> {
    /// Adds the block unless it is empty, with no branch.
    #[inline(always)]
    pub fn push(&mut self, block: B) {
        self.blocks[self.count % CAPACITY] = block;
        self.count += usize::from(!block.is_empty());
    }
}

impl<B> Drop for QueueWriter<'_, B> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.length = self.count;
    }
}
