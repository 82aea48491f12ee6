//! What happens to a fragment on its way to the buffers (sections 3.8 to 3.10, and 4.1).

use std::sync::Arc;

use super::{Planes, TEXTURE_UNITS};
use crate::base::{Bitwise, Rect};
pub use crate::texture::Compare;
use crate::texture::Sampler;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FragmentState {
    /// The scissor box within the surface, or the whole surface.
    pub clip: Rect,
    /// Row 0 is the window's bottom one, and bit 31 its left column.
    pub polygon_stipple: Option<[u32; 32]>,
    pub units: [Option<TextureUnit>; TEXTURE_UNITS],
    pub color_sum: bool,
    pub fog: Option<Fog>,
    pub alpha_test: Option<AlphaTest>,
    /// Absent too when the surface has no such buffer.
    pub stencil: Option<StencilTest>,
    pub depth: Option<DepthTest>,
    pub output: ColorOutput,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextureUnit {
    pub sampler: Arc<Sampler>,
    /// The texture's and the unit's together.
    pub lod_bias: Bitwise<f32>,
    /// Every environment is lowered to a pair of combiners.
    pub rgb: Combiner,
    pub alpha: Combiner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Combiner {
    pub function: Combine,
    /// The result is scaled by 2 to this power: 0, 1 or 2.
    pub shift: u8,
}

/// Table 3.24.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Combine {
    Replace(Operand),
    Modulate(Operand, Operand),
    Add(Operand, Operand),
    AddSigned(Operand, Operand),
    Subtract(Operand, Operand),
    /// The first times the third, plus the second times one minus the third.
    Interpolate(Operand, Operand, Operand),
    /// Of the colour channels. `GL_DOT3_RGBA` has this in both combiners.
    Dot3(Operand, Operand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub source: CombinerSource,
    /// Spreads alpha over the colour channels. False in an alpha combiner, unless it is a `Dot3`.
    pub alpha: bool,
    pub one_minus: bool,
}

impl Operand {
    pub const fn of(source: CombinerSource) -> Self {
        Self { source, alpha: false, one_minus: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CombinerSource {
    /// The texel of a unit that is present in [`FragmentState::units`].
    Texture(u8),
    Constant(u32),
    Primary,
    Previous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fog {
    pub curve: FogCurve,
    pub color: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FogCurve {
    Linear { start: Bitwise<f32>, end: Bitwise<f32> },
    Exp { density: Bitwise<f32> },
    Exp2 { density: Bitwise<f32> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AlphaTest {
    pub compare: Compare,
    pub reference: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StencilTest {
    pub compare: Compare,
    pub reference: u8,
    pub value_mask: u8,
    pub write_mask: u8,
    pub fail: StencilOp,
    pub depth_fail: StencilOp,
    pub pass: StencilOp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StencilOp {
    Keep,
    Zero,
    Replace,
    Increment,
    Decrement,
    Invert,
    IncrementWrap,
    DecrementWrap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DepthTest {
    pub compare: Compare,
    pub write: bool,
}

/// Where colours go, and how they meet what is there. The default writes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ColorOutput {
    /// `COLOR`, `FRONT`, both or neither.
    pub planes: Planes,
    /// The bits to write. Not 0 unless `planes` is empty, and with alpha set if the surface has none.
    pub mask: u32,
    pub op: ColorOp,
}

impl ColorOutput {
    /// Whether it writes every bit of the back buffer, and no other buffer.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.planes == Planes::COLOR && self.mask == u32::MAX
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ColorOp {
    #[default]
    Replace,
    Blend(Blend),
    /// A truth table, which is also the low four bits of OpenGL's value. From bit 0, it gives the result
    /// for source and destination, source alone, destination alone, and neither.
    Logic(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    pub equation: BlendEquation,
    /// For the colour channels, then for alpha.
    pub source: [BlendFactor; 2],
    pub destination: [BlendFactor; 2],
    /// The blend colour, or 0 if no factor reads it.
    pub constant: u32,
}

impl Blend {
    /// Alpha blending.
    pub const OVER: Self = Self {
        equation: BlendEquation::Add,
        source: [BlendFactor::SourceAlpha; 2],
        destination: [BlendFactor::OneMinusSourceAlpha; 2],
        constant: 0,
    };
    /// Adds the source, times its alpha.
    pub const GLOW: Self = Self { destination: [BlendFactor::One; 2], ..Self::OVER };
    /// Writes the source.
    pub const REPLACE: Self =
        Self { source: [BlendFactor::One; 2], destination: [BlendFactor::Zero; 2], ..Self::OVER };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendEquation {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFactor {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationColor,
    OneMinusDestinationColor,
    DestinationAlpha,
    OneMinusDestinationAlpha,
    SourceAlphaSaturate,
    ConstantColor,
    OneMinusConstantColor,
    ConstantAlpha,
    OneMinusConstantAlpha,
}
