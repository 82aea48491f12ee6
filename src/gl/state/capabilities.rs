//! `glEnable`, `glDisable` and `glIsEnabled`.

use bitflags::bitflags;

use super::State;
use crate::gl::constants::*;
use crate::gl::textures::Textures;
use crate::gl::types::GLenum;
use crate::gl::vertices::Vertices;
use crate::gl::{Context, GlError, GlResult, StateAccess};

macro_rules! capabilities {
    ($($bit:literal $flag:ident = $name:ident,)*) => {
        bitflags! {
            /// This folder's capabilities. One word holds them all, since `GL_ENABLE_BIT` cuts across topics.
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub struct Capabilities: u64 {
                const LIGHTS = (1 << crate::frame::LIGHTS) - 1;
                const CLIP_PLANES = ((1 << crate::frame::CLIP_PLANES) - 1) << crate::frame::LIGHTS;
                $(const $flag = 1 << $bit;)*
            }
        }

        impl Capabilities {
            #[inline(always)]
            fn parse(name: GLenum) -> Option<Self> {
                match name {
                    $($name => Some(Self::$flag),)*
                    GL_LIGHT0..=GL_LIGHT7 => Some(Self::light((name - GL_LIGHT0) as usize)),
                    GL_CLIP_PLANE0..=GL_CLIP_PLANE5 => Some(Self::clip_plane((name - GL_CLIP_PLANE0) as usize)),
                    _ => None,
                }
            }
        }
    };
}

capabilities! {
    16 NORMALIZE = GL_NORMALIZE,
    17 RESCALE_NORMAL = GL_RESCALE_NORMAL,
    18 LIGHTING = GL_LIGHTING,
    19 COLOR_MATERIAL = GL_COLOR_MATERIAL,
    20 POINT_SMOOTH = GL_POINT_SMOOTH,
    21 POINT_SPRITE = GL_POINT_SPRITE_ARB,
    22 LINE_SMOOTH = GL_LINE_SMOOTH,
    23 LINE_STIPPLE = GL_LINE_STIPPLE,
    24 CULL_FACE = GL_CULL_FACE,
    25 POLYGON_SMOOTH = GL_POLYGON_SMOOTH,
    26 POLYGON_STIPPLE = GL_POLYGON_STIPPLE,
    27 OFFSET_POINT = GL_POLYGON_OFFSET_POINT,
    28 OFFSET_LINE = GL_POLYGON_OFFSET_LINE,
    29 OFFSET_FILL = GL_POLYGON_OFFSET_FILL,
    30 MULTISAMPLE = GL_MULTISAMPLE,
    31 ALPHA_TO_COVERAGE = GL_SAMPLE_ALPHA_TO_COVERAGE,
    32 ALPHA_TO_ONE = GL_SAMPLE_ALPHA_TO_ONE,
    33 SAMPLE_COVERAGE = GL_SAMPLE_COVERAGE,
    34 COLOR_SUM = GL_COLOR_SUM,
    35 FOG = GL_FOG,
    36 SCISSOR_TEST = GL_SCISSOR_TEST,
    37 ALPHA_TEST = GL_ALPHA_TEST,
    38 STENCIL_TEST = GL_STENCIL_TEST,
    39 DEPTH_TEST = GL_DEPTH_TEST,
    40 BLEND = GL_BLEND,
    41 DITHER = GL_DITHER,
    42 INDEX_LOGIC_OP = GL_INDEX_LOGIC_OP,
    43 COLOR_LOGIC_OP = GL_COLOR_LOGIC_OP,
}

impl Capabilities {
    pub const fn light(index: usize) -> Self {
        Self::from_bits_retain(1 << index)
    }

    pub const fn clip_plane(index: usize) -> Self {
        Self::from_bits_retain(1 << (crate::frame::LIGHTS + index))
    }
}

/// Like a `Tracked`, but it knows which capabilities changed.
pub struct Enabled {
    current: Capabilities,
    changed: Capabilities,
}

impl Default for Enabled {
    fn default() -> Self {
        Self { current: Capabilities::DITHER | Capabilities::MULTISAMPLE, changed: Capabilities::all() }
    }
}

impl Enabled {
    pub fn current(&self) -> Capabilities {
        self.current
    }

    pub fn assign(&mut self, capabilities: Capabilities) {
        self.changed |= self.current ^ capabilities;
        self.current = capabilities;
    }

    pub fn mark_changed(&mut self) {
        self.changed = Capabilities::all();
    }

    pub fn take_changed(&mut self) -> Capabilities {
        std::mem::replace(&mut self.changed, Capabilities::empty())
    }
}

impl State {
    #[inline]
    pub(super) fn is_on(&self, capability: Capabilities) -> bool {
        self.enabled.current.contains(capability)
    }
}

impl Context {
    pub fn set_enabled(&mut self, name: GLenum, enabled: bool) -> GlResult {
        if let Some(capability) = Capabilities::parse(name) {
            if capability == Capabilities::COLOR_MATERIAL {
                self.settle_color_material();
            }
            let mut capabilities = self.state.enabled.current;
            capabilities.set(capability, enabled);
            self.state.enabled.assign(capabilities);
            return Ok(());
        }
        let known = Textures::set_enabled(self, name, enabled) || Vertices::set_enabled(self, name, enabled);
        if known { Ok(()) } else { Err(GlError::invalid_enum("cap", name)) }
    }

    /// `None` if `name` is no capability.
    pub fn is_enabled(&self, name: GLenum) -> Option<bool> {
        Capabilities::parse(name)
            .map(|capability| self.state.is_on(capability))
            .or_else(|| Textures::is_enabled(self, name))
            .or_else(|| Vertices::is_enabled(self, name))
    }
}
