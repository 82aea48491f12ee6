//! Lights, the light model and materials.

use crate::ffi::boundary::{listed, listed_with};
use crate::ffi::parameters::{Family, parameter_commands};
use crate::ffi::pointers::read_many;
use crate::gl::arguments::{Component, Parameter};
use crate::gl::constants::*;
use crate::gl::state::parse_material;
use crate::gl::types::*;
use crate::gl::{Context, GlResult};

pub fn glShadeModel(mode: GLenum) {
    listed("glShadeModel", move |context| context.state.set_shade_model(mode));
}

pub fn glColorMaterial(face: GLenum, mode: GLenum) {
    listed("glColorMaterial", move |context| context.set_color_material(face, mode));
}

const LIGHT: Family = Family {
    vectors: &[(GL_POSITION, 4), (GL_AMBIENT, 4), (GL_DIFFUSE, 4), (GL_SPECULAR, 4), (GL_SPOT_DIRECTION, 3)],
    is_strict: false,
};
const LIGHT_MODEL: Family = Family { vectors: &[(GL_LIGHT_MODEL_AMBIENT, 4)], is_strict: false };

parameter_commands! {
    glLightf, glLightfv(light, [GLfloat]) in LIGHT => state.set_light;
    glLighti, glLightiv(light, [GLint]) in LIGHT => state.set_light;
    glLightModelf, glLightModelfv([GLfloat]) in LIGHT_MODEL => state.set_light_model;
    glLightModeli, glLightModeliv([GLint]) in LIGHT_MODEL => state.set_light_model;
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

/// Unlike the calls of a [`Family`], it is allowed between `glBegin` and `glEnd`.
fn material<T: Component, I: IntoIterator<Item = T>>(
    call: &'static str,
    face: GLenum,
    name: GLenum,
    values: impl FnOnce() -> GlResult<I>,
) {
    listed_with(call, || parse_material(face, &Parameter::new(name, values()?)), Context::submit_vertex_call);
}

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
