//! Coordinate transformations and clip planes.

use glam::{DVec3, Mat4, Vec3};

use crate::ffi::boundary::{listed, with_context};
use crate::ffi::pointers::read;
use crate::gl::arguments::Component;
use crate::gl::types::*;

pub fn glViewport(x: GLint, y: GLint, width: GLsizei, height: GLsizei) {
    listed("glViewport", move |context| context.set_viewport(x, y, width, height));
}

pub fn glDepthRange(n: GLdouble, f: GLdouble) {
    listed("glDepthRange", move |context| context.state.set_depth_range(n, f));
}

pub fn glMatrixMode(mode: GLenum) {
    listed("glMatrixMode", move |context| context.state.set_matrix_mode(mode));
}

pub fn glPushMatrix() {
    listed("glPushMatrix", |context| context.push_matrix());
}

pub fn glPopMatrix() {
    listed("glPopMatrix", |context| context.pop_matrix());
}

pub fn glLoadIdentity() {
    listed("glLoadIdentity", |context| context.load_matrix(Mat4::IDENTITY));
}

pub fn glOrtho(
    left: GLdouble,
    right: GLdouble,
    bottom: GLdouble,
    top: GLdouble,
    zNear: GLdouble,
    zFar: GLdouble,
) {
    listed("glOrtho", move |context| {
        context.ortho(DVec3::new(left, bottom, zNear), DVec3::new(right, top, zFar))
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
    listed("glFrustum", move |context| {
        context.frustum(DVec3::new(left, bottom, zNear), DVec3::new(right, top, zFar))
    });
}

pub fn glRotatef(angle: GLfloat, x: GLfloat, y: GLfloat, z: GLfloat) {
    listed("glRotatef", move |context| context.rotate(angle.into(), Vec3::new(x, y, z).as_dvec3()));
}

pub fn glRotated(angle: GLdouble, x: GLdouble, y: GLdouble, z: GLdouble) {
    listed("glRotated", move |context| context.rotate(angle, DVec3::new(x, y, z)));
}

macro_rules! vector_commands {
    ($($name:ident($type:ty) => $command:ident;)*) => {$(
        pub fn $name(x: $type, y: $type, z: $type) {
            let vector = Vec3::from([x, y, z].map(Component::plain));
            listed(stringify!($name), move |context| context.$command(vector));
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

macro_rules! matrix_commands {
    ($($name:ident($type:ty) => $command:ident, $layout:ident;)*) => {$(
        pub unsafe fn $name(m: *const $type) {
            with_context(stringify!($name), |context| {
                // SAFETY: the caller passes 16 values.
                let matrix = $layout(unsafe { read(m) }?.map(Component::plain));
                context.submit(stringify!($name), move |context| context.$command(matrix))
            });
        }
    )*};
}

matrix_commands! {
    glLoadMatrixf(GLfloat) => load_matrix, from_columns;
    glLoadMatrixd(GLdouble) => load_matrix, from_columns;
    glMultMatrixf(GLfloat) => multiply_matrix, from_columns;
    glMultMatrixd(GLdouble) => multiply_matrix, from_columns;
    glLoadTransposeMatrixf(GLfloat) => load_matrix, from_rows;
    glLoadTransposeMatrixd(GLdouble) => load_matrix, from_rows;
    glMultTransposeMatrixf(GLfloat) => multiply_matrix, from_rows;
    glMultTransposeMatrixd(GLdouble) => multiply_matrix, from_rows;
}

pub unsafe fn glClipPlane(plane: GLenum, equation: *const GLdouble) {
    with_context("glClipPlane", |context| {
        // SAFETY: the caller passes four values.
        let equation = unsafe { read(equation) }?;
        context.submit("glClipPlane", move |context| context.state.set_clip_plane(plane, equation))
    });
}
