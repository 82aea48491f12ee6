//! Blits.
//!
//! A walk cuts the blit into columns of 16 pixels that are aligned in the surface, leaves out what is
//! transparent, and streams each column's texels to a painter. Going down a column keeps the edge mask
//! and the set-up out of the inner loop, and leaves no scalar tail. Every walk works with every painter,
//! and the affine walk with the general painter defines the bytes.

mod affine;
mod column;
mod general;
mod shifted;
mod simple;
#[cfg(test)]
mod tests;

use column::Painter;
use general::General;
use simple::{Add, Depth, Over, Replace, Simple};

use super::Tile;
use crate::base::Rect;
use crate::frame::{Blit, BlitMapping, BlitPaint};
use crate::simd::Simd;

/// Draws the part of `blit` that lies in the tile's `clip`.
#[inline]
pub fn draw<S: Simd>(simd: S, blit: &Blit, tile: &mut Tile<'_>) {
    let area = blit.bounds.intersect(tile.clip);
    if area.is_empty() {
        return;
    }
    let (tint, forced) = (blit.tint, tile.forced_alpha);
    match &blit.paint {
        BlitPaint::Copy => walk(simd, blit, area, Simple::new(Replace, &mut tile.color, tint, forced)),
        BlitPaint::Over => walk(simd, blit, area, Simple::new(Over, &mut tile.color, tint, forced)),
        BlitPaint::Add => walk(simd, blit, area, Simple::new(Add, &mut tile.color, tint, forced)),
        BlitPaint::Depth => {
            if let (Some(window), BlitMapping::Shift(mapping)) = (&mut tile.depth, &blit.mapping) {
                shifted::walk(simd, blit, mapping, area, Simple::new(Depth, window, Blit::NO_TINT, 0));
            }
        }
        BlitPaint::General(fragments) => walk(simd, blit, area, General { blit, fragments, tile }),
    }
}

#[inline(always)]
fn walk<S: Simd>(simd: S, blit: &Blit, area: Rect, painter: impl Painter) {
    match &blit.mapping {
        BlitMapping::Shift(mapping) => shifted::walk(simd, blit, mapping, area, painter),
        BlitMapping::Affine(mapping) => affine::walk(simd, blit, mapping, area, painter),
    }
}
