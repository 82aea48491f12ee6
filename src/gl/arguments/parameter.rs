//! What a call such as `glLight` or `glTexEnv` sets, in whichever of its forms it came.

use super::Component;
use crate::gl::GlError;
use crate::gl::types::GLenum;

/// A `pname` argument and up to four numbers. Integers convert differently when they are a colour, and only
/// the name says whether they are, so both conversions are kept.
#[derive(Clone, Copy)]
pub struct NamedParameter {
    pub name: GLenum,
    /// The numbers as they were given.
    numbers: [f64; 4],
    /// The numbers as a colour, with an integer's whole range mapped to -1..1.
    color: [f32; 4],
}

impl NamedParameter {
    /// The numbers that `values` lacks are 0.
    #[inline]
    pub fn new<T: Component>(name: GLenum, values: impl IntoIterator<Item = T>) -> Self {
        let mut parameter = Self { name, numbers: [0.0; 4], color: [0.0; 4] };
        for (i, value) in (0..4).zip(values) {
            parameter.numbers[i] = value.into();
            parameter.color[i] = value.normalized();
        }
        parameter
    }

    /// The error for a command that has no parameter of this name.
    pub fn unknown_name(&self) -> GlError {
        GlError::invalid_enum("pname", self.name)
    }

    /// The first number.
    pub fn float(&self) -> f32 {
        self.numbers[0] as f32
    }

    /// The first number, rounded to the nearest integer.
    pub fn integer(&self) -> i32 {
        self.numbers[0].round() as i32
    }

    /// The first number as a `GLenum`.
    pub fn symbol(&self) -> GLenum {
        self.integer() as GLenum
    }

    /// All four numbers, as coordinates.
    pub fn vector(&self) -> [f32; 4] {
        self.numbers.map(|number| number as f32)
    }

    /// All four numbers, with no rounding to single precision.
    pub fn exact_vector(&self) -> [f64; 4] {
        self.numbers
    }

    /// All four numbers, as a colour that is not yet clamped.
    pub fn color(&self) -> [f32; 4] {
        self.color
    }
}
