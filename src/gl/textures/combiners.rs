//! Lowers every environment to the pair of combiners that the renderer runs (tables 3.22 to 3.27).

use super::environment::{Environment, Function, Input, Mode, Stage};
use super::internal_format::BaseFormat;
use crate::base::pack_color;
use crate::frame::{Combine, Combiner, CombinerSource, Operand, TEXTURE_UNITS};

const PREVIOUS: Operand = Operand::of(CombinerSource::Previous);
const KEEP: Combine = Combine::Replace(PREVIOUS);

impl Environment {
    /// The combiners for colour and for alpha of `unit`. `present` says which units have a texel.
    pub(super) fn combiners(
        &self,
        unit: usize,
        base: BaseFormat,
        present: [bool; TEXTURE_UNITS],
    ) -> [Combiner; 2] {
        let unscaled = |functions: [Combine; 2]| functions.map(|function| Combiner { function, shift: 0 });
        let texture = Operand::of(CombinerSource::Texture(unit as u8));
        let replace = Combine::Replace(texture);
        let modulate = Combine::Modulate(PREVIOUS, texture);
        // An intensity goes through the colour's function. Any other alpha is modulated.
        let with_alpha = |function| match base {
            BaseFormat::Intensity => [function, function],
            _ => [function, if base.has_alpha() { modulate } else { KEEP }],
        };
        let [rgb, alpha] = match (self.mode, base) {
            (Mode::Replace, _) => [replace, if base.has_alpha() { replace } else { KEEP }],
            // A texel with no alpha has 1, and the renderer is fastest with this pair.
            (Mode::Modulate, _) => [modulate; 2],
            (Mode::Decal, BaseFormat::Rgb) => [replace, KEEP],
            (Mode::Decal, BaseFormat::Rgba) => {
                [Combine::Interpolate(texture, PREVIOUS, Operand { alpha: true, ..texture }), KEEP]
            }
            // Undefined.
            (Mode::Decal, _) => [KEEP; 2],
            (Mode::Blend, _) => {
                with_alpha(Combine::Interpolate(Operand::of(self.constant()), PREVIOUS, texture))
            }
            (Mode::Add, _) => with_alpha(Combine::Add(PREVIOUS, texture)),
            // Reading a unit that has no texel is undefined. `ARB_texture_env_crossbar` skips the reader.
            (Mode::Combine, _) => return self.combine(unit, present).unwrap_or(unscaled([KEEP; 2])),
        };
        unscaled([if base.has_color() { rgb } else { KEEP }, alpha])
    }

    fn constant(&self) -> CombinerSource {
        CombinerSource::Constant(pack_color(self.color))
    }

    fn combine(&self, unit: usize, present: [bool; TEXTURE_UNITS]) -> Option<[Combiner; 2]> {
        let function = |stage: &Stage, is_alpha: bool| {
            let operand = |index: usize| {
                let source = match stage.inputs[index] {
                    Input::OwnTexture => CombinerSource::Texture(unit as u8),
                    Input::Texture(other) => {
                        present[other].then_some(CombinerSource::Texture(other as u8))?
                    }
                    Input::Constant => self.constant(),
                    Input::Primary => CombinerSource::Primary,
                    Input::Previous => CombinerSource::Previous,
                };
                let selector = stage.selectors[index];
                Some(Operand { source, alpha: selector.alpha && !is_alpha, one_minus: selector.one_minus })
            };
            let first = operand(0)?;
            Some(match stage.function {
                Function::Replace => Combine::Replace(first),
                // In the order that the renderer's fast path looks for.
                Function::Modulate if operand(1)? == PREVIOUS => Combine::Modulate(PREVIOUS, first),
                Function::Modulate => Combine::Modulate(first, operand(1)?),
                Function::Add => Combine::Add(first, operand(1)?),
                Function::AddSigned => Combine::AddSigned(first, operand(1)?),
                Function::Subtract => Combine::Subtract(first, operand(1)?),
                Function::Interpolate => Combine::Interpolate(first, operand(1)?, operand(2)?),
                Function::Dot3 { .. } => Combine::Dot3(first, operand(1)?),
            })
        };
        let [color, alpha] = &self.stages;
        let rgb = function(color, false)?;
        let (to_alpha, scaled) = match color.function {
            Function::Dot3 { to_alpha, scaled } => (to_alpha, scaled),
            _ => (false, true),
        };
        Some([
            Combiner { function: rgb, shift: if scaled { color.shift } else { 0 } },
            Combiner {
                function: if to_alpha { rgb } else { function(alpha, true)? },
                shift: if scaled || !to_alpha { alpha.shift } else { 0 },
            },
        ])
    }
}
