//! The entry points of selection and feedback.

use std::ffi::c_void;

use crate::ffi::boundary::{immediate, listed};
use crate::ffi::pointers::null_error;
use crate::gl::GlResult;
use crate::gl::arguments::parse_count;
use crate::gl::types::*;
use crate::gl::vertices::{ClientOutput, Selection};

/// # Safety
/// As for [`ClientOutput::new`].
unsafe fn output(buffer: *mut c_void, size: GLsizei) -> GlResult<ClientOutput> {
    // SAFETY: the caller's promise.
    unsafe { ClientOutput::new(buffer, parse_count("size", size)?) }.ok_or_else(null_error)
}

pub fn glRenderMode(mode: GLenum) -> GLint {
    immediate("glRenderMode", |context| context.vertices.tracing.set_mode(mode))
}

pub unsafe fn glFeedbackBuffer(size: GLsizei, format: GLenum, buffer: *mut GLfloat) {
    // SAFETY: OpenGL asks that the buffer is there in feedback mode.
    immediate("glFeedbackBuffer", |context| unsafe {
        context.vertices.tracing.set_feedback_buffer(format, output(buffer.cast(), size)?)
    });
}

pub fn glPassThrough(token: GLfloat) {
    listed("glPassThrough", move |context| {
        if let Some(feedback) = context.vertices.tracing.feedback() {
            feedback.pass_through(token);
        }
        Ok(())
    });
}

pub unsafe fn glSelectBuffer(size: GLsizei, buffer: *mut GLuint) {
    // SAFETY: OpenGL asks that the buffer is there in selection mode.
    immediate("glSelectBuffer", |context| unsafe {
        context.vertices.tracing.set_selection_buffer(output(buffer.cast(), size)?)
    });
}

fn name_command(call: &'static str, command: impl Fn(&mut Selection) -> GlResult + Send + Sync + 'static) {
    listed(call, move |context| context.vertices.tracing.selection().map_or(Ok(()), &command));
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
