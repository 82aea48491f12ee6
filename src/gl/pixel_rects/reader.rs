//! Gets pixels from the read framebuffer, whether that is a surface or a framebuffer object.
//!
//! Rectangles are in window coordinates, which count y from the bottom. `Planes::COLOR` stands for the colour buffer
//! that `glReadBuffer` chose.

use std::ops::Range;

use super::PixelGroup;
use crate::base::Rect;
use crate::frame::Planes;
use crate::gl::binding::Binding;
use crate::gl::framebuffers::BoundFramebuffer;
use crate::gl::recorder::Recorder;
use crate::gl::state::FixedFunctionState;
use crate::gl::{GlError, GlResult};
use crate::tiles::{Demand, SurfaceConfig};

/// Fills a slice with an area's part of the row with some y. The slice has the area's width.
pub type ReadRow<'a> = &'a dyn Fn(i32, &mut [u32]);

/// The parts of a context that reading the framebuffer needs, borrowed for one command.
pub struct FramebufferReader<'a> {
    /// What a read needs of the recorded commands is rendered first.
    pub recorder: &'a mut Recorder,
    pub binding: &'a Binding,
    /// The surface's plane for the read buffer, or `None` if that is `GL_NONE`.
    color_plane: Option<Planes>,
}

impl<'a> FramebufferReader<'a> {
    pub fn new(state: &FixedFunctionState, recorder: &'a mut Recorder, binding: &'a Binding) -> Self {
        let color_plane =
            state.read_buffer.is_chosen().then(|| state.read_buffer.plane(binding.draw.config()));
        Self { recorder, binding, color_plane }
    }

    /// The buffers that can be read. Fails if the framebuffer is not complete.
    pub fn config(&self) -> GlResult<SurfaceConfig> {
        match &self.binding.read_framebuffer {
            BoundFramebuffer::Surface => Ok(self.binding.read.config()),
            BoundFramebuffer::Object(target) => Ok(target.config),
            BoundFramebuffer::Incomplete(incompleteness) => Err(incompleteness.error()),
        }
    }

    pub fn bounds(&self) -> Rect {
        self.binding
            .read_framebuffer
            .target()
            .map_or_else(|| self.binding.read.bounds(), |target| target.bounds)
    }

    pub fn has_color_buffer(&self) -> bool {
        let target = self.binding.read_framebuffer.target();
        self.color_plane.is_some() && target.is_none_or(|target| target.image(Planes::COLOR).is_some())
    }

    /// Fails unless the framebuffer is complete and has pixels of `group`. Returns its buffers.
    pub fn check_present(&self, group: PixelGroup) -> GlResult<SurfaceConfig> {
        let config = self.config()?;
        if matches!(group, PixelGroup::Color(_)) && !self.has_color_buffer() {
            return Err(GlError::invalid_operation("the read buffer is GL_NONE, or has no image"));
        }
        group.check_present(config)?;
        Ok(config)
    }

    /// Checks the same for an OpenGL call, which cannot read a multisampled framebuffer object.
    pub fn check(&self, group: PixelGroup) -> GlResult<SurfaceConfig> {
        let config = self.check_present(group)?;
        if config.multisampled && self.binding.read_framebuffer.target().is_some() {
            return Err(GlError::invalid_operation(
                "a multisampled framebuffer object must be blitted to be read",
            ));
        }
        Ok(config)
    }

    /// Brings a single `plane` up to date in `rect`, and returns the part of that within the framebuffer.
    pub fn prepare_read(&mut self, plane: Planes, rect: Rect) -> GlResult<Rect> {
        self.prepare(plane, rect, |area, plane| Demand::Read { area, plane })
    }

    /// Does the same for a copy, which is likely to come again in the next frame.
    pub fn prepare_copy(&mut self, plane: Planes, rect: Rect) -> GlResult<Rect> {
        self.prepare(plane, rect, |area, plane| Demand::Copy { area, plane })
    }

    fn prepare(&mut self, plane: Planes, rect: Rect, demand: fn(Rect, Planes) -> Demand) -> GlResult<Rect> {
        let area = rect.intersect(self.bounds());
        if area.is_empty() {
            return Ok(Rect::EMPTY);
        }
        if let Some(target) = self.binding.read_framebuffer.target() {
            target.image(plane).map(|image| self.recorder.finished_level(self.binding, image)).transpose()?;
        } else {
            let surface = self.binding.surface_bounds;
            let from_top = area.flipped(surface.height()).intersect(surface);
            self.recorder.render_surface_for(self.binding, demand(from_top, self.surface_plane(plane)))?;
        }
        Ok(area)
    }

    /// Lets `body` read the rows of `area`, which has been prepared. It is not called if the area is empty, or
    /// another thread has made the surface too small for it.
    pub fn with_rows(
        &self,
        plane: Planes,
        area: Rect,
        body: impl FnOnce(ReadRow<'_>) -> GlResult,
    ) -> GlResult {
        if area.is_empty() {
            return Ok(());
        }
        let columns = area.x0 as usize..area.x1 as usize;
        if let Some(target) = self.binding.read_framebuffer.target() {
            let image = target.image(plane).expect("the buffer is present");
            let level = image.level()?;
            let [left, bottom, slice] = image.corner();
            let base = image.base_format();
            return body(&|y, values| {
                let texels = &level.row(bottom + y as u32, slice)[left as usize..][columns.clone()];
                for (value, &texel) in values.iter_mut().zip(texels) {
                    *value = base.color_of(texel);
                }
            });
        }
        let mut renderer = self.binding.read.renderer();
        if !renderer.bounds().contains(area) {
            return Ok(());
        }
        let height = renderer.bounds().height();
        if plane == Planes::STENCIL {
            let stencil =
                renderer.buffers(area.flipped(height)).stencil.as_ref().expect("the buffer is present");
            return body(&|y, values| {
                for (value, &stored) in values.iter_mut().zip(&stencil.row(height - 1 - y)[columns.clone()]) {
                    *value = stored.into();
                }
            });
        }
        let pixels = renderer
            .demanded(area.flipped(height), self.surface_plane(plane))
            .expect("the buffer is present");
        body(&|y, values| values.copy_from_slice(pixels.row(height - 1 - y)))
    }

    fn surface_plane(&self, plane: Planes) -> Planes {
        self.color_plane.filter(|_| plane == Planes::COLOR).unwrap_or(plane)
    }

    /// Whether any of the memory of the surface's colour buffer that is read lies within `addresses`.
    pub(super) fn color_buffer_overlaps(&self, addresses: Range<usize>) -> bool {
        if self.binding.read_framebuffer.target().is_some() {
            return false;
        }
        let colors =
            self.binding.read.renderer().color(self.surface_plane(Planes::COLOR)).values().as_ptr_range();
        addresses.start < colors.end.addr() && colors.start.addr() < addresses.end
    }
}
