//! The entry points of occlusion queries.

use crate::ffi::boundary::{execute_now, execute_or_compile};
use crate::ffi::pointers::{answer, read_many, write};
use crate::gl::QueryValue;
use crate::gl::arguments::parse_count;
use crate::gl::types::*;

pub unsafe fn glGenQueries(n: GLsizei, ids: *mut GLuint) {
    // SAFETY: the caller has room for `n` names.
    execute_now("glGenQueries", |context| unsafe {
        write(ids, context.occlusion_queries().generate(parse_count("n", n)?)?)
    });
}

pub unsafe fn glDeleteQueries(n: GLsizei, ids: *const GLuint) {
    execute_now("glDeleteQueries", |context| {
        // SAFETY: the caller has `n` names.
        for id in unsafe { read_many(ids, parse_count("n", n)?) }? {
            context.occlusion_queries().delete(id);
        }
        Ok(())
    });
}

pub fn glIsQuery(id: GLuint) -> GLboolean {
    execute_now("glIsQuery", |context| Ok(context.occlusion_queries().contains(id).into()))
}

pub fn glBeginQuery(target: GLenum, id: GLuint) {
    execute_or_compile("glBeginQuery", move |context| context.occlusion_queries().begin(target, id));
}

pub fn glEndQuery(target: GLenum) {
    execute_or_compile("glEndQuery", move |context| context.end_query(target));
}

pub unsafe fn glGetQueryiv(target: GLenum, pname: GLenum, params: *mut GLint) {
    // SAFETY: the caller has room for one value.
    execute_now("glGetQueryiv", |context| unsafe {
        write(params, [context.occlusion_queries().parameter(target, pname)? as GLint])
    });
}

pub unsafe fn glGetQueryObjectiv(id: GLuint, pname: GLenum, params: *mut GLint) {
    // SAFETY: the caller has room for one value.
    execute_now("glGetQueryObjectiv", |context| unsafe {
        answer(params, &QueryValue::one(context.query_object_parameter(id, pname)?))
    });
}

pub unsafe fn glGetQueryObjectuiv(id: GLuint, pname: GLenum, params: *mut GLuint) {
    // SAFETY: the caller has room for one value.
    execute_now("glGetQueryObjectuiv", |context| unsafe {
        write(params, [context.query_object_parameter(id, pname)?])
    });
}
