//! The painters for the common states.
//!
//! A transparent texel changes nothing in any of them. So they need not look for keyed texels, which are
//! transparent, and they leave out a lane by clearing its texel.

use std::marker::PhantomData;

use super::column::{Painter, Texels, WIDTH, lanes_within};
use super::shifted::Source;
use crate::base::{ALPHA, Rect, Window};
use crate::pixels::blend::{glow, over};
use crate::simd::*;

/// How a texel meets what is in the buffer.
pub trait Operation {
    /// Whether it does to opaque texels what [`Replace`] does, and more slowly.
    const REPLACES_WHEN_OPAQUE: bool = false;

    fn apply<S: Simd>(source: Pixels<S>, destination: Pixels<S>) -> Pixels<S>;
}

pub struct Replace;
pub struct Over;
pub struct Add;
pub struct Depth;

impl Operation for Replace {
    #[inline(always)]
    fn apply<S: Simd>(source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        (source & ALPHA).simd_eq(0).select(destination, source)
    }
}

impl Operation for Over {
    const REPLACES_WHEN_OPAQUE: bool = true;

    #[inline(always)]
    fn apply<S: Simd>(source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        over(source, destination)
    }
}

impl Operation for Add {
    #[inline(always)]
    fn apply<S: Simd>(source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        glow(source, destination)
    }
}

impl Operation for Depth {
    #[inline(always)]
    fn apply<S: Simd>(source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        (source & ALPHA).simd_eq(0).select(destination, source & !ALPHA)
    }
}

/// `TINTED` is a constant so that the inner loop has no branch.
pub struct Simple<'a, 'plane, O, const TINTED: bool> {
    window: &'a mut Window<'plane, u32>,
    ink: Ink<TINTED>,
    operation: PhantomData<O>,
}

#[derive(Clone, Copy)]
struct Ink<const TINTED: bool> {
    tint: u32,
    forced_alpha: u32,
}

impl<const TINTED: bool> Ink<TINTED> {
    #[inline(always)]
    fn apply<O: Operation, S: Simd>(self, texels: Pixels<S>, pixels: &mut [u32]) {
        let simd = texels.simd;
        let source = if TINTED { mul_channels(texels, Pixels::splat(simd, self.tint)) } else { texels };
        (O::apply(source, Pixels::from_slice(simd, pixels)) | self.forced_alpha).store_slice(pixels);
    }

    #[inline(always)]
    fn apply_to_row<O: Operation, S: Simd>(
        self,
        texels: &[u32],
        covered: &[Pixels<S>; COLUMNS],
        row: &mut [u32],
    ) {
        let groups = row.as_chunks_mut::<LANES>().0.iter_mut().zip(texels.as_chunks::<LANES>().0);
        for ((pixels, texels), covered) in groups.zip(covered) {
            self.apply::<O, S>(Pixels::simd_from(covered.simd, *texels) & *covered, pixels);
        }
    }
}

/// The most columns that one pass along the rows takes.
const COLUMNS: usize = 8;

impl<'a, 'plane, O: Operation, const TINTED: bool> Simple<'a, 'plane, O, TINTED> {
    #[inline(always)]
    pub fn new(window: &'a mut Window<'plane, u32>, tint: u32, forced_alpha: u32) -> Self {
        Self { window, ink: Ink { tint, forced_alpha }, operation: PhantomData }
    }
}

/// Goes along rows, in the order of memory, with one loop to leave where columns would have several.
#[simd]
fn along_rows<S: Simd, O: Operation, const TINTED: bool>(
    simd: S,
    ink: Ink<TINTED>,
    area: Rect,
    source: &Source,
    window: &mut Window<u32>,
) {
    let (across, end) = (area.x0..area.x1, (area.x1 + WIDTH - 1) & -WIDTH);
    for x0 in (area.x0 & -WIDTH..end).step_by(COLUMNS * LANES) {
        let part = Rect { x0, x1: end.min(x0 + COLUMNS as i32 * WIDTH), ..area };
        let mut covered = [Pixels::splat(simd, 0); COLUMNS];
        for (column, covered) in (0..).zip(&mut covered) {
            *covered = lanes_within(simd, x0 + column * WIDTH, &across);
        }
        if source.is_large && part.x1 - x0 == COLUMNS as i32 * WIDTH {
            // What the tile on the right will need.
            for (row, texels) in window.rows(part).zip(source.stretches(part)) {
                prefetch_after(&texels[..COLUMNS * LANES], COLUMNS * LANES);
                prefetch_after(&row[..COLUMNS * LANES], COLUMNS * LANES);
                ink.apply_to_row::<O, S>(&texels[..COLUMNS * LANES], &covered, row);
            }
        } else {
            for (row, texels) in window.rows(part).zip(source.stretches(part)) {
                ink.apply_to_row::<O, S>(texels, &covered, row);
            }
        }
    }
}

impl<O: Operation, const TINTED: bool> Painter for Simple<'_, '_, O, TINTED> {
    #[inline(always)]
    fn paint<S: Simd>(&mut self, _simd: S, column: Rect, mut texels: impl Texels<S>) {
        for row in self.window.rows(column) {
            let (texels, covered) = texels.next_row();
            self.ink.apply::<O, S>(texels & covered, row);
        }
    }

    #[inline(always)]
    fn paint_unmirrored<S: Simd>(&mut self, simd: S, area: Rect, opaque: bool, source: &Source) {
        if O::REPLACES_WHEN_OPAQUE && !TINTED && opaque {
            along_rows::<S, Replace, TINTED>(simd, self.ink, area, source, self.window);
        } else {
            along_rows::<S, O, TINTED>(simd, self.ink, area, source, self.window);
        }
    }
}
