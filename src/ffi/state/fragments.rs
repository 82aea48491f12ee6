//! The entry points for the per-fragment operations: the scissor, alpha, stencil and depth tests, blending
//! and logic operations.

use crate::ffi::boundary::execute_or_compile;
use crate::gl::state::BlendFuncArguments;
use crate::gl::types::*;

pub fn glScissor(x: GLint, y: GLint, width: GLsizei, height: GLsizei) {
    execute_or_compile("glScissor", move |context| context.state().scissor.set_box(x, y, width, height));
}

pub fn glSampleCoverage(value: GLfloat, invert: GLboolean) {
    execute_or_compile("glSampleCoverage", move |context| {
        context.state().multisample.set_coverage(value, invert != 0)
    });
}

pub fn glAlphaFunc(func: GLenum, reference: GLfloat) {
    execute_or_compile("glAlphaFunc", move |context| context.state().alpha_test.set_func(func, reference));
}

pub fn glStencilFunc(func: GLenum, reference: GLint, mask: GLuint) {
    execute_or_compile("glStencilFunc", move |context| {
        context.state().stencil.set_func(func, reference, mask)
    });
}

pub fn glStencilOp(fail: GLenum, zfail: GLenum, zpass: GLenum) {
    execute_or_compile("glStencilOp", move |context| {
        context.state().stencil.set_operations(fail, zfail, zpass)
    });
}

pub fn glActiveStencilFaceEXT(face: GLenum) {
    execute_or_compile("glActiveStencilFaceEXT", move |context| {
        context.state().stencil.set_active_face(face)
    });
}

pub fn glStencilFuncSeparateATI(frontfunc: GLenum, backfunc: GLenum, reference: GLint, mask: GLuint) {
    execute_or_compile("glStencilFuncSeparateATI", move |context| {
        context.state().stencil.set_separate_funcs(frontfunc, backfunc, reference, mask)
    });
}

pub fn glStencilOpSeparateATI(face: GLenum, fail: GLenum, zfail: GLenum, zpass: GLenum) {
    execute_or_compile("glStencilOpSeparateATI", move |context| {
        context.state().stencil.set_separate_operations(face, fail, zfail, zpass)
    });
}

pub fn glDepthFunc(func: GLenum) {
    execute_or_compile("glDepthFunc", move |context| context.state().depth.set_func(func));
}

pub fn glBlendFunc(sfactor: GLenum, dfactor: GLenum) {
    let factors = BlendFuncArguments { source: sfactor, destination: dfactor };
    execute_or_compile("glBlendFunc", move |context| context.state().blending.set_func(factors, factors));
}

pub fn glBlendFuncSeparate(
    sfactorRGB: GLenum,
    dfactorRGB: GLenum,
    sfactorAlpha: GLenum,
    dfactorAlpha: GLenum,
) {
    let rgb = BlendFuncArguments { source: sfactorRGB, destination: dfactorRGB };
    let alpha = BlendFuncArguments { source: sfactorAlpha, destination: dfactorAlpha };
    execute_or_compile("glBlendFuncSeparate", move |context| context.state().blending.set_func(rgb, alpha));
}

pub fn glBlendEquation(mode: GLenum) {
    execute_or_compile("glBlendEquation", move |context| context.state().blending.set_equation(mode, mode));
}

pub fn glBlendEquationSeparateEXT(modeRGB: GLenum, modeAlpha: GLenum) {
    execute_or_compile("glBlendEquationSeparateEXT", move |context| {
        context.state().blending.set_equation(modeRGB, modeAlpha)
    });
}

pub fn glBlendColor(red: GLfloat, green: GLfloat, blue: GLfloat, alpha: GLfloat) {
    execute_or_compile("glBlendColor", move |context| {
        context.state().blending.set_color([red, green, blue, alpha])
    });
}

pub fn glLogicOp(opcode: GLenum) {
    execute_or_compile("glLogicOp", move |context| context.state().blending.set_logic_op(opcode));
}
