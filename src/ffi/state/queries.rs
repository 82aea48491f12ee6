//! Queries.

use crate::ffi::boundary::immediate;
use crate::ffi::parameters::queries;
use crate::gl::types::*;
use crate::gl::{GlError, state};

queries! {
    glGetBooleanv(pname: GLenum) -> GLboolean = get;
    glGetIntegerv(pname: GLenum) -> GLint = get;
    glGetFloatv(pname: GLenum) -> GLfloat = get;
    glGetDoublev(pname: GLenum) -> GLdouble = get;
    glGetClipPlane(plane: GLenum) -> GLdouble = state.clip_plane;
    glGetLightfv(light: GLenum, pname: GLenum) -> GLfloat = state.light;
    glGetLightiv(light: GLenum, pname: GLenum) -> GLint = state.light;
    glGetMaterialfv(face: GLenum, pname: GLenum) -> GLfloat = material;
    glGetMaterialiv(face: GLenum, pname: GLenum) -> GLint = material;
}

pub fn glIsEnabled(cap: GLenum) -> GLboolean {
    immediate("glIsEnabled", |context| {
        context.is_enabled(cap).map(GLboolean::from).ok_or_else(|| GlError::invalid_enum("cap", cap))
    })
}

pub fn glGetError() -> GLenum {
    immediate("glGetError", |context| Ok(context.take_error()))
}

pub fn glGetString(name: GLenum) -> *const GLubyte {
    immediate("glGetString", |_| Ok(state::string(name)?.as_ptr()))
}
