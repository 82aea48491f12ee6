//! The entry points of the evaluators. `glEvalCoord` is among the `attributes`.

use std::sync::Arc;

use crate::ffi::boundary::{immediate, listed, listed_with, with_context};
use crate::ffi::pointers::{null_error, read, write};
use crate::gl::FromValue;
use crate::gl::arguments::Component;
use crate::gl::types::*;
use crate::gl::vertices::VertexCall;
use crate::gl::vertices::evaluators::{Axis, Grid, Map};

fn axis<T: Component>(from: T, to: T, stride: GLint, order: GLint) -> Axis {
    Axis { domain: [from.plain(), to.plain()], stride, order }
}

/// # Safety
/// `points` is null, or has the control points that `axes` describe.
unsafe fn set_map<T: Component>(call: &'static str, target: GLenum, axes: &[Axis], points: *const T) {
    let value = |offset| {
        if points.is_null() {
            return Err(null_error());
        }
        // SAFETY: the caller's promise.
        unsafe { read(points.add(offset)) }.map(|[value]| value.plain())
    };
    let map = || Map::new(target, axes, value).map(Arc::new);
    listed_with(call, map, |context, map| context.submit(call, move |context| context.set_map(&map)));
}

macro_rules! maps {
    ($($curve:ident, $surface:ident, $curve_grid:ident, $surface_grid:ident: $type:ty;)+) => {$(
        pub unsafe fn $curve(
            target: GLenum, u1: $type, u2: $type, stride: GLint, order: GLint, points: *const $type,
        ) {
            // SAFETY: the caller has the control points.
            unsafe { set_map(stringify!($curve), target, &[axis(u1, u2, stride, order)], points) };
        }

        pub unsafe fn $surface(
            target: GLenum,
            u1: $type, u2: $type, ustride: GLint, uorder: GLint,
            v1: $type, v2: $type, vstride: GLint, vorder: GLint,
            points: *const $type,
        ) {
            let axes = [axis(u1, u2, ustride, uorder), axis(v1, v2, vstride, vorder)];
            // SAFETY: the caller has the control points.
            unsafe { set_map(stringify!($surface), target, &axes, points) };
        }

        pub fn $curve_grid(un: GLint, u1: $type, u2: $type) {
            listed(stringify!($curve_grid), move |context| {
                context.vertices.evaluators.grids.curve = Grid::new(un, [u1.plain(), u2.plain()])?;
                Ok(())
            });
        }

        pub fn $surface_grid(un: GLint, u1: $type, u2: $type, vn: GLint, v1: $type, v2: $type) {
            listed(stringify!($surface_grid), move |context| {
                context.vertices.evaluators.grids.surface =
                    [Grid::new(un, [u1.plain(), u2.plain()])?, Grid::new(vn, [v1.plain(), v2.plain()])?];
                Ok(())
            });
        }
    )+};
}

maps! {
    glMap1f, glMap2f, glMapGrid1f, glMapGrid2f: GLfloat;
    glMap1d, glMap2d, glMapGrid1d, glMapGrid2d: GLdouble;
}

macro_rules! map_queries {
    ($($name:ident: $type:ty;)+) => {$(
        pub unsafe fn $name(target: GLenum, query: GLenum, v: *mut $type) {
            immediate(stringify!($name), |context| {
                let values = context.vertices.evaluators.describe(target, query)?;
                // SAFETY: the caller has room for the answer.
                unsafe { write(v, values.into_iter().map(|value| <$type>::from_value(value.into(), false))) }
            });
        }
    )+};
}

map_queries! {
    glGetMapiv: GLint;
    glGetMapfv: GLfloat;
    glGetMapdv: GLdouble;
}

pub fn glEvalPoint1(i: GLint) {
    with_context("glEvalPoint1", |context| context.submit_vertex_call(VertexCall::EvalPoint1(i)));
}

pub fn glEvalPoint2(i: GLint, j: GLint) {
    with_context("glEvalPoint2", |context| context.submit_vertex_call(VertexCall::EvalPoint2([i, j])));
}

pub fn glEvalMesh1(mode: GLenum, i1: GLint, i2: GLint) {
    listed("glEvalMesh1", move |context| context.evaluate_curve_mesh(mode, i1..=i2));
}

pub fn glEvalMesh2(mode: GLenum, i1: GLint, i2: GLint, j1: GLint, j2: GLint) {
    listed("glEvalMesh2", move |context| context.evaluate_surface_mesh(mode, i1..=i2, j1..=j2));
}
