//! `glBegin`, `glEnd` and `glRect`.
//!
//! The first two are called as often as `glVertex`. Each tries a quick form that cannot fail, and otherwise
//! jumps to a function that is `extern "C"`, so that the jump needs no stack frame and no landing pad.

use crate::ffi::boundary::{parse_and_submit, try_quickly, with_context};
use crate::ffi::pointers::read;
use crate::gl::arguments::Component;
use crate::gl::types::*;
use crate::gl::vertices::{VertexCall, parse_primitive_mode};
use crate::gl::{Context, GlResult};

#[inline(always)]
pub fn glBegin(mode: GLenum) {
    if !try_quickly("glBegin", |context| context.try_begin(mode)) {
        submit_begin(mode);
    }
}

#[inline(always)]
pub fn glEnd() {
    if !try_quickly("glEnd", |context| context.try_end()) {
        submit_end();
    }
}

#[inline(never)]
extern "C" fn submit_begin(mode: GLenum) {
    if with_context("glBegin", |context| Ok(context.try_begin(mode))) {
        return;
    }
    parse_and_submit(
        "glBegin",
        || parse_primitive_mode(mode).map(VertexCall::Begin),
        Context::submit_vertex_call,
    );
}

#[inline(never)]
extern "C" fn submit_end() {
    with_context("glEnd", |context| {
        if context.try_end() { Ok(()) } else { context.submit_vertex_call(VertexCall::End) }
    });
}

/// `glRect`. `corners` reads the x and y of two opposite corners.
fn rectangle<T: Component>(call: &'static str, corners: impl FnOnce() -> GlResult<[[T; 2]; 2]>) {
    parse_and_submit(call, corners, |context, [[x1, y1], [x2, y2]]| {
        context.rectangle(x1.plain(), y1.plain(), x2.plain(), y2.plain())
    });
}

/// Each row has `glRect` for separate coordinates and for two vectors, and their type.
macro_rules! rectangles {
    ($($scalar:ident, $vector:ident: $type:ty;)+) => {$(
        pub fn $scalar(x1: $type, y1: $type, x2: $type, y2: $type) {
            rectangle(stringify!($scalar), || Ok([[x1, y1], [x2, y2]]));
        }

        pub unsafe fn $vector(v1: *const $type, v2: *const $type) {
            // SAFETY: each of the caller's vectors has two values.
            rectangle(stringify!($vector), || unsafe { Ok([read(v1)?, read(v2)?]) });
        }
    )+};
}

rectangles! {
    glRects, glRectsv: GLshort;
    glRecti, glRectiv: GLint;
    glRectf, glRectfv: GLfloat;
    glRectd, glRectdv: GLdouble;
}
