//! The state that `glTexEnv` sets (section 3.8.13).

use crate::gl::arguments::{Parameter, clamp_to_unit, texture_unit};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlError, GlResult, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Replace,
    Modulate,
    Decal,
    Blend,
    Add,
    Combine,
}

const MODES: EnumTable<Mode> = EnumTable(&[
    (GL_MODULATE, Mode::Modulate),
    (GL_REPLACE, Mode::Replace),
    (GL_DECAL, Mode::Decal),
    (GL_BLEND, Mode::Blend),
    (GL_ADD, Mode::Add),
    (GL_COMBINE, Mode::Combine),
]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Function {
    Replace,
    Modulate,
    Add,
    AddSigned,
    Interpolate,
    Subtract,
    /// `EXT_texture_env_dot3` differs from the core in that it is never scaled.
    Dot3 {
        to_alpha: bool,
        scaled: bool,
    },
}

const FUNCTIONS: EnumTable<Function> = EnumTable(&[
    (GL_REPLACE, Function::Replace),
    (GL_MODULATE, Function::Modulate),
    (GL_ADD, Function::Add),
    (GL_ADD_SIGNED, Function::AddSigned),
    (GL_INTERPOLATE, Function::Interpolate),
    (GL_SUBTRACT, Function::Subtract),
    (GL_DOT3_RGB, Function::Dot3 { to_alpha: false, scaled: true }),
    (GL_DOT3_RGBA, Function::Dot3 { to_alpha: true, scaled: true }),
    (GL_DOT3_RGB_EXT, Function::Dot3 { to_alpha: false, scaled: false }),
    (GL_DOT3_RGBA_EXT, Function::Dot3 { to_alpha: true, scaled: false }),
]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Input {
    OwnTexture,
    Texture(usize),
    Constant,
    Primary,
    Previous,
}

const INPUTS: EnumTable<Input> = EnumTable(&[
    (GL_TEXTURE, Input::OwnTexture),
    (GL_CONSTANT, Input::Constant),
    (GL_PRIMARY_COLOR, Input::Primary),
    (GL_PREVIOUS, Input::Previous),
]);

/// What an argument takes of its input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Selector {
    pub alpha: bool,
    pub one_minus: bool,
}

const COLOR: Selector = Selector { alpha: false, one_minus: false };
const ALPHA: Selector = Selector { alpha: true, one_minus: false };

const SELECTORS: EnumTable<Selector> = EnumTable(&[
    (GL_SRC_COLOR, COLOR),
    (GL_ONE_MINUS_SRC_COLOR, Selector { one_minus: true, ..COLOR }),
    (GL_SRC_ALPHA, ALPHA),
    (GL_ONE_MINUS_SRC_ALPHA, Selector { one_minus: true, ..ALPHA }),
]);

/// What `GL_COMBINE` does to the colour channels, or to alpha.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stage {
    pub function: Function,
    pub inputs: [Input; 3],
    pub selectors: [Selector; 3],
    /// The scale's logarithm.
    pub shift: u8,
}

/// One of a [`Stage`]'s values.
#[derive(Clone, Copy)]
enum Field {
    Function,
    Input(usize),
    Selector(usize),
    Scale,
}

/// The field that `name` stands for, and whether it is alpha's.
fn parse_field(name: GLenum) -> GlResult<(Field, bool)> {
    let after = |first: GLenum| (name - first) as usize;
    Ok(match name {
        GL_COMBINE_RGB | GL_COMBINE_ALPHA => (Field::Function, name == GL_COMBINE_ALPHA),
        GL_RGB_SCALE | GL_ALPHA_SCALE => (Field::Scale, name == GL_ALPHA_SCALE),
        GL_SOURCE0_RGB..=GL_SOURCE2_RGB => (Field::Input(after(GL_SOURCE0_RGB)), false),
        GL_SOURCE0_ALPHA..=GL_SOURCE2_ALPHA => (Field::Input(after(GL_SOURCE0_ALPHA)), true),
        GL_OPERAND0_RGB..=GL_OPERAND2_RGB => (Field::Selector(after(GL_OPERAND0_RGB)), false),
        GL_OPERAND0_ALPHA..=GL_OPERAND2_ALPHA => (Field::Selector(after(GL_OPERAND0_ALPHA)), true),
        _ => return Err(GlError::invalid_enum("pname", name)),
    })
}

