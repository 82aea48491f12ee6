//! The entry points of display lists.

use std::ffi::c_void;

use crate::ffi::boundary::{immediate, listed, listed_with, with_context};
use crate::ffi::pointers::read_bytes;
use crate::gl::Context;
use crate::gl::arguments::parse_count;
use crate::gl::lists::OffsetType;
use crate::gl::types::*;

pub fn glGenLists(range: GLsizei) -> GLuint {
    immediate("glGenLists", |context| context.shared.lists.generate(range))
}

pub fn glDeleteLists(list: GLuint, range: GLsizei) {
    immediate("glDeleteLists", |context| context.shared.lists.delete(list, range));
}

pub fn glIsList(list: GLuint) -> GLboolean {
    immediate("glIsList", |context| Ok(context.shared.lists.contains(list).into()))
}

pub fn glNewList(list: GLuint, mode: GLenum) {
    immediate("glNewList", |context| context.lists.begin(list, mode));
}

pub fn glEndList() {
    immediate("glEndList", Context::end_list);
}

pub fn glListBase(base: GLuint) {
    listed("glListBase", move |context| {
        context.lists.base = base;
        Ok(())
    });
}

pub fn glCallList(list: GLuint) {
    with_context("glCallList", |context| context.call_list(list));
}

pub unsafe fn glCallLists(n: GLsizei, scalar: GLenum, lists: *const c_void) {
    let offsets = || {
        let kind = OffsetType::parse(scalar)?;
        let size = kind.bytes().saturating_mul(parse_count("n", n)?);
        // SAFETY: the caller has `n` offsets.
        Ok(kind.read(unsafe { read_bytes(lists, size) }?))
    };
    listed_with("glCallLists", offsets, Context::call_lists);
}
