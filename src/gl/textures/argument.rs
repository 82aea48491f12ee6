//! The value of a `glTexParameter`, `glTexEnv` or `glTexGen` call, in whichever type it came.

use crate::gl::GlError;
use crate::gl::constants::*;
use crate::gl::pixel_rects::Scalar;
use crate::gl::state::clamp_to_unit;
use crate::gl::types::GLenum;

/// A parameter's name and its value.
#[derive(Clone, Copy)]
pub struct Argument {
    pub(super) name: GLenum,
    numbers: [f64; 4],
    scalar: Scalar,
}

impl Argument {
    /// The numbers that a call's vector form passes for parameter `name`.
    pub fn count(name: GLenum) -> usize {
        match name {
            GL_TEXTURE_BORDER_COLOR | GL_TEXTURE_ENV_COLOR | GL_OBJECT_PLANE | GL_EYE_PLANE => 4,
            _ => 1,
        }
    }

    /// `values` are up to four numbers of type `scalar`. Those that are missing are 0.
    pub fn new(name: GLenum, scalar: Scalar, values: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        let mut values = values.into_iter();
        Self { name, numbers: std::array::from_fn(|_| values.next().map_or(0.0, Into::into)), scalar }
    }

    pub fn unknown_name(&self) -> GlError {
        GlError::invalid_enum("pname", self.name)
    }

    pub(super) fn float(&self) -> f32 {
        self.numbers[0] as f32
    }

    pub(super) fn integer(&self) -> i32 {
        self.numbers[0].round() as i32
    }

    pub(super) fn symbol(&self) -> GLenum {
        self.integer() as GLenum
    }

    pub(super) fn vector(&self) -> [f64; 4] {
        self.numbers
    }

    /// Clamped to 0..1.
    pub(super) fn color(&self) -> [f32; 4] {
        self.numbers.map(|number| clamp_to_unit(self.scalar.normalize(number)) as f32)
    }
}
