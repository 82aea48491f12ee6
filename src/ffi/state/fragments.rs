//! The per-fragment operations.

use crate::ffi::boundary::listed;
use crate::gl::types::*;

pub fn glScissor(x: GLint, y: GLint, width: GLsizei, height: GLsizei) {
    listed("glScissor", move |context| context.state.set_scissor(x, y, width, height));
}

pub fn glSampleCoverage(value: GLfloat, invert: GLboolean) {
    listed("glSampleCoverage", move |context| context.state.set_sample_coverage(value, invert != 0));
}

pub fn glAlphaFunc(func: GLenum, reference: GLfloat) {
    listed("glAlphaFunc", move |context| context.state.set_alpha_func(func, reference));
}

pub fn glStencilFunc(func: GLenum, reference: GLint, mask: GLuint) {
    listed("glStencilFunc", move |context| context.state.set_stencil_func(func, reference, mask));
}

pub fn glStencilOp(fail: GLenum, zfail: GLenum, zpass: GLenum) {
    listed("glStencilOp", move |context| context.state.set_stencil_op(fail, zfail, zpass));
}

pub fn glDepthFunc(func: GLenum) {
    listed("glDepthFunc", move |context| context.state.set_depth_func(func));
}

pub fn glBlendFunc(sfactor: GLenum, dfactor: GLenum) {
    listed("glBlendFunc", move |context| context.state.set_blend_func([sfactor; 2], [dfactor; 2]));
}

pub fn glBlendFuncSeparate(
    sfactorRGB: GLenum,
    dfactorRGB: GLenum,
    sfactorAlpha: GLenum,
    dfactorAlpha: GLenum,
) {
    listed("glBlendFuncSeparate", move |context| {
        context.state.set_blend_func([sfactorRGB, sfactorAlpha], [dfactorRGB, dfactorAlpha])
    });
}

pub fn glBlendEquation(mode: GLenum) {
    listed("glBlendEquation", move |context| context.state.set_blend_equation(mode));
}

pub fn glBlendColor(red: GLfloat, green: GLfloat, blue: GLfloat, alpha: GLfloat) {
    listed("glBlendColor", move |context| context.state.set_blend_color([red, green, blue, alpha]));
}

pub fn glLogicOp(opcode: GLenum) {
    listed("glLogicOp", move |context| context.state.set_logic_op(opcode));
}
