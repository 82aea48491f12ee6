//! The functions of `GL/osmesa.h`. An `unsafe` one asks of its pointers what the header asks, except that
//! they may be null.

#![allow(non_snake_case, clippy::missing_safety_doc)]

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use tgl::ffi::{GLboolean, GLenum, GLint, GLsizei};
use tgl::host::MAX_SURFACE_SIZE;

use crate::buffer::ColorBuffer;
use crate::constants::*;
use crate::context::{Context, Handle};
use crate::request::Request;

/// Runs `body`, and stops a panic. OSMesa has no way to say why a call failed.
fn guarded<T>(body: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(body)).ok().flatten()
}

fn create(attributes: impl IntoIterator<Item = (c_int, c_int)>, share: Handle) -> Handle {
    guarded(|| Context::create(Request::parse(attributes)?, share)).unwrap_or_default()
}

/// Answers a question about a buffer: its width, its height, one more number and its address.
fn describe(
    found: Option<((GLint, GLint), GLint, *mut c_void)>,
    numbers: [Option<&mut GLint>; 3],
    address: Option<&mut *mut c_void>,
) -> GLboolean {
    let ((width, height), number, start) = found.unwrap_or_default();
    for (place, value) in numbers.into_iter().zip([width, height, number]) {
        if let Some(place) = place {
            *place = value;
        }
    }
    if let Some(address) = address {
        *address = start;
    }
    found.is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaCreateContext(format: GLenum, share: Handle) -> Handle {
    OSMesaCreateContextExt(format, 24, 8, 0, share)
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaCreateContextExt(
    format: GLenum,
    depth_bits: GLint,
    stencil_bits: GLint,
    accum_bits: GLint,
    share: Handle,
) -> Handle {
    let attributes = [
        (OSMESA_FORMAT, format as c_int),
        (OSMESA_DEPTH_BITS, depth_bits),
        (OSMESA_STENCIL_BITS, stencil_bits),
        (OSMESA_ACCUM_BITS, accum_bits),
    ];
    create(attributes, share)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn OSMesaCreateContextAttribs(attributes: *const c_int, share: Handle) -> Handle {
    if attributes.is_null() {
        return create([], share);
    }
    // SAFETY: the list is pairs up to a name of 0, and nothing beyond that is read.
    let word = |index| unsafe { attributes.add(index).read_unaligned() };
    create((0..).step_by(2).take_while(|&at| word(at) != 0).map(|at| (word(at), word(at + 1))), share)
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaDestroyContext(context: Handle) {
    guarded(|| Context::find(context).map(|context| context.destroy()));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn OSMesaMakeCurrent(
    context: Handle,
    buffer: *mut c_void,
    channel_type: GLenum,
    width: GLsizei,
    height: GLsizei,
) -> GLboolean {
    let made = guarded(|| {
        if context.is_null() && buffer.is_null() {
            Context::release();
            return Some(());
        }
        let context = Context::find(context)?;
        // SAFETY: the header asks for a buffer of this size.
        let colors = unsafe { ColorBuffer::new(buffer, context.request.format, channel_type) }?;
        context.make_current(colors, (width, height))
    });
    made.is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaGetCurrentContext() -> Handle {
    Context::current().map(|context| context.handle).unwrap_or_default()
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaPixelStore(name: GLint, value: GLint) {
    let Some(context) = Context::current() else { return };
    match name {
        OSMESA_ROW_LENGTH if value >= 0 => context.packing.lock().row_length = value,
        OSMESA_Y_UP => context.packing.lock().y_up = value != 0,
        _ => {}
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaGetIntegerv(name: GLint, value: Option<&mut GLint>) {
    let Some(value) = value else { return };
    let context = Context::current();
    let frame = context.as_ref().and_then(|context| context.frame());
    let answer = match name {
        OSMESA_WIDTH => frame.map(|frame| frame.size().0),
        OSMESA_HEIGHT => frame.map(|frame| frame.size().1),
        OSMESA_TYPE => frame.map(|frame| frame.colors.lock().channel_type as GLint),
        OSMESA_FORMAT => context.map(|context| context.request.format as GLint),
        OSMESA_ROW_LENGTH => context.map(|context| context.packing.lock().row_length),
        OSMESA_Y_UP => context.map(|context| context.packing.lock().y_up.into()),
        OSMESA_MAX_WIDTH | OSMESA_MAX_HEIGHT => Some(MAX_SURFACE_SIZE),
        _ => return,
    };
    *value = answer.unwrap_or(0);
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaGetDepthBuffer(
    context: Handle,
    width: Option<&mut GLint>,
    height: Option<&mut GLint>,
    bytes_per_value: Option<&mut GLint>,
    buffer: Option<&mut *mut c_void>,
) -> GLboolean {
    let found = guarded(|| {
        let frame = Context::find(context).filter(|it| it.request.buffers.depth)?.flushed_frame()?;
        frame.lend_depths().map(|(start, bytes)| (frame.size(), bytes, start))
    });
    describe(found, [width, height, bytes_per_value], buffer)
}

#[unsafe(no_mangle)]
pub extern "C" fn OSMesaGetColorBuffer(
    context: Handle,
    width: Option<&mut GLint>,
    height: Option<&mut GLint>,
    format: Option<&mut GLint>,
    buffer: Option<&mut *mut c_void>,
) -> GLboolean {
    let found = guarded(|| {
        let context = Context::find(context)?;
        let frame = context.flushed_frame()?;
        Some((frame.size(), context.request.format as GLint, frame.colors.lock().start))
    });
    describe(found, [width, height, format], buffer)
}

/// Colours have 8 bits a channel, so they are clamped whatever `enable` says.
#[unsafe(no_mangle)]
pub extern "C" fn OSMesaColorClamp(_enable: GLboolean) {}

/// A filter that the library does not know is ignored, and tgl knows none.
#[unsafe(no_mangle)]
pub extern "C" fn OSMesaPostprocess(_context: Handle, _filter: *const c_char, _enable: c_uint) {}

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
