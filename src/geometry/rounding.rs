//! Rounding for screen positions. The standard functions are library calls on processors without SSE4.1, and
//! so in all code outside the kernels.

use glam::DVec2;

/// A double of this size has no bits after the point.
const WHOLE: f64 = (3u64 << 51) as f64;

/// Rounds half to even. `value` is below 2^51 in size, as for the other functions.
#[inline]
pub fn nearest(value: DVec2) -> DVec2 {
    (value + WHOLE) - WHOLE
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
