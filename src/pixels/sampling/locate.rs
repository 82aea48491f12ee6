//! Texture coordinates and levels of detail.
//!
//! Derivatives come from each pixel's own gradients, not from its neighbours, so they do not depend on
//! how pixels are grouped.

use super::texturing::{LOD_STEPS, Lookup, Lookups, Texturing};
use crate::pixels::batch::{Batch, Weights};
use crate::pixels::gradients::{Gradients, Slope};
use crate::simd::*;
use crate::texture::{Filter, TextureKind, Wrap};

/// Brings a coordinate into 0..1, or near it where the border shows. Repeating and mirroring are done
/// here, once for all levels.
#[inline(always)]
fn wrapped<S: Simd>(wrap: Wrap, coordinate: Floats<S>) -> Floats<S> {
    match wrap {
        Wrap::Repeat => coordinate - coordinate.floor(),
        Wrap::MirroredRepeat => 1.0 - (coordinate - (coordinate * 0.5).floor() * 2.0 - 1.0).abs(),
        Wrap::Clamp | Wrap::ClampToEdge => clamped(coordinate, 0.0, 1.0),
        Wrap::ClampToBorder => clamped(coordinate, -1.0, 2.0),
    }
}

/// For a texture with one image and one filter, whose pixels need no choice.
#[simd]
pub fn in_one_image<S: Simd>(simd: S, texturing: &Texturing, batch: Batch, lookups: &mut Lookups) {
    let (first, wrap) = (texturing.first, texturing.wrap());
    for ((gradients, weights), lookup) in batch.iter().zip(lookups) {
        let (mut s, mut t) =
            (gradients.value(simd, first, weights), gradients.value(simd, first + 1, weights));
        if texturing.projective {
            let inverse = 1.0 / gradients.value(simd, first + 3, weights);
            (s, t) = (s * inverse, t * inverse);
        }
        lookup.coordinates[0].store(wrapped(wrap[0], s));
        lookup.coordinates[1].store(wrapped(wrap[1], t));
    }
}

#[simd]
pub fn among_images<S: Simd>(simd: S, texturing: &Texturing, batch: Batch, lookups: &mut Lookups) {
    let (sampler, wrap, levels) = (texturing.sampler, texturing.wrap(), Levels::new(texturing));
    let (size, border) = (sampler.levels[0].size(), sampler.levels[0].border());
    let mut scale = [0, 1, 2].map(|axis| (size[axis] - 2 * border[axis]) as f32);
    scale[1] *= f32::from(sampler.shape != TextureKind::Line);

    for ((gradients, weights), lookup) in batch.iter().zip(lookups) {
        let (s, t, face) = if sampler.shape == TextureKind::Cube {
            on_cube(simd, texturing.first, gradients, weights)
        } else {
            let (s, t) = (
                projected(simd, texturing, 0, gradients, weights),
                projected(simd, texturing, 1, gradients, weights),
            );
            (s, t, Ints::splat(simd, 0))
        };
        lookup.coordinates[0].store(wrapped(wrap[0], s.value));
        lookup.coordinates[1].store(wrapped(wrap[1], t.value));

        let mut across = square(s.dx * scale[0]) + square(t.dx * scale[1]);
        let mut down = square(s.dy * scale[0]) + square(t.dy * scale[1]);
        if !texturing.is_planar {
            let r = projected(simd, texturing, 2, gradients, weights);
            if sampler.shape == TextureKind::Volume {
                (across, down) = (across + square(r.dx * scale[2]), down + square(r.dy * scale[2]));
            }
            lookup.coordinates[2]
                .store(wrapped(if sampler.depth.is_some() { Wrap::Clamp } else { sampler.wrap[2] }, r.value));
        }
        levels.choose(greater(across, down), face, lookup);
    }
}

#[inline(always)]
fn square<S: Simd>(value: Floats<S>) -> Floats<S> {
    value * value
}

#[inline(always)]
fn projected<S: Simd>(
    simd: S,
    texturing: &Texturing,
    axis: usize,
    gradients: &Gradients,
    weights: &Weights,
) -> Slope<S> {
    let slope = gradients.slope(simd, texturing.first + axis, weights);
    if texturing.projective {
        slope.divided(gradients.slope(simd, texturing.first + 3, weights))
    } else {
        slope
    }
}

