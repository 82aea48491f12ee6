//! Opaque images over a tile's whole width, which are mostly backgrounds and too large for the cache.

use super::shifted::Source;
use crate::base::{PlaneView, Rect};
use crate::frame::{Blit, BlitMapping};
use crate::image::Opacity;
use crate::pixels::Tile;
use crate::simd::*;

const WIDTH: usize = Tile::WIDTH as usize;

pub struct BackgroundBlit<'a> {
    source: Source<'a>,
    area: Rect,
}

impl<'a> BackgroundBlit<'a> {
    /// The part of `blit` within `clip`, if that is one.
    #[inline(always)]
    pub fn of(blit: &Blit<'a>, clip: Rect) -> Option<Self> {
        let (area, BlitMapping::Shift(mapping)) = (blit.bounds.intersect(clip), blit.mapping) else {
            return None;
        };
        let is_plain = area.width() >= Tile::WIDTH && !mapping.flip[0] && blit.tint == Blit::NO_TINT;
        (is_plain && blit.image.analysis().opacity == Opacity::Opaque)
            .then(|| Self { source: Source::new(blit.image, mapping), area })
    }

    /// For a backdrop that is several tiles wide.
    pub fn copy_rows(&self, window: &mut PlaneView<u32>) {
        for (row, texels) in window.rows(self.area).zip(self.source.stretches(self.area)) {
            row.copy_from_slice(texels);
        }
    }
}

/// Copies the bits of `mask` into one tile, in the order of memory.
#[simd]
pub fn copy<S: Simd>(simd: S, backdrop: &BackgroundBlit, mask: u32, window: &mut PlaneView<u32>) {
    for (row, texels) in window.rows(backdrop.area).zip(backdrop.source.stretches(backdrop.area)) {
        for (pixels, texels) in row[..WIDTH].chunks_exact_mut(LANES).zip(texels[..WIDTH].chunks_exact(LANES))
        {
            (Pixels::from_slice(simd, texels) & mask).store_slice(pixels);
        }
    }
}
