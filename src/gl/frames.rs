//! Ending a frame, and the host's access to the surface.

use super::constants::{GL_INVALID_ENUM, GL_OUT_OF_MEMORY};
use super::{Context, GlError, GlResult};
use crate::base::{MAX_SURFACE_SIZE, Rect};
use crate::format::{HostSurface, SurfaceLayout};
use crate::surface::{Failure, FrameNumber, overlap};

/// The bounds of a surface of a size that the host chose.
pub fn surface_bounds(width: i32, height: i32) -> GlResult<Rect> {
    if [width, height].iter().any(|side| !(1..=MAX_SURFACE_SIZE).contains(side)) {
        return Err(GlError::invalid_value(format_args!(
            "the size is {width}x{height}, but width and height must be from 1 to {MAX_SURFACE_SIZE}"
        )));
    }
    Ok(Rect::new(0, 0, width, height))
}

impl Context {
    pub fn present(&mut self, target: Option<HostSurface>) -> GlResult {
        self.binding.check_drawable()?;
        target.as_ref().map_or(Ok(()), |target| self.check_target(target.layout()))?;
        self.render_pending()?;
        self.binding.draw.present(target, |_| ())?;
        self.report_queued_failure();
        Ok(())
    }

    pub fn queue_frame(&mut self, target: HostSurface<'static>) -> GlResult<FrameNumber> {
        self.binding.check_drawable()?;
        self.check_target(target.layout())?;
        let number = self.binding.draw.queue(&mut self.recorder.frame, self.binding.bounds, target);
        let number = number
            .ok_or_else(|| GlError::new(GL_OUT_OF_MEMORY, "at most 65536 contexts can queue frames"))?;
        self.recorder.restart();
        self.report_queued_failure();
        Ok(number)
    }

    /// The own surface, with every call so far in it.
    pub fn surface(&mut self) -> GlResult<SurfaceLayout> {
        self.render_pending()?;
        Ok(*self.binding.lent.insert(self.binding.draw.surface()?))
    }

    pub fn lock_surface(&mut self) -> GlResult<SurfaceLayout> {
        self.binding.check_drawable()?;
        self.render_pending()?;
        let layout = self.binding.draw.lock()?;
        self.binding.locked = true;
        Ok(*self.binding.lent.insert(layout))
    }

    pub fn unlock_surface(&mut self, written: Option<Rect>) -> GlResult {
        if !self.binding.locked {
            return Err(GlError::invalid_operation("the surface is not locked"));
        }
        self.binding.locked = false;
        self.binding.draw.unlock(written.unwrap_or(self.binding.bounds));
        Ok(())
    }

    pub fn resize(&mut self, bounds: Rect) -> GlResult {
        self.binding.check_drawable()?;
        if bounds != self.binding.bounds {
            // Its pixels are about to go, but queries count its samples, and a failure keeps it.
            self.render_pending()?;
            self.binding.draw.resize(bounds)?;
            self.follow_canvas();
        }
        Ok(())
    }

    fn check_target(&self, target: SurfaceLayout) -> GlResult {
        let SurfaceLayout { width, height, format, .. } = target;
        let bounds = self.binding.bounds;
        if format.is_depth() {
            return Err(GlError::new(GL_INVALID_ENUM, "the target's format is not a colour format"));
        }
        if Rect::new(0, 0, width, height) != bounds {
            return Err(GlError::invalid_value(format_args!(
                "the target's size is {width}x{height}, but the context's is {}x{}",
                bounds.width(),
                bounds.height()
            )));
        }
        if self.binding.lent.is_some_and(|own| overlap(own, target)) {
            return Err(GlError::invalid_value("the target is the context's own surface"));
        }
        Ok(())
    }

    /// A queued frame fails after its call has returned, so the next present carries the news.
    fn report_queued_failure(&mut self) {
        let error = match self.binding.draw.take_failure() {
            Some(Failure::OutOfMemory) => GlError::new(GL_OUT_OF_MEMORY, "out of memory in a queued frame"),
            Some(Failure::Panic) => GlError::internal(),
            None => return,
        };
        self.fail("tglQueueFrame", &error);
    }
}
