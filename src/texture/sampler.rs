//! A complete texture with its parameters, frozen for a recorded draw.

use std::sync::Arc;

use super::MipLevel;
use crate::base::Bitwise;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureKind {
    Line,
    Flat,
    Volume,
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    Nearest,
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    MirroredRepeat,
    Clamp,
    ClampToEdge,
    ClampToBorder,
}

/// Passes when `incoming OP stored`. The bits stand for less, equal and greater, in OpenGL's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Never = 0,
    Less = 1,
    Equal = 2,
    LessOrEqual = 3,
    Greater = 4,
    NotEqual = 5,
    GreaterOrEqual = 6,
    Always = 7,
}

/// How a depth texel becomes a colour (section 3.8.14).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DepthSampling {
    /// Compares r with the texel, to give 0 or 1.
    pub compare: Option<Compare>,
    /// The bits of the colour that take the value. Of the rest, alpha is 1 and the others 0.
    pub channels: u32,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub shape: TextureKind,
    /// From the base level to the last that can be sampled: one level without mipmapping.
    /// A cube has six images a level, in the order +X, -X, +Y, -Y, +Z, -Z.
    pub levels: Vec<Arc<MipLevel>>,
    pub magnify: Filter,
    pub minify: Filter,
    /// The filter between levels.
    pub mipmap: Option<Filter>,
    pub wrap: [Wrap; 3],
    /// As a texel of this texture.
    pub border_color: u32,
    pub min_lod: Bitwise<f32>,
    pub max_lod: Bitwise<f32>,
    /// Present for depth textures.
    pub depth: Option<DepthSampling>,
}
