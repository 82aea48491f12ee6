//! `glBegin` and `glEnd`, which are as hot as `attributes` and built alike, and `glRect`.

use crate::ffi::boundary::{listed_with, with_context};
use crate::ffi::pointers::read;
use crate::gl::arguments::Component;
use crate::gl::types::*;
use crate::gl::vertices::{VertexCall, parse_mode};
use crate::gl::{Context, GlResult};

#[inline(always)]
pub fn glBegin(mode: GLenum) {
    if !with_context("glBegin", |context| Ok(context.try_begin(mode))) {
        submit_begin(mode);
    }
}

#[inline(always)]
pub fn glEnd() {
    if !with_context("glEnd", |context| Ok(context.try_end())) {
        submit_end();
    }
}

#[inline(never)]
extern "C" fn submit_begin(mode: GLenum) {
    listed_with("glBegin", || parse_mode(mode).map(VertexCall::Begin), Context::submit_vertex_call);
}

#[inline(never)]
extern "C" fn submit_end() {
    with_context("glEnd", |context| context.submit_vertex_call(VertexCall::End));
}

fn rectangle<T: Component>(call: &'static str, corners: impl FnOnce() -> GlResult<[[T; 2]; 2]>) {
    listed_with(call, corners, |context, [from, to]| context.rectangle(from.map(T::plain), to.map(T::plain)));
}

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
