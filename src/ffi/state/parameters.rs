//! The commands that take a parameter's name, and then one value or a vector, as floats or integers.

use crate::ffi::boundary::{listed, with_context};
use crate::ffi::pointers::read;
use crate::gl::GlResult;
use crate::gl::constants::*;
use crate::gl::state::Parameter;
use crate::gl::types::*;
use crate::gl::vertices::Component;

#[derive(Clone, Copy)]
enum Vector {
    Color,
    Three,
    Four,
}

/// The names for which a command reads more than one value.
type Vectors = &'static [(GLenum, Vector)];

const LIGHT: Vectors = &[
    (GL_POSITION, Vector::Four),
    (GL_AMBIENT, Vector::Color),
    (GL_DIFFUSE, Vector::Color),
    (GL_SPECULAR, Vector::Color),
    (GL_SPOT_DIRECTION, Vector::Three),
];
const LIGHT_MODEL: Vectors = &[(GL_LIGHT_MODEL_AMBIENT, Vector::Color)];
const FOG: Vectors = &[(GL_FOG_COLOR, Vector::Color)];
const POINT: Vectors = &[(GL_POINT_DISTANCE_ATTENUATION, Vector::Three)];

/// # Safety
/// `values` is null, or has as many values as `vectors` gives for `name`, or else one.
unsafe fn read_parameter<T: Component>(
    vectors: Vectors,
    name: GLenum,
    values: *const T,
) -> GlResult<Parameter> {
    let vector = vectors.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
    // SAFETY: the caller's promise.
    Ok(unsafe {
        match vector {
            Some(Vector::Color) => Parameter::Four(read(values)?.map(T::normalized)),
            Some(Vector::Four) => Parameter::Four(read(values)?.map(T::plain)),
            Some(Vector::Three) => Parameter::Three(read(values)?.map(T::plain)),
            None => Parameter::One(read::<T, 1>(values)?[0].plain()),
        }
    })
}

macro_rules! parameter_commands {
    ($($scalar:ident, $vector:ident($($target:ident,)? [$type:ty]) => $command:ident, $vectors:ident;)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $scalar($($target: GLenum,)? pname: GLenum, param: $type) {
            let parameter = Parameter::One(param.plain());
            listed(stringify!($scalar), move |context| context.state.$command($($target,)? pname, parameter));
        }

        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $vector($($target: GLenum,)? pname: GLenum, params: *const $type) {
            with_context(stringify!($vector), |context| {
                // SAFETY: the caller passes as many values as `pname` takes.
                let parameter = unsafe { read_parameter($vectors, pname, params) }?;
                context.submit(stringify!($vector), move |context| {
                    context.state.$command($($target,)? pname, parameter)
                })
            });
        }
    )*};
}

parameter_commands! {
    glLightf, glLightfv(light, [GLfloat]) => set_light, LIGHT;
    glLighti, glLightiv(light, [GLint]) => set_light, LIGHT;
    glLightModelf, glLightModelfv([GLfloat]) => set_light_model, LIGHT_MODEL;
    glLightModeli, glLightModeliv([GLint]) => set_light_model, LIGHT_MODEL;
    glFogf, glFogfv([GLfloat]) => set_fog, FOG;
    glFogi, glFogiv([GLint]) => set_fog, FOG;
    glPointParameterf, glPointParameterfv([GLfloat]) => set_point_parameter, POINT;
    glPointParameteri, glPointParameteriv([GLint]) => set_point_parameter, POINT;
}
