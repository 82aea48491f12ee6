//! Draws blits: images that go straight onto the surface, with no geometry.
//!
//! A *traversal* (`shifted` or `affine`) cuts the blit into columns of 16 pixels that are aligned in the
//! surface, and fetches each column's texels. It leaves out what is transparent or hidden by later sprites. A
//! *blitter* (`simple` or `general`) combines those texels with the buffers. Aligned columns leave no scalar
//! tail. Every traversal works with every blitter. The affine traversal with the general blitter defines the
//! bytes, and the others are shortcuts.

mod affine;
mod background;
mod column;
mod filter;
mod general;
mod occlusion;
mod shifted;
mod simple;
#[cfg(test)]
mod tests;

pub use background::BackgroundBlit;
use column::Blitter;
use general::GeneralBlitter;
pub use occlusion::OcclusionMask;
use simple::{AddOperation, BlitOperation, CopyOperation, DepthOperation, OverOperation, SimpleBlitter};

use super::Tile;
use crate::base::{ALPHA, Rect};
use crate::frame::{Blit, BlitMapping, BlitPaint};
use crate::simd::Simd;

/// Draws the part of `blit` that lies in the tile's `clip`. It may skip the colours that `occlusion` marks as
/// hidden by later blits.
#[inline(always)]
pub fn draw<S: Simd>(simd: S, blit: &Blit, occlusion: &OcclusionMask, tile: &mut Tile<'_>) {
    let clip = tile.clip;
    let clip = &clip;
    if blit.bounds.intersect(*clip).is_empty() {
        return;
    }
    match blit.paint {
        BlitPaint::Copy => match BackgroundBlit::of(blit, *clip) {
            Some(background) if !occlusion.hides_most() => {
                background::copy(simd, &background, !0, &mut tile.color)
            }
            _ => draw_simple::<S, CopyOperation>(simd, blit, clip, occlusion, tile),
        },
        BlitPaint::Over => draw_simple::<S, OverOperation>(simd, blit, clip, occlusion, tile),
        BlitPaint::Add => draw_simple::<S, AddOperation>(simd, blit, clip, occlusion, tile),
        BlitPaint::Depth => {
            let Some(buffer) = &mut tile.depth else { return };
            if let Some(background) = BackgroundBlit::of(blit, *clip) {
                // A depth image marks the texels that are not keyed in its alpha bits, which are no part of a
                // depth.
                background::copy(simd, &background, !ALPHA, buffer);
            } else if let BlitMapping::Shift(mapping) = blit.mapping {
                let blitter = SimpleBlitter::<DepthOperation, false>::new(buffer, blit.tint, 0);
                shifted::traverse(simd, blit, mapping, clip, &OcclusionMask::NOTHING, blitter);
            }
        }
        BlitPaint::General(fragments) => {
            traverse(simd, blit, clip, &OcclusionMask::NOTHING, GeneralBlitter { blit, fragments, tile })
        }
    }
}

/// Draws a blit with no tests or masks into the back buffer, by the operation `O`.
#[inline(always)]
fn draw_simple<S: Simd, O: BlitOperation>(
    simd: S,
    blit: &Blit,
    clip: &Rect,
    occlusion: &OcclusionMask,
    tile: &mut Tile<'_>,
) {
    let buffer = &mut tile.color;
    let forced_alpha = tile.forced_alpha;
    if blit.tint == Blit::NO_TINT {
        traverse(
            simd,
            blit,
            clip,
            occlusion,
            SimpleBlitter::<O, false>::new(buffer, blit.tint, forced_alpha),
        );
    } else {
        traverse(simd, blit, clip, occlusion, SimpleBlitter::<O, true>::new(buffer, blit.tint, forced_alpha));
    }
}

/// Passes the columns of `blit` within `clip` to `blitter`, by the traversal that suits its mapping.
#[inline(always)]
fn traverse<S: Simd>(simd: S, blit: &Blit, clip: &Rect, occlusion: &OcclusionMask, blitter: impl Blitter) {
    match blit.mapping {
        BlitMapping::Shift(mapping) => shifted::traverse(simd, blit, mapping, clip, occlusion, blitter),
        BlitMapping::Affine(mapping) => {
            affine::traverse(simd, blit, mapping, blit.bounds.intersect(*clip), blitter)
        }
    }
}
