//! The kinds of value that buffers and textures hold, and which of them a client's format stands for.

use super::PixelGroup;
use crate::base::DepthEncoding;
use crate::frame::Planes;
use crate::gl::{GlError, GlResult};
use crate::tiles::SurfaceConfig;

/// What the `u32`s of a buffer, or of a texture's level, hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BufferKind {
    /// Colours, as `0xAARRGGBB`.
    Color,
    Depth(DepthEncoding),
    Stencil,
}

impl BufferKind {
    /// The plane of this kind. `Planes::COLOR` stands for whichever colour buffer is chosen.
    pub(super) fn plane(self) -> Planes {
        match self {
            Self::Color => Planes::COLOR,
            Self::Depth(_) => Planes::DEPTH,
            Self::Stencil => Planes::STENCIL,
        }
    }

    /// The one or two kinds of buffer that hold pixels of `group`, where depths have `encoding`.
    pub(super) fn all_of(group: PixelGroup, encoding: DepthEncoding) -> impl Iterator<Item = Self> {
        let first = match group {
            PixelGroup::Color(_) | PixelGroup::ColorIndex => Self::Color,
            PixelGroup::Depth | PixelGroup::DepthStencil => Self::Depth(encoding),
            PixelGroup::Stencil => Self::Stencil,
        };
        std::iter::once(first).chain((group == PixelGroup::DepthStencil).then_some(Self::Stencil))
    }
}

impl PixelGroup {
    /// Fails if a surface with the buffers of `config` lacks one that holds pixels of this group.
    pub fn check_present(self, config: SurfaceConfig) -> GlResult {
        if self.has_depth() && !config.planes.contains(Planes::DEPTH) {
            return Err(GlError::invalid_operation("there is no depth buffer"));
        }
        if matches!(self, Self::Stencil | Self::DepthStencil) && !config.planes.contains(Planes::STENCIL) {
            return Err(GlError::invalid_operation("there is no stencil buffer"));
        }
        Ok(())
    }

    pub fn has_depth(self) -> bool {
        matches!(self, Self::Depth | Self::DepthStencil)
    }
}
