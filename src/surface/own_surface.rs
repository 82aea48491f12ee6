//! The picture in the context's format, for the host to look at or write to.

use bytemuck::{cast_slice, cast_slice_mut};

use super::mirror::{Mirror, Picture};
use crate::base::{ALPHA, OutOfMemory, Plane, Rect};
use crate::format::{SurfaceFormat, SurfaceLayout};
use crate::tiles::{CELL, CellGrid, RenderOptions};

/// A plane of colours is its own surface where the format allows. Other formats get a converted copy,
/// the first time that the host asks.
pub struct OwnSurface {
    format: SurfaceFormat,
    copy: Option<(Plane<u32>, Mirror)>,
}

impl OwnSurface {
    pub fn new(format: SurfaceFormat) -> Self {
        Self { format, copy: None }
    }

    pub fn format(&self) -> SurfaceFormat {
        self.format
    }

    /// Padding is all ones in the plane too, since a context without alpha keeps it at 255.
    pub fn needs_copy(&self) -> bool {
        self.format != SurfaceFormat::NATIVE
            && (self.format, SurfaceFormat::NATIVE) != (SurfaceFormat::Bgrx8888, SurfaceFormat::Bgra8888)
    }

    /// Describes a plane, whose rows are `pitch` values apart, as a surface of `bounds`.
    pub fn layout(&self, pixels: *mut u32, pitch: usize, bounds: Rect) -> SurfaceLayout {
        SurfaceLayout {
            pixels: pixels.cast(),
            width: bounds.width(),
            height: bounds.height(),
            pitch: (pitch * size_of::<u32>()) as isize,
            format: self.format,
        }
    }

    /// Brings the converted copy up to date.
    pub fn convert(
        &mut self,
        picture: Picture,
        options: RenderOptions,
    ) -> Result<SurfaceLayout, OutOfMemory> {
        let (format, bounds) = (self.format, picture.plane.bounds());
        let size = format.bytes_per_pixel();
        let (plane, mirror) = match &mut self.copy {
            Some(copy) => copy,
            None => {
                let words = (bounds.width() as usize * size).div_ceil(size_of::<u32>());
                self.copy
                    .insert((Plane::new(words as i32, bounds.height())?, Mirror::new(CellGrid::new(bounds))?))
            }
        };
        let pitch = plane.pitch();
        let bands = plane.values_mut().chunks_mut(pitch * CELL as usize);
        mirror.update(picture, options.threads, bands, |band, x, y, colors| {
            let row: &mut [u8] = cast_slice_mut(&mut band[y as usize * pitch..]);
            format.write_row(options.simd, colors, &mut row[x as usize * size..]);
        });
        let pixels = plane.values_mut().as_mut_ptr();
        Ok(self.layout(pixels, pitch, bounds))
    }

    /// Makes `colors` hold what the host wrote to `area` of the surface.
    pub fn take_back(&mut self, area: Rect, colors: &mut Plane<u32>, options: RenderOptions) {
        // The next frame may bring back the very keys that the copy had before the host wrote to it.
        if let Some((_, mirror)) = &mut self.copy {
            mirror.invalidate(area);
        }
        for y in area.y0..area.y1 {
            let row = &mut colors.row_mut(y)[area.x0 as usize..area.x1 as usize];
            if let Some((plane, _)) = &self.copy {
                let bytes: &[u8] = cast_slice(plane.row(y));
                self.format.read_row(
                    options.simd,
                    &bytes[area.x0 as usize * self.format.bytes_per_pixel()..],
                    row,
                );
            } else if !self.format.has_alpha() {
                row.iter_mut().for_each(|color| *color |= ALPHA);
            }
        }
    }
}
