//! Blending and logic operations (sections 4.1.8 and 4.1.10).

use super::State;
use super::capabilities::Capabilities;
use crate::base::{ALPHA, pack_color};
use crate::frame::{Blend, BlendEquation, BlendFactor, ColorOp, ColorOutput};
use crate::gl::arguments::clamp_to_unit;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlError, GlResult, Value};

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

/// All but `GL_SRC_ALPHA_SATURATE`.
const DESTINATION_FACTORS: EnumTable<BlendFactor> = EnumTable(SOURCE_FACTORS.0.split_at(1).1);

const EQUATIONS: EnumTable<BlendEquation> = EnumTable(&[
    (GL_FUNC_ADD, BlendEquation::Add),
    (GL_FUNC_SUBTRACT, BlendEquation::Subtract),
    (GL_FUNC_REVERSE_SUBTRACT, BlendEquation::ReverseSubtract),
    (GL_MIN, BlendEquation::Min),
    (GL_MAX, BlendEquation::Max),
]);

/// The truth tables that write the source, and that keep the destination.
const COPY: u8 = (GL_COPY - GL_CLEAR) as u8;
const NO_OP: u8 = (GL_NOOP - GL_CLEAR) as u8;

#[derive(Clone, Copy, PartialEq)]
pub struct BlendState {
    equation: BlendEquation,
    /// For the colour channels, then for alpha.
    source: [BlendFactor; 2],
    destination: [BlendFactor; 2],
    color: [f32; 4],
    /// As in [`ColorOp::Logic`].
    truth_table: u8,
}

impl Default for BlendState {
    fn default() -> Self {
        Self {
            equation: BlendEquation::Add,
            source: [BlendFactor::One; 2],
            destination: [BlendFactor::Zero; 2],
            color: [0.0; 4],
            truth_table: COPY,
        }
    }
}

impl BlendState {
    /// The cheapest blend that has the same result.
    #[inline(always)]
    fn lowered(&self, surface_has_alpha: bool, keeps_alpha_result: bool) -> Blend {
        use BlendFactor::*;
        let lower = |factor: BlendFactor| match factor {
            DestinationAlpha if !surface_has_alpha => One,
            OneMinusDestinationAlpha | SourceAlphaSaturate if !surface_has_alpha => Zero,
            factor => factor,
        };
        let pair = |[color, alpha]: [BlendFactor; 2]| match self.equation {
            BlendEquation::Min | BlendEquation::Max => [One; 2],
            // The renderer's fast paths are for factors that are the same in all channels.
            _ => [lower(color), lower(if keeps_alpha_result { alpha } else { color })],
        };
        let (source, destination) = (pair(self.source), pair(self.destination));
        let is_constant = |factor: &BlendFactor| {
            matches!(factor, ConstantColor | OneMinusConstantColor | ConstantAlpha | OneMinusConstantAlpha)
        };
        let constant = if [source, destination].as_flattened().iter().any(is_constant) {
            pack_color(self.color)
        } else {
            0
        };
        Blend { equation: self.equation, source, destination, constant }
    }
}

impl State {
    /// The equation and the factors, if blending is on. The constant is left at 0.
    #[inline(always)]
    pub fn blend(&self) -> Option<Blend> {
        let BlendState { equation, source, destination, .. } = *self.blending;
        self.is_on(Capabilities::BLEND).then_some(Blend { equation, source, destination, constant: 0 })
    }

    /// Each pair is for the colour channels, then for alpha.
    #[inline(always)]
    pub fn set_blend_func(&mut self, source: [GLenum; 2], destination: [GLenum; 2]) -> GlResult {
        let parse = |table: EnumTable<BlendFactor>, argument, [color, alpha]: [GLenum; 2]| -> GlResult<_> {
            Ok([table.parse(argument, color)?, table.parse(argument, alpha)?])
        };
        let source = parse(SOURCE_FACTORS, "a source factor", source)?;
        let destination = parse(DESTINATION_FACTORS, "a destination factor", destination)?;
        self.blending.set(|blending| &mut blending.source, source);
        self.blending.set(|blending| &mut blending.destination, destination);
        Ok(())
    }

    pub fn set_blend_equation(&mut self, mode: GLenum) -> GlResult {
        self.blending.set(|blending| &mut blending.equation, EQUATIONS.parse("mode", mode)?);
        Ok(())
    }

    pub fn set_blend_color(&mut self, color: [f32; 4]) -> GlResult {
        self.blending.set(|blending| &mut blending.color, color.map(clamp_to_unit));
        Ok(())
    }

    pub fn set_logic_op(&mut self, opcode: GLenum) -> GlResult {
        if !(GL_CLEAR..=GL_SET).contains(&opcode) {
            return Err(GlError::invalid_enum("opcode", opcode));
        }
        self.blending.set(|blending| &mut blending.truth_table, (opcode - GL_CLEAR) as u8);
        Ok(())
    }
}

impl Context {
    /// The draw buffers, colour mask and blending. Logic operations are left out.
    #[inline(always)]
    pub fn blended_output(&self) -> ColorOutput {
        use BlendEquation::{Add, ReverseSubtract, Subtract};
        use BlendFactor::{One, Zero};
        let output = self.masked_output();
        if !self.state.is_on(Capabilities::BLEND) || output.planes.is_empty() {
            return output;
        }
        let has_alpha = self.binding.config.alpha;
        let blend = self.state.blending.lowered(has_alpha, has_alpha && output.mask & ALPHA != 0);
        match (blend.equation, blend.source, blend.destination) {
            (Add | Subtract, [One, One], [Zero, Zero]) => output,
            (Add | ReverseSubtract, [Zero, Zero], [One, One]) => ColorOutput::default(),
            _ => ColorOutput { op: ColorOp::Blend(blend), ..output },
        }
    }

    /// Where fragments go. A logic operation takes the place of blending.
    pub(super) fn fragment_output(&self) -> ColorOutput {
        if !self.state.is_on(Capabilities::COLOR_LOGIC_OP) {
            return self.blended_output();
        }
        let output = self.masked_output();
        match self.state.blending.truth_table {
            _ if output.planes.is_empty() => output,
            COPY => output,
            NO_OP => ColorOutput::default(),
            table => ColorOutput { op: ColorOp::Logic(table), ..output },
        }
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let blending = &context.state.blending;
    let factor = |factor| Value::one(SOURCE_FACTORS.name(factor));
    Some(match name {
        GL_BLEND_SRC | GL_BLEND_SRC_RGB => factor(blending.source[0]),
        GL_BLEND_SRC_ALPHA => factor(blending.source[1]),
        GL_BLEND_DST | GL_BLEND_DST_RGB => factor(blending.destination[0]),
        GL_BLEND_DST_ALPHA => factor(blending.destination[1]),
        GL_BLEND_EQUATION => Value::one(EQUATIONS.name(blending.equation)),
        GL_BLEND_COLOR => Value::normalized(blending.color),
        GL_LOGIC_OP_MODE => Value::one(GL_CLEAR + GLenum::from(blending.truth_table)),
        _ => return None,
    })
}
