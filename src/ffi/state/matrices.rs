//! The entry points for the viewport, the matrix stacks and clip planes.

use glam::{DVec3, Mat4, Vec3};

use crate::ffi::boundary::{execute_or_compile, with_context};
use crate::ffi::pointers::read;
use crate::gl::arguments::Component;
use crate::gl::types::*;

pub fn glViewport(x: GLint, y: GLint, width: GLsizei, height: GLsizei) {
    execute_or_compile("glViewport", move |context| context.set_viewport(x, y, width, height));
}

pub fn glDepthRange(n: GLdouble, f: GLdouble) {
    execute_or_compile("glDepthRange", move |context| context.state().viewport.set_depth_range(n, f));
}

pub fn glClipControl(origin: GLenum, depth: GLenum) {
    execute_or_compile("glClipControl", move |context| {
        context.state().clip_control.set_conventions(origin, depth)
    });
}

pub fn glMatrixMode(mode: GLenum) {
    execute_or_compile("glMatrixMode", move |context| context.state().matrices.set_mode(mode));
}

pub fn glPushMatrix() {
    execute_or_compile("glPushMatrix", |context| context.matrix_stack().push());
}

pub fn glPopMatrix() {
    execute_or_compile("glPopMatrix", |context| context.matrix_stack().pop());
}

pub fn glLoadIdentity() {
    execute_or_compile("glLoadIdentity", |context| context.matrix_stack().load(Mat4::IDENTITY));
}

pub fn glOrtho(
    left: GLdouble,
    right: GLdouble,
    bottom: GLdouble,
    top: GLdouble,
    zNear: GLdouble,
    zFar: GLdouble,
) {
    execute_or_compile("glOrtho", move |context| {
        context.matrix_stack().ortho(DVec3::new(left, bottom, zNear), DVec3::new(right, top, zFar))
    });
}

pub fn glFrustum(
    left: GLdouble,
    right: GLdouble,
    bottom: GLdouble,
    top: GLdouble,
    zNear: GLdouble,
    zFar: GLdouble,
) {
    execute_or_compile("glFrustum", move |context| {
        context.matrix_stack().frustum(DVec3::new(left, bottom, zNear), DVec3::new(right, top, zFar))
    });
}

pub fn glRotatef(angle: GLfloat, x: GLfloat, y: GLfloat, z: GLfloat) {
    execute_or_compile("glRotatef", move |context| {
        context.matrix_stack().rotate(angle.into(), Vec3::new(x, y, z).as_dvec3())
    });
}

pub fn glRotated(angle: GLdouble, x: GLdouble, y: GLdouble, z: GLdouble) {
    execute_or_compile("glRotated", move |context| context.matrix_stack().rotate(angle, DVec3::new(x, y, z)));
}

/// Each row has an entry point that takes x, y and z, their type, and the matrix stack's method.
macro_rules! vector_commands {
    ($($name:ident($type:ty) => $command:ident;)*) => {$(
        pub fn $name(x: $type, y: $type, z: $type) {
            let vector = Vec3::from([x, y, z].map(Component::plain));
            execute_or_compile(stringify!($name), move |context| context.matrix_stack().$command(vector));
        }
    )*};
}

vector_commands! {
    glTranslatef(GLfloat) => translate;
    glTranslated(GLdouble) => translate;
    glScalef(GLfloat) => scale;
    glScaled(GLdouble) => scale;
}

fn from_columns(elements: [f32; 16]) -> Mat4 {
    Mat4::from_cols_array(&elements)
}

fn from_rows(elements: [f32; 16]) -> Mat4 {
    from_columns(elements).transpose()
}

/// Each row has an entry point that takes 16 elements, their type, the matrix stack's method, and the order
/// of the elements.
macro_rules! matrix_commands {
    ($($name:ident($type:ty) => $command:ident, $layout:ident;)*) => {$(
        pub unsafe fn $name(m: *const $type) {
            with_context(stringify!($name), |context| {
                // SAFETY: the caller passes 16 values.
                let matrix = $layout(unsafe { read(m) }?.map(Component::plain));
                context.submit(stringify!($name), move |context| context.matrix_stack().$command(matrix))
            });
        }
    )*};
}

matrix_commands! {
    glLoadMatrixf(GLfloat) => load, from_columns;
    glLoadMatrixd(GLdouble) => load, from_columns;
    glMultMatrixf(GLfloat) => multiply, from_columns;
    glMultMatrixd(GLdouble) => multiply, from_columns;
    glLoadTransposeMatrixf(GLfloat) => load, from_rows;
    glLoadTransposeMatrixd(GLdouble) => load, from_rows;
    glMultTransposeMatrixf(GLfloat) => multiply, from_rows;
    glMultTransposeMatrixd(GLdouble) => multiply, from_rows;
}

pub unsafe fn glClipPlane(plane: GLenum, equation: *const GLdouble) {
    with_context("glClipPlane", |context| {
        // SAFETY: the caller passes four values.
        let equation = unsafe { read(equation) }?;
        context.submit("glClipPlane", move |context| context.set_clip_plane(plane, equation))
    });
}
