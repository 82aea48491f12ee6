//! Generated texture coordinates (section 2.11.4).

use std::array;

use glam::Mat4;

use crate::base::Bitwise;
use crate::frame::{TexCoordParams, TexGen};
use crate::gl::arguments::Parameter;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlError, GlResult, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    ObjectLinear,
    EyeLinear,
    SphereMap,
    NormalMap,
    ReflectionMap,
}

const MODES: EnumTable<Mode> = EnumTable(&[
    (GL_OBJECT_LINEAR, Mode::ObjectLinear),
    (GL_EYE_LINEAR, Mode::EyeLinear),
    (GL_SPHERE_MAP, Mode::SphereMap),
    (GL_NORMAL_MAP, Mode::NormalMap),
    (GL_REFLECTION_MAP, Mode::ReflectionMap),
]);

const AXES: EnumTable<usize> = EnumTable(&[(GL_S, 0), (GL_T, 1), (GL_R, 2), (GL_Q, 3)]);

impl Mode {
    /// How many of s, t, r and q it can make.
    fn axes(self) -> usize {
        match self {
            Self::SphereMap => 2,
            Self::NormalMap | Self::ReflectionMap => 3,
            Self::ObjectLinear | Self::EyeLinear => 4,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Rule {
    mode: Mode,
    object_plane: [f32; 4],
    /// In eye coordinates.
    eye_plane: [f32; 4],
}

/// One unit's state, for s, t, r and q.
#[derive(Clone, Copy)]
pub(super) struct Generation {
    pub enabled: [bool; 4],
    rules: [Rule; 4],
}

impl Default for Generation {
    fn default() -> Self {
        let planes = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0; 4], [0.0; 4]];
        let rules = planes.map(|plane| Rule { mode: Mode::EyeLinear, object_plane: plane, eye_plane: plane });
        Self { enabled: [false; 4], rules }
    }
}

impl Context {
    pub fn set_texture_generation(&mut self, coordinate: GLenum, parameter: &Parameter) -> GlResult {
        let (unit, axis) = (self.textures.active, AXES.parse("coord", coordinate)?);
        let mut rule = self.textures.generation[unit].rules[axis];
        match parameter.name {
            GL_TEXTURE_GEN_MODE => {
                rule.mode = MODES.parse("param", parameter.symbol())?;
                if axis >= rule.mode.axes() {
                    return Err(GlError::invalid_enum("for this coordinate, param", parameter.symbol()));
                }
            }
            GL_OBJECT_PLANE => rule.object_plane = parameter.vector(),
            GL_EYE_PLANE => rule.eye_plane = self.state.plane_in_eye_space(parameter.exact_vector()),
            _ => return Err(parameter.unknown_name()),
        }
        self.textures.generation.set(|generation| &mut generation[unit].rules[axis], rule);
        Ok(())
    }

    pub fn texture_generation(&self, coordinate: GLenum, name: GLenum) -> GlResult<Value> {
        let rule = &self.textures.generation[self.textures.active].rules[AXES.parse("coord", coordinate)?];
        match name {
            GL_TEXTURE_GEN_MODE => Ok(Value::one(MODES.name(rule.mode))),
            GL_OBJECT_PLANE => Ok(Value::many(rule.object_plane)),
            GL_EYE_PLANE => Ok(Value::many(rule.eye_plane)),
            _ => Err(GlError::invalid_enum("pname", name)),
        }
    }

    /// A unit's generation, matrix and sprite state, whether or not it or point sprites are enabled.
    pub fn texture_coordinates(&self, unit: usize) -> TexCoordParams {
        let Generation { enabled, rules } = &self.textures.generation[unit];
        let generate = array::from_fn(|axis| {
            enabled[axis].then(|| match rules[axis].mode {
                Mode::ObjectLinear => TexGen::ObjectLinear(Bitwise(rules[axis].object_plane)),
                Mode::EyeLinear => TexGen::EyeLinear(Bitwise(rules[axis].eye_plane)),
                Mode::SphereMap => TexGen::SphereMap,
                Mode::NormalMap => TexGen::NormalMap,
                Mode::ReflectionMap => TexGen::ReflectionMap,
            })
        });
        let matrix = self.state.texture_matrix(unit);
        let matrix = (matrix != Mat4::IDENTITY).then_some(Bitwise(matrix));
        TexCoordParams { generate, matrix, sprite: self.textures.sprites[unit] }
    }
}
