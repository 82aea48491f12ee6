//! The entry points for evaluators, except `glEvalCoord`, which comes in the same forms as the vertex
//! attributes and is defined with them.

use std::sync::Arc;

use crate::ffi::boundary::{execute_now, execute_or_compile, parse_and_submit, with_context};
use crate::ffi::pointers::{null_error, read, write};
use crate::gl::FromQueryValue;
use crate::gl::arguments::Component;
use crate::gl::types::*;
use crate::gl::vertices::VertexCall;
use crate::gl::vertices::evaluators::{EvaluatorMap, MapAxis, MapGrid};

fn axis<T: Component>(from: T, to: T, stride: GLint, order: GLint) -> MapAxis {
    MapAxis { domain: [from.plain(), to.plain()], stride, order }
}

/// `glMap1` or `glMap2`, which has one of `axes` or two.
///
/// # Safety
/// `points` is null, or has the control points that `axes` describe.
unsafe fn set_map<T: Component>(call: &'static str, target: GLenum, axes: &[MapAxis], points: *const T) {
    let value = |offset| {
        if points.is_null() {
            return Err(null_error());
        }
        // SAFETY: `offset` lies within a control point that `axes` describe, and the caller vouches for
        // those.
        unsafe { read(points.add(offset)) }.map(|[value]| value.plain())
    };
    let map = || EvaluatorMap::new(target, axes, value).map(Arc::new);
    parse_and_submit(call, map, |context, map| {
        context.submit(call, move |context| context.set_evaluator_map(&map))
    });
}

/// Each row has `glMap1`, `glMap2`, `glMapGrid1` and `glMapGrid2` for one type.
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
            execute_or_compile(stringify!($curve_grid), move |context| {
                context.evaluators().set_curve_grid(MapGrid::new(un, [u1.plain(), u2.plain()])?);
                Ok(())
            });
        }

        pub fn $surface_grid(un: GLint, u1: $type, u2: $type, vn: GLint, v1: $type, v2: $type) {
            execute_or_compile(stringify!($surface_grid), move |context| {
                let along_u = MapGrid::new(un, [u1.plain(), u2.plain()])?;
                let along_v = MapGrid::new(vn, [v1.plain(), v2.plain()])?;
                context.evaluators().set_surface_grid(along_u, along_v);
                Ok(())
            });
        }
    )+};
}

maps! {
    glMap1f, glMap2f, glMapGrid1f, glMapGrid2f: GLfloat;
    glMap1d, glMap2d, glMapGrid1d, glMapGrid2d: GLdouble;
}

/// Each row has `glGetMap` for one type.
macro_rules! map_queries {
    ($($name:ident: $type:ty;)+) => {$(
        pub unsafe fn $name(target: GLenum, query: GLenum, v: *mut $type) {
            execute_now(stringify!($name), |context| {
                let values = context.evaluators().describe(target, query)?;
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
    execute_or_compile("glEvalMesh1", move |context| context.evaluate_curve_mesh(mode, i1..=i2));
}

pub fn glEvalMesh2(mode: GLenum, i1: GLint, i2: GLint, j1: GLint, j2: GLint) {
    execute_or_compile("glEvalMesh2", move |context| context.evaluate_surface_mesh(mode, i1..=i2, j1..=j2));
}