impl Stage {
    fn set(&mut self, field: Field, is_alpha: bool, parameter: &Parameter) -> GlResult {
        let symbol = parameter.symbol();
        let unsuited = || GlError::invalid_enum("for alpha, param", symbol);
        match field {
            Field::Function => match FUNCTIONS.parse("param", symbol)? {
                Function::Dot3 { .. } if is_alpha => return Err(unsuited()),
                function => self.function = function,
            },
            Field::Input(index) => {
                self.inputs[index] = match texture_unit(symbol) {
                    Some(unit) => Input::Texture(unit),
                    None => INPUTS.parse("param", symbol)?,
                }
            }
            Field::Selector(index) => match SELECTORS.parse("param", symbol)? {
                Selector { alpha: false, .. } if is_alpha => return Err(unsuited()),
                selector => self.selectors[index] = selector,
            },
            Field::Scale => match parameter.float() {
                scale @ (1.0 | 2.0 | 4.0) => self.shift = (scale as u8).ilog2() as u8,
                scale => {
                    return Err(GlError::invalid_value(format_args!("the scale, {scale}, is not 1, 2 or 4")));
                }
            },
        }
        Ok(())
    }

    fn get(&self, field: Field) -> GLenum {
        match field {
            Field::Function => FUNCTIONS.name(self.function),
            Field::Input(index) => match self.inputs[index] {
                Input::Texture(unit) => GL_TEXTURE0 + unit as GLenum,
                input => INPUTS.name(input),
            },
            Field::Selector(index) => SELECTORS.name(self.selectors[index]),
            Field::Scale => 1 << self.shift,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Environment {
    pub mode: Mode,
    pub color: [f32; 4],
    /// For the colour channels, then for alpha.
    pub stages: [Stage; 2],
    pub lod_bias: f32,
}

impl Default for Environment {
    fn default() -> Self {
        let stages = [[COLOR, COLOR, ALPHA], [ALPHA; 3]].map(|selectors| Stage {
            function: Function::Modulate,
            inputs: [Input::OwnTexture, Input::Previous, Input::Constant],
            selectors,
            shift: 0,
        });
        Self { mode: Mode::Modulate, color: [0.0; 4], stages, lod_bias: 0.0 }
    }
}

/// The error for a target and a name that are not a pair.
fn unknown_pair(target: GLenum, name: GLenum) -> GlError {
    match target {
        GL_TEXTURE_FILTER_CONTROL | GL_POINT_SPRITE_ARB => GlError::invalid_enum("pname", name),
        _ => GlError::invalid_enum("target", target),
    }
}

impl Context {
    pub fn set_texture_environment(&mut self, target: GLenum, parameter: &Parameter) -> GlResult {
        let active = self.textures.active;
        let mut environment = self.textures.units[active].environment;
        match (target, parameter.name) {
            (GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE) => {
                environment.mode = MODES.parse("param", parameter.symbol())?
            }
            (GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR) => {
                environment.color = parameter.color().map(clamp_to_unit)
            }
            (GL_TEXTURE_ENV, name) => {
                let (field, is_alpha) = parse_field(name)?;
                environment.stages[usize::from(is_alpha)].set(field, is_alpha, parameter)?;
            }
            (GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS) => environment.lod_bias = parameter.float(),
            (GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB) => match parameter.symbol() {
                value @ (GL_FALSE | GL_TRUE) => {
                    self.textures.sprites.set(|sprites| &mut sprites[active], value == GL_TRUE)
                }
                _ => return Err(GlError::invalid_value("param is not GL_TRUE or GL_FALSE")),
            },
            (_, name) => return Err(unknown_pair(target, name)),
        }
        self.textures.units.set(|units| &mut units[active].environment, environment);
        Ok(())
    }

    pub fn texture_environment(&self, target: GLenum, name: GLenum) -> GlResult<Value> {
        let environment = &self.textures.units[self.textures.active].environment;
        Ok(match (target, name) {
            (GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE) => Value::one(MODES.name(environment.mode)),
            (GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR) => Value::normalized(environment.color),
            (GL_TEXTURE_ENV, _) => {
                let (field, is_alpha) = parse_field(name)?;
                Value::one(environment.stages[usize::from(is_alpha)].get(field))
            }
            (GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS) => Value::one(environment.lod_bias),
            (GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB) => {
                Value::one(self.textures.sprites[self.textures.active])
            }
            _ => return Err(unknown_pair(target, name)),
        })
    }
}
