//! Specifying, copying and reading texture images.

use std::ffi::c_void;

use crate::ffi::boundary::{immediate, listed};
use crate::ffi::pixel_rects::client_memory::{listed_with_image, write_image};
use crate::gl::Context;
use crate::gl::pixel_rects::Store;
use crate::gl::textures::{Definition, Part, is_proxy};
use crate::gl::types::*;

macro_rules! images {
    ($($whole:ident, $part:ident: $($offset:ident),*; $($side:ident),*;)*) => {$(
        pub unsafe fn $whole(
            target: GLenum,
            level: GLint,
            internalformat: GLint,
            $($side: GLsizei,)*
            border: GLint,
            format: GLenum,
            r#type: GLenum,
            pixels: *const c_void,
        ) {
            let sides = [$($side),*];
            let define = |layout: &_| Definition::parse(target, level, internalformat, &sides, border, layout);
            if is_proxy(target) {
                // Lists do not hold it. It reads no pixel, so only their format matters.
                return immediate(stringify!($whole), |context| {
                    context.define_proxy(&define(&Store::default().layout(&[0], format, r#type)?)?);
                    Ok(())
                });
            }
            let parse = |store: &Store| {
                let layout = store.layout(&sides, format, r#type)?;
                Ok((define(&layout)?, layout))
            };
            // SAFETY: the caller passes the image that its arguments describe.
            unsafe { listed_with_image(stringify!($whole), pixels, parse, Context::define_image) }
        }

        pub unsafe fn $part(
            target: GLenum,
            level: GLint,
            $($offset: GLint,)*
            $($side: GLsizei,)*
            format: GLenum,
            r#type: GLenum,
            pixels: *const c_void,
        ) {
            let sides = [$($side),*];
            let parse = |store: &Store| {
                Ok((Part::parse(target, level, &[$($offset),*], &sides)?, store.layout(&sides, format, r#type)?))
            };
            // SAFETY: the caller passes the image that its arguments describe.
            unsafe { listed_with_image(stringify!($part), pixels, parse, Context::replace_part) }
        }
    )*};
}

images! {
    glTexImage1D, glTexSubImage1D: xoffset; width;
    glTexImage2D, glTexSubImage2D: xoffset, yoffset; width, height;
    glTexImage3D, glTexSubImage3D: xoffset, yoffset, zoffset; width, height, depth;
}

macro_rules! copied_images {
    ($($name:ident: $($side:ident),*;)*) => {$(
        pub fn $name(
            target: GLenum,
            level: GLint,
            internalformat: GLenum,
            x: GLint,
            y: GLint,
            $($side: GLsizei,)*
            border: GLint,
        ) {
            listed(stringify!($name), move |context| {
                let definition = Definition::parse_copy(target, level, internalformat, &[$($side),*], border)?;
                context.copy_image(&definition, [x, y])
            });
        }
    )*};
}

copied_images! {
    glCopyTexImage1D: width;
    glCopyTexImage2D: width, height;
}

macro_rules! copied_parts {
    ($($name:ident: $($offset:ident),*; $($side:ident),*;)*) => {$(
        pub fn $name(
            target: GLenum,
            level: GLint,
            $($offset: GLint,)*
            x: GLint,
            y: GLint,
            $($side: GLsizei,)*
        ) {
            listed(stringify!($name), move |context| {
                context.copy_part(&Part::parse(target, level, &[$($offset),*], &[$($side),*])?, [x, y])
            });
        }
    )*};
}

copied_parts! {
    glCopyTexSubImage1D: xoffset; width;
    glCopyTexSubImage2D: xoffset, yoffset; width, height;
    glCopyTexSubImage3D: xoffset, yoffset, zoffset; width, height;
}

pub unsafe fn glGetTexImage(
    target: GLenum,
    level: GLint,
    format: GLenum,
    r#type: GLenum,
    pixels: *mut c_void,
) {
    immediate("glGetTexImage", |context| {
        let simd = context.binding.draw.simd();
        // SAFETY: the caller has room for the level, in the format that it names.
        context.read_texture_image(target, level, [format, r#type], |layout, fill| unsafe {
            write_image(pixels, layout, simd, fill)
        })
    });
}
