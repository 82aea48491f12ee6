//! The colouring commands that take only names. `glLight` and `glLightModel` are in `parameters`.

use crate::ffi::boundary::listed;
use crate::gl::types::*;

#[unsafe(no_mangle)]
pub extern "C" fn glShadeModel(mode: GLenum) {
    listed("glShadeModel", move |context| context.state.set_shade_model(mode));
}

#[unsafe(no_mangle)]
pub extern "C" fn glColorMaterial(face: GLenum, mode: GLenum) {
    listed("glColorMaterial", move |context| context.set_color_material(face, mode));
}
