//! What a program asks of a new context.

use tgl::ffi::GLenum;
use tgl::host::{BufferConfig, GlVersion};

use crate::constants::*;

#[derive(Clone, Copy)]
pub struct Request {
    pub format: GLenum,
    pub buffers: BufferConfig,
    /// Whether `OSMesaGetDepthBuffer` gives 16-bit values.
    pub short_depths: bool,
}

impl Request {
    /// `None` if an attribute is unknown or out of range, or asks for more than tgl has: colour indices, the
    /// core profile or a later version.
    pub fn parse(attributes: impl IntoIterator<Item = (i32, i32)>) -> Option<Self> {
        let (mut format, mut buffers) = (OSMESA_RGBA, BufferConfig::default());
        let (mut version, mut depth_bits) = ((1, 0), 0);
        for (name, value) in attributes {
            match (name, value) {
                (OSMESA_FORMAT, _) => format = value as GLenum,
                (OSMESA_DEPTH_BITS, 0..) => depth_bits = value,
                (OSMESA_STENCIL_BITS, 0..) => buffers.stencil = value > 0,
                (OSMESA_ACCUM_BITS, 0..) => buffers.accum = value > 0,
                (OSMESA_PROFILE, OSMESA_COMPAT_PROFILE) => {}
                (OSMESA_CONTEXT_MAJOR_VERSION, 1..) => version.0 = value,
                (OSMESA_CONTEXT_MINOR_VERSION, 0..) => version.1 = value,
                _ => return None,
            }
        }
        buffers.depth = depth_bits > 0;
        buffers.alpha = match format {
            OSMESA_RGBA | OSMESA_BGRA | OSMESA_ARGB => true,
            OSMESA_RGB | OSMESA_BGR | OSMESA_RGB_565 => false,
            _ => return None,
        };
        let short_depths = depth_bits < 24 && !buffers.stencil;
        ((GlVersion { major: version.0, minor: version.1 }) <= GlVersion::SUPPORTED).then_some(Self {
            format,
            buffers,
            short_depths,
        })
    }
}
