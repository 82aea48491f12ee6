//! The entry points of buffer objects. No list holds them.

use std::ffi::c_void;

use crate::ffi::boundary::immediate;
use crate::ffi::pointers::{answer, read_bytes, read_many, write};
use crate::gl::arguments::parse_count;
use crate::gl::types::*;

pub unsafe fn glGenBuffers(n: GLsizei, buffers: *mut GLuint) {
    // SAFETY: the caller has room for `n` names.
    immediate("glGenBuffers", |context| unsafe {
        write(buffers, context.shared.buffers.lock().generate(parse_count("n", n)?)?)
    });
}

pub unsafe fn glDeleteBuffers(n: GLsizei, buffers: *const GLuint) {
    immediate("glDeleteBuffers", |context| {
        // SAFETY: the caller has `n` names.
        unsafe { read_many(buffers, parse_count("n", n)?) }?.for_each(|name| context.delete_buffer(name));
        Ok(())
    });
}

pub fn glIsBuffer(buffer: GLuint) -> GLboolean {
    immediate("glIsBuffer", |context| Ok(context.shared.buffers.lock().get(buffer).is_some().into()))
}

pub fn glBindBuffer(target: GLenum, buffer: GLuint) {
    immediate("glBindBuffer", |context| context.bind_buffer(target, buffer));
}

pub unsafe fn glBufferData(target: GLenum, size: GLsizeiptr, data: *const c_void, usage: GLenum) {
    // SAFETY: `data` is null, or the caller has `size` bytes there.
    let bytes = |size| unsafe { read_bytes(data, if data.is_null() { 0 } else { size }) };
    immediate("glBufferData", |context| context.bound_buffer(target)?.specify(size, usage, bytes));
}

pub unsafe fn glBufferSubData(target: GLenum, offset: GLintptr, size: GLsizeiptr, data: *const c_void) {
    // SAFETY: the caller has `size` bytes.
    let bytes = |size| unsafe { read_bytes(data, size) };
    immediate("glBufferSubData", |context| context.bound_buffer(target)?.update(offset, size, bytes));
}

pub unsafe fn glGetBufferSubData(target: GLenum, offset: GLintptr, size: GLsizeiptr, data: *mut c_void) {
    // SAFETY: the caller has room for `size` bytes.
    let copy = |bytes: &[u8]| unsafe { write(data.cast(), bytes.iter().copied()) };
    immediate("glGetBufferSubData", |context| context.bound_buffer(target)?.copy_out(offset, size, copy));
}

pub fn glMapBuffer(target: GLenum, access: GLenum) -> *mut c_void {
    immediate("glMapBuffer", |context| context.bound_buffer(target)?.map(access))
}

pub fn glUnmapBuffer(target: GLenum) -> GLboolean {
    immediate("glUnmapBuffer", |context| context.bound_buffer(target)?.unmap().map(|()| true.into()))
}

pub unsafe fn glGetBufferParameteriv(target: GLenum, pname: GLenum, params: *mut GLint) {
    // SAFETY: the caller has room for one value.
    immediate("glGetBufferParameteriv", |context| unsafe {
        answer(params, &context.bound_buffer(target)?.parameter(pname)?)
    });
}

pub unsafe fn glGetBufferPointerv(target: GLenum, pname: GLenum, params: *mut *mut c_void) {
    // SAFETY: the caller has room for one pointer.
    immediate("glGetBufferPointerv", |context| unsafe {
        write(params, [context.bound_buffer(target)?.pointer(pname)?])
    });
}
