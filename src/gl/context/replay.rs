//! `glCallList` and `glCallLists`.

use super::Context;
use crate::gl::lists::{ListOp, MAX_NESTING};
use crate::gl::types::GLuint;
use crate::gl::{GlError, GlResult};

/// The most steps that one call runs in the lists that its own lists call. A list that calls itself twice has
/// 2^64.
const MAX_NESTED_OPS: usize = 1 << 24;

/// How many steps an ignored call counts for. Only runaway recursion makes many of them, and it should end
/// soon.
const IGNORED_CALL_OPS: usize = MAX_NESTED_OPS >> 10;

/// How far one call from outside any list has gone.
#[derive(Default)]
struct ReplayProgress {
    depth: u32,
    nested_ops: usize,
}

impl ReplayProgress {
    fn count(&mut self, ops: usize) -> GlResult {
        self.nested_ops += ops;
        if self.nested_ops > MAX_NESTED_OPS {
            let cause = format_args!("stopped, since nested lists may run at most {MAX_NESTED_OPS} commands");
            return Err(GlError::invalid_operation(cause));
        }
        Ok(())
    }
}

impl Context {
    /// `glCallList`.
    pub fn call_list(&mut self, name: GLuint) -> GlResult {
        if self.lists.is_compiling() {
            self.compile(ListOp::CallList(name))
        } else {
            self.replay(name, &mut ReplayProgress::default())
        }
    }

    /// `glCallLists`.
    pub fn call_lists(&mut self, offsets: impl ExactSizeIterator<Item = GLuint>) -> GlResult {
        if !self.lists.is_compiling() {
            return self.replay_each(offsets, &mut ReplayProgress::default());
        }
        let mut copy = Vec::new();
        copy.try_reserve_exact(offsets.len())?;
        copy.extend(offsets);
        self.compile(ListOp::CallLists(copy))
    }

    /// Runs one step as if the program had made the call itself.
    #[inline(never)]
    pub(super) fn run_op(&mut self, op: &ListOp) -> GlResult {
        match op {
            ListOp::Command { command, .. } => self.execute(command),
            ListOp::Fail { error, .. } => Err(error.clone()),
            ListOp::Vertex(call) => self.run_vertex_call(*call),
            ListOp::Draw(draws) => {
                self.execute(|context| context.drawing_parts().assembler.draw_stored(draws))
            }
            ListOp::CallList(name) => self.replay(*name, &mut ReplayProgress::default()),
            ListOp::CallLists(offsets) => {
                self.replay_each(offsets.iter().copied(), &mut ReplayProgress::default())
            }
        }
    }

    fn replay_each(
        &mut self,
        mut offsets: impl Iterator<Item = GLuint>,
        progress: &mut ReplayProgress,
    ) -> GlResult {
        let base = self.lists.base();
        offsets.try_for_each(|offset| self.replay(base.wrapping_add(offset), progress))
    }

    /// Runs one list. A step that fails raises its error, and the list goes on. Only too much work stops it.
    fn replay(&mut self, name: GLuint, progress: &mut ReplayProgress) -> GlResult {
        let list = self.shared.lists.get(name);
        let ops = list.as_deref().map_or(&[][..], Vec::as_slice);
        match progress.depth {
            0 => {}
            MAX_NESTING => return progress.count(IGNORED_CALL_OPS),
            _ => progress.count(ops.len().max(1))?,
        }
        progress.depth += 1;
        for op in ops {
            match op {
                ListOp::CallList(name) => self.replay(*name, progress)?,
                ListOp::CallLists(offsets) => self.replay_each(offsets.iter().copied(), progress)?,
                _ => self.run_op(op).unwrap_or_else(|error| self.fail(op.call(), &error)),
            }
        }
        progress.depth -= 1;
        Ok(())
    }
}
