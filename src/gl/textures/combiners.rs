//! Translates every texture environment into the two combiners that the renderer runs, one for the colour
//! channels and one for alpha (tables 3.22 to 3.27).

use super::environment::{
    ArgumentSource, CombineFunction, CombineOperand, CombineState, EnvironmentMode, TextureEnvironment,
};
use super::internal_format::BaseFormat;
use crate::base::pack_color;
use crate::frame::{Combine, Combiner, CombinerSource, Operand, TEXTURE_UNITS};

const PREVIOUS: Operand = Operand::of(CombinerSource::Previous);
/// The function that passes on the previous unit's result.
const KEEP: Combine = Combine::Replace(PREVIOUS);

/// What one unit does to a fragment's colour channels, and to its alpha.
pub(super) struct UnitCombiners {
    pub rgb: Combiner,
    pub alpha: Combiner,
}

impl UnitCombiners {
    fn unscaled(rgb: Combine, alpha: Combine) -> Self {
        Self { rgb: Combiner { function: rgb, shift: 0 }, alpha: Combiner { function: alpha, shift: 0 } }
    }
}

impl TextureEnvironment {
    /// The combiners of `unit`, whose texture has the format `base`. `is_sampled` says which units have a
    /// texel to offer.
    pub(super) fn combiners(
        &self,
        unit: usize,
        base: BaseFormat,
        is_sampled: [bool; TEXTURE_UNITS],
    ) -> UnitCombiners {
        let texture = Operand::of(CombinerSource::Texture(unit as u8));
        let replace = Combine::Replace(texture);
        let modulate = Combine::Modulate(PREVIOUS, texture);
        let rgb = match (self.mode, base) {
            (EnvironmentMode::Replace, _) | (EnvironmentMode::Decal, BaseFormat::Rgb) => replace,
            (EnvironmentMode::Modulate, _) => modulate,
            (EnvironmentMode::Decal, BaseFormat::Rgba) => {
                Combine::Interpolate(texture, PREVIOUS, Operand { alpha: true, ..texture })
            }
            // The specification leaves `GL_DECAL` undefined for the other formats.
            (EnvironmentMode::Decal, _) => KEEP,
            (EnvironmentMode::Blend, _) => {
                Combine::Interpolate(Operand::of(self.constant()), PREVIOUS, texture)
            }
            (EnvironmentMode::Add, _) => Combine::Add(PREVIOUS, texture),
            // A unit that reads one with no texel is skipped, as `ARB_texture_env_crossbar` says.
            (EnvironmentMode::Combine, _) => {
                return self
                    .combine_mode_combiners(unit, is_sampled)
                    .unwrap_or(UnitCombiners::unscaled(KEEP, KEEP));
            }
        };
        let alpha = match self.mode {
            // A texel with no alpha has 1, so it may be modulated, and the renderer is fastest when both
            // functions are the same.
            EnvironmentMode::Modulate => modulate,
            EnvironmentMode::Decal => KEEP,
            _ if !base.has_alpha() => KEEP,
            EnvironmentMode::Replace => replace,
            // With `GL_BLEND` and `GL_ADD`, an intensity goes through the colour's function, and any other
            // alpha is modulated.
            _ if base == BaseFormat::Intensity => rgb,
            _ => modulate,
        };
        UnitCombiners::unscaled(if base.has_color() { rgb } else { KEEP }, alpha)
    }

    /// `GL_TEXTURE_ENV_COLOR` as a combiner's source.
    fn constant(&self) -> CombinerSource {
        CombinerSource::Constant(pack_color(self.color))
    }

    /// The combiners for `GL_COMBINE`, or `None` if one reads a unit that is not sampled.
    fn combine_mode_combiners(
        &self,
        unit: usize,
        is_sampled: [bool; TEXTURE_UNITS],
    ) -> Option<UnitCombiners> {
        let function = |state: &CombineState, is_alpha: bool| {
            let argument = |index: usize| {
                let source = match state.sources[index] {
                    ArgumentSource::OwnTexture => CombinerSource::Texture(unit as u8),
                    ArgumentSource::Texture(other) if is_sampled[other] => {
                        CombinerSource::Texture(other as u8)
                    }
                    ArgumentSource::Texture(_) => return None,
                    ArgumentSource::Constant => self.constant(),
                    ArgumentSource::Primary => CombinerSource::Primary,
                    ArgumentSource::Previous => CombinerSource::Previous,
                };
                let CombineOperand { alpha, one_minus } = state.operands[index];
                Some(Operand { source, alpha: alpha && !is_alpha, one_minus })
            };
            let first = argument(0)?;
            Some(match state.function {
                CombineFunction::Replace => Combine::Replace(first),
                // The renderer's fast path looks for the previous colour as the first factor.
                CombineFunction::Modulate if argument(1)? == PREVIOUS => Combine::Modulate(PREVIOUS, first),
                CombineFunction::Modulate => Combine::Modulate(first, argument(1)?),
                CombineFunction::Add => Combine::Add(first, argument(1)?),
                CombineFunction::AddSigned => Combine::AddSigned(first, argument(1)?),
                CombineFunction::Subtract => Combine::Subtract(first, argument(1)?),
                CombineFunction::Interpolate => Combine::Interpolate(first, argument(1)?, argument(2)?),
                CombineFunction::Dot3 { .. } => Combine::Dot3(first, argument(1)?),
            })
        };
        let [rgb_state, alpha_state] = &self.combine;
        let rgb = function(rgb_state, false)?;
        let dot_sets_alpha = matches!(rgb_state.function, CombineFunction::Dot3 { to_alpha: true, .. });
        let is_unscaled_dot = matches!(rgb_state.function, CombineFunction::Dot3 { scaled: false, .. });
        Some(UnitCombiners {
            rgb: Combiner { function: rgb, shift: if is_unscaled_dot { 0 } else { rgb_state.shift } },
            alpha: Combiner {
                function: if dot_sets_alpha { rgb } else { function(alpha_state, true)? },
                shift: if is_unscaled_dot && dot_sets_alpha { 0 } else { alpha_state.shift },
            },
        })
    }
}
