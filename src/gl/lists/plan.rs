//! Works out how many steps a call of display lists would run, before any of them does.
//!
//! Nesting is limited to 64 levels, but a list that calls itself twice still runs 2^64 steps, and so does a
//! chain of lists that each call the next twice. Stopping such a call part-way would leave matrices pushed
//! and blocks open, so it is refused whole.
//!
//! The count is exact. It comes from a dry run that follows only the calls and the little state that steers
//! them. The outcome of each list is remembered, so the dry run takes time in proportion to the size of the
//! lists, and not to the number of times that they are called.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::{DisplayList, ListObjects, ListOp, MAX_NESTING};
use crate::gl::constants::GL_LIST_BIT;
use crate::gl::types::GLuint;
use crate::gl::vertices::VertexCall;
use crate::gl::{GlError, GlResult, MAX_ATTRIBUTE_DEPTH};

/// The most steps that one `glCallList` or `glCallLists` may run. They take about a minute, so no model that
/// a program could show comes near it.
const MAX_STEPS: u64 = 1 << 30;

/// The most calls that may be ignored for being nested too deeply. A list that calls itself once has one.
/// Only recursion that branches has this many, and it is refused at a small fraction of [`MAX_STEPS`].
const MAX_IGNORED_CALLS: u64 = 1 << 16;

/// The remembered outcomes are dropped when there are this many, which bounds their memory.
const MAX_OUTCOMES: usize = 1 << 18;

/// A table with room for more entries than this is freed after a call that used little of it, since emptying
/// it would slow every later call.
const SMALL_TABLE: usize = 1 << 10;

/// The state that decides which lists a `glCallLists` calls: the list base, and whatever can change that.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CallEnvironment {
    pub list_base: GLuint,
    /// For each entry on the attribute stack, the list base that it holds, if it has `GL_LIST_BIT`.
    pub saved_bases: ArrayVec<Option<GLuint>, MAX_ATTRIBUTE_DEPTH>,
    /// Whether a `glBegin` awaits its `glEnd`. No command can then change the list base.
    pub in_block: bool,
    /// Whether `glBegin` succeeds, which it does unless the surface is locked.
    pub can_draw: bool,
}

impl CallEnvironment {
    /// Does to this state what running `op` would. Calls of lists are left to the caller.
    fn apply(&mut self, op: &ListOp) {
        match *op {
            ListOp::Vertex(VertexCall::Begin(_)) => self.in_block |= self.can_draw,
            ListOp::Vertex(VertexCall::End) => self.in_block = false,
            _ if self.in_block => {}
            ListOp::ListBase(base) => self.list_base = base,
            ListOp::PushAttrib(mask) if !self.saved_bases.is_full() => {
                self.saved_bases.push((mask & GL_LIST_BIT != 0).then_some(self.list_base));
            }
            ListOp::PopAttrib => {
                if let Some(Some(base)) = self.saved_bases.pop() {
                    self.list_base = base;
                }
            }
            _ => {}
        }
    }
}

/// The work that some calls do.
#[derive(Clone, Copy, Default)]
struct CallCost {
    /// One for each step of each list that runs, and one for each call.
    steps: u64,
    ignored_calls: u64,
}

/// One call of a list. Equal ones do the same.
#[derive(PartialEq, Eq, Hash)]
struct ListCall {
    name: GLuint,
    /// How many lists the call comes from within.
    depth: u32,
    environment: CallEnvironment,
}

/// What a [`ListCall`] costs, and the state that it leaves.
struct CallOutcome {
    cost: CallCost,
    environment: CallEnvironment,
}

/// The lists that one `glCallList` or `glCallLists` will run, once it is known to be within the limits.
#[derive(Default)]
pub struct CallPlan {
    /// Each list that is reached, as it was when the plan was made. The call runs these, so another thread
    /// cannot make it longer by redefining one.
    lists: FxHashMap<GLuint, Arc<DisplayList>>,
    outcomes: FxHashMap<ListCall, CallOutcome>,
    /// The cost of the dry run so far.
    total: CallCost,
}

impl CallPlan {
    /// Plans a call of each of `names` in turn, starting in `environment`. Fails if that would pass a limit.
    /// The plan must be empty.
    pub fn make(
        &mut self,
        objects: &ListObjects,
        mut environment: CallEnvironment,
        names: impl Iterator<Item = GLuint>,
    ) -> GlResult {
        for name in names {
            self.dry_run(objects, &mut environment, name, 0)?;
        }
        Ok(())
    }

    /// The list called `name`, unless it is empty or the plan never reaches it.
    #[inline]
    pub fn list(&self, name: GLuint) -> Option<&DisplayList> {
        self.lists.get(&name).map(|list| &**list)
    }

