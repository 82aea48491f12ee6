//! Rounding of screen positions to whole numbers.
//!
//! The standard `round`, `floor` and `ceil` are library calls unless code is compiled for SSE4.1, which only
//! the SIMD kernels are. These need two additions instead. Each takes values below 2^51 in magnitude.

use glam::DVec2;

/// A double this large has no bits after the point, so adding it rounds to a whole number.
const ROUNDING_BIAS: f64 = (3u64 << 51) as f64;

/// Rounds to the nearest whole number, and a half to the even one.
#[inline]
pub fn nearest(value: DVec2) -> DVec2 {
    (value + ROUNDING_BIAS) - ROUNDING_BIAS
}

#[inline]
pub fn floor(value: DVec2) -> DVec2 {
    let nearest = nearest(value);
    nearest - DVec2::from(nearest.cmpgt(value))
}

#[inline]
pub fn ceil(value: DVec2) -> DVec2 {
    -floor(-value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_functions() {
        for quarters in (-40..40).chain([1 << 26, (1 << 26) + 2, -(1 << 26) - 6]) {
            let exact = f64::from(quarters) / 4.0;
            for value in [exact.next_down(), exact, exact.next_up()] {
                let pair = DVec2::new(value, -value);
                assert_eq!(nearest(pair), pair.map(f64::round_ties_even));
                assert_eq!(floor(pair), pair.map(f64::floor));
                assert_eq!(ceil(pair), pair.map(f64::ceil));
            }
        }
    }
}
