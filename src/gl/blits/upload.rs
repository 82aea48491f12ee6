//! Filling blit images, from the host's memory or from the frame.
//!
//! A texel is keyed when it matches the image's colour key, and a keyed texel is never drawn.

use super::{BlitImageHandle, BlitImageObjects, BlitRecorder, BlitState};
use crate::base::{ALPHA, DepthEncoding, MAX_SURFACE_SIZE, Rect, pack_depth};
use crate::format::HostSurface;
use crate::frame::Planes;
use crate::gl::constants::{GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT};
use crate::gl::pixel_rects::{FramebufferReader, PixelGroup, ReadRow};
use crate::gl::types::GLbitfield;
use crate::gl::{GlError, GlResult};
use crate::image::{BlitImage, BlitImageDescription, ImageKind};

impl BlitRecorder<'_> {
    /// `tglUploadBlitImage`. `key` is the colour key, as a pixel in the format of `surface`.
    pub fn upload(&mut self, handle: BlitImageHandle, surface: &HostSurface, key: Option<u32>) -> GlResult {
        let layout = surface.layout();
        let format = layout.format;
        let simd = self.binding.draw.simd();
        let kind = if format.is_depth() { ImageKind::Depth } else { ImageKind::Color };
        // The key's colour with no alpha marks a keyed texel. Every pixel of that colour is keyed, so no
        // other texel has that value.
        let keyed_texel = key.map(|key| if format.is_depth() { 0 } else { format.decode(key) & !ALPHA });
        let description =
            BlitImageDescription { kind, width: layout.width, height: layout.height, key: keyed_texel };

        // A depth is read with no alpha bits. Flipping those makes it opaque, and makes a keyed one
        // transparent.
        let flip = if format.is_depth() { ALPHA } else { 0 };
        self.blits.fill(self.images, handle, description, |y, texels| {
            match key.zip(keyed_texel) {
                Some((key, keyed)) => format.read_keyed_row(simd, surface.row(y), texels, key, keyed ^ flip),
                None => format.read_row(simd, surface.row(y), texels),
            }
            if flip != 0 {
                texels.iter_mut().for_each(|texel| *texel ^= flip);
            }
        })?;
        self.note_retained_images()
    }

    /// `tglCaptureBlitImage`. `None` for `area` is the whole surface, and any part of `area` that lies
    /// outside the surface becomes keyed.
    pub fn capture(&mut self, handle: BlitImageHandle, area: Option<Rect>, buffer: GLbitfield) -> GlResult {
        let kind = match buffer {
            GL_COLOR_BUFFER_BIT => ImageKind::Color,
            GL_DEPTH_BUFFER_BIT => ImageKind::Depth,
            _ => return Err(GlError::invalid_value(format_args!("buffer cannot be {buffer:#x}"))),
        };
        let (group, plane) = match kind {
            ImageKind::Color => (PixelGroup::RGBA, Planes::COLOR),
            ImageKind::Depth => (PixelGroup::Depth, Planes::DEPTH),
        };
        let mut reader = FramebufferReader::new(self.state, self.recorder, self.binding);
        let encoding = reader.check_present(group)?.depth_encoding;
        let is_float = kind == ImageKind::Depth && encoding == DepthEncoding::Float32;
        let bounds = reader.bounds();
        let area = area.unwrap_or(bounds);
        let inside = area.intersect(bounds);
        let key = (inside != area).then_some(0);
        let description = BlitImageDescription { kind, width: area.width(), height: area.height(), key };
        let mut fill = |read_row: ReadRow<'_>| {
            self.blits.fill(self.images, handle, description, |y, texels| {
                if key.is_some() {
                    texels.fill(0);
                }
                if !inside.is_empty() && (inside.y0..inside.y1).contains(&(area.y0 + y)) {
                    let texels = &mut texels[(inside.x0 - area.x0) as usize..][..inside.width() as usize];
                    read_row(bounds.height() - 1 - (area.y0 + y), texels);
                    for texel in texels {
                        // A depth image has 24 bits, whatever the buffer has.
                        *texel = ALPHA | if is_float { pack_depth(encoding.decode(*texel)) } else { *texel };
                    }
                }
            })
        };
        if inside.is_empty() {
            fill(&|_, _| ())?;
        } else {
            let in_window = inside.flipped(bounds.height());
            reader.prepare_copy(plane, in_window)?;
            reader.with_rows(plane, in_window, fill)?;
        }
        self.note_retained_images()
    }

    /// The width and height of the image behind `handle`, which are 0 before its first upload.
    pub fn image_size(&mut self, handle: BlitImageHandle) -> GlResult<[i32; 2]> {
        let image = self.blits.cache.image(self.images, handle)?;
        Ok(image.map_or([0; 2], |image| [image.bounds().x1, image.bounds().y1]))
    }

    /// Counts the replaced and deleted images that the frame keeps alive. Memory grows only when an image is
    /// made, so it is enough to do this after each upload.
    fn note_retained_images(&mut self) -> GlResult {
        self.recorder.note_retained(self.binding, self.images.take_retained_bytes())
    }
}

impl BlitState {
    /// Gives `handle` the image whose row `y` is filled by `read_row`. If the old image is the same it stays,
    /// so nothing is allocated or redrawn.
    fn fill(
        &mut self,
        images: &BlitImageObjects,
        handle: BlitImageHandle,
        description: BlitImageDescription,
        read_row: impl Fn(i32, &mut [u32]),
    ) -> GlResult {
        let BlitImageDescription { width, height, .. } = description;
        if width.max(height) > MAX_SURFACE_SIZE {
            return Err(GlError::invalid_value(format_args!(
                "an image of {width}x{height} is over the limit of {MAX_SURFACE_SIZE} on a side"
            )));
        }
        self.row.resize(width as usize, 0);
        let image = match self.cache.image(images, handle)? {
            Some(old) if old.description() == description => {
                let Some(y) = old.first_changed_row(&read_row, &mut self.row) else { return Ok(()) };
                old.edited(y, read_row)?
            }
            _ => BlitImage::new(description, read_row)?,
        };
        images.replace(handle, image)
    }
}
