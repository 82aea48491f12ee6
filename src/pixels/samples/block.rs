//! A block of 4x4 fragments with the samples that they cover.

use std::ops::{BitAnd, BitAndAssign};

use bytemuck::Zeroable;
use glam::Vec4;

use crate::frame::{FragmentState, SAMPLES};
use crate::geometry::{SAMPLE_POSITIONS, SUBPIXELS, SamplePositions};
use crate::pixels::batch::PixelBlock;
use crate::pixels::raster::QueuedBlock;
use crate::simd::*;

/// A set of the 64 samples of a block. Bit `16 * sample + lane` stands for one sample of one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct SampleMask(pub u64);

impl SampleMask {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    /// All four samples of each pixel that has its bit set.
    #[inline(always)]
    pub fn of_pixels(pixels: u16) -> Self {
        Self(u64::from(pixels) * 0x0001_0001_0001_0001)
    }

    /// The samples whose values are not negative.
    #[inline(always)]
    pub fn where_not_negative<S: Simd>(values: [Ints<S>; SAMPLES]) -> Self {
        Self(!sign_bits(values))
    }

    /// Adds one `sample` of each of `pixels`.
    #[inline(always)]
    pub fn insert(&mut self, sample: usize, pixels: u16) {
        self.0 |= u64::from(pixels) << (LANES * sample);
    }

    /// The pixels of which the set has one particular `sample`.
    #[inline(always)]
    pub fn pixels_with(self, sample: usize) -> u16 {
        (self.0 >> (LANES * sample)) as u16
    }

    /// The same, as a SIMD mask.
    #[inline(always)]
    pub fn lanes_with<S: Simd>(self, simd: S, sample: usize) -> Mask<S> {
        Mask::from_bitmask(simd, self.pixels_with(sample).into())
    }

    /// The pixels of which the set has any sample.
    #[inline(always)]
    pub fn pixels(self) -> u16 {
        let halves = self.0 | self.0 >> 32;
        (halves | halves >> 16) as u16
    }

    /// Whether the set has all or none of each pixel's samples.
    #[inline(always)]
    pub fn has_whole_pixels(self) -> bool {
        self.0 == self.0.rotate_left(LANES as u32)
    }
}

impl BitAnd for SampleMask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitAndAssign for SampleMask {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

/// An aligned square of 4x4 pixels of one triangle.
#[derive(Clone, Copy, Zeroable)]
pub struct SampleBlock {
    /// The block's place and its triangle. Its mask means nothing: see [`Self::to_pixels`].
    pub pixels: PixelBlock,
    /// The samples that are still to be drawn.
    pub samples: SampleMask,
}

impl SampleBlock {
    /// The pixels to shade.
    #[inline(always)]
    pub fn to_pixels(self) -> PixelBlock {
        PixelBlock { mask: self.samples.pixels(), ..self.pixels }
    }

    /// The column and the row of the top left pixel.
    #[inline(always)]
    pub fn corner(&self) -> [i32; 2] {
        [self.pixels.x.into(), self.pixels.y.into()]
    }
}

impl QueuedBlock for SampleBlock {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.samples == SampleMask::NONE
    }
}

/// Gives each block the samples that `keep` returns, drops the blocks that end up empty, and returns how many
/// are left. It has no branch, since which blocks survive is hard to predict.
#[inline(always)]
pub fn retain_samples(blocks: &mut [SampleBlock], mut keep: impl FnMut(&SampleBlock) -> SampleMask) -> usize {
    let mut count = 0;
    for index in 0..blocks.len() {
        let block = blocks[index];
        let samples = keep(&block);
        blocks[count.min(index)] = SampleBlock { samples, ..block };
        count += usize::from(samples != SampleMask::NONE);
    }
    count
}

/// Where fragments with this state have their samples. With `GL_MULTISAMPLE` disabled, all are at the centre.
pub fn sample_positions(state: &FragmentState) -> &'static SamplePositions {
    if state.multisample.is_some() { &SAMPLE_POSITIONS } else { &[[0; 2]; SAMPLES] }
}

/// The x of all four `positions` and then their y, in pixels.
#[inline(always)]
pub fn offsets_in_pixels(positions: &SamplePositions) -> [Vec4; 2] {
    [0, 1].map(|axis| Vec4::from(positions.map(|position| position[axis] as f32)) / SUBPIXELS as f32)
}
