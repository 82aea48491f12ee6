//! The lists of a group of contexts, by name.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use parking_lot::RwLock;
use rangemap::RangeSet;

use super::Op;
use crate::gl::GlResult;
use crate::gl::arguments::parse_count;
use crate::gl::types::{GLsizei, GLuint};

/// A list that is being replayed outlives its deletion.
pub type List = Arc<Vec<Op>>;

const NAMES: Range<u64> = 1..1 << GLuint::BITS;

#[derive(Default)]
pub struct Objects(RwLock<Table>);

#[derive(Default)]
struct Table {
    /// As ranges, so that generating or deleting two billion empty lists costs no more than one.
    used: RangeSet<u64>,
    defined: BTreeMap<u64, List>,
}

impl Objects {
    /// The first of `count` new empty lists, or 0 if no such run of names is free.
    pub fn generate(&self, count: GLsizei) -> GlResult<GLuint> {
        let count = parse_count("range", count)? as u64;
        let used = &mut self.0.write().used;
        // Names past the highest come first: they are found at once, and a stale name stays harmless.
        let tail = used.last().map_or(NAMES.start, |last| last.end)..NAMES.end;
        let gap = std::iter::once(tail).chain(used.gaps(&NAMES)).find(|gap| gap.end - gap.start >= count);
        let Some(gap) = gap.filter(|_| count > 0) else { return Ok(0) };
        used.insert(gap.start..gap.start + count);
        Ok(gap.start as GLuint)
    }

    pub fn delete(&self, first: GLuint, count: GLsizei) -> GlResult {
        let names = u64::from(first)..u64::from(first) + parse_count("range", count)? as u64;
        let mut table = self.0.write();
        while let Some((&name, _)) = table.defined.range(names.clone()).next() {
            table.defined.remove(&name);
        }
        if !names.is_empty() {
            table.used.remove(names);
        }
        Ok(())
    }

    pub fn contains(&self, name: GLuint) -> bool {
        self.0.read().used.contains(&name.into())
    }

    pub(super) fn get(&self, name: GLuint) -> Option<List> {
        self.0.read().defined.get(&name.into()).cloned()
    }

    pub(super) fn define(&self, name: GLuint, ops: Vec<Op>) {
        let (mut table, name) = (self.0.write(), u64::from(name));
        table.used.insert(name..name + 1);
        table.defined.insert(name, Arc::new(ops));
    }
}
