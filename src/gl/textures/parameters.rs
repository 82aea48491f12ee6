//! Texture parameters (section 3.8.4).

use super::Textures;
use super::internal_format::BaseFormat;
use super::target::TARGETS;
use crate::gl::arguments::{COMPARES, NamedParameter, clamp_to_unit, parse_count};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{EnumTable, GlError, GlResult, QueryValue};
use crate::texture::{Compare, Filter, MAX_ANISOTROPY, TextureKind, Wrap};

const MAGNIFY: EnumTable<Filter> = EnumTable(&[(GL_NEAREST, Filter::Nearest), (GL_LINEAR, Filter::Linear)]);

/// `GL_TEXTURE_MIN_FILTER`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct MinificationFilter {
    pub within_level: Filter,
    /// Absent if mipmaps are not used.
    pub between_levels: Option<Filter>,
}

impl MinificationFilter {
    const fn new(within_level: Filter, between_levels: Option<Filter>) -> Self {
        Self { within_level, between_levels }
    }
}

const MINIFY: EnumTable<MinificationFilter> = EnumTable(&[
    (GL_NEAREST, MinificationFilter::new(Filter::Nearest, None)),
    (GL_LINEAR, MinificationFilter::new(Filter::Linear, None)),
    (GL_NEAREST_MIPMAP_NEAREST, MinificationFilter::new(Filter::Nearest, Some(Filter::Nearest))),
    (GL_LINEAR_MIPMAP_NEAREST, MinificationFilter::new(Filter::Linear, Some(Filter::Nearest))),
    (GL_NEAREST_MIPMAP_LINEAR, MinificationFilter::new(Filter::Nearest, Some(Filter::Linear))),
    (GL_LINEAR_MIPMAP_LINEAR, MinificationFilter::new(Filter::Linear, Some(Filter::Linear))),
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

/// What `glTexParameter` sets on one texture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TextureParameters {
    pub magnify: Filter,
    pub minify: MinificationFilter,
    /// The wrap modes for s, t and r.
    pub wrap: [Wrap; 3],
    pub border_color: [f32; 4],
    /// Only queries read the priority, since every texture is resident.
    pub priority: f32,
    pub min_lod: f32,
    pub max_lod: f32,
    pub lod_bias: f32,
    pub max_anisotropy: f32,
    pub base_level: u32,
    pub max_level: u32,
    pub generates_mipmaps: bool,
    /// The format as which a depth texture's result is applied.
    pub depth_mode: BaseFormat,
    /// Whether a depth texture is compared with r, by the function `compare`.
    pub compares: bool,
    pub compare: Compare,
}

impl Default for TextureParameters {
    fn default() -> Self {
        Self {
            magnify: Filter::Linear,
            minify: MinificationFilter::new(Filter::Nearest, Some(Filter::Linear)),
            wrap: [Wrap::Repeat; 3],
            border_color: [0.0; 4],
            priority: 1.0,
            min_lod: -1000.0,
            max_lod: 1000.0,
            lod_bias: 0.0,
            max_anisotropy: 1.0,
            base_level: 0,
            max_level: 1000,
            generates_mipmaps: false,
            depth_mode: BaseFormat::Luminance,
            compares: false,
            compare: Compare::LessOrEqual,
        }
    }
}

impl TextureParameters {
    /// The parameters of a new texture.
    pub fn initial(kind: TextureKind) -> Self {
        if kind != TextureKind::Rectangle {
            return Self::default();
        }
        Self {
            minify: MinificationFilter::new(Filter::Linear, None),
            wrap: [Wrap::ClampToEdge; 3],
            ..Self::default()
        }
    }

    /// Fails unless a rectangle texture, which neither repeats nor has mipmaps, can have these parameters.
    fn check_rectangle(&self) -> GlResult {
        if self.wrap.iter().any(|wrap| matches!(wrap, Wrap::Repeat | Wrap::MirroredRepeat)) {
            Err(GlError::new(GL_INVALID_ENUM, "a rectangle texture cannot repeat"))
        } else if self.minify.between_levels.is_some() {
            Err(GlError::new(GL_INVALID_ENUM, "a rectangle texture cannot have a mipmap filter"))
        } else if self.base_level != 0 {
            // The extension has `GL_INVALID_VALUE` here, which OpenGL 4.5 and Mesa changed.
            Err(GlError::invalid_operation("the base level of a rectangle texture must be 0"))
        } else {
            Ok(())
        }
    }

    pub fn with_priority(self, priority: f32) -> Self {
        Self { priority: clamp_to_unit(priority), ..self }
    }

    /// These parameters, with one changed.
    fn with(mut self, parameter: &NamedParameter) -> GlResult<Self> {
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
            GL_TEXTURE_MAX_ANISOTROPY_EXT => self.max_anisotropy = parse_anisotropy(parameter.float())?,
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

    fn get(&self, name: GLenum) -> GlResult<QueryValue> {
        Ok(match name {
            GL_TEXTURE_MAG_FILTER => QueryValue::one(MAGNIFY.name(self.magnify)),
            GL_TEXTURE_MIN_FILTER => QueryValue::one(MINIFY.name(self.minify)),
            GL_TEXTURE_WRAP_S => QueryValue::one(WRAPS.name(self.wrap[0])),
            GL_TEXTURE_WRAP_T => QueryValue::one(WRAPS.name(self.wrap[1])),
            GL_TEXTURE_WRAP_R => QueryValue::one(WRAPS.name(self.wrap[2])),
            GL_TEXTURE_BORDER_COLOR => QueryValue::normalized(self.border_color),
            GL_TEXTURE_PRIORITY => QueryValue::normalized([self.priority]),
            GL_TEXTURE_RESIDENT => QueryValue::one(true),
            GL_TEXTURE_MIN_LOD => QueryValue::one(self.min_lod),
            GL_TEXTURE_MAX_LOD => QueryValue::one(self.max_lod),
            GL_TEXTURE_LOD_BIAS => QueryValue::one(self.lod_bias),
            GL_TEXTURE_MAX_ANISOTROPY_EXT => QueryValue::one(self.max_anisotropy),
            GL_TEXTURE_BASE_LEVEL => QueryValue::one(self.base_level),
            GL_TEXTURE_MAX_LEVEL => QueryValue::one(self.max_level),
            GL_GENERATE_MIPMAP => QueryValue::one(self.generates_mipmaps),
            GL_DEPTH_TEXTURE_MODE => QueryValue::one(DEPTH_MODES.name(self.depth_mode)),
            GL_TEXTURE_COMPARE_MODE => QueryValue::one(COMPARE_MODES.name(self.compares)),
            GL_TEXTURE_COMPARE_FUNC => QueryValue::one(COMPARES.name(self.compare)),
            _ => return Err(GlError::invalid_enum("pname", name)),
        })
    }
}

/// Checks a greatest degree of anisotropy, and lowers it to the most that the filter has.
fn parse_anisotropy(degree: f32) -> GlResult<f32> {
    if degree >= 1.0 {
        Ok(degree.min(MAX_ANISOTROPY))
    } else {
        Err(GlError::invalid_value(format_args!("the anisotropy is {degree}, and must be at least 1")))
    }
}

impl Textures {
    /// `glTexParameter`.
    pub fn set_parameter(&mut self, target: GLenum, parameter: &NamedParameter) -> GlResult {
        let kind = TARGETS.parse("target", target)?;
        self.bound(kind).edit(|contents| {
            let parameters = contents.parameters().with(parameter)?;
            if kind == TextureKind::Rectangle {
                parameters.check_rectangle()?;
            }
            contents.set_parameters(parameters);
            Ok(())
        })
    }

    /// `glGetTexParameter`.
    pub fn parameter(&self, target: GLenum, name: GLenum) -> GlResult<QueryValue> {
        self.bound(TARGETS.parse("target", target)?).contents().parameters().get(name)
    }
}
