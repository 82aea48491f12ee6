//! What a call such as `glLight` or `glTexEnv` sets, in whichever of its forms it came.

use super::Component;
use crate::gl::GlError;
use crate::gl::types::GLenum;

/// A name and up to four numbers. Only the name says whether integers are a colour, so both readings are kept.
#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: GLenum,
    numbers: [f64; 4],
    color: [f32; 4],
}

impl Parameter {
    /// The numbers that `values` lacks are 0.
    #[inline]
    pub fn new<T: Component>(name: GLenum, values: impl IntoIterator<Item = T>) -> Self {
        let mut parameter = Self { name, numbers: [0.0; 4], color: [0.0; 4] };
        for (i, value) in (0..4).zip(values) {
            (parameter.numbers[i], parameter.color[i]) = (value.into(), value.normalized());
        }
        parameter
    }

    pub fn unknown_name(&self) -> GlError {
        GlError::invalid_enum("pname", self.name)
    }

    pub fn float(&self) -> f32 {
        self.numbers[0] as f32
    }

    pub fn integer(&self) -> i32 {
        self.numbers[0].round() as i32
    }

    pub fn symbol(&self) -> GLenum {
        self.integer() as GLenum
    }

    pub fn vector(&self) -> [f32; 4] {
        self.numbers.map(|number| number as f32)
    }

    pub fn exact_vector(&self) -> [f64; 4] {
        self.numbers
    }

    /// It is not clamped.
    pub fn color(&self) -> [f32; 4] {
        self.color
    }
}