/// The coordinates within a face, and the face's number (table 3.19).
#[inline(always)]
fn on_cube<S: Simd>(
    simd: S,
    first: usize,
    gradients: &Gradients,
    weights: &Weights,
) -> (Slope<S>, Slope<S>, Ints<S>) {
    let (x, y) = (gradients.slope(simd, first, weights), gradients.slope(simd, first + 1, weights));
    let z = gradients.slope(simd, first + 2, weights);
    let (size_x, size_y, size_z) = (x.value.abs(), y.value.abs(), z.value.abs());
    let is_z = size_z.simd_ge(size_x) & size_z.simd_ge(size_y);
    let is_y = size_y.simd_ge(size_x) & !is_z;
    let is_x = !(is_y | is_z);

    let major = pick(is_x, x, pick(is_y, y, z));
    let (is_negative, one, zero) = (major.value.simd_lt(0.0), Floats::splat(simd, 1.0), Ints::splat(simd, 0));
    let sign = is_negative.select(-one, one);
    let across = scaled(pick(is_x, z, x), is_x.select(-sign, is_y.select(one, sign)));
    let down = scaled(pick(is_y, z, y), is_y.select(sign, -one));
    let span = scaled(major, sign * 2.0);
    let (s, t) = (across.divided(span), down.divided(span));
    let face = is_x.select(zero, is_y.select(zero + 2, zero + 4)) + is_negative.select(zero + 1, zero);
    (Slope { value: s.value + 0.5, ..s }, Slope { value: t.value + 0.5, ..t }, face)
}

#[inline(always)]
fn pick<S: Simd>(mask: Mask<S>, a: Slope<S>, b: Slope<S>) -> Slope<S> {
    Slope { value: mask.select(a.value, b.value), dx: mask.select(a.dx, b.dx), dy: mask.select(a.dy, b.dy) }
}

#[inline(always)]
fn scaled<S: Simd>(slope: Slope<S>, factor: Floats<S>) -> Slope<S> {
    Slope { value: slope.value * factor, dx: slope.dx * factor, dy: slope.dy * factor }
}

/// The rules that turn a pixel's scale into an image and a filter, in steps of a level.
struct Levels {
    bias: i32,
    least: i32,
    most: i32,
    /// At or below this, the texture is magnified.
    threshold: i32,
    /// Added before the level is rounded down.
    rounding: i32,
    last: i32,
    blends: i32,
    choices_per_level: i32,
    filters: [i32; 2],
}

impl Levels {
    #[inline(always)]
    fn new(texturing: &Texturing) -> Self {
        let sampler = texturing.sampler;
        let fixed = |lod: f32| (lod.clamp(-1000.0, 1000.0) * LOD_STEPS as f32) as i32;
        let switches_late = sampler.magnify == Filter::Linear
            && sampler.minify == Filter::Nearest
            && sampler.mipmap.is_some();
        Self {
            bias: fixed(texturing.lod_bias),
            least: fixed(*sampler.min_lod),
            most: fixed(*sampler.max_lod),
            threshold: if switches_late { LOD_STEPS / 2 } else { 0 },
            rounding: if sampler.mipmap == Some(Filter::Nearest) { LOD_STEPS / 2 - 1 } else { 0 },
            last: (sampler.levels.len() / texturing.faces - 1) as i32 * LOD_STEPS,
            blends: if sampler.mipmap == Some(Filter::Linear) { LOD_STEPS - 1 } else { 0 },
            choices_per_level: 2 * texturing.faces as i32,
            filters: [sampler.magnify, sampler.minify].map(|filter| i32::from(filter == Filter::Linear)),
        }
    }

    /// `scale` is the square of the texels that a pixel spans.
    #[inline(always)]
    fn choose<S: Simd>(&self, scale: Floats<S>, face: Ints<S>, lookup: &mut Lookup) {
        let simd = scale.simd;
        // A float's bits are its logarithm, to within 0.09. That is 0.04 of a level, as in llvmpipe.
        let bits: Ints<S> = lesser(scale, Floats::splat(simd, f32::MAX)).bitcast();
        let lod =
            (((bits - (1f32.to_bits() as i32 - 0x8000)) >> 16) + self.bias).max(self.least).min(self.most);
        let minifies = lod.simd_gt(self.threshold);
        let level = minifies.select((lod + self.rounding).min(self.last), Ints::splat(simd, 0));
        let filter = minifies.select(Ints::splat(simd, self.filters[1]), Ints::splat(simd, self.filters[0]));
        lookup.choice.store((level >> LOD_STEPS.ilog2()) * self.choices_per_level + face + face + filter);
        lookup.next_level.store(level & self.blends);
    }
}
