//! Fetches and filters texels of any texture, one pixel at a time and in floating point.

use glam::Vec4;

use super::texturing::{LOD_STEPS, Lookups, Texturing};
use crate::base::{ALPHA, DEPTH_MAX, pack_color, pack_depth, unpack_color};
use crate::pixels::batch::{Block, Register};
use crate::simd::set_bits;
use crate::texture::{Level, Sampler, Shape, Wrap};

pub fn fetch(texturing: &Texturing, (blocks, lookups): (&[Block], &Lookups), texels: &mut Register<u32>) {
    let sampler = texturing.sampler;
    for ((block, lookup), texels) in blocks.iter().zip(lookups).zip(texels) {
        for lane in set_bits(block.mask.into()) {
            let (point, choice) =
                (lookup.coordinates.each_ref().map(|values| values.0[lane]), lookup.choice.0[lane] as usize);
            let from = |index: usize| filter(sampler, &sampler.levels[index], point, choice % 2 == 1);
            let mut color = from(choice / 2);
            if let share @ 1.. = lookup.next_level.0[lane] {
                color += (from(choice / 2 + texturing.faces) - color) * (share as f32 / LOD_STEPS as f32);
            }
            let color = pack_color(color.into());
            texels.0[lane] =
                sampler.depth.map_or(color, |depth| color & depth.channels | ALPHA & !depth.channels);
        }
    }
}

/// A texel's place along one axis, or `None` for the border colour, and its weight.
type Tap = (Option<u32>, f32);

fn filter(sampler: &Sampler, level: &Level, point: [f32; 3], linear: bool) -> Vec4 {
    let dimensions = match sampler.shape {
        Shape::Line => 1,
        Shape::Flat | Shape::Cube => 2,
        Shape::Volume => 3,
    };
    let [columns, rows, slices] = [0, 1, 2].map(|axis| match axis < dimensions {
        true => taps(point[axis], level.size()[axis], level.border()[axis], sampler.wrap[axis], linear),
        false => [(Some(0), 1.0), (None, 0.0)],
    });
    let weighted = |taps: [Tap; 2]| taps.into_iter().filter(|&(_, weight)| weight > 0.0);
    let mut sum = Vec4::ZERO;
    for (z, slice_weight) in weighted(slices) {
        for (y, row_weight) in weighted(rows) {
            let row = y.zip(z).map(|(y, z)| level.row(y, z));
            for (x, column_weight) in weighted(columns) {
                let texel = row.zip(x).map_or(sampler.border_color, |(row, x)| row[x as usize]);
                sum += value(sampler, texel, point[2]) * (slice_weight * row_weight * column_weight);
            }
        }
    }
    sum
}

/// `coordinate` has been wrapped, and `size` includes the borders.
fn taps(coordinate: f32, size: u32, border: u32, wrap: Wrap, linear: bool) -> [Tap; 2] {
    let (inner, border) = ((size - 2 * border) as i32, border as i32);
    let position = (coordinate * inner as f32 - if linear { 0.5 } else { 0.0 }).max(-2.0);
    let place = |index: i32| {
        let index = match wrap {
            Wrap::Repeat => index.rem_euclid(inner),
            Wrap::ClampToBorder => index.clamp(-1, inner),
            Wrap::Clamp if linear => index,
            _ => index.clamp(0, inner - 1),
        };
        u32::try_from(index + border).ok().filter(|&index| index < size)
    };
    let (first, share) = (position.floor() as i32, if linear { position - position.floor() } else { 0.0 });
    [(place(first), 1.0 - share), (place(first + 1), share)]
}

fn value(sampler: &Sampler, texel: u32, r: f32) -> Vec4 {
    match sampler.depth.map(|depth| depth.compare) {
        None => unpack_color(texel).into(),
        Some(None) => Vec4::splat(texel as f32 / DEPTH_MAX as f32),
        Some(Some(compare)) => Vec4::splat(compare.passes(pack_depth(r.into()), texel).into()),
    }
}
