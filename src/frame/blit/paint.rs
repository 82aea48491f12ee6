//! A blit's *paint*: how each of its texels is combined with the buffers.

use std::sync::Arc;

use crate::frame::{AlphaTest, Blend, BlendEquation, BlendFactor, ColorOp, ColorOutput, DepthTest, Planes};
use crate::image::{BlitImage, Opacity};

/// How a blit's texels are combined with the buffers. Every variant but `General` has a kernel of its own,
/// applies no test, and writes every bit of a pixel in the back buffer or the depth buffer. `F` is some way
/// of referring to a [`BlitFragments`].
#[derive(Clone, Copy, Debug)]
pub enum BlitPaint<F> {
    /// Replaces the colour wherever the texel's alpha is not 0.
    Copy,
    /// Blends with the factors `GL_SRC_ALPHA` and `GL_ONE_MINUS_SRC_ALPHA`.
    Over,
    /// Blends with the factors `GL_SRC_ALPHA` and `GL_ONE`.
    Add,
    /// Replaces the depth with the texel of a depth image.
    Depth,
    /// Applies any other combination of tests, blending and write masks.
    General(F),
}

/// The per-fragment operations that a blit obeys.
#[derive(Clone, Debug, Hash)]
pub struct BlitFragments {
    /// The colour buffers, the write mask and the blending. Blits ignore logic operations, so its `op` is
    /// never `Logic`.
    pub output: ColorOutput,
    pub alpha_test: Option<AlphaTest>,
    /// A depth for each texel. Only a blit that is neither scaled nor rotated can have one.
    pub depth: Option<BlitDepth>,
}

/// The depths that go with a colour image.
#[derive(Clone, Debug, Hash)]
pub struct BlitDepth {
    /// A depth image of the colour image's size. Where a texel of it matched the upload's key, nothing is
    /// drawn, even without a test.
    pub image: Arc<BlitImage>,
    /// The depth test, if it is enabled.
    pub test: Option<DepthTest>,
}

impl<F> BlitPaint<F> {
    /// The same paint, with another way of referring to its per-fragment operations.
    #[inline(always)]
    pub(super) fn try_map<G, E>(self, map: impl FnOnce(F) -> Result<G, E>) -> Result<BlitPaint<G>, E> {
        Ok(match self {
            Self::Copy => BlitPaint::Copy,
            Self::Over => BlitPaint::Over,
            Self::Add => BlitPaint::Add,
            Self::Depth => BlitPaint::Depth,
            Self::General(fragments) => BlitPaint::General(map(fragments)?),
        })
    }
}

impl BlitPaint<&BlitFragments> {
    /// The cheapest paint that gives the same result, for tinted and filtered texels of this `opacity`.
    #[inline(always)]
    pub(super) fn simplified(self, opacity: Opacity) -> Self {
        let paint = match self {
            Self::General(BlitFragments { output, alpha_test: None, depth: None }) if output.is_plain() => {
                match output.op {
                    ColorOp::Replace => Self::Copy,
                    ColorOp::Blend(Blend::REPLACE) if opacity == Opacity::Opaque => Self::Copy,
                    ColorOp::Blend(Blend::OVER) => Self::Over,
                    ColorOp::Blend(Blend::ADDITIVE) => Self::Add,
                    _ => self,
                }
            }
            _ => self,
        };
        if matches!(paint, Self::Over) && opacity != Opacity::Translucent { Self::Copy } else { paint }
    }

    /// Whether a texel whose alpha is 0 changes nothing, whatever its colour, so that it can be skipped.
    #[inline]
    pub fn ignores_transparent(&self) -> bool {
        use BlendEquation::{Add, ReverseSubtract};
        use BlendFactor::{One, OneMinusSourceAlpha, SourceAlpha, Zero};
        let Self::General(fragments) = self else { return true };
        let BlitFragments { output: ColorOutput { op: ColorOp::Blend(blend), .. }, depth, .. } = fragments
        else {
            return true;
        };
        depth.is_none()
            && matches!(blend.equation, [Add | ReverseSubtract, Add | ReverseSubtract])
            && matches!(blend.source, [Zero | SourceAlpha, Zero | One | SourceAlpha])
            && matches!(blend.destination, [One | OneMinusSourceAlpha, One | OneMinusSourceAlpha])
    }

    /// The buffers that this paint tests against or blends with.
    #[inline]
    pub(super) fn reads(&self) -> Planes {
        match self {
            Self::Copy | Self::Depth => Planes::empty(),
            Self::Over | Self::Add => Planes::COLOR,
            Self::General(fragments) => {
                let mut planes = fragments.output.planes;
                if fragments.output.op == ColorOp::Replace {
                    planes = Planes::empty();
                }
                planes.set(Planes::DEPTH, fragments.depth_test().is_some());
                planes
            }
        }
    }

    /// The buffers that this paint can change.
    #[inline]
    pub(super) fn writes(&self) -> Planes {
        match self {
            Self::Copy | Self::Over | Self::Add => Planes::COLOR,
            Self::Depth => Planes::DEPTH,
            Self::General(fragments) => {
                let mut planes = fragments.output.planes;
                planes.set(Planes::DEPTH, fragments.depth_test().is_some_and(|test| test.write));
                planes
            }
        }
    }
}

impl BlitFragments {
    #[inline]
    pub fn depth_test(&self) -> Option<DepthTest> {
        self.depth.as_ref()?.test
    }
}
