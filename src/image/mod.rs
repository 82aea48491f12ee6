//! Blit images as the renderer reads them: immutable texels, analysed once so that every blit can skip
//! what is transparent.
//!
//! A colour texel is `0xAARRGGBB`, and a depth texel is the depth with an alpha of 255. Keyed texels of
//! both kinds have an alpha of 0, so one analysis serves both.

mod analysis;
mod strips;
mod texels;

pub use analysis::{Analysis, Opacity};
pub use strips::Runs;
pub use texels::{Description, Image, ImageKind};
