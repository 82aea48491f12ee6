//! Opaque images over a tile's whole width, which are mostly backgrounds and too large for the cache.

use super::shifted::Source;
use crate::base::{Rect, Window};
use crate::frame::{Blit, BlitMapping};
use crate::image::Opacity;
use crate::pixels::Tile;
use crate::simd::*;

const WIDTH: usize = Tile::WIDTH as usize;

pub struct Backdrop<'a> {
    source: Source<'a>,
    area: Rect,
}

impl<'a> Backdrop<'a> {
    /// The part of `blit` within `clip`, if that is one.
    #[inline(always)]
    pub fn of(blit: &Blit<'a>, clip: Rect) -> Option<Self> {
        let (area, BlitMapping::Shift(mapping)) = (blit.bounds.intersect(clip), blit.mapping) else {
            return None;
        };
        let is_plain = area.width() == Tile::WIDTH && !mapping.flip[0] && blit.tint == Blit::NO_TINT;
        (is_plain && blit.image.analysis().opacity == Opacity::Opaque)
            .then(|| Self { source: Source::new(blit.image, mapping), area })
    }

    /// Asks for the texels that some rows of the tile on the right will need.
    #[inline(always)]
    pub fn prefetch_next(&self, rows: Rect) {
        let rows = rows.intersect(self.area);
        if !rows.is_empty() {
            self.source.stretches(rows).for_each(|texels| prefetch_after(&texels[..WIDTH], WIDTH));
        }
    }
}

/// Copies the bits of `mask`, in the order of memory.
#[simd]
pub fn copy<S: Simd>(simd: S, backdrop: &Backdrop, mask: u32, window: &mut Window<u32>) {
    for (row, texels) in window.rows(backdrop.area).zip(backdrop.source.stretches(backdrop.area)) {
        for (pixels, texels) in row[..WIDTH].chunks_exact_mut(LANES).zip(texels[..WIDTH].chunks_exact(LANES))
        {
            (Pixels::from_slice(simd, texels) & mask).store_slice(pixels);
        }
    }
}
