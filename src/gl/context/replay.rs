//! `glCallList` and `glCallLists`.
//!
//! A step that fails raises its error, and its list goes on. So a call runs whole, unless its plan shows that
//! it would run too long, and then none of it runs.

use super::Context;
use crate::base::OutOfMemory;
use crate::gl::GlResult;
use crate::gl::lists::{CallEnvironment, CallPlan, DisplayList, ListOp, MAX_NESTING};
use crate::gl::types::GLuint;

impl Context {
    /// `glCallList`.
    pub fn call_list(&mut self, name: GLuint) -> GlResult {
        if self.lists.is_compiling() { self.compile(ListOp::CallList(name)) } else { self.run_list(name) }
    }

    /// `glCallLists`.
    pub fn call_lists(&mut self, offsets: impl ExactSizeIterator<Item = GLuint> + Clone) -> GlResult {
        if !self.lists.is_compiling() {
            return self.run_lists(offsets);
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
            ListOp::ListBase(base) => self.execute(|context| {
                context.lists.set_base(*base);
                Ok(())
            }),
            ListOp::PushAttrib(mask) => self.execute(|context| context.push_attributes(*mask)),
            ListOp::PopAttrib => self.execute(Self::pop_attributes),
            ListOp::CallList(name) => self.run_list(*name),
            ListOp::CallLists(offsets) => self.run_lists(offsets.iter().copied()),
        }
    }

    /// Runs a list that is called from outside any other.
    #[inline(never)]
    fn run_list(&mut self, name: GLuint) -> GlResult {
        let Some(list) = self.shared.lists.get(name) else { return Ok(()) };
        if list.calls_lists() {
            return self.plan_and_run(std::iter::once(name));
        }
        // Most lists call no other, and those need no plan.
        for op in list.ops() {
            self.run_op_in_list(op);
        }
        Ok(())
    }

    /// Runs the lists at `offsets` from the list base, which are called from outside any other.
    #[inline(never)]
    fn run_lists(&mut self, offsets: impl Iterator<Item = GLuint> + Clone) -> GlResult {
        let base = self.lists.base();
        self.plan_and_run(offsets.map(move |offset| base.wrapping_add(offset)))
    }

    /// Runs each of the lists called `names`, or none if together they would run too long.
    fn plan_and_run(&mut self, mut names: impl Iterator<Item = GLuint> + Clone) -> GlResult {
        let environment = CallEnvironment {
            list_base: self.lists.base(),
            saved_bases: self.attribute_stacks.saved_list_bases().collect(),
            in_block: self.in_block(),
            can_draw: !self.binding.locked,
        };
        let mut plan = self.lists.spare_plan.take().unwrap_or_default();
        let result = plan.make(&self.shared.lists, environment, names.clone()).and_then(|()| {
            let mut steps_left = plan.steps();
            names.try_for_each(|name| self.run_planned(&plan, &mut steps_left, name, 0))
        });
        plan.clear();
        self.lists.spare_plan = Some(plan);
        result
    }

    /// Runs the list `name` of `plan`, which is called from within `depth` others.
    fn run_planned(&mut self, plan: &CallPlan, steps_left: &mut u64, name: GLuint, depth: u32) -> GlResult {
        let list = if depth == MAX_NESTING { None } else { plan.list(name) };
        let ops = list.map_or(&[][..], DisplayList::ops);
        // The plan is exact, unless a `glBegin` or a `glPushAttrib` runs out of memory and so leads to other
        // calls.
        *steps_left = steps_left.checked_sub(1 + ops.len() as u64).ok_or(OutOfMemory)?;
        for op in ops {
            match op {
                ListOp::CallList(callee) => self.run_planned(plan, steps_left, *callee, depth + 1)?,
                ListOp::CallLists(offsets) => {
                    let base = self.lists.base();
                    for &offset in offsets {
                        self.run_planned(plan, steps_left, base.wrapping_add(offset), depth + 1)?;
                    }
                }
                _ => self.run_op_in_list(op),
            }
        }
        Ok(())
    }

    /// Runs a step that calls no list, and raises its error under its own entry point's name.
    #[inline]
    fn run_op_in_list(&mut self, op: &ListOp) {
        if let Err(error) = self.run_op(op) {
            self.fail(op.call(), &error);
        }
    }
}
