//! The operations on whole buffers.

use crate::ffi::boundary::listed;
use crate::gl::types::*;

pub fn glDrawBuffer(buf: GLenum) {
    listed("glDrawBuffer", move |context| context.set_draw_buffer(buf));
}

pub fn glReadBuffer(buf: GLenum) {
    listed("glReadBuffer", move |context| context.set_read_buffer(buf));
}

pub fn glColorMask(red: GLboolean, green: GLboolean, blue: GLboolean, alpha: GLboolean) {
    listed("glColorMask", move |context| {
        context.state.set_color_mask([red, green, blue, alpha].map(|flag| flag != 0))
    });
}

pub fn glIndexMask(mask: GLuint) {
    listed("glIndexMask", move |context| context.state.set_index_mask(mask));
}

pub fn glDepthMask(flag: GLboolean) {
    listed("glDepthMask", move |context| context.state.set_depth_mask(flag != 0));
}

pub fn glStencilMask(mask: GLuint) {
    listed("glStencilMask", move |context| context.state.set_stencil_mask(mask));
}

pub fn glClear(mask: GLbitfield) {
    listed("glClear", move |context| context.clear(mask));
}

pub fn glClearColor(red: GLfloat, green: GLfloat, blue: GLfloat, alpha: GLfloat) {
    listed("glClearColor", move |context| context.state.set_clear_color([red, green, blue, alpha]));
}

pub fn glClearIndex(c: GLfloat) {
    listed("glClearIndex", move |context| context.state.set_clear_index(c));
}

pub fn glClearDepth(depth: GLdouble) {
    listed("glClearDepth", move |context| context.state.set_clear_depth(depth));
}

pub fn glClearStencil(s: GLint) {
    listed("glClearStencil", move |context| context.state.set_clear_stencil(s));
}

pub fn glClearAccum(red: GLfloat, green: GLfloat, blue: GLfloat, alpha: GLfloat) {
    listed("glClearAccum", move |context| context.state.set_clear_accum([red, green, blue, alpha]));
}

pub fn glAccum(op: GLenum, value: GLfloat) {
    listed("glAccum", move |context| context.accumulate(op, value));
}
