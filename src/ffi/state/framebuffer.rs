//! The operations on whole buffers.

use crate::ffi::boundary::listed;
use crate::gl::types::*;

#[unsafe(no_mangle)]
pub extern "C" fn glDrawBuffer(buf: GLenum) {
    listed("glDrawBuffer", move |context| context.set_draw_buffer(buf));
}

#[unsafe(no_mangle)]
pub extern "C" fn glReadBuffer(buf: GLenum) {
    listed("glReadBuffer", move |context| context.set_read_buffer(buf));
}

#[unsafe(no_mangle)]
pub extern "C" fn glColorMask(red: GLboolean, green: GLboolean, blue: GLboolean, alpha: GLboolean) {
    listed("glColorMask", move |context| {
        context.state.set_color_mask([red, green, blue, alpha].map(|flag| flag != 0))
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn glIndexMask(mask: GLuint) {
    listed("glIndexMask", move |context| context.state.set_index_mask(mask));
}

#[unsafe(no_mangle)]
pub extern "C" fn glDepthMask(flag: GLboolean) {
    listed("glDepthMask", move |context| context.state.set_depth_mask(flag != 0));
}

#[unsafe(no_mangle)]
pub extern "C" fn glStencilMask(mask: GLuint) {
    listed("glStencilMask", move |context| context.state.set_stencil_mask(mask));
}

#[unsafe(no_mangle)]
pub extern "C" fn glClear(mask: GLbitfield) {
    listed("glClear", move |context| context.clear(mask));
}

#[unsafe(no_mangle)]
pub extern "C" fn glClearColor(red: GLfloat, green: GLfloat, blue: GLfloat, alpha: GLfloat) {
    listed("glClearColor", move |context| context.state.set_clear_color([red, green, blue, alpha]));
}

#[unsafe(no_mangle)]
pub extern "C" fn glClearIndex(c: GLfloat) {
    listed("glClearIndex", move |context| context.state.set_clear_index(c));
}

#[unsafe(no_mangle)]
pub extern "C" fn glClearDepth(depth: GLdouble) {
    listed("glClearDepth", move |context| context.state.set_clear_depth(depth));
}

#[unsafe(no_mangle)]
pub extern "C" fn glClearStencil(s: GLint) {
    listed("glClearStencil", move |context| context.state.set_clear_stencil(s));
}

#[unsafe(no_mangle)]
pub extern "C" fn glClearAccum(red: GLfloat, green: GLfloat, blue: GLfloat, alpha: GLfloat) {
    listed("glClearAccum", move |context| context.state.set_clear_accum([red, green, blue, alpha]));
}

#[unsafe(no_mangle)]
pub extern "C" fn glAccum(op: GLenum, value: GLfloat) {
    listed("glAccum", move |context| context.accumulate(op, value));
}
