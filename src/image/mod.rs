//! Blit images as the renderer reads them: immutable texels, which are analysed once so that every blit can
//! skip what is transparent.
//!
//! A colour texel is `0xAARRGGBB`. A depth texel is a 24-bit depth with an alpha of 255 above it. A *keyed*
//! texel, one that matched the colour key of its upload, has an alpha of 0 in both kinds of image, so one
//! analysis serves both.

mod analysis;
mod strips;
mod texels;

pub use analysis::{AlphaAnalysis, Opacity};
pub use strips::StripMasks;
pub use texels::{BlitImage, BlitImageDescription, ImageKind};
