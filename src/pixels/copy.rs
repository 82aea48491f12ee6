//! Runs a `glBlitFramebuffer` on one tile.

use bytemuck::Pod;

use super::tile::Tile;
use crate::base::{PlaneView, Rect};
use crate::frame::{COPY_FRACTION_BITS, CopyAxis, ImageCopy, Planes};
use crate::texture::Filter;

/// One texel, in the units of a position in the source.
const TEXEL: u32 = 1 << COPY_FRACTION_BITS;

/// The two texels that one pixel takes along one axis.
#[derive(Clone, Copy, Default)]
struct TexelPair {
    first: u32,
    second: u32,
    /// The share of the second, out of [`TEXEL`].
    weight: u32,
}

impl TexelPair {
    fn new(axis: &CopyAxis, filter: Filter, pixel: i32) -> Self {
        let position = axis.position(pixel);
        if filter == Filter::Nearest {
            return Self { first: axis.texel_at(position), second: axis.texel_at(position), weight: 0 };
        }
        let before = position - i64::from(TEXEL / 2);
        Self {
            first: axis.texel_at(before),
            second: axis.texel_at(before + i64::from(TEXEL)),
            weight: before as u32 % TEXEL,
        }
    }
}

/// Writes the part of `copy` that lies in the tile.
pub fn copy_image(copy: &ImageCopy, tile: &mut Tile) {
    let area = copy.area.intersect(tile.clip);
    if area.is_empty() {
        return;
    }
    let forced_alpha = tile.forced_alpha;
    for buffer in tile.colors(copy.planes) {
        copy_rows(copy, area, buffer, |color| color & copy.kept_bits | forced_alpha);
    }
    if copy.planes.contains(Planes::DEPTH)
        && let Some(buffer) = &mut tile.depth
    {
        copy_rows(copy, area, buffer, |depth| depth);
    }
    if copy.planes.contains(Planes::STENCIL)
        && let Some(buffer) = &mut tile.stencil
    {
        copy_rows(copy, area, buffer, |value| value as u8);
    }
}

/// Fills `area` of one buffer with the source's texels, after `convert`.
fn copy_rows<T: Pod>(copy: &ImageCopy, area: Rect, buffer: &mut PlaneView<T>, convert: impl Fn(u32) -> T) {
    let [horizontal, vertical] = &copy.axes;
    let mut columns = [TexelPair::default(); Tile::WIDTH as usize];
    for (column, x) in columns.iter_mut().zip(area.x0..area.x1) {
        *column = TexelPair::new(horizontal, copy.filter, x);
    }
    let is_shifted = horizontal.texel_length == horizontal.pixel_length;
    for (y, pixels) in (area.y0..).zip(buffer.rows(area)) {
        let rows = TexelPair::new(vertical, copy.filter, y);
        let lower = copy.source.row(rows.first, copy.slice);
        let upper = copy.source.row(rows.second, copy.slice);
        if copy.filter == Filter::Linear {
            for (pixel, column) in pixels.iter_mut().zip(&columns) {
                let across = |row: &[u32]| {
                    lerp(row[column.first as usize], row[column.second as usize], column.weight)
                };
                *pixel = convert(lerp(across(lower), across(upper), rows.weight));
            }
        } else if is_shifted {
            for (pixel, &texel) in pixels.iter_mut().zip(&lower[columns[0].first as usize..]) {
                *pixel = convert(texel);
            }
        } else {
            for (pixel, column) in pixels.iter_mut().zip(&columns) {
                *pixel = convert(lower[column.first as usize]);
            }
        }
    }
}

/// Mixes two colours, with `weight` of the second out of [`TEXEL`]. Each 32-bit sum holds two channels.
#[inline(always)]
fn lerp(first: u32, second: u32, weight: u32) -> u32 {
    const ALTERNATE_CHANNELS: u32 = 0x00ff_00ff;
    let mix = |shift: u32| {
        let sum = (first >> shift & ALTERNATE_CHANNELS) * (TEXEL - weight)
            + (second >> shift & ALTERNATE_CHANNELS) * weight;
        ((sum + 0x0080_0080) >> COPY_FRACTION_BITS & ALTERNATE_CHANNELS) << shift
    };
    mix(0) | mix(8)
}
