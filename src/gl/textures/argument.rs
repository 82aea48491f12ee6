//! The value of a `glTexParameter`, `glTexEnv` or `glTexGen` call, in whichever type it came.

use crate::gl::constants::*;
use crate::gl::pixel_rects::Scalar;
use crate::gl::state::clamp_to_unit;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};

/// A parameter's name and its value.
#[derive(Clone, Copy)]
pub struct Argument {
    pub(super) name: GLenum,
    numbers: [f64; 4],
    count: usize,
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

    /// `values` are one or four numbers of type `scalar`.
    pub fn new(name: GLenum, scalar: Scalar, values: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        let mut argument = Self { name, numbers: [0.0; 4], count: 0, scalar };
        for value in values {
            argument.numbers[argument.count] = value.into();
            argument.count += 1;
        }
        argument
    }

    pub(super) fn unknown_name(&self) -> GlError {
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

    pub(super) fn vector(&self) -> GlResult<[f64; 4]> {
        if self.count == 4 { Ok(self.numbers) } else { Err(self.unknown_name()) }
    }

    /// Clamped to 0..1.
    pub(super) fn color(&self) -> GlResult<[f32; 4]> {
        Ok(self.vector()?.map(|number| clamp_to_unit(self.scalar.normalize(number)) as f32))
    }
}
