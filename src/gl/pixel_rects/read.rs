//! Reading the framebuffer: for `glReadPixels`, and for the commands that copy (sections 4.3.2 and 4.3.3).

use super::{BufferKind, FramebufferReader, PackImage, PixelGroup, PixelRects, PixelTransfer};
use crate::base::{DepthEncoding, PeakUsage, Rect, pack_color, release_vec};
use crate::gl::types::GLint;
use crate::gl::{GlError, GlResult};

/// Applies pixel transfer to `values`, which are copied from the read framebuffer to a buffer of `kind`. The
/// read framebuffer's depths have `source_encoding`.
fn transfer_copy(
    transfer: &PixelTransfer,
    source_encoding: DepthEncoding,
    kind: BufferKind,
    values: &mut [u32],
) {
    if (kind == BufferKind::Color && transfer.keeps_colors())
        || (kind == BufferKind::Depth(source_encoding) && transfer.keeps_depths())
    {
        return;
    }
    for value in values {
        *value = match kind {
            BufferKind::Color => pack_color(transfer.stored_color(*value).map(|component| component as f32)),
            BufferKind::Depth(encoding) => encoding.encode(transfer.depth(source_encoding.decode(*value))),
            BufferKind::Stencil => (transfer.stencil((*value).into()) as u8).into(),
        };
    }
}

/// A copy of the part of a rectangle that lies within the read buffer.
#[derive(Default)]
pub struct FramebufferCopy {
    /// The part that was copied, in window coordinates, which count y from the bottom. Its size is never
    /// negative.
    area: Rect,
    /// The lower left corner of the whole rectangle.
    origin: [i32; 2],
    /// The colours, depths or stencil values of `area`, bottom row first.
    values: Vec<u32>,
    /// How much of the memory of `values` recent frames have needed.
    usage: PeakUsage,
}

impl FramebufferCopy {
    /// Where the copied part starts in the whole rectangle.
    pub fn offset(&self) -> [u32; 2] {
        [self.area.x0.abs_diff(self.origin[0]), self.area.y0.abs_diff(self.origin[1])]
    }

    /// The size of the copied part.
    pub fn size(&self) -> [u32; 2] {
        [self.area.width() as u32, self.area.height() as u32]
    }

    /// Fills `values` from (`x`, `y`) of the whole rectangle on. What lay outside the buffer is 0.
    pub fn read_row(&self, [x, y]: [u32; 2], values: &mut [u32]) {
        values.fill(0);
        let [left, bottom] = self.offset();
        let [width, height] = self.size();
        let first = x.max(left);
        let end = (x + values.len() as u32).min(left + width);
        if first < end && (bottom..bottom + height).contains(&y) {
            let start = (y - bottom) as usize * width as usize + (first - left) as usize;
            let count = (end - first) as usize;
            values[(first - x) as usize..][..count].copy_from_slice(&self.values[start..][..count]);
        }
    }

    /// Copies `area` of a buffer that is up to date. `origin` is the corner of the whole rectangle that
    /// `area` is part of.
    fn fill(
        &mut self,
        source: &FramebufferReader<'_>,
        buffer: BufferKind,
        origin: [i32; 2],
        area: Rect,
    ) -> GlResult {
        self.area = Rect::EMPTY;
        self.origin = [0; 2];
        self.values.truncate(area.area());
        self.values.try_reserve(area.area() - self.values.len())?;
        self.values.resize(area.area(), 0);
        self.usage.note(size_of_val(&*self.values));
        source.with_rows(buffer.plane(), area, |read_row| {
            self.area = area;
            self.origin = origin;
            for (y, row) in (area.y0..).zip(self.values.chunks_mut(area.width() as usize)) {
                read_row(y, row);
            }
            Ok(())
        })
    }
}

impl PixelRects {
    /// Counts a presented frame, and frees the memory for copies if it has long been far too large.
    pub fn end_frame(&mut self) {
        if self.copy.usage.end_frame() {
            release_vec(&mut self.copy.values);
            self.copy.area = Rect::EMPTY;
        }
    }

    /// `glReadPixels`, from the rectangle whose lower left corner is `origin`. Pixels outside the read buffer
    /// are not written.
    pub fn read_pixels(
        &mut self,
        source: &mut FramebufferReader<'_>,
        origin: [GLint; 2],
        image: &mut PackImage<'_>,
    ) -> GlResult {
        let group = image.layout.format.group;
        if group == PixelGroup::ColorIndex {
            return Err(GlError::invalid_operation("the colour buffer holds no indices"));
        }
        let config = source.check(group)?;
        BufferKind::all_of(group, config.depth_encoding)
            .try_for_each(|buffer| self.read_buffer(source, buffer, origin, image))?;
        source.recorder.note_read();
        Ok(())
    }

    /// Writes the part of each of the image's pixels that comes from one buffer.
    fn read_buffer(
        &mut self,
        source: &mut FramebufferReader<'_>,
        buffer: BufferKind,
        origin: [GLint; 2],
        image: &mut PackImage<'_>,
    ) -> GlResult {
        let [width, height, _] = image.layout.size;
        let area = source
            .prepare_read(buffer.plane(), Rect::new(origin[0], origin[1], width as i32, height as i32))?;

        // The destination may be the colour buffer itself. Every row is then read before any is written.
        let rows_at_once =
            if source.color_buffer_overlaps(image.memory.addresses()) { area.height().max(1) } else { 1 };
        for y0 in (area.y0..area.y1).step_by(rows_at_once as usize) {
            let band = Rect { y0, y1: y0 + rows_at_once, ..area };
            self.copy.fill(source, buffer, origin, band)?;
            let [x, bottom] = self.copy.offset();
            for (y, row) in
                (bottom..bottom + self.copy.size()[1]).zip(self.copy.values.chunks(area.width() as usize))
            {
                image.write_row(&self.transfer, buffer, [x, y, 0], row);
            }
        }
        Ok(())
    }

    /// Copies the rectangle of `size` at `origin` from the frame as drawn so far, and applies pixel transfer
    /// to it. The result is for a buffer of the kind `buffer`, and the source must have one like it, in any
    /// encoding.
    pub fn copy_from_framebuffer(
        &mut self,
        source: &mut FramebufferReader<'_>,
        buffer: BufferKind,
        origin: [GLint; 2],
        size: [u32; 2],
    ) -> GlResult<&FramebufferCopy> {
        let area = source
            .prepare_copy(buffer.plane(), Rect::new(origin[0], origin[1], size[0] as i32, size[1] as i32))?;
        self.copy.fill(source, buffer, origin, area)?;
        transfer_copy(&self.transfer, source.config()?.depth_encoding, buffer, &mut self.copy.values);
        Ok(&self.copy)
    }
}
