//! The entry points that say where the vertex arrays are. No list holds them.

use std::ffi::c_void;

use crate::ffi::boundary::immediate;
use crate::ffi::pointers::write;
use crate::gl::GlError;
use crate::gl::constants::GL_UNSIGNED_BYTE;
use crate::gl::types::*;
use crate::gl::vertices::ClientPointer;
use crate::gl::vertices::arrays::{PointerArguments, kinds};

/// Each row has an entry point's arguments before its pointer, then the size, type, stride and count that they mean.
macro_rules! pointers {
    ($(
        $name:ident($($argument:ident: $type:ty),+; $pointee:ty)
            = $kind:ident($size:expr, $scalar:expr, $stride:expr, $count:expr);
    )+) => {$(
        pub unsafe fn $name($($argument: $type,)+ pointer: *const $pointee) {
            // SAFETY: OpenGL asks that an enabled array has the elements that are drawn.
            let pointer = unsafe { ClientPointer::new(pointer.cast()) };
            let arguments = PointerArguments { size: $size, scalar: $scalar, stride: $stride, count: $count, pointer };
            immediate(stringify!($name), |context| context.vertices.arrays.set_pointer(&kinds::$kind, arguments));
        }
    )+};
}

pointers! {
    glVertexPointer(size: GLint, scalar: GLenum, stride: GLsizei; c_void) = VERTEX(size, scalar, stride, 0);
    glNormalPointer(scalar: GLenum, stride: GLsizei; c_void) = NORMAL(3, scalar, stride, 0);
    glColorPointer(size: GLint, scalar: GLenum, stride: GLsizei; c_void) = COLOR(size, scalar, stride, 0);
    glSecondaryColorPointer(size: GLint, scalar: GLenum, stride: GLsizei; c_void)
        = SECONDARY_COLOR(size, scalar, stride, 0);
    glIndexPointer(scalar: GLenum, stride: GLsizei; c_void) = INDEX(1, scalar, stride, 0);
    glFogCoordPointer(scalar: GLenum, stride: GLsizei; c_void) = FOG_COORD(1, scalar, stride, 0);
    glTexCoordPointer(size: GLint, scalar: GLenum, stride: GLsizei; c_void)
        = TEXTURE_COORD(size, scalar, stride, 0);
    glEdgeFlagPointer(stride: GLsizei; c_void) = EDGE_FLAG(1, GL_UNSIGNED_BYTE, stride, 0);

    glVertexPointerEXT(size: GLint, scalar: GLenum, stride: GLsizei, count: GLsizei; c_void)
        = VERTEX(size, scalar, stride, count);
    glNormalPointerEXT(scalar: GLenum, stride: GLsizei, count: GLsizei; c_void)
        = NORMAL(3, scalar, stride, count);
    glColorPointerEXT(size: GLint, scalar: GLenum, stride: GLsizei, count: GLsizei; c_void)
        = COLOR(size, scalar, stride, count);
    glIndexPointerEXT(scalar: GLenum, stride: GLsizei, count: GLsizei; c_void)
        = INDEX(1, scalar, stride, count);
    glTexCoordPointerEXT(size: GLint, scalar: GLenum, stride: GLsizei, count: GLsizei; c_void)
        = TEXTURE_COORD(size, scalar, stride, count);
    glEdgeFlagPointerEXT(stride: GLsizei, count: GLsizei; GLboolean)
        = EDGE_FLAG(1, GL_UNSIGNED_BYTE, stride, count);
}

pub unsafe fn glInterleavedArrays(format: GLenum, stride: GLsizei, pointer: *const c_void) {
    // SAFETY: OpenGL asks that an enabled array has the elements that are drawn.
    let pointer = unsafe { ClientPointer::new(pointer) };
    immediate("glInterleavedArrays", |context| {
        context.vertices.arrays.set_interleaved(format, stride, pointer)
    });
}

fn set_client_state(call: &'static str, array: GLenum, enabled: bool) {
    immediate(call, |context| {
        let is_array = context.vertices.arrays.set_enabled(array, enabled);
        if is_array { Ok(()) } else { Err(GlError::invalid_enum("array", array)) }
    });
}

pub fn glEnableClientState(array: GLenum) {
    set_client_state("glEnableClientState", array, true);
}

pub fn glDisableClientState(array: GLenum) {
    set_client_state("glDisableClientState", array, false);
}

pub fn glClientActiveTexture(texture: GLenum) {
    immediate("glClientActiveTexture", |context| context.vertices.arrays.set_client_unit(texture));
}

pub fn glLockArraysEXT(first: GLint, count: GLsizei) {
    immediate("glLockArraysEXT", |context| context.vertices.arrays.lock(first, count));
}

pub fn glUnlockArraysEXT() {
    immediate("glUnlockArraysEXT", |context| context.vertices.arrays.unlock());
}

pub unsafe fn glGetPointerv(pname: GLenum, params: *mut *mut c_void) {
    // SAFETY: the caller has room for one pointer.
    immediate("glGetPointerv", |context| unsafe { write(params, [context.vertices.pointer(pname)?]) });
}
