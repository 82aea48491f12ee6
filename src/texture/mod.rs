//! Textures as the renderer reads them: texels that no recorded frame sees change, and the rules for sampling
//! them.
//!
//! Every colour texel is `0xAARRGGBB`, with the channels that its base format lacks filled in, so one sampler
//! serves all formats. A depth texel is stored as a depth buffer's pixel is.

mod level;
mod sampler;

pub use level::MipLevel;
pub use sampler::{Compare, DepthSampling, Filter, Sampler, TextureKind, Wrap};

/// The number of levels in the longest mipmap chain.
pub const MAX_LEVELS: usize = 15;

/// The largest side of a 1D, 2D, rectangle or cube texture, in texels.
pub const MAX_SIZE: u32 = 1 << (MAX_LEVELS - 1);

/// The most probes that the anisotropic filter takes for one pixel.
pub const MAX_ANISOTROPY: f32 = 16.0;
