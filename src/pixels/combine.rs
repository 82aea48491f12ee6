//! Texture environments (section 3.8.13).

use super::batch::{BATCH, Colors};
use crate::frame::{Combine, Combiner, CombinerSource, Operand, TextureUnit};
use crate::simd::*;

impl Combine {
    fn operands(self) -> [Operand; 3] {
        match self {
            Self::Replace(a) => [a; 3],
            Self::Modulate(a, b)
            | Self::Add(a, b)
            | Self::AddSigned(a, b)
            | Self::Subtract(a, b)
            | Self::Dot3(a, b) => [a, b, b],
            Self::Interpolate(a, b, c) => [a, b, c],
        }
    }
}

/// A unit's environment, in the cheapest form that gives its bytes.
#[derive(Clone, Copy)]
pub enum Environment<'a> {
    /// The texel as it is.
    Replace,
    /// The previous colour times the texel.
    Modulate,
    General(&'a TextureUnit),
}

impl<'a> Environment<'a> {
    pub fn of(index: usize, unit: &'a TextureUnit) -> Self {
        let (texel, previous) =
            (Operand::of(CombinerSource::Texture(index as u8)), Operand::of(CombinerSource::Previous));
        let is = |function: Combine| unit.rgb == Combiner { function, shift: 0 } && unit.alpha == unit.rgb;
        if is(Combine::Modulate(previous, texel)) || is(Combine::Modulate(texel, previous)) {
            Self::Modulate
        } else if is(Combine::Replace(texel)) {
            Self::Replace
        } else {
            Self::General(unit)
        }
    }

    pub fn reads(self, source: CombinerSource) -> bool {
        match self {
            Self::Replace => false,
            Self::Modulate => source == CombinerSource::Previous,
            Self::General(unit) => [unit.rgb, unit.alpha]
                .iter()
                .flat_map(|combiner| combiner.function.operands())
                .any(|operand| operand.source == source),
        }
    }

    /// Combines the first `count` blocks, and returns the register that has the result.
    #[inline(always)]
    pub fn apply<S: Simd>(
        self,
        simd: S,
        index: usize,
        previous: usize,
        count: usize,
        colors: &mut Colors,
    ) -> usize {
        match self {
            Self::Replace => return Colors::texel(index),
            Self::Modulate => modulate(simd, [previous, Colors::texel(index)], count, colors),
            Self::General(unit) => combine(simd, unit, previous, count, colors),
        }
        Colors::COMBINED
    }
}

#[simd]
fn modulate<S: Simd>(simd: S, [a, b]: [usize; 2], count: usize, colors: &mut Colors) {
    for i in 0..count.min(BATCH) {
        let product = mul_channels::<S>(colors.0[a][i].load(simd), colors.0[b][i].load(simd));
        colors.0[Colors::COMBINED][i].store(product);
    }
}

#[simd]
fn combine<S: Simd>(simd: S, unit: &TextureUnit, previous: usize, count: usize, colors: &mut Colors) {
    let is_one_function = unit.alpha == unit.rgb;
    for block in 0..count.min(BATCH) {
        let sources = Sources { simd, colors, previous, block };
        let mut result = sources.combine(&unit.rgb);
        if !is_one_function {
            result = with_alpha(result, sources.combine(&unit.alpha));
        }
        colors.0[Colors::COMBINED][block].store(result);
    }
}

/// What the operands of one block can name.
struct Sources<'a, S: Simd> {
    simd: S,
    colors: &'a Colors,
    previous: usize,
    block: usize,
}

impl<S: Simd> Sources<'_, S> {
    #[inline(always)]
    fn get(&self, operand: Operand) -> Pixels<S> {
        let register = |index: usize| &self.colors.0[index][self.block];
        let color = match operand.source {
            CombinerSource::Constant(color) => Pixels::splat(self.simd, color),
            CombinerSource::Texture(unit) => register(Colors::texel(unit.into())).load(self.simd),
            CombinerSource::Primary => register(Colors::PRIMARY).load(self.simd),
            CombinerSource::Previous => register(self.previous).load(self.simd),
        };
        (if operand.alpha { spread_alpha(color) } else { color })
            ^ u32::from(operand.one_minus).wrapping_neg()
    }

    /// Works on all four channels, of which the caller keeps some.
    #[inline(always)]
    fn combine(&self, combiner: &Combiner) -> Pixels<S> {
        let [a, b, _] = combiner.function.operands();
        let (a, b) = (self.get(a), self.get(b));
        let mut result = match combiner.function {
            Combine::Replace(_) => a,
            Combine::Modulate(..) => mul_channels(a, b),
            Combine::Add(..) => add_channels(a, b),
            Combine::Subtract(..) => sub_channels(a, b),
            Combine::AddSigned(..) => {
                let half = Pixels::splat(self.simd, 0x8080_8080);
                sub_channels(add_channels(a, sub_channels(b, half)), sub_channels(half, b))
            }
            Combine::Interpolate(.., weight) => {
                let weight = self.get(weight);
                add_channels(mul_channels(a, weight), mul_channels(b, !weight))
            }
            Combine::Dot3(..) => return dot3(a, b, combiner.shift),
        };
        for _ in 0..combiner.shift {
            result = add_channels(result, result);
        }
        result
    }
}

#[inline(always)]
fn dot3<S: Simd>(a: Pixels<S>, b: Pixels<S>, shift: u8) -> Pixels<S> {
    let mut sum = Ints::splat(a.simd, 0);
    for channel in [0, 8, 16] {
        sum += (((a >> channel) & 255).cast_signed() * 2 - 255)
            * (((b >> channel) & 255).cast_signed() * 2 - 255);
    }
    pack_channels([round_to_int(sum.to_float::<Floats<S>>() * (f32::from(1u8 << shift) / 255.0)); 4])
}
