//! Fog (section 3.10).

use super::State;
use super::capabilities::Capabilities;
use crate::base::{ALPHA, Bitwise, pack_color};
use crate::frame::{Fog, FogCurve, FogSource};
use crate::gl::arguments::{Parameter, clamp_to_unit, non_negative};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlResult, Value};

#[derive(Clone, Copy, PartialEq)]
enum FogMode {
    Linear,
    Exp,
    Exp2,
}

const MODES: EnumTable<FogMode> =
    EnumTable(&[(GL_LINEAR, FogMode::Linear), (GL_EXP, FogMode::Exp), (GL_EXP2, FogMode::Exp2)]);

const SOURCES: EnumTable<FogSource> =
    EnumTable(&[(GL_FRAGMENT_DEPTH, FogSource::EyeDepth), (GL_FOG_COORD, FogSource::Coordinate)]);

#[derive(Clone, Copy, PartialEq)]
pub struct FogState {
    mode: FogMode,
    source: FogSource,
    density: f32,
    start: f32,
    end: f32,
    color: [f32; 4],
    /// Only a colour-index context would read it.
    index: f32,
}

impl Default for FogState {
    fn default() -> Self {
        Self {
            mode: FogMode::Exp,
            source: FogSource::EyeDepth,
            density: 1.0,
            start: 0.0,
            end: 1.0,
            color: [0.0; 4],
            index: 0.0,
        }
    }
}

impl State {
    pub fn set_fog(&mut self, parameter: &Parameter) -> GlResult {
        let value = parameter.float();
        let mut fog = *self.fog;
        match parameter.name {
            GL_FOG_MODE => fog.mode = MODES.parse("the mode", value as GLenum)?,
            GL_FOG_COORD_SRC => fog.source = SOURCES.parse("the source", value as GLenum)?,
            GL_FOG_DENSITY => fog.density = non_negative("the density", value)?,
            GL_FOG_START => fog.start = value,
            GL_FOG_END => fog.end = value,
            GL_FOG_COLOR => fog.color = parameter.color().map(clamp_to_unit),
            GL_FOG_INDEX => fog.index = value,
            _ => return Err(parameter.unknown_name()),
        }
        self.fog.assign(fog);
        Ok(())
    }

    pub fn fog_source(&self) -> FogSource {
        self.fog.source
    }

    pub(super) fn fog(&self) -> Option<Fog> {
        self.is_on(Capabilities::FOG).then(|| {
            let FogState { mode, density, start, end, color, .. } = *self.fog;
            let curve = match mode {
                FogMode::Linear => FogCurve::Linear { start: Bitwise(start), end: Bitwise(end) },
                FogMode::Exp => FogCurve::Exp { density: Bitwise(density) },
                FogMode::Exp2 => FogCurve::Exp2 { density: Bitwise(density) },
            };
            // Fog leaves a fragment's alpha alone.
            Fog { curve, color: pack_color(color) | ALPHA }
        })
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let fog = &context.state.fog;
    Some(match name {
        GL_FOG_MODE => Value::one(MODES.name(fog.mode)),
        GL_FOG_COORD_SRC => Value::one(SOURCES.name(fog.source)),
        GL_FOG_DENSITY => Value::one(fog.density),
        GL_FOG_START => Value::one(fog.start),
        GL_FOG_END => Value::one(fog.end),
        GL_FOG_COLOR => Value::normalized(fog.color),
        GL_FOG_INDEX => Value::one(fog.index),
        _ => return None,
    })
}
