//! The entry points of occlusion queries.

use crate::ffi::boundary::{immediate, listed};
use crate::ffi::pointers::{answer, read_many, write};
use crate::gl::Value;
use crate::gl::arguments::parse_count;
use crate::gl::types::*;

pub unsafe fn glGenQueries(n: GLsizei, ids: *mut GLuint) {
    // SAFETY: the caller has room for `n` names.
    immediate("glGenQueries", |context| unsafe {
        write(ids, context.vertices.queries.names.generate(parse_count("n", n)?)?)
    });
}

pub unsafe fn glDeleteQueries(n: GLsizei, ids: *const GLuint) {
    immediate("glDeleteQueries", |context| {
        // SAFETY: the caller has `n` names.
        unsafe { read_many(ids, parse_count("n", n)?) }?.for_each(|id| context.vertices.queries.delete(id));
        Ok(())
    });
}

pub fn glIsQuery(id: GLuint) -> GLboolean {
    immediate("glIsQuery", |context| Ok(context.vertices.queries.names.get(id).is_some().into()))
}

pub fn glBeginQuery(target: GLenum, id: GLuint) {
    listed("glBeginQuery", move |context| context.vertices.queries.begin(target, id));
}

pub fn glEndQuery(target: GLenum) {
    listed("glEndQuery", move |context| context.end_query(target));
}

pub unsafe fn glGetQueryiv(target: GLenum, pname: GLenum, params: *mut GLint) {
    // SAFETY: the caller has room for one value.
    immediate("glGetQueryiv", |context| unsafe {
        write(params, [context.vertices.queries.parameter(target, pname)? as GLint])
    });
}

pub unsafe fn glGetQueryObjectiv(id: GLuint, pname: GLenum, params: *mut GLint) {
    // SAFETY: the caller has room for one value.
    immediate("glGetQueryObjectiv", |context| unsafe {
        answer(params, &Value::one(context.query_parameter(id, pname)?))
    });
}

pub unsafe fn glGetQueryObjectuiv(id: GLuint, pname: GLenum, params: *mut GLuint) {
    // SAFETY: the caller has room for one value.
    immediate("glGetQueryObjectuiv", |context| unsafe {
        write(params, [context.query_parameter(id, pname)?])
    });
}
