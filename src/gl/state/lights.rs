//! Light sources (section 2.14.2).

use arrayvec::ArrayVec;
use glam::Vec4;

use super::State;
use super::capabilities::Capabilities;
use crate::base::Bitwise;
use crate::frame::{LIGHTS, Light};
use crate::gl::arguments::{Parameter, non_negative, position_among, within};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult, Value};

const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const NO_CUTOFF: f32 = 180.0;

/// The initial values of every light but the first (table 2.10).
const DARK: Light = Light {
    ambient: BLACK,
    diffuse: BLACK,
    specular: BLACK,
    position: [0.0, 0.0, 1.0, 0.0],
    spot_direction: [0.0, 0.0, -1.0],
    spot_exponent: 0.0,
    spot_cutoff: NO_CUTOFF,
    attenuation: [1.0, 0.0, 0.0],
};

#[derive(Clone, Copy, PartialEq)]
pub struct Lights([Bitwise<Light>; LIGHTS]);

impl Default for Lights {
    fn default() -> Self {
        let mut lights = [Bitwise(DARK); LIGHTS];
        lights[0] = Bitwise(Light { diffuse: [1.0; 4], specular: [1.0; 4], ..DARK });
        Self(lights)
    }
}

fn parse_light(light: GLenum) -> GlResult<usize> {
    position_among(GL_LIGHT0, LIGHTS, light).ok_or_else(|| GlError::invalid_enum("light", light))
}

/// Gives the values that the lighting equation does not read their initial values.
fn without_unread(mut light: Light) -> Light {
    if light.spot_cutoff == NO_CUTOFF {
        (light.spot_direction, light.spot_exponent) = (DARK.spot_direction, DARK.spot_exponent);
    }
    if light.position[3] == 0.0 {
        light.attenuation = DARK.attenuation;
    }
    light
}

impl State {
    pub fn set_light(&mut self, light: GLenum, parameter: &Parameter) -> GlResult {
        let [value, second, third, _] = parameter.vector();
        let index = parse_light(light)?;
        let mut light = *self.lights.0[index];
        match parameter.name {
            GL_AMBIENT => light.ambient = parameter.color(),
            GL_DIFFUSE => light.diffuse = parameter.color(),
            GL_SPECULAR => light.specular = parameter.color(),
            GL_POSITION => light.position = (self.modelview() * Vec4::from(parameter.vector())).into(),
            GL_SPOT_DIRECTION => {
                light.spot_direction =
                    (self.modelview() * Vec4::new(value, second, third, 0.0)).truncate().into();
            }
            GL_SPOT_EXPONENT => {
                light.spot_exponent = within("the spot exponent", value, 0.0..=128.0)?;
            }
            GL_SPOT_CUTOFF if value == NO_CUTOFF => light.spot_cutoff = NO_CUTOFF,
            GL_SPOT_CUTOFF => light.spot_cutoff = within("the spot cutoff", value, 0.0..=90.0)?,
            name @ GL_CONSTANT_ATTENUATION..=GL_QUADRATIC_ATTENUATION => {
                light.attenuation[(name - GL_CONSTANT_ATTENUATION) as usize] =
                    non_negative("the attenuation", value)?;
            }
            _ => return Err(parameter.unknown_name()),
        }
        self.lights.set(|lights| &mut lights.0[index], Bitwise(light));
        Ok(())
    }

    pub fn light(&self, light: GLenum, name: GLenum) -> GlResult<Value> {
        let light = &self.lights.0[parse_light(light)?];
        Ok(match name {
            GL_AMBIENT => Value::normalized(light.ambient),
            GL_DIFFUSE => Value::normalized(light.diffuse),
            GL_SPECULAR => Value::normalized(light.specular),
            GL_POSITION => Value::many(light.position),
            GL_SPOT_DIRECTION => Value::many(light.spot_direction),
            GL_SPOT_EXPONENT => Value::one(light.spot_exponent),
            GL_SPOT_CUTOFF => Value::one(light.spot_cutoff),
            GL_CONSTANT_ATTENUATION..=GL_QUADRATIC_ATTENUATION => {
                Value::one(light.attenuation[(name - GL_CONSTANT_ATTENUATION) as usize])
            }
            _ => return Err(GlError::invalid_enum("pname", name)),
        })
    }

    pub(super) fn enabled_lights(&self) -> ArrayVec<Bitwise<Light>, LIGHTS> {
        (0..LIGHTS)
            .filter(|&index| self.is_on(Capabilities::light(index)))
            .map(|index| Bitwise(without_unread(*self.lights.0[index])))
            .collect()
    }
}
