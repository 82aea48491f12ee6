//! `glCallList` and `glCallLists`.

use crate::gl::types::GLuint;
use crate::gl::vertices::{StoredDraws, VertexCall};
use crate::gl::{Context, GlError, GlResult};

/// A call from deeper than this is ignored.
pub const MAX_NESTING: u32 = 64;

/// The most ops that one call runs in the lists that its own call. A list that calls itself twice has 2^64.
const MAX_NESTED_OPS: usize = 1 << 24;

/// What an ignored call counts for. Only runaway recursion makes many of them, and it should end soon.
const IGNORED_CALL_OPS: usize = MAX_NESTED_OPS >> 10;

type Command = dyn Fn(&mut Context) -> GlResult + Send + Sync;

/// One step of a list. A name is that of the entry point, for messages.
pub enum Op {
    Command(&'static str, Box<Command>),
    Fail(&'static str, GlError),
    Vertex(VertexCall),
    /// Whole blocks, or a draw call.
    Draw(StoredDraws),
    CallList(GLuint),
    /// Offsets from the list base at the time of the call.
    CallLists(Vec<GLuint>),
}

impl Op {
    fn name(&self) -> &'static str {
        match self {
            Self::Command(name, _) | Self::Fail(name, _) => name,
            Self::Vertex(call) => call.name(),
            Self::Draw(_) | Self::CallList(_) => "glCallList",
            Self::CallLists(_) => "glCallLists",
        }
    }
}

/// How far one call from outside has gone.
#[derive(Default)]
struct Progress {
    depth: u32,
    nested_ops: usize,
}

impl Progress {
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
    pub fn call_list(&mut self, name: GLuint) -> GlResult {
        if self.lists.is_compiling() {
            self.compile(Op::CallList(name))
        } else {
            self.replay(name, &mut Progress::default())
        }
    }

    pub fn call_lists(&mut self, offsets: impl ExactSizeIterator<Item = GLuint>) -> GlResult {
        if !self.lists.is_compiling() {
            return self.replay_each(offsets, &mut Progress::default());
        }
        let mut copy = Vec::new();
        copy.try_reserve_exact(offsets.len())?;
        copy.extend(offsets);
        self.compile(Op::CallLists(copy))
    }

    /// Runs an op that is not in a list yet, or is no call of a list.
    #[inline(never)]
    pub(super) fn run_op(&mut self, op: &Op) -> GlResult {
        match op {
            Op::Command(_, command) => self.execute(command),
            Op::Fail(_, error) => Err(error.clone()),
            Op::Vertex(call) => self.run_vertex_call(*call),
            Op::Draw(draws) => self.execute(|context| context.record_stored(draws)),
            Op::CallList(name) => self.replay(*name, &mut Progress::default()),
            Op::CallLists(offsets) => self.replay_each(offsets.iter().copied(), &mut Progress::default()),
        }
    }

    fn replay_each(
        &mut self,
        mut offsets: impl Iterator<Item = GLuint>,
        progress: &mut Progress,
    ) -> GlResult {
        let base = self.lists.base;
        offsets.try_for_each(|offset| self.replay(base.wrapping_add(offset), progress))
    }

    /// An op that fails latches its error, and the list goes on. Only too much work stops it.
    fn replay(&mut self, name: GLuint, progress: &mut Progress) -> GlResult {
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
                Op::CallList(name) => self.replay(*name, progress)?,
                Op::CallLists(offsets) => self.replay_each(offsets.iter().copied(), progress)?,
                _ => self.run_op(op).unwrap_or_else(|error| self.fail(op.name(), &error)),
            }
        }
        progress.depth -= 1;
        Ok(())
    }
}
