//! The whole-framebuffer operations (section 4.2) on one tile: clears, the accumulation buffer and the buffer
//! swap.

use std::ops::{BitAnd, BitOr, Not};

use bytemuck::Pod;
use glam::Vec4;

use super::tile::Tile;
use crate::base::{PlaneView, Rect, pack_color, unpack_color};
use crate::frame::{AccumOp, Accumulate, Clear, Planes, StencilClear};
use crate::simd::*;

/// How many rows ahead a fill prefetches. A tile's rows are too short for the processor to do so by itself.
const PREFETCHED_ROWS: isize = 6;

/// Sets every value of `buffer` within `area`.
#[simd]
pub fn fill<S: Simd, T: Pod>(_simd: S, buffer: &mut PlaneView<T>, area: Rect, value: T) {
    let ahead = PREFETCHED_ROWS * buffer.pitch();
    for row in buffer.rows(area) {
        let (groups, rest) = row.as_chunks_mut::<LANES>();
        for group in groups {
            prefetch_line(group.as_ptr().wrapping_offset(ahead));
            *group = [value; LANES];
        }
        rest.fill(value);
    }
}

/// Sets the bits of `mask` in every value within `area`, and keeps the other bits.
fn fill_bits<S: Simd, T>(simd: S, buffer: &mut PlaneView<T>, area: Rect, value: T, mask: T)
where
    T: Pod + PartialEq + Not<Output = T> + BitAnd<Output = T> + BitOr<Output = T>,
{
    if !mask == T::zeroed() {
        return fill(simd, buffer, area, value);
    }
    for old in buffer.rows(area).flatten() {
        *old = value & mask | *old & !mask;
    }
}

/// Runs a `glClear` on those of its buffers that are among `planes`. The caller leaves out buffers that later
/// commands overwrite.
pub fn clear<S: Simd>(simd: S, clear: &Clear, planes: Planes, tile: &mut Tile) {
    let area = clear.area.intersect(tile.clip);
    let color = clear.color | tile.forced_alpha;
    for buffer in tile.colors(clear.output.planes & planes) {
        fill_bits(simd, buffer, area, color, clear.output.mask);
    }
    if planes.contains(Planes::DEPTH)
        && let Some(buffer) = &mut tile.depth
        && let Some(depth) = clear.depth
    {
        fill(simd, buffer, area, depth);
    }
    if planes.contains(Planes::STENCIL)
        && let Some(buffer) = &mut tile.stencil
        && let Some(StencilClear { value, write_mask: mask }) = clear.stencil
    {
        fill_bits(simd, buffer, area, value, mask);
    }
    if planes.contains(Planes::ACCUM)
        && let Some(buffer) = &mut tile.accum
        && let Some(value) = clear.accum
    {
        fill(simd, buffer, area, *value);
    }
}

/// Copies the back buffer to the front one.
pub fn swap(tile: &mut Tile) {
    if let Some(front) = &mut tile.front {
        front
            .rows(tile.clip)
            .zip(tile.color.rows(tile.clip))
            .for_each(|(front, back)| front.copy_from_slice(back));
    }
}

/// Runs a `glAccum` (section 4.2.4).
pub fn accumulate(command: &Accumulate, tile: &mut Tile) {
    let area = command.area.intersect(tile.clip);
    let value = *command.value;
    let forced_alpha = tile.forced_alpha;
    let Some(mut accum) = tile.accum.take() else { return };
    // `max` before `min` turns NaN into -1, so the buffer's bits are the same on every processor.
    let clamp_sum = |sum: Vec4| sum.to_array().map(|channel| 1f32.min(channel.max(-1.0)));
    match command.op {
        AccumOp::Add => accum.rows(area).flatten().for_each(|sum| *sum = clamp_sum(Vec4::from(*sum) + value)),
        AccumOp::Multiply => {
            accum.rows(area).flatten().for_each(|sum| *sum = clamp_sum(Vec4::from(*sum) * value))
        }
        AccumOp::Accumulate(source) | AccumOp::Load(source) => {
            // `GL_LOAD` keeps none of the old sum, and `GL_ACCUM` all of it.
            let kept = f32::from(matches!(command.op, AccumOp::Accumulate(_)));
            for buffer in tile.colors(source) {
                for (sum, color) in accum.rows(area).flatten().zip(buffer.rows(area).flatten()) {
                    *sum = clamp_sum(Vec4::from(*sum) * kept + Vec4::from(unpack_color(*color)) * value);
                }
            }
        }
        AccumOp::Return(output) => {
            for buffer in tile.colors(output.planes) {
                for (sum, color) in accum.rows(area).flatten().zip(buffer.rows(area).flatten()) {
                    let new = pack_color((Vec4::from(*sum) * value).into()) | forced_alpha;
                    *color = new & output.mask | *color & !output.mask;
                }
            }
        }
    }
    tile.accum = Some(accum);
}
