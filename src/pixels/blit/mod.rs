//! Blits.
//!
//! A walk cuts the blit into columns of 16 pixels that are aligned in the surface, leaves out what is
//! transparent, and streams each column's texels to a painter. Aligned columns leave no scalar
//! tail. Every walk works with every painter, and the affine walk with the general painter defines the bytes.

mod affine;
mod column;
mod general;
mod shifted;
mod simple;
#[cfg(test)]
mod tests;

use column::Painter;
use general::General;
use simple::{Add, Depth, Operation, Over, Replace, Simple};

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
    match &blit.paint {
        BlitPaint::Copy => walk_simply::<S, Replace>(simd, blit, area, tile),
        BlitPaint::Over => walk_simply::<S, Over>(simd, blit, area, tile),
        BlitPaint::Add => walk_simply::<S, Add>(simd, blit, area, tile),
        BlitPaint::Depth => {
            if let (Some(window), BlitMapping::Shift(mapping)) = (&mut tile.depth, blit.mapping) {
                shifted::walk(simd, blit, mapping, area, Simple::<Depth, false>::new(window, blit.tint, 0));
            }
        }
        BlitPaint::General(fragments) => walk(simd, blit, area, General { blit, fragments, tile }),
    }
}

#[inline(always)]
fn walk_simply<S: Simd, O: Operation>(simd: S, blit: &Blit, area: Rect, tile: &mut Tile<'_>) {
    let (window, forced_alpha) = (&mut tile.color, tile.forced_alpha);
    if blit.tint == Blit::NO_TINT {
        walk(simd, blit, area, Simple::<O, false>::new(window, blit.tint, forced_alpha));
    } else {
        walk(simd, blit, area, Simple::<O, true>::new(window, blit.tint, forced_alpha));
    }
}

#[inline(always)]
fn walk<S: Simd>(simd: S, blit: &Blit, area: Rect, painter: impl Painter) {
    match &blit.mapping {
        BlitMapping::Shift(mapping) => shifted::walk(simd, blit, *mapping, area, painter),
        BlitMapping::Affine(mapping) => affine::walk(simd, blit, mapping, area, painter),
    }
}
