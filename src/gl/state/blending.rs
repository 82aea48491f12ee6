//! Blending and logic operations (sections 4.1.8 and 4.1.10).

use super::State;
use super::arguments::clamp_to_unit;
use super::capabilities::Capabilities;
use crate::base::{ALPHA, pack_color};
use crate::frame::{Blend, BlendEquation, BlendFactor, ColorOp, ColorOutput};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlError, GlResult, Value};

#[derive(Clone, Copy, PartialEq)]
enum Factor {
    Plain(BlendFactor),
    /// From the blend colour, or from its alpha alone.
    Constant {
        alpha: bool,
        one_minus: bool,
    },
}

const SOURCE_FACTORS: EnumTable<Factor> = EnumTable(&[
    (GL_SRC_ALPHA_SATURATE, Factor::Plain(BlendFactor::SourceAlphaSaturate)),
    (GL_SRC_ALPHA, Factor::Plain(BlendFactor::SourceAlpha)),
    (GL_ONE_MINUS_SRC_ALPHA, Factor::Plain(BlendFactor::OneMinusSourceAlpha)),
    (GL_ONE, Factor::Plain(BlendFactor::One)),
    (GL_ZERO, Factor::Plain(BlendFactor::Zero)),
    (GL_SRC_COLOR, Factor::Plain(BlendFactor::SourceColor)),
    (GL_ONE_MINUS_SRC_COLOR, Factor::Plain(BlendFactor::OneMinusSourceColor)),
    (GL_DST_COLOR, Factor::Plain(BlendFactor::DestinationColor)),
    (GL_ONE_MINUS_DST_COLOR, Factor::Plain(BlendFactor::OneMinusDestinationColor)),
    (GL_DST_ALPHA, Factor::Plain(BlendFactor::DestinationAlpha)),
    (GL_ONE_MINUS_DST_ALPHA, Factor::Plain(BlendFactor::OneMinusDestinationAlpha)),
    (GL_CONSTANT_COLOR, Factor::Constant { alpha: false, one_minus: false }),
    (GL_ONE_MINUS_CONSTANT_COLOR, Factor::Constant { alpha: false, one_minus: true }),
    (GL_CONSTANT_ALPHA, Factor::Constant { alpha: true, one_minus: false }),
    (GL_ONE_MINUS_CONSTANT_ALPHA, Factor::Constant { alpha: true, one_minus: true }),
]);

/// All but `GL_SRC_ALPHA_SATURATE`.
const DESTINATION_FACTORS: EnumTable<Factor> = EnumTable(SOURCE_FACTORS.0.split_at(1).1);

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
    source: [Factor; 2],
    destination: [Factor; 2],
    color: [f32; 4],
    /// As in [`ColorOp::Logic`].
    truth_table: u8,
}

impl Default for BlendState {
    fn default() -> Self {
        Self {
            equation: BlendEquation::Add,
            source: [Factor::Plain(BlendFactor::One); 2],
            destination: [Factor::Plain(BlendFactor::Zero); 2],
            color: [0.0; 4],
            truth_table: COPY,
        }
    }
}

impl BlendState {
    /// The cheapest factor that has the value of `factor`.
    #[inline(always)]
    fn lower(&self, factor: Factor, surface_has_alpha: bool) -> BlendFactor {
        use BlendFactor::*;
        match factor {
            Factor::Plain(DestinationAlpha) if !surface_has_alpha => One,
            Factor::Plain(OneMinusDestinationAlpha | SourceAlphaSaturate) if !surface_has_alpha => Zero,
            Factor::Plain(factor) => factor,
            Factor::Constant { alpha, one_minus } => {
                let color = pack_color(if alpha { [self.color[3]; 4] } else { self.color });
                match if one_minus { !color } else { color } {
                    0 => Zero,
                    u32::MAX => One,
                    color => Constant(color),
                }
            }
        }
    }

    #[inline(always)]
    fn lowered(&self, surface_has_alpha: bool, keeps_alpha_result: bool) -> Blend {
        let pair = |[color, alpha]: [Factor; 2]| match self.equation {
            BlendEquation::Min | BlendEquation::Max => [BlendFactor::One; 2],
            // The renderer's fast paths are for factors that are the same in all channels.
            _ if !keeps_alpha_result => [self.lower(color, surface_has_alpha); 2],
            _ => [color, alpha].map(|factor| self.lower(factor, surface_has_alpha)),
        };
        Blend { equation: self.equation, source: pair(self.source), destination: pair(self.destination) }
    }
}

impl State {
    /// Each pair is for the colour channels, then for alpha.
    #[inline]
    pub fn set_blend_func(&mut self, source: [GLenum; 2], destination: [GLenum; 2]) -> GlResult {
        let parse = |table: EnumTable<Factor>, argument, [color, alpha]: [GLenum; 2]| -> GlResult<_> {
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
