//! Reading the framebuffer: for `glReadPixels`, and for the commands that copy (sections 4.3.2 and 4.3.3).

use super::{Group, ImageMut, PixelRects, Transfer};
use crate::base::{Plane, Rect, pack_color, pack_depth};
use crate::frame::Planes;
use crate::gl::types::GLint;
use crate::gl::{Context, GlError, GlResult};
use crate::tiles::{Renderer, SurfaceConfig};

/// The kinds of buffer that pixels come from and go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Buffer {
    Color,
    Depth,
    Stencil,
}

impl Buffer {
    pub fn of(group: Group) -> Self {
        match group {
            Group::Color(_) | Group::ColorIndex => Self::Color,
            Group::Depth => Self::Depth,
            Group::Stencil => Self::Stencil,
        }
    }

    pub(super) fn check_present(self, config: SurfaceConfig) -> GlResult {
        match self {
            Self::Depth if !config.planes.contains(Planes::DEPTH) => {
                Err(GlError::invalid_operation("there is no depth buffer"))
            }
            Self::Stencil if !config.planes.contains(Planes::STENCIL) => {
                Err(GlError::invalid_operation("there is no stencil buffer"))
            }
            _ => Ok(()),
        }
    }

    /// Applies pixel transfer to values that go from one buffer to another.
    fn transfer(self, transfer: &Transfer, values: &mut [u32]) {
        if self == Self::Color && transfer.keeps_colors() {
            return;
        }
        for value in values {
            *value = match self {
                Self::Color => pack_color(transfer.stored_color(*value).map(|c| c as f32)),
                Self::Depth => pack_depth(transfer.stored_depth(*value)),
                Self::Stencil => (transfer.stencil((*value).into()) as u8).into(),
            };
        }
    }
}

/// A copy of the part of a rectangle that lies within the read buffer.
#[derive(Default)]
pub struct Capture {
    /// With y from the bottom, and never of negative size.
    area: Rect,
    /// The corner of the whole rectangle.
    origin: [i32; 2],
    /// Bottom row first.
    values: Vec<u32>,
}

impl Capture {
    /// Where the captured part starts in the whole rectangle.
    pub fn offset(&self) -> [u32; 2] {
        [self.area.x0.abs_diff(self.origin[0]), self.area.y0.abs_diff(self.origin[1])]
    }

    /// The size of the captured part.
    pub fn size(&self) -> [u32; 2] {
        [self.area.width() as u32, self.area.height() as u32]
    }

    /// Fills `values` from (`x`, `y`) of the whole rectangle on. What lay outside the buffer is 0.
    pub fn read_row(&self, [x, y]: [u32; 2], values: &mut [u32]) {
        values.fill(0);
        let ([left, bottom], [width, height]) = (self.offset(), self.size());
        let (first, end) = (x.max(left), (x + values.len() as u32).min(left + width));
        if first < end && (bottom..bottom + height).contains(&y) {
            let start = (y - bottom) as usize * width as usize + (first - left) as usize;
            let count = (end - first) as usize;
            values[(first - x) as usize..][..count].copy_from_slice(&self.values[start..][..count]);
        }
    }

    /// Copies `area`, the part of a rectangle from `origin` that is within the buffer.
    fn fill(
        &mut self,
        renderer: &mut Renderer,
        buffer: Buffer,
        color: Planes,
        origin: [i32; 2],
        area: Rect,
    ) -> GlResult {
        fn copy<T: bytemuck::Pod + Into<u32>>(plane: Option<&Plane<T>>, area: Rect, values: &mut Vec<u32>) {
            let plane = plane.expect("the buffer is present");
            let area = area.flipped(plane.bounds().height());
            for y in (area.y0..area.y1).rev() {
                values.extend(plane.row(y)[area.x0 as usize..area.x1 as usize].iter().map(|&v| v.into()));
            }
        }
        self.values.clear();
        // Another thread may have resized the buffer since the area was worked out.
        if area.is_empty() || !renderer.bounds().contains(area) {
            (self.area, self.origin) = (Rect::EMPTY, [0; 2]);
            return Ok(());
        }
        self.values.try_reserve(area.area())?;
        (self.area, self.origin) = (area, origin);
        match buffer {
            Buffer::Color => copy(Some(renderer.color(color)), area, &mut self.values),
            Buffer::Depth => copy(renderer.buffers().depth.as_ref(), area, &mut self.values),
            Buffer::Stencil => copy(renderer.buffers().stencil.as_ref(), area, &mut self.values),
        }
        Ok(())
    }
}

impl Context {
    pub fn read_pixels(&mut self, origin: [GLint; 2], image: &mut ImageMut<'_>) -> GlResult {
        let group = image.layout.format.group;
        if group == Group::ColorIndex {
            return Err(GlError::invalid_operation("the colour buffer holds no indices"));
        }
        let buffer = Buffer::of(group);
        let [width, height, _] = image.layout.size;
        let area = self.prepare_to_read(buffer, origin, [width, height])?;

        // The destination may be the colour buffer itself. Then all is read before any is written.
        let plane = self.read_plane();
        let source = self.binding.read.renderer().color(plane).values().as_ptr_range();
        let destination = image.memory.addresses();
        let aliased = destination.start < source.end.addr() && source.start.addr() < destination.end;
        let rows_at_once = if aliased { area.height().max(1) } else { 1 };

        let PixelRects { capture, transfer, .. } = &mut self.pixel_rects;
        for y0 in (area.y0..area.y1).step_by(rows_at_once as usize) {
            let band = Rect { y0, y1: y0 + rows_at_once, ..area };
            capture.fill(&mut self.binding.read.renderer(), buffer, plane, origin, band)?;
            let [x, bottom] = capture.offset();
            for (y, row) in (bottom..).zip(capture.values.chunks(area.width() as usize)) {
                image.write_row(transfer, [x, y, 0], row);
            }
        }
        Ok(())
    }

    /// Fills `pixel_rects.capture` from the frame as drawn so far, through pixel transfer.
    pub fn capture(&mut self, buffer: Buffer, origin: [GLint; 2], size: [u32; 2]) -> GlResult {
        let area = self.prepare_to_read(buffer, origin, size)?;
        let plane = self.read_plane();
        let PixelRects { capture, transfer, .. } = &mut self.pixel_rects;
        capture.fill(&mut self.binding.read.renderer(), buffer, plane, origin, area)?;
        buffer.transfer(transfer, &mut capture.values);
        Ok(())
    }

    /// Returns the part of a rectangle that is within the read buffer, and brings it up to date.
    fn prepare_to_read(&mut self, buffer: Buffer, origin: [GLint; 2], size: [u32; 2]) -> GlResult<Rect> {
        buffer.check_present(self.binding.read.config())?;
        let area = Rect::new(origin[0], origin[1], size[0] as i32, size[1] as i32)
            .intersect(self.binding.read.bounds());
        if area.is_empty() {
            return Ok(Rect::EMPTY);
        }
        self.render_pending()?;
        Ok(area)
    }
}
