//! Keeps the recorded frame, the state and the binding in step when a frame ends or a canvas changes.
//!
//! A canvas is a surface's buffers together with the renderer that draws them.

use std::sync::Arc;

use super::Context;
use crate::base::Rect;
use crate::format::{HostSurface, SurfaceLayout};
use crate::frame::Command;
use crate::gl::GlResult;
use crate::gl::binding::{Binding, Event};
use crate::surface::{Canvas, FrameNumber};

impl Context {
    /// The canvas that the context draws on.
    pub fn draw_canvas(&self) -> &Arc<Canvas> {
        &self.binding.draw
    }

    /// Whether any command has been recorded and not yet rendered.
    pub fn has_pending_commands(&self) -> bool {
        !self.recorder.frame.commands.is_empty()
    }

    /// Whether the front buffer of a double-buffered surface is a draw buffer, or ever was.
    pub fn may_have_drawn_in_front(&self) -> bool {
        self.state.may_have_drawn_in_front(self.binding.config)
    }

    /// Adds a command to the frame. It must refer to nothing else in the frame.
    pub fn record(&mut self, command: impl FnOnce() -> Command) -> GlResult {
        self.recorder.record(&self.binding, command)
    }

    /// Renders the recorded commands on the draw canvas, without presenting them.
    pub fn render_pending(&mut self) -> GlResult {
        self.recorder.render(&self.binding)?;
        // A window system presents the canvas itself, but always calls this first.
        self.release_unused_memory();
        Ok(())
    }

    /// Moves the context to other canvases. The recorded commands are first rendered on the old one, and the
    /// binding changes even if that fails.
    pub fn rebind(&mut self, binding: Binding) -> GlResult {
        let result = self.render_pending();
        self.binding = binding;
        self.state.mark_changed();
        result
    }

    /// Takes on the size of the draw canvas, which any thread may have changed. Each recorded command is
    /// clipped to the old size, so those are dropped, as the resize dropped the pixels.
    pub fn follow_canvas(&mut self) {
        let bounds = self.binding.draw.bounds();
        if bounds != self.binding.bounds {
            self.recorder.restart();
            self.binding.bounds = bounds;
            self.binding.own_surface = None;
            self.state.mark_changed();
        }
    }

    /// Tells the window system of `event`. Without one it does nothing, since the host then asks for each
    /// picture.
    pub fn notify(&mut self, event: Event) -> GlResult {
        let Some(window_system) = self.binding.window_system.clone() else { return Ok(()) };
        let result = window_system.handle(self, event);
        self.follow_canvas();
        result
    }

    /// Cleans up after a command has panicked, which may have left the frame half recorded or half drawn.
    pub fn recover(&mut self) {
        self.recorder.restart();
        self.binding.draw.forget_history();
    }

    /// `tglPresentBufferTo`, or with no target `tglPresentBuffer`.
    pub fn present(&mut self, target: Option<HostSurface>) -> GlResult {
        self.binding.present(&mut self.recorder, target)?;
        self.release_unused_memory();
        self.report_queued_failure();
        Ok(())
    }

    /// `tglQueueFrame`.
    pub fn queue_frame(&mut self, target: HostSurface<'static>) -> GlResult<FrameNumber> {
        let number = self.binding.queue_frame(&mut self.recorder, target)?;
        self.release_unused_memory();
        self.report_queued_failure();
        Ok(number)
    }

    /// `tglGetSurface`.
    pub fn surface(&mut self) -> GlResult<SurfaceLayout> {
        self.binding.surface(&mut self.recorder)
    }

    /// `tglLockSurface`.
    pub fn lock_surface(&mut self) -> GlResult<SurfaceLayout> {
        self.binding.lock_surface(&mut self.recorder)
    }

    /// `tglUnlockSurface`.
    pub fn unlock_surface(&mut self, written: Option<Rect>) -> GlResult {
        self.binding.unlock_surface(written)
    }

    /// `tglResize`.
    pub fn resize(&mut self, bounds: Rect) -> GlResult {
        self.binding.check_drawable()?;
        if bounds != self.binding.bounds {
            self.binding.resize_canvas(&mut self.recorder, bounds)?;
            self.follow_canvas();
        }
        Ok(())
    }

    /// Counts a present, if there has been one, for the memory that the context keeps outside its frame. What
    /// recent frames have not needed goes back to the system.
    fn release_unused_memory(&mut self) {
        if self.recorder.take_present() {
            self.vertices.mesh_cache.drop_unused(self.recorder.generation());
            self.vertices.immediate.end_frame();
            self.pixel_rects.end_frame();
        }
    }

    /// A queued frame fails after its call has returned, so the next present raises its error.
    fn report_queued_failure(&mut self) {
        if let Some(error) = self.binding.take_queued_failure() {
            self.fail("tglQueueFrame", &error);
        }
    }
}
