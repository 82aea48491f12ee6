//! The light model and the shade model (sections 2.14.1 and 2.14.7).

use super::State;
use super::capabilities::Capabilities;
use crate::base::Bitwise;
use crate::frame::{Attributes, Lighting};
use crate::gl::arguments::Parameter;
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{Context, EnumTable, GlResult, Value};

const IS_FLAT: EnumTable<bool> = EnumTable(&[(GL_SMOOTH, false), (GL_FLAT, true)]);
const IS_SEPARATE: EnumTable<bool> =
    EnumTable(&[(GL_SINGLE_COLOR, false), (GL_SEPARATE_SPECULAR_COLOR, true)]);

#[derive(Clone, Copy, PartialEq)]
pub struct LightModel {
    ambient: [f32; 4],
    local_viewer: bool,
    two_sided: bool,
    separate_specular: bool,
    pub flat: bool,
}

impl Default for LightModel {
    fn default() -> Self {
        let ambient = [0.2, 0.2, 0.2, 1.0];
        Self { ambient, local_viewer: false, two_sided: false, separate_specular: false, flat: false }
    }
}

impl State {
    pub fn set_light_model(&mut self, parameter: &Parameter) -> GlResult {
        let value = parameter.float();
        let mut model = *self.light_model;
        match parameter.name {
            GL_LIGHT_MODEL_AMBIENT => model.ambient = parameter.color(),
            GL_LIGHT_MODEL_LOCAL_VIEWER => model.local_viewer = value != 0.0,
            GL_LIGHT_MODEL_TWO_SIDE => model.two_sided = value != 0.0,
            GL_LIGHT_MODEL_COLOR_CONTROL => {
                model.separate_specular = IS_SEPARATE.parse("the colour control", value as GLenum)?;
            }
            _ => return Err(parameter.unknown_name()),
        }
        self.light_model.assign(model);
        Ok(())
    }

    pub fn set_shade_model(&mut self, mode: GLenum) -> GlResult {
        self.light_model.set(|model| &mut model.flat, IS_FLAT.parse("mode", mode)?);
        Ok(())
    }

    /// Whether fragments add a secondary colour. Lighting overrides `GL_COLOR_SUM` (section 3.9).
    pub(super) fn sums_colors(&self) -> bool {
        if self.is_on(Capabilities::LIGHTING) {
            self.light_model.separate_specular
        } else {
            self.is_on(Capabilities::COLOR_SUM)
        }
    }

    pub(super) fn lighting(&self) -> Option<Lighting> {
        if !self.is_on(Capabilities::LIGHTING) {
            return None;
        }
        let LightModel { ambient, local_viewer, two_sided, separate_specular, .. } = *self.light_model;
        let two_sided = two_sided && !self.culls_back_faces();
        let unlit_side = if two_sided { Attributes::empty() } else { Attributes::BACK_MATERIAL };
        Some(Lighting {
            lights: self.enabled_lights(),
            ambient: Bitwise(ambient),
            local_viewer,
            two_sided,
            separate_specular,
            color_material: self.color_material() - unlit_side,
        })
    }
}

pub fn get(context: &Context, name: GLenum) -> Option<Value> {
    let model = &context.state.light_model;
    Some(match name {
        GL_LIGHT_MODEL_AMBIENT => Value::normalized(model.ambient),
        GL_LIGHT_MODEL_LOCAL_VIEWER => Value::one(model.local_viewer),
        GL_LIGHT_MODEL_TWO_SIDE => Value::one(model.two_sided),
        GL_LIGHT_MODEL_COLOR_CONTROL => Value::one(IS_SEPARATE.name(model.separate_specular)),
        GL_SHADE_MODEL => Value::one(IS_FLAT.name(model.flat)),
        _ => return None,
    })
}
