//! `glDrawPixels`, `glCopyPixels` and `glBitmap` (sections 3.6.4, 3.7 and 4.3.3).

use super::visible_axis::VisibleAxis;
use super::{BufferKind, FramebufferReader, PixelRects, UnpackImage, parse_size};
use crate::base::Bitwise;
use crate::frame::{Command, FragmentState, PixelKind, PixelPlacement, PixelRect, RasterAttributes, Slot};
use crate::gl::arguments::clamp_to_unit;
use crate::gl::constants::*;
use crate::gl::draw_assembler::DrawAssembler;
use crate::gl::state::FixedFunctionState;
use crate::gl::types::{GLenum, GLint, GLsizei};
use crate::gl::{GlError, GlResult};

/// A bitmap's corner is rounded down. This keeps a raster position that should have been a whole number,
/// but for the rounding of its transformation, from falling into the pixel before.
const BITMAP_NUDGE: f32 = 1.0 / 1024.0;

/// Where an image goes on the surface, before it is cut down to its visible part.
struct ZoomedImage {
    kind: PixelKind,
    /// The width and the height, in the image's own pixels.
    size: [u32; 2],
    /// The window coordinates of the image's first corner.
    origin: [f32; 2],
    /// The size of one of the image's pixels in the window. A negative factor mirrors the image.
    zoom: [f32; 2],
}

impl PixelRects {
    /// `glDrawPixels`.
    pub fn draw_pixels(&self, assembler: &mut DrawAssembler<'_>, image: UnpackImage<'_>) -> GlResult {
        let buffer = BufferKind::of(image.layout.format.group);
        buffer.check_present(assembler.binding.config)?;
        if !self.start_drawing(assembler, GL_DRAW_PIXEL_TOKEN)? || !image.has_pixels() {
            return Ok(());
        }
        let [width, height, _] = image.layout.size;
        let zoomed = self.zoomed(assembler.state, buffer, [width, height]);
        self.record(assembler, &zoomed, |[x, y], values| image.read_row(&self.transfer, [x, y, 0], values))
    }

    /// `glCopyPixels`, from the rectangle of `size` whose lower left corner is `origin`.
    pub fn copy_pixels(
        &mut self,
        assembler: &mut DrawAssembler<'_>,
        origin: [GLint; 2],
        size: [GLsizei; 2],
        buffer: GLenum,
    ) -> GlResult {
        let [width, height, _] = parse_size(&size)?;
        let buffer = match buffer {
            GL_COLOR => BufferKind::Color,
            GL_DEPTH => BufferKind::Depth,
            GL_STENCIL => BufferKind::Stencil,
            _ => return Err(GlError::invalid_enum("type", buffer)),
        };
        buffer.check_present(assembler.binding.config)?;
        if !self.start_drawing(assembler, GL_COPY_PIXEL_TOKEN)? {
            return Ok(());
        }
        let mut source = FramebufferReader::new(assembler.state, assembler.recorder, assembler.binding);
        self.copy_from_framebuffer(&mut source, buffer, origin, [width, height])?;

        // Pixels from outside the read buffer make no fragments, so only the part that was copied is drawn.
        let offset = self.copy.offset();
        let mut zoomed = self.zoomed(assembler.state, buffer, self.copy.size());
        zoomed.origin = [0, 1].map(|axis| zoomed.origin[axis] + zoomed.zoom[axis] * offset[axis] as f32);
        self.record(assembler, &zoomed, |[x, y], values| {
            self.copy.read_row([offset[0] + x, offset[1] + y], values)
        })
    }

    /// `glBitmap`. The point `origin` of the image lands on the raster position, which then moves by
    /// `advance`.
    pub fn draw_bitmap(
        &mut self,
        assembler: &mut DrawAssembler<'_>,
        image: UnpackImage<'_>,
        origin: [f32; 2],
        advance: [f32; 2],
    ) -> GlResult {
        if self.start_drawing(assembler, GL_BITMAP_TOKEN)? && image.has_pixels() {
            let position = self.raster.vertex().position;
            let [width, height, _] = image.layout.size;
            let bitmap = ZoomedImage {
                kind: PixelKind::Bitmap,
                size: [width, height],
                origin: [0, 1].map(|axis| (position[axis] - origin[axis] + BITMAP_NUDGE).floor()),
                zoom: [1.0; 2],
            };
            self.record(assembler, &bitmap, |[x, y], values| image.read_bits([x, y, 0], values))?;
        }
        self.raster.advance(advance);
        Ok(())
    }

