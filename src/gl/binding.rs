//! The surfaces that a context draws on and reads from, and the window system that shows them.
//!
//! A canvas is a surface's buffers together with the renderer that draws them. Several contexts may share
//! one.

use std::sync::Arc;

use super::framebuffers::BoundFramebuffer;
use super::{Context, GlError, GlResult};
use crate::base::Rect;
use crate::format::SurfaceLayout;
use crate::surface::Canvas;
use crate::tiles::SurfaceConfig;

/// A GL call that the window system must hear of, because it may have to show the front buffer or follow a
/// window's new size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `glFlush`.
    Flush,
    /// `glFinish`.
    Finish,
    /// `glViewport`, with its rectangle.
    Viewport(Rect),
    /// `glClear`, which starts most frames.
    Clear,
    /// `glReadPixels`, before it reads.
    ReadPixels,
}

/// The part of GLX or OSMesa that a context calls back.
pub trait WindowSystem: Send + Sync {
    /// Reacts to `event`. The recorded commands have not been rendered for it, and no canvas is locked.
    /// Afterwards the context takes on the size of its canvas.
    fn handle(&self, context: &mut Context, event: Event) -> GlResult;

    /// Whether anything but the calling thread may draw on the drawable.
    fn is_shared(&self) -> bool;
}

/// The canvases and the framebuffers that one context is bound to.
pub struct Binding {
    pub draw: Arc<Canvas>,
    pub read: Arc<Canvas>,
    /// The size that `draw` had when the pending commands were recorded. Another thread may have resized it
    /// since.
    pub surface_bounds: Rect,
    /// What commands draw on and read from: these canvases, or framebuffer objects.
    pub draw_framebuffer: BoundFramebuffer,
    pub read_framebuffer: BoundFramebuffer,
    /// The size and the buffers of the draw framebuffer.
    pub bounds: Rect,
    pub config: SurfaceConfig,
    /// False for an EGL context that is current with no surface. Its canvases are then placeholders.
    pub has_default_framebuffer: bool,
    /// Absent for a context from `tglCreateContext`, whose host asks for each picture.
    pub window_system: Option<Arc<dyn WindowSystem>>,
    /// Where the context's own surface was when `tglGetSurface` or `tglLockSurface` last gave it to the host.
    pub(super) own_surface: Option<SurfaceLayout>,
    /// Whether a `tglLockSurface` awaits its `tglUnlockSurface`.
    pub(super) locked: bool,
}

impl Binding {
    pub fn new(draw: Arc<Canvas>, read: Arc<Canvas>, window_system: Option<Arc<dyn WindowSystem>>) -> Self {
        let bounds = draw.bounds();
        let config = draw.config();
        Self {
            draw,
            read,
            surface_bounds: bounds,
            draw_framebuffer: BoundFramebuffer::Surface,
            read_framebuffer: BoundFramebuffer::Surface,
            bounds,
            config,
            has_default_framebuffer: true,
            window_system,
            own_surface: None,
            locked: false,
        }
    }

    /// Whether a read may draw only the part of the frame that it needs. The rest is then owed by this
    /// context, so no other may draw on the canvas meanwhile.
    pub fn may_render_in_part(&self) -> bool {
        Arc::ptr_eq(&self.draw, &self.read)
            && !self.window_system.as_ref().is_some_and(|system| system.is_shared())
    }

    /// Makes [`Self::bounds`] and [`Self::config`] those of the draw framebuffer, after that or the surface changed.
    pub fn follow_draw_framebuffer(&mut self) {
        let target = self.draw_framebuffer.target();
        self.bounds = target.map_or(self.surface_bounds, |target| target.bounds);
        self.config = target.map_or(self.draw.config(), |target| target.config);
    }

    /// Fails while the host has the surface locked.
    #[inline]
    pub fn check_unlocked(&self) -> GlResult {
        if self.locked {
            return Err(GlError::invalid_operation("the surface is locked"));
        }
        Ok(())
    }

    /// Fails while the surface is locked, or the draw framebuffer is not complete. Every command that draws checks
    /// this first.
    #[inline]
    pub fn check_drawable(&self) -> GlResult {
        if let BoundFramebuffer::Incomplete(incompleteness) = self.draw_framebuffer {
            return Err(incompleteness.error());
        }
        self.check_unlocked()
    }
}
