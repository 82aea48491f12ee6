//! Drawing, reading and copying pixels, bitmaps and the polygon stipple.

use std::ffi::c_void;

use super::client_memory::{listed_with_image, write_image};
use crate::ffi::boundary::{immediate, listed};
use crate::gl::binding::Event;
use crate::gl::pixel_rects::{STIPPLE_SIDE, Store};
use crate::gl::types::*;

pub unsafe fn glDrawPixels(
    width: GLsizei,
    height: GLsizei,
    format: GLenum,
    r#type: GLenum,
    pixels: *const c_void,
) {
    let parse = |store: &Store| Ok(((), store.layout(&[width, height], format, r#type)?));
    // SAFETY: the caller passes the image that its arguments describe.
    unsafe {
        listed_with_image("glDrawPixels", pixels, parse, |context, (), image| context.draw_pixels(image))
    }
}

pub unsafe fn glReadPixels(
    x: GLint,
    y: GLint,
    width: GLsizei,
    height: GLsizei,
    format: GLenum,
    r#type: GLenum,
    pixels: *mut c_void,
) {
    immediate("glReadPixels", |context| {
        let layout = context.pixel_rects.stores.pack.layout(&[width, height], format, r#type)?;
        // First, since the destination may be the buffer to which the window system delivers.
        context.notify(Event::ReadPixels)?;
        let simd = context.binding.draw.simd();
        // SAFETY: the caller has room for the image that its arguments describe.
        unsafe { write_image(pixels, &layout, simd, |image| context.read_pixels([x, y], image)) }
    });
}

pub fn glCopyPixels(x: GLint, y: GLint, width: GLsizei, height: GLsizei, r#type: GLenum) {
    listed("glCopyPixels", move |context| context.copy_pixels([x, y], [width, height], r#type));
}

pub unsafe fn glBitmap(
    width: GLsizei,
    height: GLsizei,
    xorig: GLfloat,
    yorig: GLfloat,
    xmove: GLfloat,
    ymove: GLfloat,
    bitmap: *const GLubyte,
) {
    let parse = |store: &Store| Ok(((), store.bitmap_layout(width, height)?));
    // SAFETY: the caller passes the bitmap that its arguments describe.
    unsafe {
        listed_with_image("glBitmap", bitmap.cast(), parse, move |context, (), image| {
            context.bitmap(image, [xorig, yorig], [xmove, ymove])
        });
    }
}

pub unsafe fn glPolygonStipple(mask: *const GLubyte) {
    let parse = |store: &Store| Ok(((), store.bitmap_layout(STIPPLE_SIDE, STIPPLE_SIDE)?));
    // SAFETY: the caller passes a bitmap of the stipple's size.
    unsafe {
        listed_with_image("glPolygonStipple", mask.cast(), parse, |context, (), image| {
            context.unpack_polygon_stipple(image)
        });
    }
}

pub unsafe fn glGetPolygonStipple(mask: *mut GLubyte) {
    immediate("glGetPolygonStipple", |context| {
        let layout = context.pixel_rects.stores.pack.bitmap_layout(STIPPLE_SIDE, STIPPLE_SIDE)?;
        // SAFETY: the caller has room for a bitmap of the stipple's size.
        unsafe {
            write_image(mask.cast(), &layout, context.binding.draw.simd(), |image| {
                context.pack_polygon_stipple(image);
                Ok(())
            })
        }
    });
}
