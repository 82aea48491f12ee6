//! Display lists.

use super::{Context, GlResult};

#[derive(Default)]
pub struct Objects {}

#[derive(Default)]
pub struct Lists {}

impl Lists {
    /// Whether a `glNewList` awaits its `glEndList`.
    pub fn is_compiling(&self) -> bool {
        false
    }
}

impl Context {
    /// Runs `command` through [`Context::execute`], or adds it to the list being compiled, or both.
    /// Its errors come when it runs, under the name `call`.
    #[inline]
    pub fn submit(
        &mut self,
        _call: &'static str,
        command: impl Fn(&mut Self) -> GlResult + Send + Sync + 'static,
    ) -> GlResult {
        self.execute(command)
    }
}
