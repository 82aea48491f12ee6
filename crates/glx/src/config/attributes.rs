//! The values of a config's attributes: table 3.1 of the GLX 1.4 specification.

use tgl::host::MAX_SURFACE_SIZE;
use x11_dl::glx::*;
use x11rb::protocol::xproto::VisualClass;

use super::FbConfig;

impl FbConfig {
    /// The value of the `GLX_*` attribute `name`, or `None` if there is no such attribute.
    pub fn attribute(&self, name: i32) -> Option<i32> {
        let buffers = self.buffers;
        let bits_if = |present: bool, bits: i32| if present { bits } else { 0 };
        Some(match name {
            GLX_FBCONFIG_ID => self.id,
            GLX_SCREEN => self.visual.screen as i32,
            GLX_VISUAL_ID => self.visual.id as i32,
            GLX_X_VISUAL_TYPE if self.visual.class == VisualClass::TRUE_COLOR => GLX_TRUE_COLOR,
            GLX_X_VISUAL_TYPE => GLX_DIRECT_COLOR,
            GLX_USE_GL | GLX_RGBA | GLX_X_RENDERABLE => 1,
            GLX_RENDER_TYPE => GLX_RGBA_BIT,
            GLX_DRAWABLE_TYPE => GLX_WINDOW_BIT | GLX_PIXMAP_BIT | GLX_PBUFFER_BIT,
            GLX_DOUBLEBUFFER => buffers.double_buffered.into(),
            GLX_BUFFER_SIZE => 24 + bits_if(buffers.alpha, 8),
            GLX_RED_SIZE | GLX_GREEN_SIZE | GLX_BLUE_SIZE => 8,
            GLX_ALPHA_SIZE => bits_if(buffers.alpha, 8),
            GLX_DEPTH_SIZE => bits_if(buffers.depth, 24),
            GLX_STENCIL_SIZE => bits_if(buffers.stencil, 8),
            GLX_ACCUM_RED_SIZE | GLX_ACCUM_GREEN_SIZE | GLX_ACCUM_BLUE_SIZE | GLX_ACCUM_ALPHA_SIZE => {
                bits_if(buffers.accum, 16)
            }
            GLX_MAX_PBUFFER_WIDTH | GLX_MAX_PBUFFER_HEIGHT => MAX_SURFACE_SIZE,
            GLX_MAX_PBUFFER_PIXELS => MAX_SURFACE_SIZE * MAX_SURFACE_SIZE,
            GLX_CONFIG_CAVEAT | GLX_TRANSPARENT_TYPE => GLX_NONE,
            GLX_SAMPLE_BUFFERS => buffers.multisampled.into(),
            GLX_SAMPLES if buffers.multisampled => 4,
            GLX_LEVEL | GLX_STEREO | GLX_AUX_BUFFERS | GLX_SAMPLES => 0,
            GLX_TRANSPARENT_INDEX_VALUE..=GLX_TRANSPARENT_ALPHA_VALUE => 0,
            _ => return None,
        })
    }
}
