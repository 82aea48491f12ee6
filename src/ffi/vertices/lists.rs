//! The entry points of display lists.

use std::ffi::c_void;

use crate::ffi::boundary::{execute_now, parse_and_submit, with_context};
use crate::ffi::pointers::read_bytes;
use crate::gl::Context;
use crate::gl::arguments::parse_count;
use crate::gl::lists::{ListOffsetType, ListOp};
use crate::gl::types::*;

pub fn glGenLists(range: GLsizei) -> GLuint {
    execute_now("glGenLists", |context| context.shared().lists.generate(range))
}

pub fn glDeleteLists(list: GLuint, range: GLsizei) {
    execute_now("glDeleteLists", |context| context.shared().lists.delete(list, range));
}

pub fn glIsList(list: GLuint) -> GLboolean {
    execute_now("glIsList", |context| Ok(context.shared().lists.contains(list).into()))
}

pub fn glNewList(list: GLuint, mode: GLenum) {
    execute_now("glNewList", |context| context.lists().begin(list, mode));
}

pub fn glEndList() {
    execute_now("glEndList", Context::end_list);
}

pub fn glListBase(base: GLuint) {
    with_context("glListBase", |context| context.submit_op(ListOp::ListBase(base)));
}

pub fn glCallList(list: GLuint) {
    with_context("glCallList", |context| context.call_list(list));
}

pub unsafe fn glCallLists(n: GLsizei, offset_type: GLenum, lists: *const c_void) {
    let offsets = || {
        let offset_type = ListOffsetType::parse(offset_type)?;
        let size = offset_type.bytes().saturating_mul(parse_count("n", n)?);
        // SAFETY: the caller has `n` offsets.
        Ok(offset_type.read(unsafe { read_bytes(lists, size) }?))
    };
    parse_and_submit("glCallLists", offsets, Context::call_lists);
}
