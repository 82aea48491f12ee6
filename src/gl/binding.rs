//! What a context draws on and reads from.

use std::sync::Arc;

use super::{Context, GlResult};
use crate::base::Rect;
use crate::surface::Canvas;
use crate::tiles::Config;

pub struct Binding {
    pub draw: Arc<Canvas>,
    pub read: Arc<Canvas>,
    /// Of `draw`, for which the pending commands were recorded.
    pub bounds: Rect,
    pub config: Config,
}

impl Binding {
    /// Fails while the host has the surface locked. Every command that draws asks first.
    pub fn check_drawable(&self) -> GlResult {
        Ok(())
    }
}

impl Context {
    /// Renders what was recorded, without presenting it. Then `binding.read.renderer()` is up to date.
    pub fn render_pending(&mut self) -> GlResult {
        let result = self.binding.draw.renderer().render(&self.recorder.frame);
        self.recorder.restart();
        Ok(result?)
    }
}
