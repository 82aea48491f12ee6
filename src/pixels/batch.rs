//! The data that the stages pass along.

use bytemuck::Zeroable;

use super::gradients::Gradients;
use crate::frame::TEXTURE_UNITS;
use crate::simd::*;

/// Blocks that go through the stages together. Their values then stay in the first-level cache.
pub const BATCH: usize = 16;

/// Triangles whose blocks can wait at once.
pub const TRIANGLES: usize = 32;

/// The column and the row of each lane in a block.
pub const LANE_X: [i32; LANES] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
pub const LANE_Y: [i32; LANES] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

/// 4x4 pixels of one triangle. It need not be aligned, so a small triangle takes few blocks.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Block {
    /// From the triangle's first vertex to the top left pixel.
    pub offset: [f32; 2],
    pub x: u16,
    pub y: u16,
    /// The lanes that are still to be drawn.
    pub mask: u16,
    pub triangle: u16,
}

impl Block {
    #[inline(always)]
    pub fn gradients<'a>(&self, all: &'a [Gradients; TRIANGLES]) -> &'a Gradients {
        &all[usize::from(self.triangle) % TRIANGLES]
    }

    /// From the triangle's first vertex to each pixel. This is exact.
    #[inline(always)]
    pub fn offsets<S: Simd>(&self, simd: S) -> [Floats<S>; 2] {
        let (x, y): (Ints<S>, Ints<S>) = (LANE_X.simd_into(simd), LANE_Y.simd_into(simd));
        [x.to_float::<Floats<S>>() + self.offset[0], y.to_float::<Floats<S>>() + self.offset[1]]
    }

    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S) -> Mask<S> {
        Mask::from_bitmask(simd, self.mask.into())
    }
}

/// Narrows each block's mask to what `keep` returns, drops the blocks that end up empty, and returns
/// how many are left. It has no branch, since which blocks survive is hard to predict.
#[inline(always)]
pub fn retain(blocks: &mut [Block], mut keep: impl FnMut(&Block) -> u64) -> usize {
    let mut count = 0;
    for i in 0..blocks.len() {
        let block = blocks[i];
        let mask = block.mask & keep(&block) as u16;
        blocks[count.min(i)] = Block { mask, ..block };
        count += usize::from(mask != 0);
    }
    count
}

/// One value for each pixel of a batch.
pub type Register<T> = [Lanes<T>; BATCH];

/// What turns a triangle's gradients into perspective-correct values.
#[derive(Clone, Copy, Zeroable)]
pub struct Weights {
    /// The offsets from the first vertex, times w.
    pub x: Lanes<f32>,
    pub y: Lanes<f32>,
    pub w: Lanes<f32>,
}

/// A batch's blocks, with what is needed to interpolate over them.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub blocks: &'a [Block],
    pub gradients: &'a [Gradients; TRIANGLES],
    pub weights: &'a [Weights; BATCH],
}

impl<'a> Batch<'a> {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (&'a Gradients, &'a Weights)> {
        self.blocks.iter().map(|block| block.gradients(self.gradients)).zip(self.weights)
    }
}

/// The colours of a batch. A stage that passes one on unchanged only names its register.
#[derive(Zeroable)]
pub struct Colors(pub [Register<u32>; 2 + TEXTURE_UNITS]);

impl Colors {
    pub const PRIMARY: usize = 0;
    pub const COMBINED: usize = 1;

    pub const fn texel(unit: usize) -> usize {
        2 + unit
    }
}
