//! Copies opaque images that span a tile's whole width.
//!
//! These are mostly backgrounds, which are too large for the cache. So they are copied row by row, in the
//! order of memory, where other blits go down columns.

use super::shifted::ShiftedTexels;
use crate::base::{PlaneView, Rect};
use crate::frame::{Blit, BlitMapping};
use crate::image::Opacity;
use crate::pixels::Tile;
use crate::simd::*;

const WIDTH: usize = Tile::WIDTH as usize;

/// A part of an opaque, untinted and unscaled blit that is at least a tile wide.
pub struct BackgroundBlit<'a> {
    source: ShiftedTexels<'a>,
    area: Rect,
}

impl<'a> BackgroundBlit<'a> {
    /// The part of `blit` within `clip`, or `None` if it cannot be copied row by row.
    #[inline(always)]
    pub fn of(blit: &Blit<'a>, clip: Rect) -> Option<Self> {
        let BlitMapping::Shift(mapping) = blit.mapping else { return None };
        let area = blit.bounds.intersect(clip);
        let is_plain = area.width() >= Tile::WIDTH && !mapping.flip[0] && blit.tint == Blit::NO_TINT;
        (is_plain && blit.image.analysis().opacity == Opacity::Opaque)
            .then(|| Self { source: ShiftedTexels::new(blit.image, mapping), area })
    }

    /// Copies the blit into a buffer that may be several tiles wide.
    pub fn copy_rows(&self, buffer: &mut PlaneView<u32>) {
        for (row, texels) in buffer.rows(self.area).zip(self.source.image_rows(self.area)) {
            row.copy_from_slice(texels);
        }
    }
}

/// Copies the blit into one tile. Only the bits of `mask` are taken from each texel, and the others become 0.
#[simd]
pub fn copy<S: Simd>(simd: S, background: &BackgroundBlit, mask: u32, buffer: &mut PlaneView<u32>) {
    for (row, texels) in buffer.rows(background.area).zip(background.source.image_rows(background.area)) {
        for (pixels, texels) in row[..WIDTH].chunks_exact_mut(LANES).zip(texels[..WIDTH].chunks_exact(LANES))
        {
            (Pixels::from_slice(simd, texels) & mask).store_slice(pixels);
        }
    }
}
