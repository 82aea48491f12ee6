//! How a new colour meets the one in the buffer (sections 4.1.8 and 4.1.10).
//!
//! Each of a blend's two products is rounded to 8 bits before they are combined, so a source that was
//! multiplied by its alpha beforehand gives the same bytes.

use crate::frame::{Blend, BlendEquation, BlendFactor};
use crate::simd::*;

#[inline(always)]
pub fn blend<S: Simd>(blend: Blend, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
    match blend.equation {
        BlendEquation::Min => source.to_bytes().min(destination.to_bytes()).bitcast(),
        BlendEquation::Max => source.to_bytes().max(destination.to_bytes()).bitcast(),
        equation => {
            let new = weighted(source, blend.source, source, destination);
            let old = weighted(destination, blend.destination, source, destination);
            match equation {
                BlendEquation::Subtract => sub_channels(new, old),
                BlendEquation::ReverseSubtract => sub_channels(old, new),
                _ => add_channels(new, old),
            }
        }
    }
}

/// The blend with `SourceAlpha` and `OneMinusSourceAlpha`.
#[inline(always)]
pub fn over<S: Simd>(source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
    let source = Channels::of(source);
    let alpha = source.alpha();
    // The two rounded products never add up to more than 255.
    (source.times(Channels::all(alpha)) + Channels::of(destination).times(Channels::all(alpha ^ 255))).pack()
}

#[inline(always)]
fn weighted<S: Simd>(
    color: Pixels<S>,
    factors: [BlendFactor; 2],
    source: Pixels<S>,
    destination: Pixels<S>,
) -> Pixels<S> {
    match factors {
        [BlendFactor::Zero, BlendFactor::Zero] => Pixels::splat(color.simd, 0),
        [BlendFactor::One, BlendFactor::One] => color,
        [rgb, alpha] => {
            let mut weights = factor(rgb, source, destination);
            if alpha != rgb {
                weights = with_alpha(weights, factor(alpha, source, destination));
            }
            mul_channels(color, weights)
        }
    }
}

#[inline(always)]
fn factor<S: Simd>(factor: BlendFactor, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
    match factor {
        BlendFactor::Zero => Pixels::splat(source.simd, 0),
        BlendFactor::One => Pixels::splat(source.simd, !0),
        BlendFactor::SourceColor => source,
        BlendFactor::OneMinusSourceColor => !source,
        BlendFactor::SourceAlpha => spread_alpha(source),
        BlendFactor::OneMinusSourceAlpha => !spread_alpha(source),
        BlendFactor::DestinationColor => destination,
        BlendFactor::OneMinusDestinationColor => !destination,
        BlendFactor::DestinationAlpha => spread_alpha(destination),
        BlendFactor::OneMinusDestinationAlpha => !spread_alpha(destination),
        BlendFactor::SourceAlphaSaturate => spread_alpha(source.min(!destination)) | crate::base::ALPHA,
        BlendFactor::Constant(weights) => Pixels::splat(source.simd, weights),
    }
}

/// Applies the truth table of a `ColorOp::Logic`.
#[inline(always)]
pub fn logic<S: Simd>(table: u8, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
    let row = |bit: u8| u32::from(table >> bit & 1).wrapping_neg();
    (source & destination & row(0))
        | (source & !destination & row(1))
        | (!source & destination & row(2))
        | (!source & !destination & row(3))
}

#[cfg(test)]
mod tests {
    use BlendEquation::*;
    use BlendFactor::*;
    use fearless_simd::dispatch;

    use super::*;
    use crate::base::{pack_color, unpack_color};

    const FACTORS: [BlendFactor; 12] = [
        Zero,
        One,
        SourceColor,
        OneMinusSourceColor,
        SourceAlpha,
        OneMinusSourceAlpha,
        DestinationColor,
        OneMinusDestinationColor,
        DestinationAlpha,
        OneMinusDestinationAlpha,
        SourceAlphaSaturate,
        Constant(0x40c0_2080),
    ];

    fn model(blend: Blend, source: u32, destination: u32) -> u32 {
        let (s, d) = (unpack_color(source), unpack_color(destination));
        pack_color(std::array::from_fn(|c| {
            let weight = |factors: [BlendFactor; 2]| match factors[c / 3] {
                Zero => 0.0,
                One => 1.0,
                SourceColor => s[c],
                OneMinusSourceColor => 1.0 - s[c],
                SourceAlpha => s[3],
                OneMinusSourceAlpha => 1.0 - s[3],
                DestinationColor => d[c],
                OneMinusDestinationColor => 1.0 - d[c],
                DestinationAlpha => d[3],
                OneMinusDestinationAlpha => 1.0 - d[3],
                SourceAlphaSaturate if c == 3 => 1.0,
                SourceAlphaSaturate => s[3].min(1.0 - d[3]),
                Constant(color) => unpack_color(color)[c],
            };
            let (new, old) = (s[c] * weight(blend.source), d[c] * weight(blend.destination));
            match blend.equation {
                Add => new + old,
                Subtract => new - old,
                ReverseSubtract => old - new,
                Min => s[c].min(d[c]),
                Max => s[c].max(d[c]),
            }
        }))
    }

    #[test]
    fn every_blend_is_within_one_step_of_the_float_model() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            let mut pair = || [(); 2].map(|()| random.choice(FACTORS).unwrap());
            let (source, destination) = (pair(), pair());
            let equation = random.choice([Add, Subtract, ReverseSubtract, Min, Max]).unwrap();
            let state = Blend { equation, source, destination };
            let [s, d]: [[u32; LANES]; 2] = [(); 2].map(|()| std::array::from_fn(|_| random.u32(..)));
            for level in levels() {
                let result = dispatch!(level, simd => *blend(state, s.simd_into(simd), d.simd_into(simd)));
                for lane in 0..LANES {
                    let expected = model(state, s[lane], d[lane]).to_le_bytes();
                    let close =
                        result[lane].to_le_bytes().iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
                    assert!(close, "{state:?} of {:08x} and {:08x} at {level:?}", s[lane], d[lane]);
                }
            }
        }
    }

    #[test]
    fn over_gives_the_bytes_of_the_general_blend() {
        let state = Blend { equation: Add, source: [SourceAlpha; 2], destination: [OneMinusSourceAlpha; 2] };
        let mut random = fastrand::Rng::with_seed(4);
        for level in levels() {
            for alpha in 0..=255 {
                dispatch!(level, simd => {
                    let source = Pixels::from_fn(simd, |lane| alpha << 24 | if lane == 0 { 0xff_ffff } else { random.u32(..) >> 8 });
                    let destination = Pixels::from_fn(simd, |lane| if lane == 0 { !0 } else { random.u32(..) });
                    assert_eq!(*over(source, destination), *blend(state, source, destination));
                });
            }
        }
    }
}
