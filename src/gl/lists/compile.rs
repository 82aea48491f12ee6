//! `glNewList`, `glEndList`, and the way of a command between them.

use super::Op;
use super::bake::bake;
use crate::base::check_headroom;
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLuint};
use crate::gl::{Context, GlError, GlResult};

#[derive(Default)]
pub struct Lists {
    /// The name of the list being compiled, or 0.
    pub(super) name: GLuint,
    /// Whether its commands also run as they come.
    pub(super) executes: bool,
    ops: Vec<Op>,
    /// What `glCallLists` adds to each offset.
    pub base: GLuint,
}

impl Lists {
    /// Whether a `glNewList` awaits its `glEndList`.
    #[inline]
    pub fn is_compiling(&self) -> bool {
        self.name != 0
    }

    pub fn begin(&mut self, name: GLuint, mode: GLenum) -> GlResult {
        if name == 0 {
            return Err(GlError::invalid_value("list is 0"));
        }
        if !matches!(mode, GL_COMPILE | GL_COMPILE_AND_EXECUTE) {
            return Err(GlError::invalid_enum("mode", mode));
        }
        if self.is_compiling() {
            return Err(GlError::invalid_operation(format_args!("list {} has had no glEndList", self.name)));
        }
        (self.name, self.executes) = (name, mode == GL_COMPILE_AND_EXECUTE);
        Ok(())
    }
}

impl Context {
    /// Runs `command` through [`Context::execute`], or adds it to the list being compiled, or both.
    /// Its errors come when it runs, under the name `call`.
    #[inline]
    pub fn submit(
        &mut self,
        call: &'static str,
        command: impl Fn(&mut Self) -> GlResult + Send + Sync + 'static,
    ) -> GlResult {
        if self.lists.is_compiling() {
            check_headroom()?;
            self.compile(Op::Command(call, Box::new(command)))
        } else {
            self.execute(command)
        }
    }

    /// For an error that was found while the arguments of `call` were copied. A list holds it in the call's place.
    #[cold]
    pub fn submit_error(&mut self, call: &'static str, error: GlError) -> GlResult {
        if self.lists.is_compiling() { self.compile(Op::Fail(call, error)) } else { Err(error) }
    }

    /// Adds `op` to the list being compiled, and runs it if the list's mode says so.
    #[inline(never)]
    pub fn compile(&mut self, op: Op) -> GlResult {
        self.lists.ops.try_reserve(1)?;
        let result = if self.lists.executes { self.run_op(&op) } else { Ok(()) };
        self.lists.ops.push(op);
        result
    }

    /// If there is no memory for the new list, the old one of its name stays.
    pub fn end_list(&mut self) -> GlResult {
        match (std::mem::take(&mut self.lists.name), std::mem::take(&mut self.lists.ops)) {
            (0, _) => return Err(GlError::invalid_operation("there was no glNewList")),
            (name, ops) => {
                check_headroom()?;
                self.shared.lists.define(name, bake(ops)?);
            }
        }
        Ok(())
    }
}
