//! Finds the triangles whose bounds meet a tile, by scanning the bounds of 16 triangles at a time.

use std::ops::Range;

use bytemuck::Zeroable;

use crate::base::Rect;
use crate::frame::Slot;
use crate::geometry::{Triangle, TriangleBuffer, TriangleFlags};
use crate::simd::*;

/// Up to 16 triangles that meet a tile, one in each SIMD lane. Their positions are copied here so that all
/// the loads from memory overlap, before any result is needed.
#[derive(Zeroable)]
pub struct TileTriangles {
    /// The top left pixel of each triangle's bounds, as `y << 16 | x`.
    first_pixels: Lanes<u32>,
    /// The bottom right pixel of each triangle's bounds, packed in the same way.
    last_pixels: Lanes<u32>,
    /// Screen x, y, z and 1/w of each triangle's three vertices.
    pub(super) positions: [[Slot; 3]; LANES],
    /// Each triangle's index in its buffer.
    triangles: [u32; LANES],
}

impl TileTriangles {
    /// Takes triangles from the start of `remaining` until it has 16 that meet `clip`, or none remain.
    /// Returns a bit for each lane that it filled.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        buffer: &TriangleBuffer,
        remaining: &mut Range<usize>,
        clip: Rect,
    ) -> u64 {
        let slots = buffer.slots.padded();
        let mut count = 0;
        while remaining.start < remaining.end {
            let first = remaining.start;
            remaining.start = remaining.end.min(first + LANES);
            let bounds = buffer.packed_bounds(first);
            let [clip_first, clip_last] = clip.packed_corners();
            // Both differences are 0, in x and in y, exactly when the bounds overlap `clip`.
            let after = saturating_sub_words(bounds.top_left.simd_into(simd), Pixels::splat(simd, clip_last));
            let before =
                saturating_sub_words(Pixels::splat(simd, clip_first), bounds.bottom_right.simd_into(simd));
            for lane in
                set_bits((after | before).simd_eq(0).to_bitmask() & ((1 << (remaining.start - first)) - 1))
            {
                let lane = lane % LANES;
                if count == LANES {
                    remaining.start = first + lane;
                    return (1 << LANES) - 1;
                }
                let triangle = &buffer.triangles.padded()[first + lane];
                self.positions[count] = if triangle.flags.contains(TriangleFlags::FILLS_BOUNDS) {
                    let area = Rect::from_packed_corners([bounds.top_left[lane], bounds.bottom_right[lane]]);
                    triangle_around(area, slots[triangle.corners[0] as usize][2])
                } else {
                    triangle.corners.map(|corner| slots[corner as usize])
                };
                self.first_pixels.0[count] = bounds.top_left[lane];
                self.last_pixels.0[count] = bounds.bottom_right[lane];
                self.triangles[count] = (first + lane) as u32;
                count += 1;
            }
        }
        (1 << count) - 1
    }

    #[inline(always)]
    pub fn triangle<'a>(&self, buffer: &'a TriangleBuffer, lane: usize) -> &'a Triangle {
        &buffer.triangles.padded()[self.triangles[lane % LANES] as usize]
    }

    /// A bit for each triangle that has `flag`. Those of lanes that were not filled mean nothing.
    #[inline(always)]
    pub(super) fn lanes_with(&self, buffer: &TriangleBuffer, flag: TriangleFlags) -> u64 {
        let all = buffer.triangles.padded();
        let has_flag =
            |&index: &u32| all.get(index as usize).is_some_and(|triangle| triangle.flags.contains(flag));
        self.triangles.iter().rev().fold(0, |lanes, index| lanes << 1 | u64::from(has_flag(index)))
    }

    /// The top left and the bottom right pixel of each triangle's bounds within `clip`, with x and y in the two
    /// words of each lane.
    #[inline(always)]
    pub(super) fn bounds_within<S: Simd>(&self, simd: S, clip: Rect) -> [Words<S>; 2] {
        let [clip_first, clip_last] = clip.packed_corners();
        let first: Words<S> = self.first_pixels.load::<S, Pixels<S>>(simd).bitcast();
        let last: Words<S> = self.last_pixels.load::<S, Pixels<S>>(simd).bitcast();
        [
            first.max(Pixels::splat(simd, clip_first).bitcast::<Words<S>>()),
            last.min(Pixels::splat(simd, clip_last).bitcast::<Words<S>>()),
        ]
    }

    pub fn corners(&self, lane: usize) -> [&Slot; 3] {
        self.positions[lane].each_ref()
    }

    pub fn bounds(&self, lane: usize) -> Rect {
        Rect::from_packed_corners([self.first_pixels.0[lane], self.last_pixels.0[lane]])
    }
}

/// The screen positions of a right triangle that covers every pixel of `area` at the depth `z`. Its 1/w means nothing.
#[inline(always)]
fn triangle_around(area: Rect, z: f32) -> [Slot; 3] {
    let left = area.x0 as f32 - 0.5;
    let top = area.y0 as f32 - 0.5;
    let right = left + (2 * area.width()) as f32;
    let bottom = top + (2 * area.height()) as f32;
    [[left, top, z, 0.0], [right, top, z, 0.0], [left, bottom, z, 0.0]]
}
