//! One unit's lookups for a batch.

use bytemuck::Zeroable;

use super::{general, locate, planar};
use crate::frame::TextureUnit;
use crate::pixels::batch::{BATCH, Batch, Register};
use crate::simd::*;
use crate::texture::{Filter, Sampler, TextureKind, Wrap};

/// Levels of detail are fixed-point numbers with this many steps to a level.
pub const LOD_STEPS: i32 = 256;

/// Positions in an image are fixed-point numbers with this many bits after the point.
pub const FRACTION: u32 = 15;
pub const ONE: i32 = 1 << FRACTION;

/// Where the pixels of one block look.
#[derive(Clone, Copy, Zeroable)]
pub struct Lookup {
    /// s, t and r. On a cube, s and t are within the face.
    pub coordinates: [Lanes<f32>; 3],
    /// Twice the image's place in `Sampler::levels`, plus one for the linear filter.
    pub choice: Lanes<i32>,
    /// The share of the next level, below `LOD_STEPS`.
    pub next_level: Lanes<i32>,
}

impl Lookup {
    /// The choice of the first of `lanes`, and those of them that share it.
    #[inline(always)]
    pub fn first_choice<S: Simd>(&self, simd: S, lanes: u16) -> (u8, u16) {
        let choice = self.choice.0[lanes.trailing_zeros() as usize % LANES];
        (choice as u8, lanes & self.choice.load::<S, Ints<S>>(simd).simd_eq(choice).to_bitmask() as u16)
    }

    #[inline(always)]
    pub fn has_next_level<S: Simd>(&self, simd: S, lanes: u16) -> bool {
        self.next_level.load::<S, Ints<S>>(simd).simd_gt(0).to_bitmask() as u16 & lanes != 0
    }

    #[inline(always)]
    pub fn blend_levels<S: Simd>(&self, first: Pixels<S>, next: Pixels<S>) -> Pixels<S> {
        let share = self.next_level.load::<S, Ints<S>>(first.simd) << (FRACTION - LOD_STEPS.ilog2());
        Channels::of(first).lerp(Channels::of(next), each_word(share.cast_unsigned())[0]).pack()
    }
}

pub type Lookups = [Lookup; BATCH];

pub struct Texturing<'a> {
    pub sampler: &'a Sampler,
    /// The coordinates' first component among the gradients.
    pub first: usize,
    pub projective: bool,
    pub lod_bias: f32,
    /// Images in each level.
    pub faces: usize,
    pub is_planar: bool,
}

impl<'a> Texturing<'a> {
    pub fn new(unit: &'a TextureUnit, slot: usize, projective: bool) -> Self {
        let sampler = &*unit.sampler;
        Self {
            sampler,
            first: 4 * slot,
            projective,
            lod_bias: *unit.lod_bias,
            faces: if sampler.shape == TextureKind::Cube { 6 } else { 1 },
            is_planar: sampler.shape != TextureKind::Volume
                && sampler.depth.is_none()
                && sampler.levels[0].border() == [0; 3],
        }
    }

    /// The wrap modes of s and t. A line is a plane of one row.
    pub fn wrap(&self) -> [Wrap; 2] {
        [
            self.sampler.wrap[0],
            if self.sampler.shape == TextureKind::Line { Wrap::ClampToEdge } else { self.sampler.wrap[1] },
        ]
    }

    /// The border colour, if a planar texture's filter can reach it.
    #[inline]
    pub fn border_color(&self, linear: bool) -> Option<u32> {
        let reaches = |wrap: Wrap| wrap == Wrap::ClampToBorder || (wrap == Wrap::Clamp && linear);
        self.wrap().into_iter().any(reaches).then_some(self.sampler.border_color)
    }

    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, batch: Batch, lookups: &mut Lookups, texels: &mut Register<u32>) {
        let sampler = self.sampler;
        if self.is_planar && sampler.levels.len() == 1 && sampler.minify == sampler.magnify {
            locate::in_one_image(simd, self, batch, lookups);
            let lookups = &lookups[..batch.blocks.len()];
            return match sampler.magnify {
                Filter::Nearest => planar::from_one_image::<S, false>(simd, self, lookups, texels),
                Filter::Linear => planar::from_one_image::<S, true>(simd, self, lookups, texels),
            };
        }
        locate::among_images(simd, self, batch, lookups);
        if self.is_planar {
            planar::from_chosen_images(simd, self, (batch.blocks, lookups), texels);
        } else {
            general::fetch(simd, self, (batch.blocks, lookups), texels);
        }
    }
}
