//! Automatic mipmap generation (section 3.8.8).
//!
//! Each level remembers which of its texels have changed since the next was made from it. So a small write to
//! a large atlas filters only a few texels of each level.

use std::array;
use std::ops::Range;

use super::object::TextureContents;
use super::target::ImageTarget;
use crate::base::DepthEncoding;
use crate::gl::GlResult;
use crate::texture::MipLevel;

/// A box of texels in an image, from `start` up to `end` in x, y and z.
#[derive(Clone, Copy)]
pub(super) struct TexelBox {
    start: [u32; 3],
    end: [u32; 3],
}

impl TexelBox {
    pub const EMPTY: Self = Self { start: [u32::MAX; 3], end: [0; 3] };

    pub fn whole(size: [u32; 3]) -> Self {
        Self { start: [0; 3], end: size }
    }

    /// Grows the box to hold `length` texels of one row, from `position` on.
    pub fn add_row(&mut self, position: [u32; 3], length: u32) {
        for (axis, extent) in [length, 1, 1].into_iter().enumerate() {
            self.start[axis] = self.start[axis].min(position[axis]);
            self.end[axis] = self.end[axis].max(position[axis] + extent);
        }
    }

    /// The positions along one axis of the next level, which has `side` of them, whose filters can reach the
    /// box. A position takes texels from within three of its double, even with an odd size or a border.
    fn in_next_level(self, axis: usize, side: u32) -> Range<u32> {
        if self.start[axis] >= self.end[axis] {
            return 0..0;
        }
        (self.start[axis] / 2).saturating_sub(1).min(side - 1)..(self.end[axis] / 2 + 2).min(side)
    }
}

/// Derives each level after that of `image_target` from the one before it, up to the texture's last. `row` is
/// scratch memory.
pub(super) fn generate(
    contents: &mut TextureContents,
    mut image_target: ImageTarget,
    row: &mut Vec<u32>,
) -> GlResult {
    while image_target.level < contents.parameters().max_level as usize
        && let Some(image) = contents.image(image_target.index())
        && let Some(description) = image.description.halved()
        && let Some(source) = image.texels.clone()
    {
        let mut changed = image.ungenerated;
        let source_index = image_target.index();
        image_target.level += 1;
        if contents.define(image_target.index(), description)? {
            contents.set_generated(source_index, false);
            changed = TexelBox::whole(source.size());
        }
        let [width, height, _] = description.size;
        let encoding = description.format.depth_encoding();
        let halves_exactly = source.size() == [2 * width, 2 * height, 1] && source.border() == [0; 3];
        let [columns, rows, slices] =
            [0, 1, 2].map(|axis| changed.in_next_level(axis, description.size[axis]));
        row.resize(columns.len(), 0);
        for z in slices {
            for y in rows.clone() {
                let position = [columns.start, y, z];
                if halves_exactly && encoding.is_none() {
                    let left = 2 * columns.start as usize;
                    average_squares(&source.row(2 * y, 0)[left..], &source.row(2 * y + 1, 0)[left..], row);
                } else {
                    resample(&source, description.size, position, encoding, row);
                }
                contents.write(image_target.index(), position, row)?;
            }
        }
        contents.set_generated(source_index, true);
    }
    Ok(())
}

/// Fills `row` with the averages of 2x2 colours from the rows `lower` and `upper`. Each 32-bit sum holds two
/// channels.
fn average_squares(lower: &[u32], upper: &[u32], row: &mut [u32]) {
    const ALTERNATE_CHANNELS: u32 = 0x00ff_00ff;
    for ((texel, &[a, b]), &[c, d]) in row.iter_mut().zip(lower.as_chunks().0).zip(upper.as_chunks().0) {
        let average = |shift: u32| {
            let sum: u32 = [a, b, c, d].map(|color: u32| (color >> shift) & ALTERNATE_CHANNELS).iter().sum();
            (((sum + 0x0002_0002) >> 2) & ALTERNATE_CHANNELS) << shift
        };
        *texel = average(0) | average(8);
    }
}

/// One texel along one axis of the source level, and its share in a texel of the next level.
#[derive(Clone, Copy)]
struct FilterTap {
    index: u32,
    weight: f64,
}

/// One row of the source level, and its share in a row of the next level.
struct WeightedRow<'a> {
    texels: &'a [u32],
    weight: f64,
}

/// Fills `row` with the texels from `position` on of a level of `size`, by filtering `source` linearly at the
/// centre of each. Along an axis where the source's size is even, that is a box filter. `encoding` is
/// that of a depth texture.
fn resample(
    source: &MipLevel,
    size: [u32; 3],
    position: [u32; 3],
    encoding: Option<DepthEncoding>,
    row: &mut [u32],
) {
    let [left, y, z] = position;
    let taps =
        |axis: usize, index| filter_taps(index, size[axis], source.size()[axis], source.border()[axis]);
    let row_taps = taps(1, y);
    let slice_taps = taps(2, z);
    let source_rows: [WeightedRow; 4] = array::from_fn(|corner| {
        let row_tap = row_taps[corner % 2];
        let slice_tap = slice_taps[corner / 2];
        WeightedRow {
            texels: source.row(row_tap.index, slice_tap.index),
            weight: row_tap.weight * slice_tap.weight,
        }
    });
    for (x, texel) in (left..).zip(row) {
        let columns = taps(0, x);
        // Starting from a half makes the conversion to integers round to the nearest.
        let is_float = encoding == Some(DepthEncoding::Float32);
        let mut sums = [if is_float { 0.0 } else { 0.5 }; 4];
        for source_row in source_rows.iter().filter(|row| row.weight > 0.0) {
            for column in columns {
                let value = source_row.texels[column.index as usize];
                let channels = match encoding {
                    Some(DepthEncoding::Float32) => [f32::from_bits(value).into(), 0.0, 0.0, 0.0],
                    Some(DepthEncoding::Fixed24) => [value.into(), 0.0, 0.0, 0.0],
                    None => value.to_le_bytes().map(f64::from),
                };
                sums = array::from_fn(|i| sums[i] + channels[i] * column.weight * source_row.weight);
            }
        }
        *texel = match encoding {
            Some(DepthEncoding::Float32) => DepthEncoding::Float32.encode(sums[0]),
            Some(DepthEncoding::Fixed24) => sums[0] as u32,
            None => u32::from_le_bytes(sums.map(|sum| sum as u8)),
        };
    }
}

/// The two source texels that make texel `index` along one axis. `side` and `source_side` are the two levels'
/// sizes along it, borders included. A border texel comes from the source's border alone.
fn filter_taps(index: u32, side: u32, source_side: u32, border: u32) -> [FilterTap; 2] {
    let position = if index < border {
        0.0
    } else if index >= side - border {
        f64::from(source_side - 1)
    } else {
        let ratio = f64::from(source_side - 2 * border) / f64::from(side - 2 * border);
        (f64::from(index - border) + 0.5) * ratio - 0.5 + f64::from(border)
    };
    let first = position as u32;
    let fraction = position - f64::from(first);
    [
        FilterTap { index: first, weight: 1.0 - fraction },
        FilterTap { index: (first + 1).min(source_side - 1), weight: fraction },
    ]
}
