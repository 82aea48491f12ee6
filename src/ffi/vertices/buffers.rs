//! The entry points of buffer objects. No list holds them.

use std::ffi::c_void;

use crate::ffi::boundary::immediate;
use crate::ffi::pointers::{answer, read_bytes, read_many, write};
use crate::gl::arguments::parse_count;
use crate::gl::types::*;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glGenBuffers(n: GLsizei, buffers: *mut GLuint) {
    // SAFETY: the caller has room for `n` names.
    immediate("glGenBuffers", |context| unsafe {
        write(buffers, context.shared.buffers.lock().generate(parse_count("n", n)?)?)
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glDeleteBuffers(n: GLsizei, buffers: *const GLuint) {
    immediate("glDeleteBuffers", |context| {
        // SAFETY: the caller has `n` names.
        unsafe { read_many(buffers, parse_count("n", n)?) }?.for_each(|name| context.delete_buffer(name));
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn glIsBuffer(buffer: GLuint) -> GLboolean {
    immediate("glIsBuffer", |context| Ok(context.shared.buffers.lock().get(buffer).is_some().into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn glBindBuffer(target: GLenum, buffer: GLuint) {
    immediate("glBindBuffer", |context| context.bind_buffer(target, buffer));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glBufferData(target: GLenum, size: GLsizeiptr, data: *const c_void, usage: GLenum) {
    // SAFETY: `data` is null, or the caller has `size` bytes there.
    let bytes = |size| unsafe { read_bytes(data, if data.is_null() { 0 } else { size }) };
    immediate("glBufferData", |context| context.bound_buffer(target)?.specify(size, usage, bytes));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glBufferSubData(
    target: GLenum,
    offset: GLintptr,
    size: GLsizeiptr,
    data: *const c_void,
) {
    // SAFETY: the caller has `size` bytes.
    let bytes = |size| unsafe { read_bytes(data, size) };
    immediate("glBufferSubData", |context| context.bound_buffer(target)?.update(offset, size, bytes));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glGetBufferSubData(
    target: GLenum,
    offset: GLintptr,
    size: GLsizeiptr,
    data: *mut c_void,
) {
    // SAFETY: the caller has room for `size` bytes.
    let copy = |bytes: &[u8]| unsafe { write(data.cast(), bytes.iter().copied()) };
    immediate("glGetBufferSubData", |context| context.bound_buffer(target)?.copy_out(offset, size, copy));
}

#[unsafe(no_mangle)]
pub extern "C" fn glMapBuffer(target: GLenum, access: GLenum) -> *mut c_void {
    immediate("glMapBuffer", |context| context.bound_buffer(target)?.map(access))
}

#[unsafe(no_mangle)]
pub extern "C" fn glUnmapBuffer(target: GLenum) -> GLboolean {
    immediate("glUnmapBuffer", |context| context.bound_buffer(target)?.unmap().map(|()| true.into()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glGetBufferParameteriv(target: GLenum, pname: GLenum, params: *mut GLint) {
    // SAFETY: the caller has room for one value.
    immediate("glGetBufferParameteriv", |context| unsafe {
        answer(params, &context.bound_buffer(target)?.parameter(pname)?)
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glGetBufferPointerv(target: GLenum, pname: GLenum, params: *mut *mut c_void) {
    // SAFETY: the caller has room for one pointer.
    immediate("glGetBufferPointerv", |context| unsafe {
        write(params, [context.bound_buffer(target)?.pointer(pname)?])
    });
}
