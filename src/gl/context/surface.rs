//! Keeps the recorded frame, the state and the binding in step when a frame ends or a canvas changes.
//!
//! A canvas is a surface's buffers together with the renderer that draws them.

use std::sync::Arc;

use super::Context;
use crate::base::{Rect, push_with};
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

    /// Whether any command for the surface has been recorded and not yet rendered.
    pub fn has_pending_commands(&self) -> bool {
        self.recorder.has_surface_commands()
    }

    /// Whether the front buffer of a double-buffered surface is a draw buffer, or ever was.
    pub fn may_have_drawn_in_front(&self) -> bool {
        self.state.may_have_drawn_in_front(self.binding.draw.config())
    }

    /// Adds a command to the frame. It must refer to nothing else in the frame.
    pub(super) fn record(&mut self, command: impl FnOnce() -> Command) -> GlResult {
        self.recorder.record(&self.binding, command)
    }

    /// Adds a copy of the back buffer to the front one to the surface's frame, which the caller renders next.
    pub fn record_swap(&mut self) -> GlResult {
        Ok(self.recorder.on_surface(|recorder| push_with(&mut recorder.frame.commands, || Command::Swap))?)
    }

    /// Renders the recorded commands, without presenting them.
    pub fn render_pending(&mut self) -> GlResult {
        self.recorder.end_offscreen_frame(&self.binding).and(self.recorder.render_surface(&self.binding))?;
        // A window system presents the canvas itself, but always calls this first.
        self.release_unused_memory();
        Ok(())
    }

    /// Moves the context to other canvases. The recorded commands are first rendered on the old one, and the
    /// binding changes even if that fails.
    pub fn rebind(&mut self, binding: Binding) -> GlResult {
        let result = self.render_pending();
        let draw_framebuffer = std::mem::replace(&mut self.binding, binding).draw_framebuffer;
        self.binding.draw_framebuffer = draw_framebuffer;
        self.binding.follow_draw_framebuffer();
        self.state.mark_changed();
        result.and(self.change_framebuffers(|_| Ok(())))
    }

    /// Takes on the size of the draw canvas, which any thread may have changed. Each recorded command is
    /// clipped to the old size, so those are dropped, as the resize dropped the pixels.
    pub fn follow_canvas(&mut self) {
        let bounds = self.binding.draw.bounds();
        if bounds != self.binding.surface_bounds {
            self.recorder.restart();
            self.binding.surface_bounds = bounds;
            self.binding.follow_draw_framebuffer();
            self.binding.own_surface = None;
            self.state.mark_changed();
        }
    }

    /// Tells the window system of `event`, if that concerns the surface. Without a window system, the host asks for
    /// each picture.
    pub fn notify(&mut self, event: Event) -> GlResult {
        match event {
            Event::Viewport(_) | Event::Clear if self.framebuffers.draws_on_object() => return Ok(()),
            Event::ReadPixels if self.framebuffers.reads_object() => return Ok(()),
            // From now on, other contexts may look at the textures that were drawn on.
            Event::Flush | Event::Finish => self.recorder.finish_passes(&self.binding)?,
            _ => {}
        }
        if event == Event::Finish {
            self.recorder.note_read();
        }
        let Some(window_system) = self.binding.window_system.clone() else { return Ok(()) };
        let result = window_system.handle(self, event);
        self.follow_canvas();
        result
    }

    /// Cleans up after a command has panicked, which may have left the frame half recorded or half drawn.
    pub fn recover(&mut self) {
        self.recorder.start_over(&self.binding);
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
        self.binding.check_unlocked()?;
        if bounds != self.binding.surface_bounds {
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
