//! The extensions' suffixed names for functions that later became part of OpenGL.

use std::ffi::c_void;

use crate::gl::types::*;

pub type GLintptrARB = isize;
pub type GLsizeiptrARB = isize;

macro_rules! aliases {
    ($($alias:ident = $core:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, reason = "core functions that take no pointer are safe")]
        pub unsafe extern "C" fn $alias($($argument: $type),*) $(-> $result)? {
            // The casts are for the internal format, which some extensions declare as a GLenum.
            // SAFETY: an alias asks of its caller what the core function asks.
            unsafe { super::$core($($argument as _),*) }
        }
    )*};
}

aliases! {
    // GL_ARB_multisample
    glSampleCoverageARB = glSampleCoverage(value: GLfloat, invert: GLboolean);

    // GL_ARB_point_parameters
    glPointParameterfARB = glPointParameterf(pname: GLenum, param: GLfloat);
    glPointParameterfvARB = glPointParameterfv(pname: GLenum, params: *const GLfloat);

    // GL_ARB_transpose_matrix
    glLoadTransposeMatrixfARB = glLoadTransposeMatrixf(m: *const GLfloat);
    glLoadTransposeMatrixdARB = glLoadTransposeMatrixd(m: *const GLdouble);
    glMultTransposeMatrixfARB = glMultTransposeMatrixf(m: *const GLfloat);
    glMultTransposeMatrixdARB = glMultTransposeMatrixd(m: *const GLdouble);

    // GL_EXT_blend_color
    glBlendColorEXT = glBlendColor(red: GLfloat, green: GLfloat, blue: GLfloat, alpha: GLfloat);

    // GL_EXT_blend_func_separate
    glBlendFuncSeparateEXT = glBlendFuncSeparate(
        sfactor_rgb: GLenum, dfactor_rgb: GLenum, sfactor_alpha: GLenum, dfactor_alpha: GLenum
    );

    // GL_EXT_blend_minmax
    glBlendEquationEXT = glBlendEquation(mode: GLenum);

    // GL_EXT_point_parameters
    glPointParameterfEXT = glPointParameterf(pname: GLenum, param: GLfloat);
    glPointParameterfvEXT = glPointParameterfv(pname: GLenum, params: *const GLfloat);
}
