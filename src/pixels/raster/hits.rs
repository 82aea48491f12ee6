//! The triangles whose bounds meet a tile, 16 at a time.

use std::ops::Range;

use bytemuck::Zeroable;

use crate::base::Rect;
use crate::frame::Slot;
use crate::geometry::{Triangle, TriangleBuffer};
use crate::simd::*;

/// Copying positions here loads all of them from memory at once, before any is needed.
#[derive(Zeroable)]
pub struct Hits {
    pub(super) first_pixels: Lanes<u32>,
    pub(super) last_pixels: Lanes<u32>,
    /// Three for each triangle.
    pub(super) positions: [[Slot; 3]; LANES],
    triangles: [u32; LANES],
}

impl Hits {
    /// Takes triangles from the start of `left` until it has 16 that meet `clip`. Returns their lanes.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        shapes: &TriangleBuffer,
        left: &mut Range<usize>,
        clip: Rect,
    ) -> u64 {
        let (slots, mut count) = (shapes.slots.padded(), 0);
        while left.start < left.end {
            let first = left.start;
            left.start = left.end.min(first + LANES);
            let (firsts, lasts) = shapes.corner_pixels(first);
            let [clip_first, clip_last] = clip.packed_corners();
            let after = excess(firsts.simd_into(simd), Pixels::splat(simd, clip_last));
            let before = excess(Pixels::splat(simd, clip_first), lasts.simd_into(simd));
            for lane in set_bits((after | before).simd_eq(0).to_bitmask() & ((1 << (left.start - first)) - 1))
            {
                let lane = lane % LANES;
                if count == LANES {
                    left.start = first + lane;
                    return (1 << LANES) - 1;
                }
                self.positions[count] =
                    shapes.triangles.padded()[first + lane].corners.map(|corner| slots[corner as usize]);
                (self.first_pixels.0[count], self.last_pixels.0[count]) = (firsts[lane], lasts[lane]);
                self.triangles[count] = (first + lane) as u32;
                count += 1;
            }
        }
        (1 << count) - 1
    }

    #[inline(always)]
    pub fn triangle<'a>(&self, shapes: &'a TriangleBuffer, lane: usize) -> &'a Triangle {
        &shapes.triangles.padded()[self.triangles[lane % LANES] as usize]
    }

    pub fn corners(&self, lane: usize) -> [&Slot; 3] {
        self.positions[lane].each_ref()
    }

    pub fn bounds(&self, lane: usize) -> Rect {
        Rect::from_packed_corners([self.first_pixels.0[lane], self.last_pixels.0[lane]])
    }
}
