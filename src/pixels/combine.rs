//! Texture environments (section 3.8.13), on a batch of blocks of 4x4 pixels.
//!
//! Every environment mode arrives here as a pair of `GL_COMBINE` functions, one for colour and one for alpha.

use super::batch::{BATCH_BLOCKS, ColorRegisters};
use crate::frame::{Combine, Combiner, CombinerSource, Operand, TextureUnit};
use crate::simd::*;

impl Combine {
    /// The function's arguments. One that has fewer than three repeats its last.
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

/// A texture unit's environment, in the cheapest form that gives the same bytes.
#[derive(Clone, Copy)]
pub enum TexEnvStage<'a> {
    /// The result is the texel.
    Replace,
    /// The result is the previous colour times the texel.
    Modulate,
    General(&'a TextureUnit),
}

impl<'a> TexEnvStage<'a> {
    /// The stage for `unit`, whose number is `index`.
    pub fn of(index: usize, unit: &'a TextureUnit) -> Self {
        let texel = Operand::of(CombinerSource::Texture(index as u8));
        let previous = Operand::of(CombinerSource::Previous);
        let is = |function: Combine| unit.rgb == Combiner { function, shift: 0 } && unit.alpha == unit.rgb;
        if is(Combine::Modulate(previous, texel)) || is(Combine::Modulate(texel, previous)) {
            Self::Modulate
        } else if is(Combine::Replace(texel)) {
            Self::Replace
        } else {
            Self::General(unit)
        }
    }

    /// Whether the result depends on `source`, which is the primary or the previous colour.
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

    /// Applies the environment of the unit numbered `index` to the first `count` blocks. `previous` is the
    /// register that has the colour so far. Returns the register that has the result.
    #[inline(always)]
    pub fn apply<S: Simd>(
        self,
        simd: S,
        index: usize,
        previous: usize,
        count: usize,
        colors: &mut ColorRegisters,
    ) -> usize {
        match self {
            Self::Replace => return ColorRegisters::texel(index),
            Self::Modulate => modulate(simd, previous, ColorRegisters::texel(index), count, colors),
            Self::General(unit) => combine(simd, unit, previous, count, colors),
        }
        ColorRegisters::COMBINED
    }
}

/// Multiplies the registers `a` and `b` into the combined one.
#[simd]
fn modulate<S: Simd>(simd: S, a: usize, b: usize, count: usize, colors: &mut ColorRegisters) {
    for i in 0..count.min(BATCH_BLOCKS) {
        let product = mul_channels::<S>(colors.0[a][i].load(simd), colors.0[b][i].load(simd));
        colors.0[ColorRegisters::COMBINED][i].store(product);
    }
}

/// Evaluates any pair of combiner functions into the combined register.
#[simd]
fn combine<S: Simd>(simd: S, unit: &TextureUnit, previous: usize, count: usize, colors: &mut ColorRegisters) {
    let is_one_function = unit.alpha == unit.rgb;
    for block in 0..count.min(BATCH_BLOCKS) {
        let inputs = CombinerInputs { simd, colors, previous, block };
        let mut result = inputs.combine(&unit.rgb);
        if !is_one_function {
            result = with_alpha(result, inputs.combine(&unit.alpha));
        }
        colors.0[ColorRegisters::COMBINED][block].store(result);
    }
}

/// The colours that a combiner's operands can name, for one block.
struct CombinerInputs<'a, S: Simd> {
    simd: S,
    colors: &'a ColorRegisters,
    previous: usize,
    block: usize,
}

impl<S: Simd> CombinerInputs<'_, S> {
    #[inline(always)]
    fn get(&self, operand: Operand) -> Pixels<S> {
        let register = |index: usize| &self.colors.0[index][self.block];
        let color = match operand.source {
            CombinerSource::Constant(color) => Pixels::splat(self.simd, color),
            CombinerSource::Texture(unit) => register(ColorRegisters::texel(unit.into())).load(self.simd),
            CombinerSource::Primary => register(ColorRegisters::PRIMARY).load(self.simd),
            CombinerSource::Previous => register(self.previous).load(self.simd),
        };
        (if operand.alpha { spread_alpha(color) } else { color })
            ^ u32::from(operand.one_minus).wrapping_neg()
    }

    /// Evaluates one function on all four channels. The caller keeps the colour channels, alpha or both.
    #[inline(always)]
    fn combine(&self, combiner: &Combiner) -> Pixels<S> {
        let [a, b, _] = combiner.function.operands();
        let a = self.get(a);
        let b = self.get(b);
        let mut result = match combiner.function {
            Combine::Replace(_) => a,
            Combine::Modulate(..) => mul_channels(a, b),
            Combine::Add(..) => add_channels(a, b),
            Combine::Subtract(..) => sub_channels(a, b),
            Combine::AddSigned(..) => {
                // This is a + b - 0.5, arranged so that saturating arithmetic clamps only the final result.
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

/// `GL_DOT3_RGB`: the dot product of two colours taken as vectors in -1..1, times 2 to the power of `shift`,
/// in all four channels.
#[inline(always)]
fn dot3<S: Simd>(a: Pixels<S>, b: Pixels<S>, shift: u8) -> Pixels<S> {
    let mut sum = Ints::splat(a.simd, 0);
    for channel in [0, 8, 16] {
        sum += (((a >> channel) & 255).cast_signed() * 2 - 255)
            * (((b >> channel) & 255).cast_signed() * 2 - 255);
    }
    pack_channels([round_to_int(sum.to_float::<Floats<S>>() * (f32::from(1u8 << shift) / 255.0)); 4])
}
