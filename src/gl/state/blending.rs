//! Blending and logic operations (sections 4.1.8 and 4.1.10).

use super::Capabilities;
use crate::base::{ALPHA, pack_color};
use crate::frame::{Blend, BlendEquation, BlendFactor, ColorOp, ColorOutput};
use crate::gl::arguments::clamp_to_unit;
use crate::gl::constants::*;
use crate::gl::tracked::Tracked;
use crate::gl::types::GLenum;
use crate::gl::{EnumTable, GlError, GlResult, QueryValue};
use crate::tiles::SurfaceConfig;

const SOURCE_FACTORS: EnumTable<BlendFactor> = EnumTable(&[
    (GL_SRC_ALPHA_SATURATE, BlendFactor::SourceAlphaSaturate),
    (GL_SRC_ALPHA, BlendFactor::SourceAlpha),
    (GL_ONE_MINUS_SRC_ALPHA, BlendFactor::OneMinusSourceAlpha),
    (GL_ONE, BlendFactor::One),
    (GL_ZERO, BlendFactor::Zero),
    (GL_SRC_COLOR, BlendFactor::SourceColor),
    (GL_ONE_MINUS_SRC_COLOR, BlendFactor::OneMinusSourceColor),
    (GL_DST_COLOR, BlendFactor::DestinationColor),
    (GL_ONE_MINUS_DST_COLOR, BlendFactor::OneMinusDestinationColor),
    (GL_DST_ALPHA, BlendFactor::DestinationAlpha),
    (GL_ONE_MINUS_DST_ALPHA, BlendFactor::OneMinusDestinationAlpha),
    (GL_CONSTANT_COLOR, BlendFactor::ConstantColor),
    (GL_ONE_MINUS_CONSTANT_COLOR, BlendFactor::OneMinusConstantColor),
    (GL_CONSTANT_ALPHA, BlendFactor::ConstantAlpha),
    (GL_ONE_MINUS_CONSTANT_ALPHA, BlendFactor::OneMinusConstantAlpha),
]);

/// A destination factor is any source factor but the first, `GL_SRC_ALPHA_SATURATE`.
const DESTINATION_FACTORS: EnumTable<BlendFactor> = EnumTable(SOURCE_FACTORS.0.split_at(1).1);

const EQUATIONS: EnumTable<BlendEquation> = EnumTable(&[
    (GL_FUNC_ADD, BlendEquation::Add),
    (GL_FUNC_SUBTRACT, BlendEquation::Subtract),
    (GL_FUNC_REVERSE_SUBTRACT, BlendEquation::ReverseSubtract),
    (GL_MIN, BlendEquation::Min),
    (GL_MAX, BlendEquation::Max),
]);

/// The truth table of the logic operation that writes the source unchanged.
const COPY: u8 = (GL_COPY - GL_CLEAR) as u8;
/// The truth table of the logic operation that keeps the destination.
const NO_OP: u8 = (GL_NOOP - GL_CLEAR) as u8;

/// How a fragment's colour is combined with the one in the buffer.
#[derive(Clone, Copy, PartialEq)]
pub struct BlendState {
    /// The equation for the colour channels, then the one for alpha.
    equation: [BlendEquation; 2],
    /// The source factor for the colour channels, then the one for alpha.
    source: [BlendFactor; 2],
    /// The destination factor for the colour channels, then the one for alpha.
    destination: [BlendFactor; 2],
    /// The constant that `glBlendColor` sets.
    color: [f32; 4],
    /// The logic operation, as its opcode minus `GL_CLEAR`. The four bits of that number are its truth table.
    truth_table: u8,
}

impl Default for BlendState {
    fn default() -> Self {
        Self {
            equation: [BlendEquation::Add; 2],
            source: [BlendFactor::One; 2],
            destination: [BlendFactor::Zero; 2],
            color: [0.0; 4],
            truth_table: COPY,
        }
    }
}

/// The two factors of `glBlendFunc`, not yet checked.
#[derive(Clone, Copy)]
pub struct BlendFuncArguments {
    pub source: GLenum,
    pub destination: GLenum,
}

impl Tracked<BlendState> {
    /// `glBlendFuncSeparate`, with the factors for the colour channels and for alpha.
    #[inline(always)]
    pub fn set_func(&mut self, rgb: BlendFuncArguments, alpha: BlendFuncArguments) -> GlResult {
        let source = [
            SOURCE_FACTORS.parse("a source factor", rgb.source)?,
            SOURCE_FACTORS.parse("a source factor", alpha.source)?,
        ];
        let destination = [
            DESTINATION_FACTORS.parse("a destination factor", rgb.destination)?,
            DESTINATION_FACTORS.parse("a destination factor", alpha.destination)?,
        ];
        self.set(|blending| &mut blending.source, source);
        self.set(|blending| &mut blending.destination, destination);
        Ok(())
    }

    /// `glBlendEquationSeparateEXT`, with the equations for the colour channels and for alpha.
    pub fn set_equation(&mut self, rgb: GLenum, alpha: GLenum) -> GlResult {
        let equation = [EQUATIONS.parse("mode", rgb)?, EQUATIONS.parse("the mode for alpha", alpha)?];
        self.set(|blending| &mut blending.equation, equation);
        Ok(())
    }

