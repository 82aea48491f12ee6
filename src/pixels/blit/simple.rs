//! The painters for the common states.
//!
//! A transparent texel changes nothing in any of them. So they need not look for keyed texels, which are
//! transparent, and they leave out a lane by clearing its texel.

use std::marker::PhantomData;

use super::column::{Painter, Texels};
use crate::base::{ALPHA, PlaneView, Rect};
use crate::pixels::blend::{glow, over};
use crate::simd::*;

/// How a texel meets what is in the buffer.
pub trait Operation {
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, forced_alpha: u32) -> Pixels<S>;
}

pub struct Replace;
pub struct Over;
pub struct Add;
pub struct Depth;

impl Operation for Replace {
    #[inline(always)]
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, forced_alpha: u32) -> Pixels<S> {
        let source = source.pack();
        // With the selection last, AVX-512 needs no load: it is a masked store.
        (source & ALPHA).simd_eq(0).select(destination, source | forced_alpha)
    }
}

impl Operation for Over {
    #[inline(always)]
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, forced_alpha: u32) -> Pixels<S> {
        over(source, destination) | forced_alpha
    }
}

impl Operation for Add {
    #[inline(always)]
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, forced_alpha: u32) -> Pixels<S> {
        glow(source, destination) | forced_alpha
    }
}

impl Operation for Depth {
    #[inline(always)]
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, _: u32) -> Pixels<S> {
        let source = source.pack();
        (source & ALPHA).simd_eq(0).select(destination, source & !ALPHA)
    }
}

/// `TINTED` is a constant so that the inner loop has no branch.
pub struct Simple<'a, 'plane, O, const TINTED: bool> {
    window: &'a mut PlaneView<'plane, u32>,
    tint: u32,
    forced_alpha: u32,
    operation: PhantomData<O>,
}

impl<'a, 'plane, O: Operation, const TINTED: bool> Simple<'a, 'plane, O, TINTED> {
    #[inline(always)]
    pub fn new(window: &'a mut PlaneView<'plane, u32>, tint: u32, forced_alpha: u32) -> Self {
        Self { window, tint, forced_alpha, operation: PhantomData }
    }
}

impl<O: Operation, const TINTED: bool> Painter for Simple<'_, '_, O, TINTED> {
    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, column: Rect, mut texels: impl Texels<S>) {
        let (tint, forced_alpha) = (Channels::weights(Pixels::splat(simd, self.tint)), self.forced_alpha);
        for row in self.window.rows(column) {
            let (texels, covered) = texels.next_row();
            let texels = Channels::of(texels & covered);
            let source = if TINTED { texels.scaled(tint) } else { texels };
            O::apply(source, Pixels::from_slice(simd, row), forced_alpha).store_slice(row);
        }
    }
}
