//! The entry points of selection and feedback.

use std::ffi::c_void;

use crate::ffi::boundary::{execute_now, execute_or_compile};
use crate::ffi::pointers::null_error;
use crate::gl::GlResult;
use crate::gl::arguments::parse_count;
use crate::gl::types::*;
use crate::gl::vertices::{ClientOutput, Selection};

/// Checks the arguments of `glFeedbackBuffer` or `glSelectBuffer`.
///
/// # Safety
/// The result becomes the current context's buffer for one render mode, and `size` values can be written to
/// `buffer` whenever that mode is on.
unsafe fn output(buffer: *mut c_void, size: GLsizei) -> GlResult<ClientOutput> {
    // SAFETY: the caller vouches for `size` values whenever the buffer's render mode is on.
    unsafe { ClientOutput::new(buffer, parse_count("size", size)?) }.ok_or_else(null_error)
}

pub fn glRenderMode(mode: GLenum) -> GLint {
    execute_now("glRenderMode", |context| context.render_mode().set_mode(mode))
}

pub unsafe fn glFeedbackBuffer(size: GLsizei, format: GLenum, buffer: *mut GLfloat) {
    // SAFETY: OpenGL asks that the buffer is there in feedback mode.
    execute_now("glFeedbackBuffer", |context| unsafe {
        context.render_mode().set_feedback_buffer(format, output(buffer.cast(), size)?)
    });
}

pub fn glPassThrough(token: GLfloat) {
    execute_or_compile("glPassThrough", move |context| {
        context.render_mode().pass_through(token);
        Ok(())
    });
}

pub unsafe fn glSelectBuffer(size: GLsizei, buffer: *mut GLuint) {
    // SAFETY: OpenGL asks that the buffer is there in selection mode.
    execute_now("glSelectBuffer", |context| unsafe {
        context.render_mode().set_selection_buffer(output(buffer.cast(), size)?)
    });
}

/// Runs or compiles a command on the name stack. Outside selection mode it does nothing.
fn name_command(call: &'static str, command: impl Fn(&mut Selection) -> GlResult + Send + Sync + 'static) {
    execute_or_compile(call, move |context| context.render_mode().selection().map_or(Ok(()), &command));
}

pub fn glInitNames() {
    name_command("glInitNames", |selection| {
        selection.clear_names();
        Ok(())
    });
}

pub fn glPushName(name: GLuint) {
    name_command("glPushName", move |selection| selection.push_name(name));
}

pub fn glPopName() {
    name_command("glPopName", Selection::pop_name);
}

pub fn glLoadName(name: GLuint) {
    name_command("glLoadName", move |selection| selection.load_name(name));
}