    /// `glBlendColor`.
    pub fn set_color(&mut self, color: [f32; 4]) -> GlResult {
        self.set(|blending| &mut blending.color, color.map(clamp_to_unit));
        Ok(())
    }

    /// `glLogicOp`.
    pub fn set_logic_op(&mut self, opcode: GLenum) -> GlResult {
        if !(GL_CLEAR..=GL_SET).contains(&opcode) {
            return Err(GlError::invalid_enum("opcode", opcode));
        }
        self.set(|blending| &mut blending.truth_table, (opcode - GL_CLEAR) as u8);
        Ok(())
    }
}

impl BlendState {
    /// The equation and the factors just as the program set them, if blending is enabled. The constant colour
    /// is left at 0, so the result serves only to recognise common blends.
    #[inline(always)]
    pub fn as_set(&self, enabled: Capabilities) -> Option<Blend> {
        let Self { equation, source, destination, color: _, truth_table: _ } = *self;
        enabled.contains(Capabilities::BLEND).then_some(Blend { equation, source, destination, constant: 0 })
    }

    /// Adds blending to `output`, which holds the draw buffers and the colour mask. A blend that only
    /// replaces the destination, or only keeps it, is dropped.
    #[inline(always)]
    pub fn with_blending(
        &self,
        enabled: Capabilities,
        config: SurfaceConfig,
        output: ColorOutput,
    ) -> ColorOutput {
        use BlendEquation::{Add, ReverseSubtract, Subtract};
        use BlendFactor::{One, Zero};
        if !enabled.contains(Capabilities::BLEND) || output.planes.is_empty() {
            return output;
        }
        let writes_alpha = config.alpha && output.mask & ALPHA != 0;
        let blend = self.simplified(config.alpha, writes_alpha);
        match (blend.equation, blend.source, blend.destination) {
            ([Add | Subtract, Add | Subtract], [One, One], [Zero, Zero]) => output,
            ([Add | ReverseSubtract, Add | ReverseSubtract], [Zero, Zero], [One, One]) => {
                ColorOutput::default()
            }
            _ => ColorOutput { op: ColorOp::Blend(blend), ..output },
        }
    }

    /// Adds the logic operation to `output` if that is enabled, since it overrides blending. Otherwise adds
    /// blending.
    pub(super) fn with_logic_op_or_blending(
        &self,
        enabled: Capabilities,
        config: SurfaceConfig,
        output: ColorOutput,
    ) -> ColorOutput {
        if !enabled.contains(Capabilities::COLOR_LOGIC_OP) {
            return self.with_blending(enabled, config, output);
        }
        match self.truth_table {
            _ if output.planes.is_empty() => output,
            COPY => output,
            NO_OP => ColorOutput::default(),
            table => ColorOutput { op: ColorOp::Logic(table), ..output },
        }
    }

    /// The cheapest blend that gives the same pixels.
    #[inline(always)]
    fn simplified(&self, surface_has_alpha: bool, writes_alpha: bool) -> Blend {
        use BlendFactor::*;
        let Self { equation, source, destination, color, truth_table: _ } = *self;
        // On a surface without alpha, the destination's alpha is 1.
        let simplify = |equation: BlendEquation, factor: BlendFactor| match factor {
            _ if matches!(equation, BlendEquation::Min | BlendEquation::Max) => One,
            DestinationAlpha if !surface_has_alpha => One,
            OneMinusDestinationAlpha | SourceAlphaSaturate if !surface_has_alpha => Zero,
            factor => factor,
        };
        // The renderer's fast paths are for blends that are the same in all channels, so an alpha that is not
        // written follows the colours.
        let alpha = usize::from(writes_alpha);
        let equation = [equation[0], equation[alpha]];
        let simplify_both = |factors: [BlendFactor; 2]| {
            [simplify(equation[0], factors[0]), simplify(equation[1], factors[alpha])]
        };
        let source = simplify_both(source);
        let destination = simplify_both(destination);
        let is_constant = |factor: &BlendFactor| {
            matches!(factor, ConstantColor | OneMinusConstantColor | ConstantAlpha | OneMinusConstantAlpha)
        };
        let reads_constant = [source, destination].as_flattened().iter().any(is_constant);
        let constant = if reads_constant { pack_color(color) } else { 0 };
        Blend { equation, source, destination, constant }
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        let factor = |factor| QueryValue::one(SOURCE_FACTORS.name(factor));
        Some(match name {
            GL_BLEND_SRC | GL_BLEND_SRC_RGB => factor(self.source[0]),
            GL_BLEND_SRC_ALPHA => factor(self.source[1]),
            GL_BLEND_DST | GL_BLEND_DST_RGB => factor(self.destination[0]),
            GL_BLEND_DST_ALPHA => factor(self.destination[1]),
            GL_BLEND_EQUATION => QueryValue::one(EQUATIONS.name(self.equation[0])),
            GL_BLEND_EQUATION_ALPHA_EXT => QueryValue::one(EQUATIONS.name(self.equation[1])),
            GL_BLEND_COLOR => QueryValue::normalized(self.color),
            GL_LOGIC_OP_MODE => QueryValue::one(GL_CLEAR + GLenum::from(self.truth_table)),
            _ => return None,
        })
    }
}
