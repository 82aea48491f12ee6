//! The blitter for the common states: copying, alpha blending, additive blending and writing depths.
//!
//! A transparent texel changes nothing in any of them. So it need not look for colour-keyed texels, which are
//! transparent, and it leaves out a pixel by clearing its texel.

use std::marker::PhantomData;

use super::column::{Blitter, TexelRow, TexelRows};
use crate::base::{ALPHA, PlaneView, Rect};
use crate::pixels::blend::{additive, source_over};
use crate::simd::*;

/// How 16 texels combine with the values in the buffer.
pub trait BlitOperation {
    /// Returns the buffer's new values. `forced_alpha` has the bits to set on a surface without alpha.
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, forced_alpha: u32) -> Pixels<S>;
}

/// Replaces the colour wherever the texel's alpha is not 0.
pub struct CopyOperation;
/// Blends with `GL_SRC_ALPHA` and `GL_ONE_MINUS_SRC_ALPHA`.
pub struct OverOperation;
/// Blends with `GL_SRC_ALPHA` and `GL_ONE`.
pub struct AddOperation;
/// Replaces the depth with a depth image's low 24 bits, wherever its high 8 bits are not 0.
pub struct DepthOperation;

impl BlitOperation for CopyOperation {
    #[inline(always)]
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, forced_alpha: u32) -> Pixels<S> {
        let source = source.pack();
        // With the selection last, AVX-512 needs no load: it is a masked store.
        (source & ALPHA).simd_eq(0).select(destination, source | forced_alpha)
    }
}

impl BlitOperation for OverOperation {
    #[inline(always)]
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, forced_alpha: u32) -> Pixels<S> {
        source_over(source, destination) | forced_alpha
    }
}

impl BlitOperation for AddOperation {
    #[inline(always)]
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, forced_alpha: u32) -> Pixels<S> {
        additive(source, destination) | forced_alpha
    }
}

impl BlitOperation for DepthOperation {
    #[inline(always)]
    fn apply<S: Simd>(source: Channels<S>, destination: Pixels<S>, _: u32) -> Pixels<S> {
        let source = source.pack();
        (source & ALPHA).simd_eq(0).select(destination, source & !ALPHA)
    }
}

/// Applies the operation `O` to one buffer. Texels are multiplied by the tint only if `TINTED`, which is a
/// constant so that the inner loop has no branch.
pub struct SimpleBlitter<'a, 'plane, O, const TINTED: bool> {
    buffer: &'a mut PlaneView<'plane, u32>,
    tint: u32,
    forced_alpha: u32,
    operation: PhantomData<O>,
}

impl<'a, 'plane, O: BlitOperation, const TINTED: bool> SimpleBlitter<'a, 'plane, O, TINTED> {
    #[inline(always)]
    pub fn new(buffer: &'a mut PlaneView<'plane, u32>, tint: u32, forced_alpha: u32) -> Self {
        Self { buffer, tint, forced_alpha, operation: PhantomData }
    }
}

impl<O: BlitOperation, const TINTED: bool> Blitter for SimpleBlitter<'_, '_, O, TINTED> {
    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, column: Rect, mut texels: impl TexelRows<S>) {
        let tint = Channels::weights(Pixels::splat(simd, self.tint));
        let forced_alpha = self.forced_alpha;
        for row in self.buffer.rows(column) {
            let TexelRow { texels, covered } = texels.next_row();
            let texels = Channels::of(texels & covered);
            let source = if TINTED { texels.scaled(tint) } else { texels };
            O::apply(source, Pixels::from_slice(simd, row), forced_alpha).store_slice(row);
        }
    }
}
