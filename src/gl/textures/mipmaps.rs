//! Automatic mipmap generation (section 3.8.8).

use std::array;

use super::internal_format::BaseFormat;
use super::object::Contents;
use super::target::Place;
use crate::gl::GlResult;
use crate::gl::pixel_rects::rows;
use crate::texture::MipLevel;

/// Derives each level after `place`, up to the texture's last, from the one before it. `row` is scratch.
pub(super) fn generate(contents: &mut Contents, mut place: Place, row: &mut Vec<u32>) -> GlResult {
    while place.level < contents.parameters().max_level as usize
        && let Some(image) = contents.image(place.index())
        && let (Some(description), Some(source)) = (image.description.halved(), image.texels.clone())
    {
        place.level += 1;
        contents.define(place.index(), description)?;
        let [width, height, _] = description.size;
        let is_depth = description.format.base == BaseFormat::Depth;
        let halves_exactly = source.size() == [2 * width, 2 * height, 1] && source.border() == [0; 3];
        row.resize(width as usize, 0);
        for [y, z] in rows(description.size) {
            if halves_exactly && !is_depth {
                average_squares(source.row(2 * y, 0), source.row(2 * y + 1, 0), row);
            } else {
                resample(&source, description.size, [y, z], is_depth, row);
            }
            contents.write(place.index(), [0, y, z], row)?;
        }
    }
    Ok(())
}

/// Averages 2x2 colours at a time, with two channels in each 32-bit sum.
fn average_squares(lower: &[u32], upper: &[u32], row: &mut [u32]) {
    const LANES: u32 = 0x00ff_00ff;
    for ((texel, &[a, b]), &[c, d]) in row.iter_mut().zip(lower.as_chunks().0).zip(upper.as_chunks().0) {
        let average = |shift: u32| {
            let sum: u32 = [a, b, c, d].map(|color: u32| (color >> shift) & LANES).iter().sum();
            (((sum + 0x0002_0002) >> 2) & LANES) << shift
        };
        *texel = average(0) | average(8);
    }
}

/// Filters `source` linearly at the centres of one row of a level of `size`. Where a side is even, that is
/// a box filter.
fn resample(source: &MipLevel, size: [u32; 3], [y, z]: [u32; 2], is_depth: bool, row: &mut [u32]) {
    let taps = |axis: usize, index| taps(index, size[axis], source.size()[axis], source.border()[axis]);
    let (ys, zs) = (taps(1, y), taps(2, z));
    let lines: [(&[u32], f64); 4] = array::from_fn(|corner| {
        let ((y, row_weight), (z, slice_weight)) = (ys[corner % 2], zs[corner / 2]);
        (source.row(y, z), row_weight * slice_weight)
    });
    for (x, texel) in (0..).zip(row) {
        let columns = taps(0, x);
        let mut sums = [0.5; 4];
        for (line, line_weight) in lines.into_iter().filter(|&(_, weight)| weight > 0.0) {
            for (column, weight) in columns {
                let value = line[column as usize];
                let channels = if is_depth { [value, 0, 0, 0] } else { value.to_le_bytes().map(u32::from) };
                sums = array::from_fn(|i| sums[i] + f64::from(channels[i]) * weight * line_weight);
            }
        }
        *texel = if is_depth { sums[0] as u32 } else { u32::from_le_bytes(sums.map(|sum| sum as u8)) };
    }
}

/// The two texels of a side of `source_side` that make the `index`th of `side`, with their weights. A
/// border comes from the border alone.
fn taps(index: u32, side: u32, source_side: u32, border: u32) -> [(u32, f64); 2] {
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
    [(first, 1.0 - fraction), ((first + 1).min(source_side - 1), fraction)]
}
