//! `glBegin` and `glEnd`, which are as hot as `attributes` and built alike, `glRect`, and `glMaterial`.

use super::listed_with;
use crate::ffi::boundary::with_context;
use crate::ffi::pointers::{read, read_many};
use crate::gl::constants::{GL_COLOR_INDEXES, GL_SHININESS};
use crate::gl::types::*;
use crate::gl::vertices::{Component, VertexCall, material_call, material_size, parse_mode};
use crate::gl::{Context, GlResult};

#[unsafe(no_mangle)]
pub extern "C" fn glBegin(mode: GLenum) {
    if !with_context("glBegin", |context| Ok(context.try_begin(mode))) {
        submit_begin(mode);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn glEnd() {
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
        #[unsafe(no_mangle)]
        pub extern "C" fn $scalar(x1: $type, y1: $type, x2: $type, y2: $type) {
            rectangle(stringify!($scalar), || Ok([[x1, y1], [x2, y2]]));
        }

        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $vector(v1: *const $type, v2: *const $type) {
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

/// As in llvmpipe, a scalar form may name a vector, whose other components are then 0.
fn material<T: Component, I: IntoIterator<Item = T>>(
    call: &'static str,
    face: GLenum,
    name: GLenum,
    values: impl FnOnce() -> GlResult<I>,
) {
    let arguments = || {
        let convert = if matches!(name, GL_SHININESS | GL_COLOR_INDEXES) { T::plain } else { T::normalized };
        let mut slot = [0.0; 4];
        for (component, value) in slot.iter_mut().zip(values()?) {
            *component = convert(value);
        }
        material_call(face, name, slot)
    };
    listed_with(call, arguments, Context::submit_vertex_call);
}

macro_rules! materials {
    ($($scalar:ident, $vector:ident: $type:ty;)+) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $scalar(face: GLenum, pname: GLenum, param: $type) {
            material(stringify!($scalar), face, pname, || Ok([param]));
        }

        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $vector(face: GLenum, pname: GLenum, params: *const $type) {
            // SAFETY: the caller gives as many values as `pname` needs.
            material(stringify!($vector), face, pname, || unsafe { read_many(params, material_size(pname)) });
        }
    )+};
}

materials! {
    glMaterialf, glMaterialfv: GLfloat;
    glMateriali, glMaterialiv: GLint;
}
