//! The entry points for pixel storage modes, pixel transfer, pixel maps and pixel zoom.

use bytemuck::Pod;

use super::client_memory::{read_values, write_values};
use crate::ffi::boundary::{execute_now, execute_or_compile, with_context};
use crate::gl::arguments::ScalarType;
use crate::gl::pixel_rects::PixelMapName;
use crate::gl::types::*;
use crate::gl::{GlError, GlResult};

/// Each row is `glPixelStore` and `glPixelTransfer` for one type.
macro_rules! modes {
    ($($store:ident, $transfer:ident: $type:ty;)*) => {$(
        pub fn $store(pname: GLenum, param: $type) {
            execute_now(stringify!($store), |context| context.pixel_rects().stores.set(pname, param.into()));
        }

        pub fn $transfer(pname: GLenum, param: $type) {
            execute_or_compile(stringify!($transfer), move |context| {
                context.pixel_rects().transfer.modes.set(pname, param.into())
            });
        }
    )*};
}

modes! {
    glPixelStorei, glPixelTransferi: GLint;
    glPixelStoref, glPixelTransferf: GLfloat;
}

/// `glPixelMap`, whose values are of type `scalar`.
///
/// # Safety
/// Unless an unpack buffer is bound, `values` is null or has `size` entries.
unsafe fn set_map<T: Pod + Into<f64>>(
    call: &'static str,
    map: GLenum,
    size: GLsizei,
    scalar: ScalarType,
    values: *const T,
) {
    with_context(call, |context| {
        let mut copy_entries = || -> GlResult<Vec<f64>> {
            let count = PixelMapName::parse(map)?.parse_size(size)?;
            // SAFETY: the caller vouches for `values`.
            Ok(unsafe { read_values(context, values, count) }?.into_iter().map(Into::into).collect())
        };
        let entries = copy_entries();
        context.submit(call, move |context| {
            let entries = entries.as_ref().map_err(GlError::clone)?;
            context.pixel_rects().transfer.maps.set(PixelMapName::parse(map)?, scalar, entries);
            Ok(())
        })
    });
}

/// Each row is `glPixelMap` and `glGetPixelMap` for one type.
macro_rules! maps {
    ($($set:ident, $get:ident: $type:ty, $scalar:ident;)*) => {$(
        pub unsafe fn $set(map: GLenum, mapsize: GLsizei, values: *const $type) {
            // SAFETY: the caller passes `mapsize` values.
            unsafe { set_map(stringify!($set), map, mapsize, ScalarType::$scalar, values) }
        }

        pub unsafe fn $get(map: GLenum, values: *mut $type) {
            execute_now(stringify!($get), |context| {
                let entries = context.pixel_rects().transfer.maps.entries(PixelMapName::parse(map)?, ScalarType::$scalar);
                let entries: Vec<_> = entries.map(|entry| entry as $type).collect();
                // SAFETY: the caller has room for the whole map.
                unsafe { write_values(context, values, &entries) }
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
    execute_or_compile("glPixelZoom", move |context| context.pixel_rects().set_zoom(xfactor, yfactor));
}