    /// How many steps the call runs: one for each step of each list, and one for each call.
    pub fn steps(&self) -> u64 {
        self.total.steps
    }

    /// Empties the plan, which lets go of its lists.
    pub fn clear(&mut self) {
        clear_table(&mut self.lists);
        clear_table(&mut self.outcomes);
        self.total = CallCost::default();
    }

    /// Follows a call of the list `name` from within `depth` lists, and adds its cost to the total.
    fn dry_run(
        &mut self,
        objects: &ListObjects,
        environment: &mut CallEnvironment,
        name: GLuint,
        depth: u32,
    ) -> GlResult {
        if depth == MAX_NESTING {
            return self.charge(CallCost { steps: 1, ignored_calls: 1 });
        }
        let Some(list) = self.find_or_add(objects, name)? else {
            return self.charge(CallCost { steps: 1, ignored_calls: 0 });
        };
        let own_cost = CallCost { steps: 1 + list.ops().len() as u64, ignored_calls: 0 };
        if !list.affects_calls() {
            return self.charge(own_cost);
        }
        let list = Arc::clone(list);
        if self.recall(environment, name, depth)? {
            return Ok(());
        }

        let call = ListCall { name, depth, environment: environment.clone() };
        let before = self.total;
        self.charge(own_cost)?;
        for op in list.ops() {
            match op {
                ListOp::CallList(callee) => self.dry_run(objects, environment, *callee, depth + 1)?,
                ListOp::CallLists(offsets) => {
                    let base = environment.list_base;
                    for &offset in offsets {
                        self.dry_run(objects, environment, base.wrapping_add(offset), depth + 1)?;
                    }
                }
                _ => environment.apply(op),
            }
        }
        self.remember(call, before, environment)
    }

    /// The list called `name`, which joins the plan when it is first reached.
    fn find_or_add(&mut self, objects: &ListObjects, name: GLuint) -> GlResult<Option<&Arc<DisplayList>>> {
        self.lists.try_reserve(1)?;
        Ok(match self.lists.entry(name) {
            Entry::Occupied(entry) => Some(entry.into_mut()),
            Entry::Vacant(entry) => objects.get(name).map(|list| &*entry.insert(list)),
        })
    }

    /// If the same call has been followed before, applies its outcome and returns true.
    // This and `remember` stay out of line, to keep the stack frames of `dry_run`'s 64 levels small.
    #[inline(never)]
    fn recall(&mut self, environment: &mut CallEnvironment, name: GLuint, depth: u32) -> GlResult<bool> {
        let call = ListCall { name, depth, environment: environment.clone() };
        let Some(outcome) = self.outcomes.get(&call) else { return Ok(false) };
        environment.clone_from(&outcome.environment);
        self.charge(outcome.cost)?;
        Ok(true)
    }

    /// Stores the outcome of `call`, which began when the total was `before` and has left `environment`.
    #[inline(never)]
    fn remember(&mut self, call: ListCall, before: CallCost, environment: &CallEnvironment) -> GlResult {
        if self.outcomes.len() == MAX_OUTCOMES {
            self.outcomes.clear();
        }
        let cost = CallCost {
            steps: self.total.steps - before.steps,
            ignored_calls: self.total.ignored_calls - before.ignored_calls,
        };
        self.outcomes.try_reserve(1)?;
        self.outcomes.insert(call, CallOutcome { cost, environment: environment.clone() });
        Ok(())
    }

    /// Adds `cost` to the total, and fails if that passes a limit.
    fn charge(&mut self, cost: CallCost) -> GlResult {
        self.total.steps += cost.steps;
        self.total.ignored_calls += cost.ignored_calls;
        if self.total.steps > MAX_STEPS || self.total.ignored_calls > MAX_IGNORED_CALLS {
            return Err(self.limit_error());
        }
        Ok(())
    }

    #[cold]
    fn limit_error(&self) -> GlError {
        if self.total.ignored_calls > MAX_IGNORED_CALLS {
            return GlError::invalid_operation(format_args!(
                "nothing was run, since the lists recurse without end: at most {MAX_IGNORED_CALLS} calls may reach the nesting limit"
            ));
        }
        GlError::invalid_operation(format_args!(
            "nothing was run, since the lists that one call reaches may run at most {MAX_STEPS} commands"
        ))
    }
}

/// Empties `table`, and frees its memory if that is large and was mostly unused.
fn clear_table<K, V>(table: &mut FxHashMap<K, V>) {
    if table.capacity() > SMALL_TABLE.max(8 * table.len()) {
        *table = FxHashMap::default();
    } else {
        table.clear();
    }
}
