//! Blit images as the renderer reads them: immutable texels, analysed once so that every blit can skip
//! what is transparent.
//!
//! A colour texel is `0xAARRGGBB`, and a depth texel is the depth with an alpha of 255. Keyed texels of
//! both kinds have an alpha of 0, so one analysis serves both.

mod analysis;
mod strips;
mod texels;

pub use analysis::{AlphaAnalysis, Opacity};
pub use strips::StripMasks;
pub use texels::{BlitImage, BlitImageDescription, ImageKind};
