//! Commands that treat every pixel of a rectangle alike (section 4.2).

use std::ops::{BitAnd, BitOr, Not};

use bytemuck::Pod;
use glam::Vec4;

use super::tile::Tile;
use crate::base::{PlaneView, Rect, pack_color, unpack_color};
use crate::frame::{AccumOp, Accumulate, Clear, Planes};
use crate::simd::*;

#[simd]
pub fn fill<S: Simd, T: Pod>(_simd: S, buffer: &mut PlaneView<T>, area: Rect, value: T) {
    for row in buffer.rows(area) {
        let (groups, rest) = row.as_chunks_mut::<LANES>();
        for group in groups {
            *group = [value; LANES];
        }
        rest.fill(value);
    }
}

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

/// Clears those of the command's planes that are among `planes`.
pub fn clear<S: Simd>(simd: S, clear: &Clear, planes: Planes, tile: &mut Tile) {
    let (area, color) = (clear.area.intersect(tile.clip), clear.color | tile.forced_alpha);
    for buffer in tile.colors(clear.output.planes & planes) {
        fill_bits(simd, buffer, area, color, clear.output.mask);
    }
    if let (Some(buffer), Some(depth), true) = (&mut tile.depth, clear.depth, planes.contains(Planes::DEPTH))
    {
        fill(simd, buffer, area, depth);
    }
    if let (Some(buffer), Some((value, mask)), true) =
        (&mut tile.stencil, clear.stencil, planes.contains(Planes::STENCIL))
    {
        fill_bits(simd, buffer, area, value, mask);
    }
    if let (Some(buffer), Some(value), true) = (&mut tile.accum, clear.accum, planes.contains(Planes::ACCUM))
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

pub fn accumulate(command: &Accumulate, tile: &mut Tile) {
    let (area, value, forced_alpha) = (command.area.intersect(tile.clip), *command.value, tile.forced_alpha);
    let Some(mut accum) = tile.accum.take() else { return };
    // `max` before `min` turns NaN into -1, so the buffer's bits are the same on every processor.
    let stored = |sum: Vec4| sum.to_array().map(|channel| 1f32.min(channel.max(-1.0)));
    match command.op {
        AccumOp::Add => accum.rows(area).flatten().for_each(|sum| *sum = stored(Vec4::from(*sum) + value)),
        AccumOp::Multiply => {
            accum.rows(area).flatten().for_each(|sum| *sum = stored(Vec4::from(*sum) * value))
        }
        AccumOp::Accumulate(source) | AccumOp::Load(source) => {
            let kept = f32::from(matches!(command.op, AccumOp::Accumulate(_)));
            for buffer in tile.colors(source) {
                for (sum, color) in accum.rows(area).flatten().zip(buffer.rows(area).flatten()) {
                    *sum = stored(Vec4::from(*sum) * kept + Vec4::from(unpack_color(*color)) * value);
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
