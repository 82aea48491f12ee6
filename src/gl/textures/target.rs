//! The targets to which textures are bound, and through which their images are reached.

use crate::gl::arguments::within;
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint};
use crate::gl::{EnumTable, GlError, GlResult};
use crate::texture::{MAX_SIZE, TextureKind};

/// In the order in which arrays are indexed, which is also that of rising precedence (section 3.8.15).
pub(super) const SHAPES: [TextureKind; 4] =
    [TextureKind::Line, TextureKind::Flat, TextureKind::Volume, TextureKind::Cube];

pub(super) const TARGETS: EnumTable<TextureKind> = EnumTable(&[
    (GL_TEXTURE_2D, TextureKind::Flat),
    (GL_TEXTURE_1D, TextureKind::Line),
    (GL_TEXTURE_3D, TextureKind::Volume),
    (GL_TEXTURE_CUBE_MAP, TextureKind::Cube),
]);

const PROXIES: EnumTable<TextureKind> = EnumTable(&[
    (GL_PROXY_TEXTURE_1D, TextureKind::Line),
    (GL_PROXY_TEXTURE_2D, TextureKind::Flat),
    (GL_PROXY_TEXTURE_3D, TextureKind::Volume),
    (GL_PROXY_TEXTURE_CUBE_MAP, TextureKind::Cube),
]);

pub fn is_proxy(target: GLenum) -> bool {
    PROXIES.find(target).is_some()
}

/// The axes that each image has.
pub(super) fn dimensions(shape: TextureKind) -> usize {
    match shape {
        TextureKind::Line => 1,
        TextureKind::Flat | TextureKind::Cube => 2,
        TextureKind::Volume => 3,
    }
}

/// The images that each level has.
pub(super) fn faces(shape: TextureKind) -> usize {
    if shape == TextureKind::Cube { 6 } else { 1 }
}

/// The longest side of level 0, without its border.
pub(super) fn max_size(shape: TextureKind) -> u32 {
    if shape == TextureKind::Volume { 2048 } else { MAX_SIZE }
}

/// One image of the texture that is bound to a target, or of its proxy.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub shape: TextureKind,
    pub face: usize,
    /// Below `MAX_LEVELS`.
    pub level: usize,
    pub proxy: bool,
}

impl Place {
    /// `axes` is the number in the name of the call, if it has one.
    pub fn parse(target: GLenum, level: GLint, axes: Option<usize>) -> GlResult<Self> {
        let (shape, face, proxy) = match (target, PROXIES.find(target)) {
            (_, Some(shape)) => (shape, 0, true),
            (GL_TEXTURE_CUBE_MAP_POSITIVE_X..=GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, _) => {
                (TextureKind::Cube, (target - GL_TEXTURE_CUBE_MAP_POSITIVE_X) as usize, false)
            }
            _ => (TARGETS.parse("target", target)?, 0, false),
        };
        if target == GL_TEXTURE_CUBE_MAP || axes.is_some_and(|axes| axes != dimensions(shape)) {
            return Err(GlError::invalid_enum("target", target));
        }
        let level = within("level", level, 0..=max_size(shape).ilog2() as GLint)?;
        Ok(Self { shape, face, level: level as usize, proxy })
    }

    /// As [`Self::parse`], for the calls that take no proxy.
    pub fn parse_real(target: GLenum, level: GLint, axes: Option<usize>) -> GlResult<Self> {
        if is_proxy(target) {
            return Err(GlError::invalid_enum("target", target));
        }
        Self::parse(target, level, axes)
    }

    /// The position among the texture's images.
    pub fn index(self) -> usize {
        self.level * faces(self.shape) + self.face
    }
}
