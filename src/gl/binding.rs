//! What a context draws on and reads from.

use std::sync::Arc;

use super::{Context, GlError, GlResult};
use crate::base::Rect;
use crate::format::SurfaceLayout;
use crate::surface::Canvas;
use crate::tiles::SurfaceConfig;

/// A call that matters where the host can see a buffer without asking for it, or resize it unannounced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Flush,
    Finish,
    /// `glViewport`, with its rectangle.
    Viewport(Rect),
    /// `glClear`, which starts most frames.
    Clear,
    ReadPixels,
}

/// GLX or OSMesa.
pub trait WindowSystem: Send + Sync {
    /// Nothing has been rendered for the event, and no canvas is locked. The context takes on the size of
    /// its canvas afterwards.
    fn handle(&self, context: &mut Context, event: Event) -> GlResult;
}

pub struct Binding {
    pub draw: Arc<Canvas>,
    pub read: Arc<Canvas>,
    /// Of `draw`, for which the pending commands were recorded.
    pub bounds: Rect,
    pub config: SurfaceConfig,
    pub window_system: Option<Arc<dyn WindowSystem>>,
    /// The own surface, as the host was last given it.
    pub(super) lent: Option<SurfaceLayout>,
    pub(super) locked: bool,
}

impl Binding {
    pub fn new(draw: Arc<Canvas>, read: Arc<Canvas>, window_system: Option<Arc<dyn WindowSystem>>) -> Self {
        let (bounds, config) = (draw.bounds(), draw.config());
        Self { draw, read, bounds, config, window_system, lent: None, locked: false }
    }

    /// Fails while the host has the surface locked. Every command that draws asks first.
    #[inline]
    pub fn check_drawable(&self) -> GlResult {
        if self.locked {
            return Err(GlError::invalid_operation("the surface is locked"));
        }
        Ok(())
    }
}

impl Context {
    /// Renders what was recorded, without presenting it. Then `binding.read.renderer()` is up to date.
    pub fn render_pending(&mut self) -> GlResult {
        let result = self.binding.draw.render(&self.recorder.frame, self.binding.bounds);
        self.recorder.restart();
        Ok(result?)
    }

    /// Pending work lands on the old canvas first. The binding changes even if that fails.
    pub fn rebind(&mut self, binding: Binding) -> GlResult {
        let result = self.render_pending();
        self.binding = binding;
        self.state.mark_changed();
        result
    }

    /// Takes on the size of the canvas, which any thread may have changed. It comes between commands, since
    /// each is clipped to one size.
    pub fn follow_canvas(&mut self) {
        let bounds = self.binding.draw.bounds();
        if bounds != self.binding.bounds {
            self.recorder.restart();
            self.binding.bounds = bounds;
            self.binding.lent = None;
            self.state.mark_changed();
        }
    }

    /// Does nothing without a window system: a host that must ask for the picture can wait until it does.
    pub fn notify(&mut self, event: Event) -> GlResult {
        let Some(window_system) = self.binding.window_system.clone() else { return Ok(()) };
        let result = window_system.handle(self, event);
        self.follow_canvas();
        result
    }

    /// A command has panicked, so the frame may be half recorded or half drawn.
    pub fn recover(&mut self) {
        self.recorder.restart();
        self.binding.draw.forget_history();
    }
}
