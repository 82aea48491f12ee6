//! `glDrawPixels`, `glCopyPixels` and `glBitmap` (sections 3.6.4, 3.7 and 4.3.3).

use super::layout::parse_size;
use super::reach::Reach;
use super::{Buffer, Image, PixelRects};
use crate::base::Bitwise;
use crate::frame::{Command, FragmentState, PixelKind, PixelPlacement, PixelRect, RasterAttributes, Slot};
use crate::gl::arguments::clamp_to_unit;
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint, GLsizei};
use crate::gl::{Context, GlError, GlResult};

/// A bitmap's corner is rounded down. This keeps a raster position that should have been a whole number,
/// but for the rounding of its transformation, from falling into the pixel before.
const BITMAP_NUDGE: f32 = 1.0 / 1024.0;

/// An image on its way to the surface.
struct Source {
    kind: PixelKind,
    size: [u32; 2],
    origin: [f32; 2],
    zoom: [f32; 2],
}

impl Context {
    pub fn draw_pixels(&mut self, image: Image<'_>) -> GlResult {
        let buffer = Buffer::of(image.layout.format.group);
        buffer.check_present(self.binding.config)?;
        if !self.rasterizes(GL_DRAW_PIXEL_TOKEN)? || !image.has_pixels() {
            return Ok(());
        }
        let [width, height, _] = image.layout.size;
        self.record_pixels(&self.zoomed(buffer, [width, height]), |pixel_rects, [x, y], values| {
            image.read_row(&pixel_rects.transfer, [x, y, 0], values);
        })
    }

    pub fn copy_pixels(&mut self, corner: [GLint; 2], sides: [GLsizei; 2], kind: GLenum) -> GlResult {
        let [width, height, _] = parse_size(&sides)?;
        let buffer = match kind {
            GL_COLOR => Buffer::Color,
            GL_DEPTH => Buffer::Depth,
            GL_STENCIL => Buffer::Stencil,
            _ => return Err(GlError::invalid_enum("type", kind)),
        };
        buffer.check_present(self.binding.config)?;
        if !self.rasterizes(GL_COPY_PIXEL_TOKEN)? {
            return Ok(());
        }
        self.capture(buffer, corner, [width, height])?;

        // Pixels from outside the read buffer make no fragments.
        let offset = self.pixel_rects.capture.offset();
        let mut source = self.zoomed(buffer, self.pixel_rects.capture.size());
        source.origin = [0, 1].map(|axis| source.origin[axis] + source.zoom[axis] * offset[axis] as f32);
        self.record_pixels(&source, |pixel_rects, [x, y], values| {
            pixel_rects.capture.read_row([offset[0] + x, offset[1] + y], values);
        })
    }

    pub fn bitmap(&mut self, image: Image<'_>, hot_spot: [f32; 2], advance: [f32; 2]) -> GlResult {
        if self.rasterizes(GL_BITMAP_TOKEN)? && image.has_pixels() {
            let position = self.pixel_rects.raster.vertex.position;
            let [width, height, _] = image.layout.size;
            let source = Source {
                kind: PixelKind::Bitmap,
                size: [width, height],
                origin: [0, 1].map(|axis| (position[axis] - hot_spot[axis] + BITMAP_NUDGE).floor()),
                zoom: [1.0; 2],
            };
            self.record_pixels(&source, |_, [x, y], values| image.read_bits([x, y, 0], values))?;
        }
        self.pixel_rects.raster.advance(advance);
        Ok(())
    }

    /// Whether a rectangle at the raster position makes fragments. In feedback mode it makes `token`.
    fn rasterizes(&mut self, token: GLenum) -> GlResult<bool> {
        self.binding.check_drawable()?;
        let raster = self.pixel_rects.raster;
        Ok(raster.valid && !self.divert_pixel_rect(token, &raster.vertex))
    }

    fn zoomed(&self, buffer: Buffer, size: [u32; 2]) -> Source {
        let kind = match buffer {
            Buffer::Color => PixelKind::Color,
            Buffer::Depth => PixelKind::Depth,
            Buffer::Stencil => PixelKind::Stencil { write_mask: self.state.stencil_write_mask() },
        };
        let [x, y, ..] = self.pixel_rects.raster.vertex.position;
        Source { kind, size, origin: [x, y], zoom: self.pixel_rects.zoom }
    }

    /// Records the visible part of an image. `read` fills a run of values from a position in the image.
    fn record_pixels(
        &mut self,
        source: &Source,
        read: impl Fn(&PixelRects, [u32; 2], &mut [u32]),
    ) -> GlResult {
        let visible = self.clip().flipped(self.binding.bounds.height());
        let reach =
            |axis: usize, range| Reach::new(source.origin[axis], source.zoom[axis], source.size[axis], range);
        let (Some(columns), Some(rows)) =
            (reach(0, visible.x0..visible.x1), reach(1, visible.y0..visible.y1))
        else {
            return Ok(());
        };
        let fragment_state = self.fragment_state_id()?;

        let frame = &mut self.recorder.frame;
        let (first_pixel, count) = (frame.pixels.len(), columns.count as usize * rows.count as usize);
        frame.pixels.try_reserve(count)?;
        frame.pixels.resize(first_pixel + count, 0);
        let run_length = columns.run_length();
        for (y, row) in (0..).zip(frame.pixels[first_pixel..].chunks_mut(columns.count as usize)) {
            for (run, values) in (0..).zip(row.chunks_mut(run_length as usize)) {
                read(&self.pixel_rects, [columns.source(run * run_length), rows.source(y)], values);
            }
        }

        let raster = &self.pixel_rects.raster.vertex;
        let attributes =
            read_by(&frame.fragment_states[fragment_state as usize], source.kind, raster.attributes);
        let first_constant = frame.constants.len() as u32;
        frame.constants.extend_from_slice(bytemuck::cast_slice::<_, Slot>(&[attributes]));
        let placement = PixelPlacement {
            kind: source.kind,
            size: [columns.count, rows.count],
            origin: Bitwise([columns.origin, rows.origin]),
            zoom: Bitwise([columns.zoom, rows.zoom]),
            depth: Bitwise(clamp_to_unit(raster.position[2])),
        };
        let counter = self.vertices.sample_counter();
        self.record(|| {
            Command::Pixels(PixelRect { placement, first_pixel, first_constant, fragment_state, counter })
        })
    }
}

/// Zeroes the attributes that no fragment reads. They are often left over from whatever was drawn last.
fn read_by(state: &FragmentState, kind: PixelKind, attributes: RasterAttributes) -> RasterAttributes {
    let RasterAttributes { color, secondary_and_fog, coordinates } = attributes;
    let kept = |is_read: bool, slot: Slot| if is_read { slot } else { Slot::default() };
    RasterAttributes {
        color: kept(matches!(kind, PixelKind::Bitmap | PixelKind::Depth), color),
        secondary_and_fog: kept(state.color_sum || state.fog.is_some(), secondary_and_fog),
        coordinates: std::array::from_fn(|unit| kept(state.units[unit].is_some(), coordinates[unit])),
    }
}
