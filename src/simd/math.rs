//! Functions of floats, built from operations that are exact at every level.

use super::*;

/// NaN gives `low`.
#[inline(always)]
pub fn clamped<S: Simd>(value: Floats<S>, low: f32, high: f32) -> Floats<S> {
    lesser(greater(value, Floats::splat(value.simd, low)), Floats::splat(value.simd, high))
}

/// Two to the power of `x`, within 0.001%. Below 2^-60, and for NaN, it gives 2^-60.
#[inline(always)]
pub fn exp2<S: Simd>(x: Floats<S>) -> Floats<S> {
    // The floor keeps later products clear of subnormal numbers, which are slow.
    let x = clamped(x, -60.0, 126.0);
    let whole = round_to_int(x);
    let t = x - whole.to_float::<Floats<S>>();
    let power = (((t * 0.009_666_4 + 0.055_838_3) * t + 0.240_223_5) * t + 0.693_136_7) * t + 1.0;
    (power.bitcast::<Ints<S>>() + (whole << 23)).bitcast()
}

/// The binary logarithm of a positive `x`, within 0.00001.
#[inline(always)]
pub fn log2<S: Simd>(x: Floats<S>) -> Floats<S> {
    let bits: Ints<S> = x.bitcast();
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa: Floats<S> = (bits - (exponent << 23)).bitcast();
    // The series of the inverse hyperbolic tangent.
    let t = (mantissa - 1.0) / (mantissa + 1.0);
    let square = t * t;
    exponent.to_float::<Floats<S>>() + ((square * 0.577_078 + 0.961_796_7) * square + 2.885_39) * t
}

/// `base` to the power of `exponent`, with a negative or NaN base taken as 0, and 0^0 as 1.
#[inline(always)]
pub fn pow<S: Simd>(base: Floats<S>, exponent: Floats<S>) -> Floats<S> {
    exp2(log2(clamped(base, f32::MIN_POSITIVE, f32::MAX)) * exponent)
}

/// By how much each 16-bit half of `a` is above that of `b`, or 0.
#[inline(always)]
pub fn excess<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.bitcast::<Words<S>>().saturating_sub(b.bitcast::<Words<S>>()).bitcast()
}
