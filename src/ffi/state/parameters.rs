//! The commands that take a parameter's name, and then one value or a vector, as floats or integers.

use crate::ffi::boundary::{listed, with_context};
use crate::ffi::pointers::read_many;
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

fn vector_named(vectors: Vectors, name: GLenum) -> Option<Vector> {
    vectors.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

fn convert<T: Component>(vector: Option<Vector>, values: impl IntoIterator<Item = T>) -> Parameter {
    let mut parameter = [0.0; 4];
    for (number, value) in parameter.iter_mut().zip(values) {
        *number = if matches!(vector, Some(Vector::Color)) { value.normalized() } else { value.plain() };
    }
    parameter
}

/// # Safety
/// `values` is null, or has as many values as `vector`, or one if that is absent.
unsafe fn read_parameter<T: Component>(vector: Option<Vector>, values: *const T) -> GlResult<Parameter> {
    let count = match vector {
        Some(Vector::Color | Vector::Four) => 4,
        Some(Vector::Three) => 3,
        None => 1,
    };
    // SAFETY: the caller's promise.
    Ok(convert(vector, unsafe { read_many(values, count) }?))
}

macro_rules! parameter_commands {
    ($($scalar:ident, $vector:ident($($target:ident,)? [$type:ty]) => $command:ident, $vectors:ident;)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $scalar($($target: GLenum,)? pname: GLenum, param: $type) {
            let parameter = convert(vector_named($vectors, pname), [param]);
            listed(stringify!($scalar), move |context| context.state.$command($($target,)? pname, parameter));
        }

        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $vector($($target: GLenum,)? pname: GLenum, params: *const $type) {
            with_context(stringify!($vector), |context| {
                // SAFETY: the caller passes as many values as `pname` takes.
                let parameter = unsafe { read_parameter(vector_named($vectors, pname), params) }?;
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
