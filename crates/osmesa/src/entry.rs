//! The functions of `GL/osmesa.h`.
//!
//! An `unsafe` one asks of its pointers what the header asks, except that they may be null. A parameter of
//! type `Option<&mut T>` is a C pointer to a result, which may be null too.

#![allow(non_snake_case, clippy::missing_safety_doc)]

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use tgl::ffi::{GLboolean, GLenum, GLint, GLsizei};
use tgl::host::MAX_SURFACE_SIZE;

use crate::buffer::ColorBuffer;
use crate::constants::*;
use crate::context::{OsMesaContext, OsMesaHandle};
use crate::request::ContextRequest;

/// Runs `body`, and turns a panic into `None`. OSMesa has no error codes, so `None` stands for any failure.
fn catch_panic<T>(body: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(body)).ok().flatten()
}

fn create_context(attributes: impl IntoIterator<Item = (c_int, c_int)>, share: OsMesaHandle) -> OsMesaHandle {
    catch_panic(|| OsMesaContext::create(ContextRequest::parse(attributes)?, share)).unwrap_or_default()
}

/// Stores a result, if the caller gave room for it.
fn store<T>(place: Option<&mut T>, value: T) {
    if let Some(place) = place {
        *place = value;
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaCreateContext(format: GLenum, share: OsMesaHandle) -> OsMesaHandle {
    OSMesaCreateContextExt(format, 24, 8, 0, share)
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaCreateContextExt(
    format: GLenum,
    depth_bits: GLint,
    stencil_bits: GLint,
    accum_bits: GLint,
    share: OsMesaHandle,
) -> OsMesaHandle {
    let attributes = [
        (OSMESA_FORMAT, format as c_int),
        (OSMESA_DEPTH_BITS, depth_bits),
        (OSMESA_STENCIL_BITS, stencil_bits),
        (OSMESA_ACCUM_BITS, accum_bits),
    ];
    create_context(attributes, share)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn OSMesaCreateContextAttribs(
    attributes: *const c_int,
    share: OsMesaHandle,
) -> OsMesaHandle {
    if attributes.is_null() {
        return create_context([], share);
    }
    // SAFETY: the list is pairs up to a name of 0, and nothing beyond that is read.
    let word = |index| unsafe { attributes.add(index).read_unaligned() };
    let name_indices = (0..).step_by(2).take_while(|&index| word(index) != 0);
    create_context(name_indices.map(|index| (word(index), word(index + 1))), share)
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaDestroyContext(context: OsMesaHandle) {
    catch_panic(|| OsMesaContext::find(context).map(|context| context.destroy()));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn OSMesaMakeCurrent(
    context: OsMesaHandle,
    buffer: *mut c_void,
    channel_type: GLenum,
    width: GLsizei,
    height: GLsizei,
) -> GLboolean {
    let result = catch_panic(|| {
        if context.is_null() && buffer.is_null() {
            OsMesaContext::release();
            return Some(());
        }
        let context = OsMesaContext::find(context)?;
        // SAFETY: the header asks for a buffer of this size.
        let colors = unsafe { ColorBuffer::new(buffer, context.request.format, channel_type) }?;
        context.make_current(colors, width, height)
    });
    result.is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaGetCurrentContext() -> OsMesaHandle {
    OsMesaContext::current().map(|context| context.handle).unwrap_or_default()
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaPixelStore(name: GLint, value: GLint) {
    let Some(context) = OsMesaContext::current() else { return };
    match name {
        OSMESA_ROW_LENGTH if value >= 0 => context.row_layout.lock().row_length = value,
        OSMESA_Y_UP => context.row_layout.lock().y_up = value != 0,
        _ => {}
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaGetIntegerv(name: GLint, value: Option<&mut GLint>) {
    let Some(value) = value else { return };
    let context = OsMesaContext::current();
    let drawable = context.as_ref().and_then(|context| context.drawable());
    let answer = match name {
        OSMESA_WIDTH => drawable.map(|drawable| drawable.width()),
        OSMESA_HEIGHT => drawable.map(|drawable| drawable.height()),
        OSMESA_TYPE => drawable.map(|drawable| drawable.colors.lock().channel_type as GLint),
        OSMESA_FORMAT => context.map(|context| context.request.format as GLint),
        OSMESA_ROW_LENGTH => context.map(|context| context.row_layout.lock().row_length),
        OSMESA_Y_UP => context.map(|context| context.row_layout.lock().y_up.into()),
        OSMESA_MAX_WIDTH | OSMESA_MAX_HEIGHT => Some(MAX_SURFACE_SIZE),
        _ => return,
    };
    *value = answer.unwrap_or(0);
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaGetDepthBuffer(
    context: OsMesaHandle,
    width: Option<&mut GLint>,
    height: Option<&mut GLint>,
    bytes_per_value: Option<&mut GLint>,
    buffer: Option<&mut *mut c_void>,
) -> GLboolean {
    let found = catch_panic(|| {
        let context = OsMesaContext::find(context).filter(|context| context.request.buffers.depth)?;
        let drawable = context.flushed_drawable()?;
        let depths = drawable.lend_depths()?;
        Some((drawable, depths))
    });
    // A failure stores zeros, as Mesa does.
    store(width, found.as_ref().map_or(0, |(drawable, _)| drawable.width()));
    store(height, found.as_ref().map_or(0, |(drawable, _)| drawable.height()));
    store(bytes_per_value, found.as_ref().map_or(0, |(_, depths)| depths.bytes_per_value));
    store(buffer, found.as_ref().map_or(ptr::null_mut(), |(_, depths)| depths.start));
    found.is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaGetColorBuffer(
    context: OsMesaHandle,
    width: Option<&mut GLint>,
    height: Option<&mut GLint>,
    format: Option<&mut GLint>,
    buffer: Option<&mut *mut c_void>,
) -> GLboolean {
    let found = catch_panic(|| {
        let context = OsMesaContext::find(context)?;
        Some((context.flushed_drawable()?, context.request.format))
    });
    // A failure stores zeros, as Mesa does.
    store(width, found.as_ref().map_or(0, |(drawable, _)| drawable.width()));
    store(height, found.as_ref().map_or(0, |(drawable, _)| drawable.height()));
    store(format, found.as_ref().map_or(0, |&(_, format)| format as GLint));
    store(buffer, found.as_ref().map_or(ptr::null_mut(), |(drawable, _)| drawable.colors.lock().start()));
    found.is_some().into()
}

/// Does nothing: tgl's colours have 8 bits a channel, so they are always clamped.
#[unsafe(no_mangle)]
pub extern "C" fn OSMesaColorClamp(_enable: GLboolean) {}

/// Does nothing: a post-processing filter that the library does not know is ignored, and tgl knows none.
#[unsafe(no_mangle)]
pub extern "C" fn OSMesaPostprocess(_context: OsMesaHandle, _filter: *const c_char, _enable: c_uint) {}

/// The address of an `OSMesa*` or `gl*` function that tgl implements, or else null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn OSMesaGetProcAddress(name: *const c_char) -> *const c_void {
    macro_rules! find {
        ($text:expr; $($function:ident)*) => {
            match $text {
                $(Ok(stringify!($function)) => $function as *const c_void,)*
                Ok(other) if other.starts_with("gl") => tgl::ffi::lookup(other).unwrap_or_default(),
                _ => ptr::null(),
            }
        };
    }
    if name.is_null() {
        return ptr::null();
    }
    // SAFETY: the caller passes a string.
    let name = unsafe { CStr::from_ptr(name) };
    find!(name.to_str();
        OSMesaCreateContext OSMesaCreateContextExt OSMesaCreateContextAttribs OSMesaDestroyContext
        OSMesaMakeCurrent OSMesaGetCurrentContext OSMesaPixelStore OSMesaGetIntegerv
        OSMesaGetDepthBuffer OSMesaGetColorBuffer OSMesaGetProcAddress OSMesaColorClamp OSMesaPostprocess
    )
}