    /// Returns whether an image at the raster position makes fragments. In feedback mode it writes `token`
    /// instead.
    fn start_drawing(&self, assembler: &mut DrawAssembler<'_>, token: GLenum) -> GlResult<bool> {
        assembler.binding.check_drawable()?;
        if !self.raster.is_valid() {
            return Ok(false);
        }
        assembler.render_mode.report_pixel_rect(token, self.raster.vertex());
        Ok(assembler.render_mode.is_rendering())
    }

    /// Places an image of `size` at the raster position, under the pixel zoom.
    fn zoomed(&self, state: &FixedFunctionState, buffer: BufferKind, size: [u32; 2]) -> ZoomedImage {
        let kind = match buffer {
            BufferKind::Color => PixelKind::Color,
            BufferKind::Depth => PixelKind::Depth,
            BufferKind::Stencil => PixelKind::Stencil { write_mask: state.stencil.write_mask() },
        };
        let [x, y, ..] = self.raster.vertex().position;
        ZoomedImage { kind, size, origin: [x, y], zoom: self.zoom }
    }

    /// Copies the visible part of `image` into the frame, and records the command that draws it. `read_row`
    /// fills some values with consecutive pixels, from a position in the image.
    fn record(
        &self,
        assembler: &mut DrawAssembler<'_>,
        image: &ZoomedImage,
        read_row: impl Fn([u32; 2], &mut [u32]),
    ) -> GlResult {
        let bounds = assembler.binding.bounds;
        let visible = assembler.state.clip(bounds).flipped(bounds.height());
        let visible_along = |axis: usize, range| {
            VisibleAxis::new(image.origin[axis], image.zoom[axis], image.size[axis], range)
        };
        let Some(columns) = visible_along(0, visible.x0..visible.x1) else { return Ok(()) };
        let Some(rows) = visible_along(1, visible.y0..visible.y1) else { return Ok(()) };
        let fragment_state = assembler.fragment_state_id()?;

        let frame = &mut assembler.recorder.frame;
        let first_pixel = frame.pixels.len();
        let count = columns.count as usize * rows.count as usize;
        frame.pixels.try_reserve(count)?;
        frame.pixels.resize(first_pixel + count, 0);
        let run_length = columns.run_length();
        for (y, row) in (0..).zip(frame.pixels[first_pixel..].chunks_mut(columns.count as usize)) {
            for (run, values) in (0..).zip(row.chunks_mut(run_length as usize)) {
                read_row([columns.source_pixel(run * run_length), rows.source_pixel(y)], values);
            }
        }

        let raster = self.raster.vertex();
        let attributes =
            without_unread(raster.attributes, &frame.fragment_states[fragment_state as usize], image.kind);
        let first_constant = frame.constants.len() as u32;
        frame.constants.extend_from_slice(bytemuck::cast_slice::<_, Slot>(&[attributes]));
        let placement = PixelPlacement {
            kind: image.kind,
            size: [columns.count, rows.count],
            origin: Bitwise([columns.origin, rows.origin]),
            zoom: Bitwise([columns.zoom, rows.zoom]),
            depth: Bitwise(clamp_to_unit(raster.position[2])),
        };
        let counter = assembler.occlusion_queries.sample_counter();
        assembler.recorder.record(assembler.binding, || {
            Command::Pixels(PixelRect { placement, first_pixel, first_constant, fragment_state, counter })
        })
    }
}

/// Zeroes the raster position's attributes that no fragment reads. They are often left over from whatever was
/// drawn last, and would make an unchanged image look changed.
fn without_unread(attributes: RasterAttributes, state: &FragmentState, kind: PixelKind) -> RasterAttributes {
    let RasterAttributes { color, secondary_and_fog, coordinates } = attributes;
    let kept = |is_read: bool, slot: Slot| if is_read { slot } else { Slot::default() };
    RasterAttributes {
        color: kept(matches!(kind, PixelKind::Bitmap | PixelKind::Depth), color),
        secondary_and_fog: kept(state.color_sum || state.fog.is_some(), secondary_and_fog),
        coordinates: std::array::from_fn(|unit| kept(state.units[unit].is_some(), coordinates[unit])),
    }
}
