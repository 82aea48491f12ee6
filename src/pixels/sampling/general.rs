//! Fetches and filters texels of any texture, with one gather for each corner of the filter.

use super::texturing::{FRACTION, Lookup, Lookups, ONE, Texturing};
use crate::base::{ALPHA, DEPTH_MAX};
use crate::pixels::batch::{Block, Register};
use crate::pixels::depth_stencil::Comparison;
use crate::simd::*;
use crate::texture::{MipLevel, Sampler, TextureKind, Wrap};

/// A block is sampled once for each image that its pixels chose.
#[simd]
pub fn fetch<S: Simd>(
    simd: S,
    texturing: &Texturing,
    (blocks, lookups): (&[Block], &Lookups),
    texels: &mut Register<u32>,
) {
    let sampler = texturing.sampler;
    for ((block, lookup), texels) in blocks.iter().zip(lookups).zip(texels) {
        let mut left = block.mask;
        while left != 0 {
            let (choice, lanes) = lookup.first_choice(simd, left);
            let (image, linear) = (usize::from(choice / 2), choice % 2 == 1);
            let mut color = filter(simd, sampler, (&sampler.levels[image], linear), lookup);
            if lookup.has_next_level(simd, lanes) {
                let next = filter(simd, sampler, (&sampler.levels[image + texturing.faces], linear), lookup);
                color = lookup.blend_levels(color, next);
            }
            if let Some(depth) = sampler.depth {
                color = merge_bits(depth.channels, color, Pixels::splat(simd, ALPHA));
            }
            texels.store(Mask::from_bitmask(simd, lanes.into()).select(color, texels.load(simd)));
            left &= !lanes;
        }
    }
}

/// The two texels that a filter takes along one axis.
struct Taps<S: Simd> {
    /// From the image's first texel.
    offsets: [Pixels<S>; 2],
    /// Where the border colour stands in.
    outside: [Mask<S>; 2],
    second_weight: Words<S>,
}

impl<S: Simd> Taps<S> {
    /// `coordinate` has been wrapped.
    #[inline(always)]
    fn new(coordinate: Floats<S>, (level, linear): (&MipLevel, bool), axis: usize, wrap: Wrap) -> Self {
        let (size, border) = (level.size()[axis], level.border()[axis] as i32);
        let inner = size as i32 - 2 * border;
        let position = round_to_int(coordinate * (inner * ONE) as f32) - if linear { ONE / 2 } else { 0 };
        let first = position >> FRACTION;
        let places = [
            (wrapped(first, inner, wrap, linear) + border).cast_unsigned(),
            (wrapped(first + 1, inner, wrap, linear) + border).cast_unsigned(),
        ];
        let step = level.steps()[axis];
        Self {
            offsets: [places[0] * step, places[1] * step],
            outside: [places[0].simd_ge(size), places[1].simd_ge(size)],
            second_weight: both_words(position.cast_unsigned() & (ONE - 1) as u32),
        }
    }
}

/// Where the border shows, the result is -1 or `size`.
#[inline(always)]
fn wrapped<S: Simd>(index: Ints<S>, size: i32, wrap: Wrap, linear: bool) -> Ints<S> {
    match (wrap, linear) {
        (Wrap::Repeat, _) => {
            let index = index + ((index >> 31) & size);
            index.simd_ge(size).select(index - size, index)
        }
        (Wrap::ClampToBorder, _) | (Wrap::Clamp, true) => index.max(-1).min(size),
        _ => index.max(0).min(size - 1),
    }
}

