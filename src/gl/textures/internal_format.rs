//! Internal formats (tables 3.15 to 3.18).
//!
//! Whatever its internal format, a texel is stored as a `u32`: a colour as `0xAARRGGBB`, and a depth in its
//! [`DepthEncoding`].

use super::s3tc::BlockFormat;
use crate::base::{ALPHA, DepthEncoding};
use crate::gl::constants::*;
use crate::gl::pixel_rects::{BufferKind, PixelGroup};
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};
use crate::texture::TextureKind;

const RED: u32 = 0x00ff_0000;

/// The components that a texture has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BaseFormat {
    Alpha,
    Luminance,
    LuminanceAlpha,
    Intensity,
    Rgb,
    Rgba,
    /// Depths, with or without stencil values.
    Depth,
}

/// The `internalformat` argument of `glTexImage`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InternalFormat {
    /// The answer to `GL_TEXTURE_INTERNAL_FORMAT`.
    pub name: GLenum,
    pub base: BaseFormat,
    is_srgb: bool,
}

impl InternalFormat {
    /// Returns `None` if `name` is no internal format.
    pub fn parse(name: GLenum) -> Option<Self> {
        let is_srgb = matches!(name, GL_SRGB_EXT..=GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT);
        // A generic compressed format stands for its base format. Texels are sampled from their decoded form,
        // so compressing them would save nothing.
        let name = match name {
            GL_COMPRESSED_ALPHA => GL_ALPHA,
            GL_COMPRESSED_LUMINANCE | GL_COMPRESSED_SLUMINANCE_EXT => GL_LUMINANCE,
            GL_COMPRESSED_LUMINANCE_ALPHA | GL_COMPRESSED_SLUMINANCE_ALPHA_EXT => GL_LUMINANCE_ALPHA,
            GL_COMPRESSED_INTENSITY => GL_INTENSITY,
            GL_COMPRESSED_RGB | GL_COMPRESSED_SRGB_EXT => GL_RGB,
            GL_COMPRESSED_RGBA | GL_COMPRESSED_SRGB_ALPHA_EXT => GL_RGBA,
            _ => name,
        };
        let base = match name {
            GL_ALPHA | GL_ALPHA4..=GL_ALPHA16 => BaseFormat::Alpha,
            1 | GL_LUMINANCE | GL_LUMINANCE4..=GL_LUMINANCE16 => BaseFormat::Luminance,
            2 | GL_LUMINANCE_ALPHA | GL_LUMINANCE4_ALPHA4..=GL_LUMINANCE16_ALPHA16 => {
                BaseFormat::LuminanceAlpha
            }
            GL_INTENSITY..=GL_INTENSITY16 => BaseFormat::Intensity,
            3 | GL_RGB | GL_R3_G3_B2 | GL_RGB2_EXT | GL_RGB4..=GL_RGB16 => BaseFormat::Rgb,
            4 | GL_RGBA | GL_RGBA2..=GL_RGBA16 => BaseFormat::Rgba,
            GL_DEPTH_COMPONENT | GL_DEPTH_COMPONENT16..=GL_DEPTH_COMPONENT32 => BaseFormat::Depth,
            GL_DEPTH_COMPONENT32F | GL_DEPTH_STENCIL | GL_DEPTH24_STENCIL8 | GL_DEPTH32F_STENCIL8 => {
                BaseFormat::Depth
            }
            GL_SLUMINANCE_EXT | GL_SLUMINANCE8_EXT => BaseFormat::Luminance,
            GL_SLUMINANCE_ALPHA_EXT | GL_SLUMINANCE8_ALPHA8_EXT => BaseFormat::LuminanceAlpha,
            GL_SRGB_EXT | GL_SRGB8_EXT => BaseFormat::Rgb,
            GL_SRGB_ALPHA_EXT | GL_SRGB8_ALPHA8_EXT => BaseFormat::Rgba,
            _ => BlockFormat::parse(name)?.base(),
        };
        Some(Self { name, base, is_srgb })
    }

    /// Whether images are stored as compressed blocks.
    pub fn is_compressed(self) -> bool {
        self.block_format().is_some()
    }

    pub(super) fn block_format(self) -> Option<BlockFormat> {
        BlockFormat::parse(self.name)
    }

    /// Fails if the format is compressed, and a texture of this kind cannot be.
    pub(super) fn check_target(self, kind: TextureKind) -> GlResult {
        if self.is_compressed() && !matches!(kind, TextureKind::Texture2D | TextureKind::CubeMap) {
            return Err(GlError::new(GL_INVALID_ENUM, "only a 2D texture or a cube map can be compressed"));
        }
        Ok(())
    }

    /// Whether red, green and blue are stored on the sRGB curve, and so are decoded when they are sampled.
    pub fn is_srgb(self) -> bool {
        self.is_srgb
    }

    /// How the texels are stored, if they are depths.
    pub fn depth_encoding(self) -> Option<DepthEncoding> {
        match self.name {
            GL_DEPTH_COMPONENT32F | GL_DEPTH32F_STENCIL8 => Some(DepthEncoding::Float32),
            _ => (self.base == BaseFormat::Depth).then_some(DepthEncoding::Fixed24),
        }
    }

    /// Whether each texel has a stencil value beside its depth.
    pub fn has_stencil(self) -> bool {
        matches!(self.name, GL_DEPTH_STENCIL | GL_DEPTH24_STENCIL8 | GL_DEPTH32F_STENCIL8)
    }

    /// What the texels hold, leaving aside any stencil values.
    pub fn buffer_kind(self) -> BufferKind {
        self.depth_encoding().map_or(BufferKind::Color, BufferKind::Depth)
    }

    /// What a copy from the framebuffer reads for an image of this format.
    pub fn pixel_group(self) -> PixelGroup {
        match self.base {
            BaseFormat::Depth if self.has_stencil() => PixelGroup::DepthStencil,
            BaseFormat::Depth => PixelGroup::Depth,
            _ => PixelGroup::RGBA,
        }
    }
}

impl BaseFormat {
    pub fn has_color(self) -> bool {
        self != Self::Alpha
    }

    pub fn has_alpha(self) -> bool {
        matches!(self, Self::Alpha | Self::LuminanceAlpha | Self::Intensity | Self::Rgba)
    }

    /// Turns colours into texels: keeps this format's components, and fills in the others (table 3.21).
    pub fn expand(self, values: &mut [u32]) {
        fn map(values: &mut [u32], texel: impl Fn(u32) -> u32) {
            for value in values {
                *value = texel(*value);
            }
        }
        let gray = |color: u32| (color & RED) | ((color & RED) >> 8) | ((color & RED) >> 16);
        match self {
            Self::Alpha => map(values, |color| color & ALPHA),
            Self::Luminance => map(values, |color| ALPHA | gray(color)),
            Self::LuminanceAlpha => map(values, |color| (color & ALPHA) | gray(color)),
            Self::Intensity => map(values, |color| ((color & RED) << 8) | gray(color)),
            Self::Rgb => map(values, |color| ALPHA | color),
            Self::Rgba | Self::Depth => {}
        }
    }

    /// The texel for one colour.
    pub fn texel(self, color: u32) -> u32 {
        let mut texel = [color];
        self.expand(&mut texel);
        texel[0]
    }

    /// The colour that `glGetTexImage` gives for a texel (table 6.1).
    pub fn color_of(self, texel: u32) -> u32 {
        match self {
            Self::Luminance | Self::LuminanceAlpha => texel & (ALPHA | RED),
            Self::Intensity => ALPHA | (texel & RED),
            _ => texel,
        }
    }
}
