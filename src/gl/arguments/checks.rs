//! Checks that a number is in its range. NaN is in no range.
//!
//! A failed check gives `GL_INVALID_VALUE`, with `argument` in the message.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::gl::{GlError, GlResult};

#[cold]
#[inline(never)]
fn out_of_range(argument: &str, value: impl Display, range: impl Display) -> GlError {
    GlError::invalid_value(format_args!("{argument} is {value}, and must be {range}"))
}

#[cold]
#[inline(never)]
fn negative(argument: &str, value: impl Display) -> GlError {
    GlError::invalid_value(format_args!("{argument} is negative: {value}"))
}

/// Converts a count or a size, which must not be negative.
#[inline]
pub fn parse_count<T: Copy + Display + TryInto<usize>>(argument: &str, value: T) -> GlResult<usize> {
    value.try_into().map_err(|_| negative(argument, value))
}

pub fn non_negative(argument: &str, value: f32) -> GlResult<f32> {
    if value >= 0.0 { Ok(value) } else { Err(out_of_range(argument, value, "0 or more")) }
}

pub fn positive(argument: &str, value: f32) -> GlResult<f32> {
    if value > 0.0 { Ok(value) } else { Err(out_of_range(argument, value, "above 0")) }
}

pub fn within<T: PartialOrd + Display>(argument: &str, value: T, range: RangeInclusive<T>) -> GlResult<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(out_of_range(argument, value, format_args!("from {} to {}", range.start(), range.end())))
}

/// Fails if the width or the height of a rectangle is negative.
pub fn check_size(width: i32, height: i32) -> GlResult {
    if width < 0 || height < 0 {
        return Err(GlError::invalid_value(format_args!("the size {width}x{height} is negative")));
    }
    Ok(())
}

/// Clamps `value` to 0..1. NaN becomes 0.
pub fn clamp_to_unit<T: PartialOrd + From<u8>>(value: T) -> T {
    match value {
        _ if value >= T::from(1) => T::from(1),
        _ if value > T::from(0) => value,
        _ => T::from(0),
    }
}
