//! The entry points for images in specific compressed formats. tgl has no such format, so each can only give
//! its error.

use std::ffi::c_void;

use crate::ffi::boundary::{execute_now, execute_or_compile};
use crate::gl::textures::{is_proxy, refuse_compressed, refuse_compressed_read};
use crate::gl::types::*;

/// Each row has `glCompressedTexImage` and `glCompressedTexSubImage` for one number of axes, then the names
/// of their offsets and sizes.
macro_rules! compressed {
    ($($whole:ident, $part:ident, $axes:literal: $($offset:ident),*; $($side:ident),*;)*) => {$(
        pub fn $whole(
            target: GLenum,
            level: GLint,
            internalformat: GLenum,
            $($side: GLsizei,)*
            _border: GLint,
            _imageSize: GLsizei,
            _data: *const c_void,
        ) {
            let refuse = move |_: &mut _| refuse_compressed(target, level, $axes, internalformat);
            if is_proxy(target) { execute_now(stringify!($whole), refuse) } else { execute_or_compile(stringify!($whole), refuse) }
        }

        pub fn $part(
            target: GLenum,
            level: GLint,
            $($offset: GLint,)*
            $($side: GLsizei,)*
            format: GLenum,
            _imageSize: GLsizei,
            _data: *const c_void,
        ) {
            execute_or_compile(stringify!($part), move |_| refuse_compressed(target, level, $axes, format));
        }
    )*};
}

compressed! {
    glCompressedTexImage1D, glCompressedTexSubImage1D, 1: _xoffset; _width;
    glCompressedTexImage2D, glCompressedTexSubImage2D, 2: _xoffset, _yoffset; _width, _height;
    glCompressedTexImage3D, glCompressedTexSubImage3D, 3: _xoffset, _yoffset, _zoffset; _width, _height, _depth;
}

pub fn glGetCompressedTexImage(target: GLenum, level: GLint, _img: *mut c_void) {
    execute_now("glGetCompressedTexImage", |_| refuse_compressed_read(target, level));
}
