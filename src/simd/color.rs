//! Arithmetic on 8-bit channels.

use std::ops::{Add, Sub};

use super::*;
use crate::base::ALPHA;

/// `a * b / 255`, rounded to the nearest, for values up to 255.
#[inline(always)]
pub fn mul255<S: Simd>(a: Words<S>, b: Words<S>) -> Words<S> {
    mul_high(a * b + 128, Words::splat(a.simd, 257))
}

/// Puts each lane's value, which is below 65536, in both of its words.
#[inline(always)]
pub fn both_words<S: Simd>(values: Pixels<S>) -> Words<S> {
    (values | (values << 16)).bitcast()
}

/// Each lane's low word in both of its words, and its high word likewise.
#[inline(always)]
pub fn each_word<S: Simd>(values: Pixels<S>) -> [Words<S>; 2] {
    if has_byte_shuffle(values.simd) {
        [pick_bytes(values, [0, 1, 0, 1]).bitcast(), pick_bytes(values, [2, 3, 2, 3]).bitcast()]
    } else {
        [both_words(values & 0xffff), both_words(values >> 16)]
    }
}

/// Adds each channel, up to 255.
#[inline(always)]
pub fn add_channels<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

/// Subtracts each channel, down to 0.
#[inline(always)]
pub fn sub_channels<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.to_bytes().saturating_sub(b.to_bytes()).bitcast()
}

/// Multiplies each channel, with 255 as one.
#[inline(always)]
pub fn mul_channels<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    Channels::of(a).times(Channels::of(b)).pack()
}

/// Alpha in all four channels.
#[inline(always)]
pub fn spread_alpha<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    if has_byte_shuffle(pixels.simd) {
        return pick_bytes(pixels, [3; 4]);
    }
    let alpha = both_words(pixels >> 24);
    (alpha | (alpha << 8)).bitcast()
}

/// The bits of `mask` from `set`, and the others from `clear`.
#[inline(always)]
pub fn merge_bits<S: Simd>(mask: u32, set: Pixels<S>, clear: Pixels<S>) -> Pixels<S> {
    (set & mask) | (clear & !mask)
}

/// The colour channels of `color`, with the alpha of `alpha`.
#[inline(always)]
pub fn with_alpha<S: Simd>(color: Pixels<S>, alpha: Pixels<S>) -> Pixels<S> {
    merge_bits(ALPHA, alpha, color)
}

#[inline(always)]
fn has_byte_shuffle<S: Simd>(_simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return _simd.level().as_sse4_2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    true
}

/// Rearranges the four bytes of each lane.
#[inline(always)]
fn pick_bytes<S: Simd>(pixels: Pixels<S>, order: [u8; 4]) -> Pixels<S> {
    const LANE_STARTS: [u32; 4] = [0, 0x0404_0404, 0x0808_0808, 0x0c0c_0c0c];
    let indices = Pixels::block_splat(LANE_STARTS.simd_into(pixels.simd)) + u32::from_le_bytes(order);
    pixels.swizzle_dyn_within_blocks(indices.to_bytes())
}

/// Colours with 16 bits of room for each channel.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd> {
    pub blue_red: Words<S>,
    pub green_alpha: Words<S>,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: Pixels<S>) -> Self {
        let words: Words<S> = pixels.bitcast();
        Self { blue_red: words & 0xff, green_alpha: words >> 8 }
    }

    /// No channel may be above 255.
    #[inline(always)]
    pub fn pack(self) -> Pixels<S> {
        (self.blue_red | (self.green_alpha << 8)).bitcast()
    }

    /// Multiplies each channel, with 255 as one.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self {
            blue_red: mul255(self.blue_red, other.blue_red),
            green_alpha: mul255(self.green_alpha, other.green_alpha),
        }
    }

    /// The same two words for all channels.
    #[inline(always)]
    pub fn all(words: Words<S>) -> Self {
        Self { blue_red: words, green_alpha: words }
    }

    /// Each channel of a colour as a weight for [`Self::scaled`], under which 0 and 255 are exact.
    #[inline(always)]
    pub fn weights(color: Pixels<S>) -> Self {
        let Self { blue_red, green_alpha } = Self::of(color);
        Self { blue_red: (blue_red * 257) >> 1, green_alpha: (green_alpha * 257) >> 1 }
    }

    /// Alpha as such a weight, in both words.
    #[inline(always)]
    pub fn alpha_weight(self) -> Words<S> {
        let green_alpha: Pixels<S> = self.green_alpha.bitcast();
        if has_byte_shuffle(green_alpha.simd) {
            pick_bytes(green_alpha, [2; 4]).bitcast::<Words<S>>() >> 1
        } else {
            (each_word(green_alpha)[1] * 257) >> 1
        }
    }

    /// Multiplies each channel, which may be negative, by its `weights / 32768`. It is a third of the work of
    /// [`Self::times`], and may round a product that is within 0.01 of a half the other way.
    #[inline(always)]
    pub fn scaled(self, weights: Self) -> Self {
        Self {
            blue_red: mul_fraction(self.blue_red, weights.blue_red),
            green_alpha: mul_fraction(self.green_alpha, weights.green_alpha),
        }
    }

    /// Moves towards `other` by `weight / 32768`, which is below one.
    #[inline(always)]
    pub fn lerp(self, other: Self, weight: Words<S>) -> Self {
        self + (other - self).scaled(Self::all(weight))
    }
}

impl<S: Simd> Add for Channels<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { blue_red: self.blue_red + other.blue_red, green_alpha: self.green_alpha + other.green_alpha }
    }
}

impl<S: Simd> Sub for Channels<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { blue_red: self.blue_red - other.blue_red, green_alpha: self.green_alpha - other.green_alpha }
    }
}

/// A fraction in 0..1 as the weight of [`Channels::lerp`]. Anything else is clamped.
#[inline(always)]
pub fn weight_of<S: Simd>(fraction: Floats<S>) -> Words<S> {
    both_words(round_to_int(clamped(fraction, 0.0, 1.0) * 32767.0).cast_unsigned())
}
