//! Stipples and antialiasing, which decide how much of a pixel a primitive covers.

use super::batch::{BatchRegister, BlockBatch, PixelBlock, TRIANGLES_IN_FLIGHT, retain};
use super::gradients::Gradients;
use crate::frame::LineStipple;
use crate::geometry::TriangleFlags;
use crate::simd::*;

pub fn stipple_polygons(
    pattern: &[u32; 32],
    surface_height: i32,
    gradients: &[Gradients; TRIANGLES_IN_FLIGHT],
    blocks: &mut [PixelBlock],
) -> usize {
    retain(blocks, |block| {
        let row = |i: i32| {
            let bits = pattern[(surface_height - 1 - i32::from(block.y) - i) as usize % 32].reverse_bits();
            u64::from(bits.rotate_right(block.x.into()) & 15) << (4 * i)
        };
        if block.gradients(gradients).has(TriangleFlags::FILLED) { (0..4).map(row).sum() } else { !0 }
    })
}

/// `distances` is the slot of that name.
#[simd]
pub fn stipple_lines<S: Simd>(
    simd: S,
    stipple: LineStipple,
    distances: usize,
    gradients: &[Gradients; TRIANGLES_IN_FLIGHT],
    blocks: &mut [PixelBlock],
) -> usize {
    retain(
        blocks,
        #[inline(always)]
        |block| {
            let gradients = block.gradients(gradients);
            if !gradients.has(TriangleFlags::STIPPLED_LINE) {
                return !0;
            }
            let fragment =
                clamped(gradients.linear(4 * distances + 2, block.offsets(simd)), 0.0, 1e6).floor();
            let counter = fragment + (f32::from(gradients.stipple_phase) + 0.5);
            let bit = round_to_int((counter / f32::from(stipple.factor)).floor()) & 15;
            ((Ints::splat(simd, stipple.pattern.into()) >> bit) & 1).simd_eq(1).to_bitmask()
        },
    )
}

/// The share of each pixel that is covered, in 0..255.
#[inline(always)]
fn coverage<S: Simd>(simd: S, distances: usize, gradients: &Gradients, block: &PixelBlock) -> Ints<S> {
    let offsets = block.offsets(simd);
    let first = 4 * distances;
    let [a, b] = [gradients.linear(first, offsets), gradients.linear(first + 1, offsets)];
    let [c, d] = [gradients.linear(first + 2, offsets), gradients.linear(first + 3, offsets)];
    let share = if gradients.has(TriangleFlags::ROUND) {
        // A disc smaller than a pixel fades with its size.
        inside(c - (a * a + b * b).sqrt()) * clamped(c * 2.0, 0.0, 1.0)
    } else if gradients.has(TriangleFlags::SMOOTH) {
        // Each pair is of opposite edges, for which this is the exact area.
        clamped(inside(a) + inside(b) - 1.0, 0.0, 1.0) * clamped(inside(c) + inside(d) - 1.0, 0.0, 1.0)
    } else {
        Floats::splat(simd, 1.0)
    };
    round_to_int(share * 255.0)
}

/// The share of a pixel that is within an edge, when its centre is `distance` inside.
#[inline(always)]
fn inside<S: Simd>(distance: Floats<S>) -> Floats<S> {
    clamped(distance + 0.5, 0.0, 1.0)
}

#[simd]
pub fn drop_uncovered<S: Simd>(
    simd: S,
    distances: usize,
    gradients: &[Gradients; TRIANGLES_IN_FLIGHT],
    blocks: &mut [PixelBlock],
) -> usize {
    retain(
        blocks,
        #[inline(always)]
        |block| coverage(simd, distances, block.gradients(gradients), block).simd_gt(0).to_bitmask(),
    )
}

/// Multiplies alpha by the coverage (section 3.11).
#[simd]
pub fn fade<S: Simd>(simd: S, distances: usize, batch: BlockBatch, colors: &mut BatchRegister<u32>) {
    for (block, colors) in batch.blocks.iter().zip(colors) {
        let share = coverage(simd, distances, block.gradients(batch.gradients), block).cast_unsigned();
        colors.store(mul_channels(colors.load(simd), (share << 24) | 0xff_ffff));
    }
}
