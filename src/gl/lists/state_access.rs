//! This folder's share of `glGet*` and the attribute stack.

use super::Lists;
use super::replay::MAX_NESTING;
use crate::gl::constants::*;
use crate::gl::types::{GLbitfield, GLenum, GLuint};
use crate::gl::{Context, StateAccess, Value};

impl StateAccess for Lists {
    /// The list base.
    type Saved = Option<GLuint>;

    fn get(context: &Context, name: GLenum) -> Option<Value> {
        let lists = &context.lists;
        Some(Value::one(match name {
            GL_LIST_BASE => lists.base,
            GL_LIST_INDEX => lists.name,
            GL_LIST_MODE if !lists.is_compiling() => 0,
            GL_LIST_MODE if lists.executes => GL_COMPILE_AND_EXECUTE,
            GL_LIST_MODE => GL_COMPILE,
            GL_MAX_LIST_NESTING => MAX_NESTING,
            _ => return None,
        }))
    }

    fn save(context: &Context, mask: GLbitfield) -> Self::Saved {
        (mask & GL_LIST_BIT != 0).then_some(context.lists.base)
    }

    fn restore(context: &mut Context, saved: Self::Saved) {
        context.lists.base = saved.unwrap_or(context.lists.base);
    }
}
