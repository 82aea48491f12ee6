//! The entry points for lights, the light model and materials.

use crate::ffi::boundary::{execute_or_compile, parse_and_submit};
use crate::ffi::parameters::{ParameterFamily, parameter_commands};
use crate::ffi::pointers::read_many;
use crate::gl::arguments::{Component, NamedParameter};
use crate::gl::constants::*;
use crate::gl::state::parse_material;
use crate::gl::types::*;
use crate::gl::{Context, GlResult};

pub fn glShadeModel(mode: GLenum) {
    execute_or_compile("glShadeModel", move |context| context.state().light_model.set_shade_model(mode));
}

pub fn glColorMaterial(face: GLenum, mode: GLenum) {
    execute_or_compile("glColorMaterial", move |context| context.set_color_material(face, mode));
}

const LIGHT: ParameterFamily = ParameterFamily {
    vectors: &[(GL_POSITION, 4), (GL_AMBIENT, 4), (GL_DIFFUSE, 4), (GL_SPECULAR, 4), (GL_SPOT_DIRECTION, 3)],
    scalar_forms_refuse_vectors: false,
};
const LIGHT_MODEL: ParameterFamily =
    ParameterFamily { vectors: &[(GL_LIGHT_MODEL_AMBIENT, 4)], scalar_forms_refuse_vectors: false };

parameter_commands! {
    glLightf, glLightfv(light, [GLfloat]) in LIGHT => set_light;
    glLighti, glLightiv(light, [GLint]) in LIGHT => set_light;
    glLightModelf, glLightModelfv([GLfloat]) in LIGHT_MODEL => state().light_model.set_parameter;
    glLightModeli, glLightModeliv([GLint]) in LIGHT_MODEL => state().light_model.set_parameter;
}

/// How many values `glMaterial` reads for `name`: none if there is no such parameter.
fn material_size(name: GLenum) -> usize {
    match name {
        GL_SHININESS => 1,
        GL_COLOR_INDEXES => 3,
        GL_EMISSION | GL_AMBIENT | GL_DIFFUSE | GL_AMBIENT_AND_DIFFUSE | GL_SPECULAR => 4,
        _ => 0,
    }
}

/// `glMaterial`. It is allowed between `glBegin` and `glEnd`, so it is submitted as a vertex call, unlike the
/// other calls that set a parameter.
fn material<T: Component, I: IntoIterator<Item = T>>(
    call: &'static str,
    face: GLenum,
    name: GLenum,
    values: impl FnOnce() -> GlResult<I>,
) {
    parse_and_submit(
        call,
        || parse_material(face, &NamedParameter::new(name, values()?)),
        Context::submit_vertex_call,
    );
}

/// Each row is `glMaterial` for one value and for a vector, and their type.
macro_rules! materials {
    ($($scalar:ident, $vector:ident: $type:ty;)+) => {$(
        pub fn $scalar(face: GLenum, pname: GLenum, param: $type) {
            material(stringify!($scalar), face, pname, || Ok([param]));
        }

        pub unsafe fn $vector(face: GLenum, pname: GLenum, params: *const $type) {
            // SAFETY: the caller gives as many values as `pname` needs.
            material(stringify!($vector), face, pname, || unsafe { read_many(params, material_size(pname)) });
        }
    )+};
}

materials! {
    glMaterialf, glMaterialfv: GLfloat;
    glMateriali, glMaterialiv: GLint;
}