#[simd]
fn filter<S: Simd>(simd: S, sampler: &Sampler, image: (&MipLevel, bool), lookup: &Lookup) -> Pixels<S> {
    let [s, t, r] = &lookup.coordinates;
    let corners = Corners {
        sampler,
        texels: image.0.padded(),
        linear: image.1,
        across: Taps::new(s.load(simd), image, 0, sampler.wrap[0]),
        reference: depth_of(r.load(simd)),
    };
    let (start, nowhere) = (Pixels::splat(simd, 0), Mask::splat(simd, false));
    if sampler.shape == TextureKind::Line {
        return corners.row(start, nowhere).pack();
    }
    let down = Taps::new(t.load(simd), image, 1, sampler.wrap[1]);
    if sampler.shape != TextureKind::Volume {
        return corners.slice(&down, start, nowhere).pack();
    }
    let deep = Taps::new(r.load(simd), image, 2, sampler.wrap[2]);
    let mut color = Channels::of(start);
    for tap in 0..1 + usize::from(image.1) {
        let slice = corners.slice(&down, deep.offsets[tap], deep.outside[tap]);
        color = if tap == 0 { slice } else { color.lerp(slice, deep.second_weight) };
    }
    color.pack()
}

/// Filters the texels from some `start` on, or the border colour where that is `outside`.
struct Corners<'a, S: Simd> {
    sampler: &'a Sampler,
    texels: &'a [u32],
    linear: bool,
    across: Taps<S>,
    /// What depth texels are compared with.
    reference: Ints<S>,
}

impl<S: Simd> Corners<'_, S> {
    #[inline(always)]
    fn slice(&self, down: &Taps<S>, start: Pixels<S>, outside: Mask<S>) -> Channels<S> {
        let mut color = Channels::of(start);
        for tap in 0..1 + usize::from(self.linear) {
            let row = self.row(start + down.offsets[tap], outside | down.outside[tap]);
            color = if tap == 0 { row } else { color.lerp(row, down.second_weight) };
        }
        color
    }

    #[inline(always)]
    fn row(&self, start: Pixels<S>, outside: Mask<S>) -> Channels<S> {
        let Taps { offsets, outside: beyond, second_weight } = self.across;
        let first = self.texel(start + offsets[0], outside | beyond[0]);
        if self.linear {
            first.lerp(self.texel(start + offsets[1], outside | beyond[1]), second_weight)
        } else {
            first
        }
    }

    /// A depth becomes a grey.
    #[inline(always)]
    fn texel(&self, index: Pixels<S>, outside: Mask<S>) -> Channels<S> {
        let simd = index.simd;
        let texel =
            outside.select(Pixels::splat(simd, self.sampler.border_color), gather(self.texels, index));
        let grey = match self.sampler.depth.map(|depth| depth.compare) {
            None => return Channels::of(texel),
            Some(None) => {
                round_to_int(texel.cast_signed().to_float::<Floats<S>>() * (255.0 / DEPTH_MAX as f32))
            }
            Some(Some(compare)) => {
                Comparison::new(compare).passes(self.reference, texel.cast_signed()).to_vector() & 0xff
            }
        };
        Channels::all(both_words(grey.cast_unsigned()))
    }
}

/// Exactly what `pack_depth` gives for `r` in 0..1, so that a depth equals the texel that was made of it. A float's
/// product with `DEPTH_MAX` would be rounded twice.
#[inline(always)]
fn depth_of<S: Simd>(r: Floats<S>) -> Ints<S> {
    let scaled = r * (DEPTH_MAX + 1) as f32;
    let (whole, rest) = (round_to_int(scaled), scaled - round_to_int(scaled).to_float::<Floats<S>>());
    whole + (rest + 0.5).simd_lt(r).to_vector()
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::base::pack_depth;

    #[test]
    fn a_reference_depth_is_rounded_as_a_texel_is() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..20_000 {
            let r: [f32; LANES] = std::array::from_fn(|lane| match lane {
                0..5 => lane as f32 / 4.0,
                _ => random.f32().powi(lane as i32 - 4),
            });
            for level in levels() {
                let depths = dispatch!(level, simd => *depth_of(r.simd_into(simd)));
                assert_eq!(depths, r.map(|r| pack_depth(r.into()) as i32), "{r:?} at {level:?}");
            }
        }
    }
}
