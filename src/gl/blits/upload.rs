//! Filling images, from the host's memory or from the frame.

use super::Handle;
use crate::base::{ALPHA, MAX_SURFACE_SIZE, Rect};
use crate::format::HostSurface;
use crate::gl::constants::*;
use crate::gl::types::GLbitfield;
use crate::gl::{Context, GlError, GlResult};
use crate::image::{BlitImage, BlitImageDescription, ImageKind};

impl Context {
    /// `key` is a pixel in the surface's format.
    pub fn upload_blit_image(&mut self, handle: Handle, surface: &HostSurface, key: Option<u32>) -> GlResult {
        let layout = surface.layout();
        let (format, level) = (layout.format, self.binding.draw.simd());
        let kind = if format.is_depth() { ImageKind::Depth } else { ImageKind::Color };
        // Every pixel of the key's colour is keyed, so no other texel can have that colour.
        let keyed_texel = key.map(|key| if format.is_depth() { 0 } else { format.decode(key) & !ALPHA });
        let description =
            BlitImageDescription { kind, width: layout.width, height: layout.height, key: keyed_texel };

        // Flipping alpha makes depths opaque, and the keyed ones transparent.
        let flip = if format.is_depth() { ALPHA } else { 0 };
        self.fill_blit_image(handle, description, |y, texels| {
            match key.zip(keyed_texel) {
                Some((key, keyed)) => format.read_keyed_row(level, surface.row(y), texels, key, keyed ^ flip),
                None => format.read_row(level, surface.row(y), texels),
            }
            if flip != 0 {
                texels.iter_mut().for_each(|texel| *texel ^= flip);
            }
        })?;
        self.note_blit_snapshots()
    }

    /// What `area` has outside the surface is keyed.
    pub fn capture_blit_image(&mut self, handle: Handle, area: Option<Rect>, buffer: GLbitfield) -> GlResult {
        let kind = match buffer {
            GL_COLOR_BUFFER_BIT => ImageKind::Color,
            GL_DEPTH_BUFFER_BIT => ImageKind::Depth,
            _ => return Err(GlError::invalid_value(format_args!("buffer cannot be {buffer:#x}"))),
        };
        self.render_pending()?;

        let (canvas, read_plane) = (self.binding.read.clone(), self.read_plane());
        let mut renderer = canvas.renderer();
        let no_depth = || GlError::invalid_operation("there is no depth buffer to capture");
        let plane = match kind {
            ImageKind::Color => renderer.color(read_plane),
            ImageKind::Depth => renderer.buffers().depth.as_ref().ok_or_else(no_depth)?,
        };
        let area = area.unwrap_or(plane.bounds());
        let inside = area.intersect(plane.bounds());
        let key = (inside != area).then_some(0);
        let description = BlitImageDescription { kind, width: area.width(), height: area.height(), key };
        self.fill_blit_image(handle, description, |y, texels| {
            if key.is_some() {
                texels.fill(0);
            }
            if !inside.is_empty() && (inside.y0..inside.y1).contains(&(area.y0 + y)) {
                let values = &plane.row(area.y0 + y)[inside.x0 as usize..inside.x1 as usize];
                for (texel, value) in texels[(inside.x0 - area.x0) as usize..].iter_mut().zip(values) {
                    *texel = value | ALPHA;
                }
            }
        })?;
        drop(renderer);
        self.note_blit_snapshots()
    }

    pub fn blit_image_size(&mut self, handle: Handle) -> GlResult<[i32; 2]> {
        Ok(self.blit_image(handle)?.map_or([0; 2], |image| [image.bounds().x1, image.bounds().y1]))
    }

    /// Keeps the old image if the new one would be the same, which allocates nothing.
    fn fill_blit_image(
        &mut self,
        handle: Handle,
        description: BlitImageDescription,
        read_row: impl Fn(i32, &mut [u32]),
    ) -> GlResult {
        let BlitImageDescription { width, height, .. } = description;
        if width.max(height) > MAX_SURFACE_SIZE {
            return Err(GlError::invalid_value(format_args!(
                "an image of {width}x{height} is over the limit of {MAX_SURFACE_SIZE} on a side"
            )));
        }
        self.image_row.resize(width as usize, 0);
        if let Some(old) = self.blit_image(handle)?
            && old.matches(description, &read_row, &mut self.image_row)
        {
            return Ok(());
        }
        self.shared.images.replace(handle, BlitImage::new(description, read_row)?)
    }

    /// Only new images add to the memory in use, so this is the time to account for deleted ones too.
    fn note_blit_snapshots(&mut self) -> GlResult {
        self.note_snapshot(self.shared.images.take_snapshot_bytes())
    }
}
