//! Fetches and filters texels of flat images, 16 pixels at a time.

use super::texturing::{LOD_STEPS, Lookup, Lookups, Texturing};
use crate::pixels::batch::{Block, Register};
use crate::simd::*;
use crate::texture::{Level, Wrap};

/// Positions in an image are fixed-point numbers with this many bits after the point.
const FRACTION: u32 = 15;
const ONE: i32 = 1 << FRACTION;

/// One axis of an image, under one filter and wrap mode.
#[derive(Clone, Copy)]
struct Axis {
    size: i32,
    least: i32,
    most: i32,
}

impl Axis {
    #[inline(always)]
    fn new(size: u32, wrap: Wrap, linear: bool) -> Self {
        let size = size as i32 * ONE;
        // A repeating axis may reach the padding, which has the first texel again.
        let (least, most) = match (wrap == Wrap::Repeat, linear) {
            (true, true) => (-ONE, size - 1),
            (true, false) => (0, size),
            (false, true) => (0, size - ONE),
            (false, false) => (0, size - 1),
        };
        Self { size, least, most }
    }

    /// From the first texel's centre with the linear filter, otherwise from its edge.
    #[inline(always)]
    fn position<S: Simd>(self, coordinate: Floats<S>, linear: bool) -> Pixels<S> {
        let position = round_to_int(coordinate * self.size as f32) - if linear { ONE / 2 } else { 0 };
        let position = position.max(self.least).min(self.most).cast_unsigned();
        // As an unsigned number, a position left of the first centre is huge until it wraps around.
        if linear { position.min(position + self.size as u32) } else { position }
    }

    /// The share of the filter's weight that falls on the image and not on the border.
    #[inline(always)]
    fn share_inside<S: Simd>(self, coordinate: Floats<S>, wrap: Wrap, linear: bool) -> Floats<S> {
        let (one, zero) = (Floats::splat(coordinate.simd, 1.0), Floats::splat(coordinate.simd, 0.0));
        match (wrap, linear) {
            (Wrap::Clamp | Wrap::ClampToBorder, true) => {
                clamped(lesser(coordinate, 1.0 - coordinate) * (self.size / ONE) as f32 + 0.5, 0.0, 1.0)
            }
            (Wrap::ClampToBorder, false) => {
                (coordinate.simd_ge(0.0) & coordinate.simd_lt(1.0)).select(one, zero)
            }
            _ => one,
        }
    }
}

#[derive(Clone, Copy)]
struct Image<'a> {
    texels: &'a [u32],
    pitch: usize,
    axes: [Axis; 2],
    wrap: [Wrap; 2],
    linear: bool,
    /// Present if the filter can reach it.
    border_color: Option<u32>,
}

impl<'a> Image<'a> {
    #[inline(always)]
    fn new(texturing: &Texturing, level: &'a Level, linear: bool) -> Self {
        let ([width, height, _], wrap) = (level.size(), texturing.wrap());
        let reaches_border = |wrap: Wrap| wrap == Wrap::ClampToBorder || (wrap == Wrap::Clamp && linear);
        Self {
            texels: level.padded(),
            pitch: level.pitch(),
            axes: [Axis::new(width, wrap[0], linear), Axis::new(height, wrap[1], linear)],
            wrap,
            linear,
            border_color: wrap.into_iter().any(reaches_border).then_some(texturing.sampler.border_color),
        }
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, lookup: &Lookup) -> Pixels<S> {
        let (s, t): (Floats<S>, Floats<S>) =
            (lookup.coordinates[0].load(simd), lookup.coordinates[1].load(simd));
        let (x, y) = (self.axes[0].position(s, self.linear), self.axes[1].position(t, self.linear));
        let indices = (y >> FRACTION) * self.pitch as u32 + (x >> FRACTION);
        let texels = if self.linear {
            let [top, bottom] = gather_squares(self.texels, self.pitch, indices);
            let across = both_words(x & (ONE as u32 - 1));
            let top = Channels::of(top[0]).lerp(Channels::of(top[1]), across);
            let bottom = Channels::of(bottom[0]).lerp(Channels::of(bottom[1]), across);
            top.lerp(bottom, both_words(y & (ONE as u32 - 1))).pack()
        } else {
            gather(self.texels, indices)
        };
        let Some(border_color) = self.border_color else { return texels };
        let inside = self.axes[0].share_inside(s, self.wrap[0], self.linear)
            * self.axes[1].share_inside(t, self.wrap[1], self.linear);
        Channels::of(Pixels::splat(simd, border_color)).lerp(Channels::of(texels), weight_of(inside)).pack()
    }
}

#[simd]
pub fn from_one_image<S: Simd, const LINEAR: bool>(
    simd: S,
    texturing: &Texturing,
    lookups: &[Lookup],
    texels: &mut Register<u32>,
) {
    let image = Image::new(texturing, &texturing.sampler.levels[0], LINEAR);
    for (lookup, texels) in lookups.iter().zip(texels) {
        texels.store(image.sample(simd, lookup));
    }
}

/// A block is sampled once for each image that its pixels chose, which is nearly always one.
#[simd]
pub fn from_chosen_images<S: Simd>(
    simd: S,
    texturing: &Texturing,
    (blocks, lookups): (&[Block], &Lookups),
    texels: &mut Register<u32>,
) {
    let levels = &texturing.sampler.levels[..];
    for ((block, lookup), texels) in blocks.iter().zip(lookups).zip(texels) {
        let (choices, next_level): (Ints<S>, Ints<S>) =
            (lookup.choice.load(simd), lookup.next_level.load(simd));
        let (mut left, mut result) = (u64::from(block.mask), Pixels::splat(simd, 0));
        while left != 0 {
            let choice = lookup.choice.0[left.trailing_zeros() as usize % LANES];
            let (index, linear, chosen) = (choice as usize / 2, choice % 2 == 1, choices.simd_eq(choice));
            let mut color = Image::new(texturing, &levels[index], linear).sample(simd, lookup);
            if (chosen & next_level.simd_gt(0)).to_bitmask() & left != 0 {
                let next =
                    Image::new(texturing, &levels[index + texturing.faces], linear).sample(simd, lookup);
                let weight = both_words(next_level.cast_unsigned() << (FRACTION - LOD_STEPS.ilog2()));
                color = Channels::of(color).lerp(Channels::of(next), weight).pack();
            }
            result = chosen.select(color, result);
            left &= !chosen.to_bitmask();
        }
        texels.store(result);
    }
}
