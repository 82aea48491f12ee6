//! The entry points that draw from the vertex arrays.

use std::ffi::c_void;
use std::iter::once;

use crate::ffi::boundary::{listed_with, with_context};
use crate::ffi::pointers::read_many;
use crate::gl::GlError;
use crate::gl::arguments::parse_count;
use crate::gl::types::*;
use crate::gl::vertices::ClientPointer;

#[inline(always)]
pub fn glArrayElement(i: GLint) {
    listed_with("glArrayElement", || parse_count("i", i), |context, i| context.array_element(i as u32));
}

pub fn glDrawArrays(mode: GLenum, first: GLint, count: GLsizei) {
    let call = "glDrawArrays";
    with_context(call, |context| context.draw_arrays(call, mode, once((first, count))));
}

pub unsafe fn glMultiDrawArrays(
    mode: GLenum,
    first: *const GLint,
    count: *const GLsizei,
    drawcount: GLsizei,
) {
    let call = "glMultiDrawArrays";
    let ranges = || {
        let draws = parse_count("drawcount", drawcount)?;
        // SAFETY: both of the caller's arrays have `drawcount` values.
        Ok(unsafe { read_many(first, draws)?.zip(read_many(count, draws)?) })
    };
    listed_with(call, ranges, |context, ranges| context.draw_arrays(call, mode, ranges));
}

pub unsafe fn glDrawElements(mode: GLenum, count: GLsizei, scalar: GLenum, indices: *const c_void) {
    let call = "glDrawElements";
    // SAFETY: the caller has `count` indices, or gives an offset.
    let list = (unsafe { ClientPointer::new(indices) }, count);
    with_context(call, |context| context.draw_elements(call, mode, scalar, once(list)));
}

/// The range is a hint that is not needed, so a false one does no harm.
pub unsafe fn glDrawRangeElements(
    mode: GLenum,
    start: GLuint,
    end: GLuint,
    count: GLsizei,
    scalar: GLenum,
    indices: *const c_void,
) {
    let call = "glDrawRangeElements";
    let list = || {
        if end < start {
            return Err(GlError::invalid_value(format_args!("end {end} is below start {start}")));
        }
        // SAFETY: the caller has `count` indices, or gives an offset.
        Ok((unsafe { ClientPointer::new(indices) }, count))
    };
    listed_with(call, list, |context, list| context.draw_elements(call, mode, scalar, once(list)));
}

pub unsafe fn glMultiDrawElements(
    mode: GLenum,
    count: *const GLsizei,
    scalar: GLenum,
    indices: *const *const c_void,
    drawcount: GLsizei,
) {
    let call = "glMultiDrawElements";
    let lists = || {
        let draws = parse_count("drawcount", drawcount)?;
        // SAFETY: both of the caller's arrays have `drawcount` values, each pair as for `glDrawElements`.
        Ok(unsafe {
            read_many(indices, draws)?.map(|list| ClientPointer::new(list)).zip(read_many(count, draws)?)
        })
    };
    listed_with(call, lists, |context, lists| context.draw_elements(call, mode, scalar, lists));
}
