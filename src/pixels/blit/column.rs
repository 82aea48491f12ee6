//! What passes between a walk and a painter.

use std::ops::Range;

use crate::base::Rect;
use crate::simd::*;

pub const WIDTH: i32 = LANES as i32;

/// The texels of a column, from the top.
pub trait Texels<S: Simd> {
    /// The next row's texels, and all ones in the lanes that the blit covers.
    fn next_row(&mut self) -> (Pixels<S>, Pixels<S>);
}

pub trait Painter {
    /// `column` is [`WIDTH`] wide and aligned.
    fn paint<S: Simd>(&mut self, simd: S, column: Rect, texels: impl Texels<S>);
}

/// The left edges of the columns that hold `pixels`.
#[inline(always)]
pub fn left_edges(pixels: &Range<i32>) -> impl Iterator<Item = i32> + use<> {
    (pixels.start.div_euclid(WIDTH)..(pixels.end + WIDTH - 1).div_euclid(WIDTH)).map(|column| column * WIDTH)
}

/// All ones in the lanes of the column at `left` that are among `pixels`.
#[inline(always)]
pub fn lanes_within<S: Simd>(simd: S, left: i32, pixels: &Range<i32>) -> Pixels<S> {
    let lanes = Ints::from_fn(simd, |lane| lane as i32);
    (lanes.simd_gt(pixels.start - left - 1) & lanes.simd_lt(pixels.end - left)).to_vector().cast_unsigned()
}
