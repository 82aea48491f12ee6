//! Arguments that several topics share.

use crate::frame::Compare;
use crate::gl::constants::*;
use crate::gl::{EnumTable, GlError, GlResult};

pub const COMPARES: EnumTable<Compare> = EnumTable(&[
    (GL_NEVER, Compare::Never),
    (GL_LESS, Compare::Less),
    (GL_EQUAL, Compare::Equal),
    (GL_LEQUAL, Compare::LessOrEqual),
    (GL_GREATER, Compare::Greater),
    (GL_NOTEQUAL, Compare::NotEqual),
    (GL_GEQUAL, Compare::GreaterOrEqual),
    (GL_ALWAYS, Compare::Always),
]);

/// Whether a command applies to the front face, and whether to the back.
pub const FACES: EnumTable<[bool; 2]> =
    EnumTable(&[(GL_FRONT, [true, false]), (GL_BACK, [false, true]), (GL_FRONT_AND_BACK, [true, true])]);

/// What a command such as `glLight` was given, followed by zeros. As in llvmpipe, the scalar form of such a
/// command also takes the name of a vector.
pub type Parameter = [f32; 4];

/// Clamps to 0..1, and NaN to 0.
pub fn clamp_to_unit<T: PartialOrd + From<u8>>(value: T) -> T {
    match value {
        _ if value >= T::from(1) => T::from(1),
        _ if value > T::from(0) => value,
        _ => T::from(0),
    }
}

pub fn positive(argument: &str, value: f32) -> GlResult<f32> {
    if value > 0.0 {
        return Ok(value);
    }
    Err(GlError::invalid_value(format_args!("{argument} is {value}, and must be above 0")))
}

pub fn not_negative(argument: &str, value: f32) -> GlResult<f32> {
    if value >= 0.0 {
        return Ok(value);
    }
    Err(GlError::invalid_value(format_args!("{argument} is {value}, and must be 0 or more")))
}

pub fn check_size(width: i32, height: i32) -> GlResult {
    if width < 0 || height < 0 {
        return Err(GlError::invalid_value(format_args!("the size {width}x{height} is negative")));
    }
    Ok(())
}
