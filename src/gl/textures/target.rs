//! The targets to which textures are bound, and through which their images are reached.

use crate::gl::arguments::{position_among, within};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint};
use crate::gl::{EnumTable, GlError, GlResult};
use crate::texture::{MAX_SIZE, TextureKind};

/// Every kind of texture. Arrays are indexed in this order, and a later one takes precedence when several are
/// enabled (section 3.8.15).
pub(super) const TEXTURE_KINDS: [TextureKind; 5] = [
    TextureKind::Texture1D,
    TextureKind::Texture2D,
    TextureKind::Rectangle,
    TextureKind::Texture3D,
    TextureKind::CubeMap,
];

pub(super) const TARGETS: EnumTable<TextureKind> = EnumTable(&[
    (GL_TEXTURE_2D, TextureKind::Texture2D),
    (GL_TEXTURE_1D, TextureKind::Texture1D),
    (GL_TEXTURE_3D, TextureKind::Texture3D),
    (GL_TEXTURE_CUBE_MAP, TextureKind::CubeMap),
    (GL_TEXTURE_RECTANGLE_ARB, TextureKind::Rectangle),
]);

const PROXIES: EnumTable<TextureKind> = EnumTable(&[
    (GL_PROXY_TEXTURE_1D, TextureKind::Texture1D),
    (GL_PROXY_TEXTURE_2D, TextureKind::Texture2D),
    (GL_PROXY_TEXTURE_3D, TextureKind::Texture3D),
    (GL_PROXY_TEXTURE_CUBE_MAP, TextureKind::CubeMap),
    (GL_PROXY_TEXTURE_RECTANGLE_ARB, TextureKind::Rectangle),
]);

/// Whether `target` is one of the `GL_PROXY_TEXTURE_*` targets.
pub fn is_proxy(target: GLenum) -> bool {
    PROXIES.find(target).is_some()
}

/// How many axes each image of a texture has.
pub(super) fn dimensions(kind: TextureKind) -> usize {
    match kind {
        TextureKind::Texture1D => 1,
        TextureKind::Texture2D | TextureKind::Rectangle | TextureKind::CubeMap => 2,
        TextureKind::Texture3D => 3,
    }
}

/// How many images each mipmap level has.
pub(super) fn faces(kind: TextureKind) -> usize {
    if kind == TextureKind::CubeMap { 6 } else { 1 }
}

/// The longest side of level 0, without its border.
pub(super) fn max_size(kind: TextureKind) -> u32 {
    if kind == TextureKind::Texture3D { 2048 } else { MAX_SIZE }
}

/// The last mipmap level that a texture can have.
pub(super) fn last_level(kind: TextureKind) -> u32 {
    if kind == TextureKind::Rectangle { 0 } else { max_size(kind).ilog2() }
}

/// The `target` and `level` arguments of a call. They name one image of the bound texture, or of a proxy.
#[derive(Clone, Copy)]
pub(super) struct ImageTarget {
    pub kind: TextureKind,
    /// The face of a cube map, from 0 to 5, and 0 for any other texture.
    pub face: usize,
    /// The mipmap level, which is one that a texture of the largest size has.
    pub level: usize,
    pub proxy: bool,
}

impl ImageTarget {
    /// `axes` is the number in the name of the call, such as the 2 of `glTexImage2D`, if it has one.
    pub fn parse(target: GLenum, level: GLint, axes: Option<usize>) -> GlResult<Self> {
        let face = position_among(GL_TEXTURE_CUBE_MAP_POSITIVE_X, faces(TextureKind::CubeMap), target);
        let proxy_kind = PROXIES.find(target);
        let kind = match proxy_kind {
            Some(kind) => kind,
            None if face.is_some() => TextureKind::CubeMap,
            None => TARGETS.parse("target", target)?,
        };
        if target == GL_TEXTURE_CUBE_MAP || axes.is_some_and(|axes| axes != dimensions(kind)) {
            return Err(GlError::invalid_enum("target", target));
        }
        let level = within("level", level, 0..=last_level(kind) as GLint)?;
        Ok(Self { kind, face: face.unwrap_or(0), level: level as usize, proxy: proxy_kind.is_some() })
    }

    /// Checks the same as [`Self::parse`], and refuses a proxy target too.
    pub fn parse_without_proxy(target: GLenum, level: GLint, axes: Option<usize>) -> GlResult<Self> {
        if is_proxy(target) {
            return Err(GlError::invalid_enum("target", target));
        }
        Self::parse(target, level, axes)
    }

    /// The image's position among those of its texture, which are ordered by level and then by face.
    pub fn index(self) -> usize {
        self.level * faces(self.kind) + self.face
    }
}
