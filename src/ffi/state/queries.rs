//! Queries.

use crate::ffi::boundary::immediate;
use crate::ffi::pointers::answer;
use crate::gl::types::*;
use crate::gl::{GlError, state};

macro_rules! queries {
    ($($name:ident($($argument:ident),*; $type:ty) => $($method:ident).+;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name($($argument: GLenum,)* params: *mut $type) {
            immediate(stringify!($name), |context| {
                let value = context.$($method).+($($argument),*)?;
                // SAFETY: the caller has room for as many values as were asked for.
                unsafe { answer(params, &value) }
            });
        }
    )*};
}

queries! {
    glGetBooleanv(pname; GLboolean) => get;
    glGetIntegerv(pname; GLint) => get;
    glGetFloatv(pname; GLfloat) => get;
    glGetDoublev(pname; GLdouble) => get;
    glGetClipPlane(plane; GLdouble) => state.clip_plane;
    glGetLightfv(light, pname; GLfloat) => state.light;
    glGetLightiv(light, pname; GLint) => state.light;
    glGetMaterialfv(face, pname; GLfloat) => material;
    glGetMaterialiv(face, pname; GLint) => material;
}

#[unsafe(no_mangle)]
pub extern "C" fn glIsEnabled(cap: GLenum) -> GLboolean {
    immediate("glIsEnabled", |context| {
        context.is_enabled(cap).map(GLboolean::from).ok_or_else(|| GlError::invalid_enum("cap", cap))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn glGetError() -> GLenum {
    immediate("glGetError", |context| Ok(context.take_error()))
}

#[unsafe(no_mangle)]
pub extern "C" fn glGetString(name: GLenum) -> *const GLubyte {
    immediate("glGetString", |_| Ok(state::string(name)?.as_ptr()))
}
