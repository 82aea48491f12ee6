//! Pixel storage, transfer, maps and zoom.

use crate::ffi::boundary::{immediate, listed, with_context};
use crate::ffi::pointers::{read_many, write};
use crate::gl::GlError;
use crate::gl::arguments::Scalar;
use crate::gl::pixel_rects::Map;
use crate::gl::types::*;

macro_rules! modes {
    ($($store:ident, $transfer:ident: $type:ty;)*) => {$(
        pub fn $store(pname: GLenum, param: $type) {
            immediate(stringify!($store), |context| context.pixel_rects.stores.set(pname, param.into()));
        }

        pub fn $transfer(pname: GLenum, param: $type) {
            listed(stringify!($transfer), move |context| {
                context.pixel_rects.transfer.modes.set(pname, param.into())
            });
        }
    )*};
}

modes! {
    glPixelStorei, glPixelTransferi: GLint;
    glPixelStoref, glPixelTransferf: GLfloat;
}

/// # Safety
/// `values` is null, or has `size` entries.
unsafe fn set_map<T: Copy + Into<f64>>(
    call: &'static str,
    map: GLenum,
    size: GLsizei,
    scalar: Scalar,
    values: *const T,
) {
    with_context(call, |context| {
        let copied = Map::parse(map).and_then(|map| {
            // SAFETY: the caller's promise.
            let values = unsafe { read_many(values, map.parse_size(size)?) }?;
            Ok((map, values.map(Into::into).collect::<Vec<f64>>()))
        });
        context.submit(call, move |context| {
            let (map, numbers) = copied.as_ref().map_err(GlError::clone)?;
            context.pixel_rects.transfer.maps.set(*map, scalar, numbers);
            Ok(())
        })
    });
}

macro_rules! maps {
    ($($set:ident, $get:ident: $type:ty, $scalar:ident;)*) => {$(
        pub unsafe fn $set(map: GLenum, mapsize: GLsizei, values: *const $type) {
            // SAFETY: the caller passes `mapsize` values.
            unsafe { set_map(stringify!($set), map, mapsize, Scalar::$scalar, values) }
        }

        pub unsafe fn $get(map: GLenum, values: *mut $type) {
            immediate(stringify!($get), |context| {
                let entries = context.pixel_rects.transfer.maps.entries(Map::parse(map)?, Scalar::$scalar);
                // SAFETY: the caller has room for the whole map.
                unsafe { write(values, entries.map(|entry| entry as $type)) }
            });
        }
    )*};
}

maps! {
    glPixelMapfv, glGetPixelMapfv: GLfloat, Float;
    glPixelMapuiv, glGetPixelMapuiv: GLuint, UnsignedInt;
    glPixelMapusv, glGetPixelMapusv: GLushort, UnsignedShort;
}

pub fn glPixelZoom(xfactor: GLfloat, yfactor: GLfloat) {
    listed("glPixelZoom", move |context| {
        context.pixel_rects.zoom = [xfactor, yfactor];
        Ok(())
    });
}
