//! Texture parameters (section 3.8.4).

use super::internal_format::BaseFormat;
use super::target::TARGETS;
use crate::gl::arguments::{COMPARES, Parameter, clamp_to_unit, parse_count};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlError, GlResult, Value};
use crate::texture::{Compare, Filter, Wrap};

const MAGNIFY: EnumTable<Filter> = EnumTable(&[(GL_NEAREST, Filter::Nearest), (GL_LINEAR, Filter::Linear)]);

const MINIFY: EnumTable<(Filter, Option<Filter>)> = EnumTable(&[
    (GL_NEAREST, (Filter::Nearest, None)),
    (GL_LINEAR, (Filter::Linear, None)),
    (GL_NEAREST_MIPMAP_NEAREST, (Filter::Nearest, Some(Filter::Nearest))),
    (GL_LINEAR_MIPMAP_NEAREST, (Filter::Linear, Some(Filter::Nearest))),
    (GL_NEAREST_MIPMAP_LINEAR, (Filter::Nearest, Some(Filter::Linear))),
    (GL_LINEAR_MIPMAP_LINEAR, (Filter::Linear, Some(Filter::Linear))),
]);

const WRAPS: EnumTable<Wrap> = EnumTable(&[
    (GL_REPEAT, Wrap::Repeat),
    (GL_MIRRORED_REPEAT, Wrap::MirroredRepeat),
    (GL_CLAMP, Wrap::Clamp),
    (GL_CLAMP_TO_EDGE, Wrap::ClampToEdge),
    (GL_CLAMP_TO_BORDER, Wrap::ClampToBorder),
]);

const DEPTH_MODES: EnumTable<BaseFormat> = EnumTable(&[
    (GL_LUMINANCE, BaseFormat::Luminance),
    (GL_INTENSITY, BaseFormat::Intensity),
    (GL_ALPHA, BaseFormat::Alpha),
]);

const COMPARE_MODES: EnumTable<bool> = EnumTable(&[(GL_NONE, false), (GL_COMPARE_R_TO_TEXTURE, true)]);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Parameters {
    pub magnify: Filter,
    /// Within a level, and between levels.
    pub minify: (Filter, Option<Filter>),
    pub wrap: [Wrap; 3],
    pub border_color: [f32; 4],
    pub priority: f32,
    pub min_lod: f32,
    pub max_lod: f32,
    pub lod_bias: f32,
    pub base_level: u32,
    pub max_level: u32,
    pub generates_mipmaps: bool,
    pub depth_mode: BaseFormat,
    pub compares: bool,
    pub compare: Compare,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            magnify: Filter::Linear,
            minify: (Filter::Nearest, Some(Filter::Linear)),
            wrap: [Wrap::Repeat; 3],
            border_color: [0.0; 4],
            priority: 1.0,
            min_lod: -1000.0,
            max_lod: 1000.0,
            lod_bias: 0.0,
            base_level: 0,
            max_level: 1000,
            generates_mipmaps: false,
            depth_mode: BaseFormat::Luminance,
            compares: false,
            compare: Compare::LessOrEqual,
        }
    }
}

impl Parameters {
    pub fn with_priority(self, priority: f32) -> Self {
        Self { priority: clamp_to_unit(priority), ..self }
    }

    fn with(mut self, parameter: &Parameter) -> GlResult<Self> {
        let symbol = parameter.symbol();
        let level = || parse_count("the level", parameter.integer()).map(|level| level as u32);
        match parameter.name {
            GL_TEXTURE_MAG_FILTER => self.magnify = MAGNIFY.parse("param", symbol)?,
            GL_TEXTURE_MIN_FILTER => self.minify = MINIFY.parse("param", symbol)?,
            GL_TEXTURE_WRAP_S => self.wrap[0] = WRAPS.parse("param", symbol)?,
            GL_TEXTURE_WRAP_T => self.wrap[1] = WRAPS.parse("param", symbol)?,
            GL_TEXTURE_WRAP_R => self.wrap[2] = WRAPS.parse("param", symbol)?,
            GL_TEXTURE_BORDER_COLOR => self.border_color = parameter.color().map(clamp_to_unit),
            GL_TEXTURE_PRIORITY => self = self.with_priority(parameter.float()),
            GL_TEXTURE_MIN_LOD => self.min_lod = parameter.float(),
            GL_TEXTURE_MAX_LOD => self.max_lod = parameter.float(),
            GL_TEXTURE_LOD_BIAS => self.lod_bias = parameter.float(),
            GL_TEXTURE_BASE_LEVEL => self.base_level = level()?,
            GL_TEXTURE_MAX_LEVEL => self.max_level = level()?,
            GL_GENERATE_MIPMAP => self.generates_mipmaps = parameter.float() != 0.0,
            GL_DEPTH_TEXTURE_MODE => self.depth_mode = DEPTH_MODES.parse("param", symbol)?,
            GL_TEXTURE_COMPARE_MODE => self.compares = COMPARE_MODES.parse("param", symbol)?,
            GL_TEXTURE_COMPARE_FUNC => self.compare = COMPARES.parse("param", symbol)?,
            _ => return Err(parameter.unknown_name()),
        }
        Ok(self)
    }

    fn get(&self, name: GLenum) -> GlResult<Value> {
        Ok(match name {
            GL_TEXTURE_MAG_FILTER => Value::one(MAGNIFY.name(self.magnify)),
            GL_TEXTURE_MIN_FILTER => Value::one(MINIFY.name(self.minify)),
            GL_TEXTURE_WRAP_S => Value::one(WRAPS.name(self.wrap[0])),
            GL_TEXTURE_WRAP_T => Value::one(WRAPS.name(self.wrap[1])),
            GL_TEXTURE_WRAP_R => Value::one(WRAPS.name(self.wrap[2])),
            GL_TEXTURE_BORDER_COLOR => Value::normalized(self.border_color),
            GL_TEXTURE_PRIORITY => Value::normalized([self.priority]),
            GL_TEXTURE_RESIDENT => Value::one(true),
            GL_TEXTURE_MIN_LOD => Value::one(self.min_lod),
            GL_TEXTURE_MAX_LOD => Value::one(self.max_lod),
            GL_TEXTURE_LOD_BIAS => Value::one(self.lod_bias),
            GL_TEXTURE_BASE_LEVEL => Value::one(self.base_level),
            GL_TEXTURE_MAX_LEVEL => Value::one(self.max_level),
            GL_GENERATE_MIPMAP => Value::one(self.generates_mipmaps),
            GL_DEPTH_TEXTURE_MODE => Value::one(DEPTH_MODES.name(self.depth_mode)),
            GL_TEXTURE_COMPARE_MODE => Value::one(COMPARE_MODES.name(self.compares)),
            GL_TEXTURE_COMPARE_FUNC => Value::one(COMPARES.name(self.compare)),
            _ => return Err(GlError::invalid_enum("pname", name)),
        })
    }
}

impl Context {
    pub fn set_texture_parameter(&mut self, target: GLenum, parameter: &Parameter) -> GlResult {
        self.textures.bound(TARGETS.parse("target", target)?).edit(|contents| {
            contents.set_parameters(contents.parameters().with(parameter)?);
            Ok(())
        })
    }

    pub fn texture_parameter(&self, target: GLenum, name: GLenum) -> GlResult<Value> {
        self.textures.bound(TARGETS.parse("target", target)?).contents().parameters().get(name)
    }
}
