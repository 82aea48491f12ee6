//! Texture parameters, environments and coordinate generation, and their queries.

use crate::ffi::boundary::{immediate, with_context};
use crate::ffi::pointers::{answer, read_many};
use crate::gl::Context;
use crate::gl::pixel_rects::Scalar;
use crate::gl::textures::Argument;
use crate::gl::types::*;

/// The scalar and vector forms of a call that sets a parameter, and the query that reads it back.
macro_rules! parameters {
    ($target:ident, $set:ident, $get:ident; $($one:ident, $many:ident, $query:ident: $type:ty, $scalar:ident;)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $one($target: GLenum, pname: GLenum, param: $type) {
            with_context(stringify!($one), |context| {
                // As in Mesa, a list holds the vector form, so it takes any name.
                let allowed = Argument::count(pname) == 1 || context.lists.is_compiling();
                let argument = Argument::new(pname, Scalar::$scalar, [param]);
                context.submit(stringify!($one), move |context| {
                    if allowed { Context::$set(context, $target, &argument) } else { Err(argument.unknown_name()) }
                })
            });
        }

        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $many($target: GLenum, pname: GLenum, params: *const $type) {
            with_context(stringify!($many), |context| {
                // SAFETY: the caller passes as many values as the parameter has.
                let values = unsafe { read_many(params, Argument::count(pname)) }?;
                let argument = Argument::new(pname, Scalar::$scalar, values);
                context.submit(stringify!($many), move |context| Context::$set(context, $target, &argument))
            });
        }

        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $query($target: GLenum, pname: GLenum, params: *mut $type) {
            immediate(stringify!($query), |context| {
                // SAFETY: the caller has room for as many values as the parameter has.
                unsafe { answer(params, &Context::$get(context, $target, pname)?) }
            });
        }
    )*};
}

parameters! {
    target, set_texture_parameter, texture_parameter;
    glTexParameteri, glTexParameteriv, glGetTexParameteriv: GLint, I32;
    glTexParameterf, glTexParameterfv, glGetTexParameterfv: GLfloat, F32;
}

parameters! {
    target, set_texture_environment, texture_environment;
    glTexEnvi, glTexEnviv, glGetTexEnviv: GLint, I32;
    glTexEnvf, glTexEnvfv, glGetTexEnvfv: GLfloat, F32;
}

// A double, like a float, is taken as it is.
parameters! {
    coord, set_texture_generation, texture_generation;
    glTexGeni, glTexGeniv, glGetTexGeniv: GLint, I32;
    glTexGenf, glTexGenfv, glGetTexGenfv: GLfloat, F32;
    glTexGend, glTexGendv, glGetTexGendv: GLdouble, F32;
}

macro_rules! level_parameters {
    ($($name:ident: $type:ty;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(target: GLenum, level: GLint, pname: GLenum, params: *mut $type) {
            immediate(stringify!($name), |context| {
                // SAFETY: the caller has room for one value.
                unsafe { answer(params, &context.textures.level_parameter(target, level, pname)?) }
            });
        }
    )*};
}

level_parameters! {
    glGetTexLevelParameteriv: GLint;
    glGetTexLevelParameterfv: GLfloat;
}
