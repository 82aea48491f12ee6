//! The entry points for buffer objects. Display lists do not hold them.

use std::ffi::c_void;

use crate::ffi::boundary::execute_now;
use crate::ffi::pointers::{answer, read_bytes, read_many, write};
use crate::gl::arguments::parse_count;
use crate::gl::types::*;

pub unsafe fn glGenBuffers(n: GLsizei, buffers: *mut GLuint) {
    execute_now("glGenBuffers", |context| {
        // SAFETY: the caller has room for `n` names.
        context.shared().buffers.generate(parse_count("n", n)?, |names| unsafe { write(buffers, names) })
    });
}

pub unsafe fn glDeleteBuffers(n: GLsizei, buffers: *const GLuint) {
    execute_now("glDeleteBuffers", |context| {
        // SAFETY: the caller has `n` names.
        for name in unsafe { read_many(buffers, parse_count("n", n)?) }? {
            context.delete_buffer(name);
        }
        Ok(())
    });
}

pub fn glIsBuffer(buffer: GLuint) -> GLboolean {
    execute_now("glIsBuffer", |context| Ok(context.shared().buffers.contains(buffer).into()))
}

pub fn glBindBuffer(target: GLenum, buffer: GLuint) {
    execute_now("glBindBuffer", |context| context.bind_buffer(target, buffer));
}

pub unsafe fn glBufferData(target: GLenum, size: GLsizeiptr, data: *const c_void, usage: GLenum) {
    // SAFETY: `data` is null, or the caller has `size` bytes there.
    let bytes = |size| unsafe { read_bytes(data, if data.is_null() { 0 } else { size }) };
    execute_now("glBufferData", |context| context.bound_buffer(target)?.specify(size, usage, bytes));
}

pub unsafe fn glBufferSubData(target: GLenum, offset: GLintptr, size: GLsizeiptr, data: *const c_void) {
    // SAFETY: the caller has `size` bytes.
    let bytes = |size| unsafe { read_bytes(data, size) };
    execute_now("glBufferSubData", |context| context.bound_buffer(target)?.update(offset, size, bytes));
}

pub unsafe fn glGetBufferSubData(target: GLenum, offset: GLintptr, size: GLsizeiptr, data: *mut c_void) {
    // SAFETY: the caller has room for `size` bytes.
    let copy = |bytes: &[u8]| unsafe { write(data.cast(), bytes.iter().copied()) };
    execute_now("glGetBufferSubData", |context| context.bound_buffer(target)?.copy_out(offset, size, copy));
}

pub fn glMapBuffer(target: GLenum, access: GLenum) -> *mut c_void {
    execute_now("glMapBuffer", |context| context.bound_buffer(target)?.map(access))
}

pub fn glMapBufferRange(
    target: GLenum,
    offset: GLintptr,
    length: GLsizeiptr,
    access: GLbitfield,
) -> *mut c_void {
    execute_now("glMapBufferRange", |context| context.bound_buffer(target)?.map_range(offset, length, access))
}

pub fn glFlushMappedBufferRange(target: GLenum, offset: GLintptr, length: GLsizeiptr) {
    execute_now("glFlushMappedBufferRange", |context| {
        context.bound_buffer(target)?.flush_range(offset, length)
    });
}

pub fn glUnmapBuffer(target: GLenum) -> GLboolean {
    execute_now("glUnmapBuffer", |context| context.bound_buffer(target)?.unmap().map(|()| true.into()))
}

pub unsafe fn glGetBufferParameteriv(target: GLenum, pname: GLenum, params: *mut GLint) {
    // SAFETY: the caller has room for one value.
    execute_now("glGetBufferParameteriv", |context| unsafe {
        answer(params, &context.bound_buffer(target)?.parameter(pname)?)
    });
}

pub unsafe fn glGetBufferPointerv(target: GLenum, pname: GLenum, params: *mut *mut c_void) {
    // SAFETY: the caller has room for one pointer.
    execute_now("glGetBufferPointerv", |context| unsafe {
        write(params, [context.bound_buffer(target)?.pointer(pname)?])
    });
}
