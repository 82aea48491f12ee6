//! Blits.

use fearless_simd::Simd;

use super::Tile;
use crate::frame::Blit;

/// Draws the part of `blit` that lies in the tile's `clip`.
pub fn draw<S: Simd>(_simd: S, _blit: &Blit, _tile: &mut Tile<'_>) {}
