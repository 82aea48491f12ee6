//! Points, lines, polygons and fog.

use crate::ffi::boundary::listed;
use crate::ffi::parameters::{Family, parameter_commands};
use crate::gl::constants::*;
use crate::gl::types::*;

pub fn glPointSize(size: GLfloat) {
    listed("glPointSize", move |context| context.state.set_point_size(size));
}

pub fn glLineWidth(width: GLfloat) {
    listed("glLineWidth", move |context| context.state.set_line_width(width));
}

pub fn glLineStipple(factor: GLint, pattern: GLushort) {
    listed("glLineStipple", move |context| context.state.set_line_stipple(factor, pattern));
}

pub fn glFrontFace(mode: GLenum) {
    listed("glFrontFace", move |context| context.state.set_front_face(mode));
}

pub fn glCullFace(mode: GLenum) {
    listed("glCullFace", move |context| context.state.set_cull_face(mode));
}

pub fn glPolygonMode(face: GLenum, mode: GLenum) {
    listed("glPolygonMode", move |context| context.state.set_polygon_mode(face, mode));
}

pub fn glPolygonOffset(factor: GLfloat, units: GLfloat) {
    listed("glPolygonOffset", move |context| context.state.set_polygon_offset(factor, units));
}

const POINT: Family = Family { vectors: &[(GL_POINT_DISTANCE_ATTENUATION, 3)], is_strict: false };
const FOG: Family = Family { vectors: &[(GL_FOG_COLOR, 4)], is_strict: false };

parameter_commands! {
    glPointParameterf, glPointParameterfv([GLfloat]) in POINT => state.set_point_parameter;
    glPointParameteri, glPointParameteriv([GLint]) in POINT => state.set_point_parameter;
    glFogf, glFogfv([GLfloat]) in FOG => state.set_fog;
    glFogi, glFogiv([GLint]) in FOG => state.set_fog;
}
