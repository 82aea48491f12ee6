//! Blits.
//!
//! A walk cuts the blit into columns of 16 pixels that are aligned in the surface, leaves out what is
//! transparent or hidden by later sprites, and streams each column's texels to a painter. Aligned columns leave no scalar
//! tail. Every walk works with every painter, and the affine walk with the general painter defines the bytes.

mod affine;
mod backdrop;
mod column;
mod cover;
mod general;
mod shifted;
mod simple;
#[cfg(test)]
mod tests;

pub use backdrop::BackgroundBlit;
use column::Painter;
pub use cover::OcclusionMask;
use general::General;
use simple::{Add, Depth, Operation, Over, Replace, Simple};

use super::Tile;
use crate::base::{ALPHA, Rect};
use crate::frame::{Blit, BlitMapping, BlitPaint};
use crate::simd::Simd;

/// Draws the part of `blit` that lies in the tile's `clip`. It may leave the colours under `cover` alone.
#[inline(always)]
pub fn draw<S: Simd>(simd: S, blit: &Blit, cover: &OcclusionMask, tile: &mut Tile<'_>) {
    let (clip, uncovered) = (&{ tile.clip }, &OcclusionMask::NOTHING);
    if blit.bounds.intersect(*clip).is_empty() {
        return;
    }
    match (blit.paint, BackgroundBlit::of(blit, *clip), blit.mapping, &mut tile.depth) {
        (BlitPaint::Copy, Some(backdrop), ..) if !cover.hides_most() => {
            backdrop::copy(simd, &backdrop, !0, &mut tile.color)
        }
        (BlitPaint::Copy, ..) => walk_simply::<S, Replace>(simd, blit, (clip, cover), tile),
        (BlitPaint::Over, ..) => walk_simply::<S, Over>(simd, blit, (clip, cover), tile),
        (BlitPaint::Add, ..) => walk_simply::<S, Add>(simd, blit, (clip, cover), tile),
        (BlitPaint::Depth, Some(backdrop), _, Some(window)) => {
            backdrop::copy(simd, &backdrop, !ALPHA, window)
        }
        (BlitPaint::Depth, _, BlitMapping::Shift(mapping), Some(window)) => {
            shifted::walk(
                simd,
                blit,
                mapping,
                (clip, uncovered),
                Simple::<Depth, false>::new(window, blit.tint, 0),
            );
        }
        (BlitPaint::Depth, ..) => {}
        (BlitPaint::General(fragments), ..) => {
            walk(simd, blit, (clip, uncovered), General { blit, fragments, tile })
        }
    }
}

#[inline(always)]
fn walk_simply<S: Simd, O: Operation>(
    simd: S,
    blit: &Blit,
    part: (&Rect, &OcclusionMask),
    tile: &mut Tile<'_>,
) {
    let (window, forced_alpha) = (&mut tile.color, tile.forced_alpha);
    if blit.tint == Blit::NO_TINT {
        walk(simd, blit, part, Simple::<O, false>::new(window, blit.tint, forced_alpha));
    } else {
        walk(simd, blit, part, Simple::<O, true>::new(window, blit.tint, forced_alpha));
    }
}

#[inline(always)]
fn walk<S: Simd>(simd: S, blit: &Blit, (clip, cover): (&Rect, &OcclusionMask), painter: impl Painter) {
    match blit.mapping {
        BlitMapping::Shift(mapping) => shifted::walk(simd, blit, mapping, (clip, cover), painter),
        BlitMapping::Affine(mapping) => {
            affine::walk(simd, blit, mapping, blit.bounds.intersect(*clip), painter)
        }
    }
}
