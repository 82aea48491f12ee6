//! The stages that interpolate colours and fog (sections 3.9 and 3.10).

use std::f32::consts::LOG2_E;

use super::batch::{BATCH, Batch, Block, Register, TRIANGLES, Weights};
use super::gradients::Gradients;
use crate::base::ALPHA;
use crate::frame::{Fog, FogCurve};
use crate::geometry::Varyings;
use crate::simd::*;

const FOG_DISTANCE: usize = 4 * Varyings::SECONDARY + 3;

#[simd]
pub fn weigh<S: Simd>(
    simd: S,
    blocks: &[Block],
    gradients: &[Gradients; TRIANGLES],
    weights: &mut [Weights; BATCH],
) {
    for (block, weights) in blocks.iter().zip(weights) {
        block.gradients(gradients).weigh(block.offsets(simd), weights);
    }
}

#[inline(always)]
fn interpolate<S: Simd>(simd: S, slot: usize, gradients: &Gradients, weights: &Weights) -> Pixels<S> {
    pack_channels([
        round_to_int(gradients.value(simd, 4 * slot, weights)),
        round_to_int(gradients.value(simd, 4 * slot + 1, weights)),
        round_to_int(gradients.value(simd, 4 * slot + 2, weights)),
        round_to_int(gradients.value(simd, 4 * slot + 3, weights)),
    ])
}

/// Gives the bytes of [`primary`] where every triangle has one colour, and needs no weights.
#[simd]
pub fn flat_primary<S: Simd>(simd: S, batch: Batch, colors: &mut Register<u32>) {
    for ((gradients, _), colors) in batch.iter().zip(colors) {
        colors.store(Pixels::splat(simd, gradients.color));
    }
}

#[simd]
pub fn primary<S: Simd>(simd: S, batch: Batch, colors: &mut Register<u32>) {
    for ((gradients, weights), colors) in batch.iter().zip(colors) {
        // Where w is not finite, interpolating would spoil even a constant colour.
        colors.store(if gradients.is_one_color {
            Pixels::splat(simd, gradients.color)
        } else {
            interpolate(simd, Varyings::COLOR, gradients, weights)
        });
    }
}

#[simd]
pub fn add_secondary<S: Simd>(simd: S, batch: Batch, colors: &mut Register<u32>) {
    for ((gradients, weights), colors) in batch.iter().zip(colors) {
        let secondary = interpolate(simd, Varyings::SECONDARY, gradients, weights) & !ALPHA;
        colors.store(add_channels(colors.load(simd), secondary));
    }
}

#[simd]
pub fn fog<S: Simd>(simd: S, fog: &Fog, batch: Batch, colors: &mut Register<u32>) {
    let fog_color = Channels::of(Pixels::splat(simd, fog.color));
    for ((gradients, weights), colors) in batch.iter().zip(colors) {
        let distance = gradients.value(simd, FOG_DISTANCE, weights).abs();
        let clear = match fog.curve {
            FogCurve::Linear { start, end } => {
                (*end - distance) * if *end == *start { 1.0 } else { (*end - *start).recip() }
            }
            FogCurve::Exp { density } => exp2(distance * (-LOG2_E * *density)),
            FogCurve::Exp2 { density } => exp2(distance * distance * (-LOG2_E * *density * *density)),
        };
        let color = colors.load(simd);
        colors.store(with_alpha(fog_color.lerp(Channels::of(color), weight_of(clear)).pack(), color));
    }
}
