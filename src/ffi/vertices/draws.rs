//! The entry points that draw from the vertex arrays.
//!
//! The caller of each `gl*Pointer` has promised that an enabled client array has every element that a draw
//! names. That promise is what lets these functions read the arrays.

use std::ffi::c_void;
use std::iter::once;

use crate::ffi::boundary::{parse_and_submit, with_context};
use crate::ffi::pointers::read_many;
use crate::gl::arguments::parse_count;
use crate::gl::types::*;
use crate::gl::vertices::arrays::{ArrayElement, ElementRange, IndexList};
use crate::gl::{Context, GlError};

#[inline(always)]
pub fn glArrayElement(i: GLint) {
    // SAFETY: the enabled client arrays have each element that is drawn, and the value lasts only for this
    // call.
    let element = || Ok(unsafe { ArrayElement::new(parse_count("i", i)? as u32) });
    parse_and_submit("glArrayElement", element, Context::array_element);
}

pub fn glDrawArrays(mode: GLenum, first: GLint, count: GLsizei) {
    let call = "glDrawArrays";
    // SAFETY: the enabled client arrays have each element that is drawn, and the value lasts only for this
    // call.
    let range = unsafe { ElementRange::new(first, count) };
    with_context(call, |context| context.draw_arrays(call, mode, once(range)));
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
        let pairs = unsafe { read_many(first, draws)?.zip(read_many(count, draws)?) };
        // SAFETY: the enabled client arrays have each element that is drawn, and the values last only for
        // this call.
        Ok(pairs.map(|(first, count)| unsafe { ElementRange::new(first, count) }))
    };
    parse_and_submit(call, ranges, |context, ranges| context.draw_arrays(call, mode, ranges));
}

pub unsafe fn glDrawElements(mode: GLenum, count: GLsizei, index_type: GLenum, indices: *const c_void) {
    let call = "glDrawElements";
    // SAFETY: the caller has `count` indices or gives an offset, and the enabled client arrays have the
    // elements that those name.
    let list = unsafe { IndexList::new(indices, count) };
    with_context(call, |context| context.draw_elements(call, mode, index_type, once(list)));
}

/// The range from `start` to `end` is a hint that tgl does not use, so a false one does no harm.
pub unsafe fn glDrawRangeElements(
    mode: GLenum,
    start: GLuint,
    end: GLuint,
    count: GLsizei,
    index_type: GLenum,
    indices: *const c_void,
) {
    let call = "glDrawRangeElements";
    let list = || {
        if end < start {
            return Err(GlError::invalid_value(format_args!("end {end} is below start {start}")));
        }
        // SAFETY: the caller has `count` indices or gives an offset, and the enabled client arrays have the
        // elements that those name.
        Ok(unsafe { IndexList::new(indices, count) })
    };
    parse_and_submit(call, list, |context, list| context.draw_elements(call, mode, index_type, once(list)));
}

pub unsafe fn glMultiDrawElements(
    mode: GLenum,
    count: *const GLsizei,
    index_type: GLenum,
    indices: *const *const c_void,
    drawcount: GLsizei,
) {
    let call = "glMultiDrawElements";
    let lists = || {
        let draws = parse_count("drawcount", drawcount)?;
        // SAFETY: both of the caller's arrays have `drawcount` values.
        let pairs = unsafe { read_many(indices, draws)?.zip(read_many(count, draws)?) };
        // SAFETY: each pair gives `count` indices or an offset, and the enabled client arrays have the
        // elements that those name.
        Ok(pairs.map(|(indices, count)| unsafe { IndexList::new(indices, count) }))
    };
    parse_and_submit(call, lists, |context, lists| context.draw_elements(call, mode, index_type, lists));
}
