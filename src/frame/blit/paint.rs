//! What a blit does with each of its pixels.

use std::sync::Arc;

use crate::frame::{AlphaTest, Blend, BlendEquation, BlendFactor, ColorOp, ColorOutput, DepthTest, Planes};
use crate::image::{BlitImage, Opacity};

/// All but `General` write every bit of the back buffer, or of the depth buffer, and have no tests.
#[derive(Clone, Copy, Debug)]
pub enum BlitPaint<F> {
    /// Replaces the colour wherever alpha is not 0.
    Copy,
    /// Blends by [`Blend::OVER`].
    Over,
    /// Blends by [`Blend::GLOW`].
    Add,
    /// Replaces the depth, from a depth image.
    Depth,
    General(F),
}

/// The per-fragment operations that a blit obeys.
#[derive(Clone, Debug, Hash)]
pub struct BlitFragments {
    /// Its `op` is not `Logic`.
    pub output: ColorOutput,
    pub alpha_test: Option<AlphaTest>,
    /// Only with a mapping that shifts.
    pub depth: Option<BlitDepth>,
}

#[derive(Clone, Debug, Hash)]
pub struct BlitDepth {
    /// Of the colour image's size. Its keyed texels are not drawn, even without a test.
    pub image: Arc<BlitImage>,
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
    /// The cheapest paint with the same result for pixels of this opacity.
    #[inline(always)]
    pub(super) fn simplified(self, opacity: Opacity) -> Self {
        let paint = match self {
            Self::General(BlitFragments { output, alpha_test: None, depth: None }) if output.is_plain() => {
                match output.op {
                    ColorOp::Replace => Self::Copy,
                    ColorOp::Blend(Blend::REPLACE) if opacity == Opacity::Opaque => Self::Copy,
                    ColorOp::Blend(Blend::OVER) => Self::Over,
                    ColorOp::Blend(Blend::GLOW) => Self::Add,
                    _ => self,
                }
            }
            _ => self,
        };
        if matches!(paint, Self::Over) && opacity != Opacity::Translucent { Self::Copy } else { paint }
    }

    /// Whether a texel whose alpha is 0 changes nothing, keyed or not.
    #[inline]
    pub fn ignores_transparent(&self) -> bool {
        use BlendFactor::{One, OneMinusSourceAlpha, SourceAlpha, Zero};
        let Self::General(fragments) = self else { return true };
        let BlitFragments { output: ColorOutput { op: ColorOp::Blend(blend), .. }, depth, .. } = fragments
        else {
            return true;
        };
        depth.is_none()
            && matches!(blend.equation, BlendEquation::Add | BlendEquation::ReverseSubtract)
            && matches!(blend.source, [Zero | SourceAlpha, Zero | One | SourceAlpha])
            && matches!(blend.destination, [One | OneMinusSourceAlpha, One | OneMinusSourceAlpha])
    }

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
