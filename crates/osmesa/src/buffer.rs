//! The program's colour buffer.

use std::ffi::c_void;
use std::slice;

use tgl::ffi::{GL_FLOAT, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_SHORT_5_6_5, GLenum};
use tgl::host::{HostCanvas, HostSurface, SurfaceFormat, SurfaceLayout};

use crate::constants::*;

/// `OSMesaPixelStore`'s settings.
#[derive(Clone, Copy)]
pub struct Packing {
    /// In pixels. Less than the width means the width.
    pub row_length: i32,
    pub y_up: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Packed(SurfaceFormat),
    /// With this many channels. As in Mesa, red comes first whatever the format's name says.
    Shorts(usize),
    Floats(usize),
}

impl Encoding {
    fn new(format: GLenum, channel_type: GLenum) -> Option<Self> {
        let channels = if matches!(format, OSMESA_RGB | OSMESA_BGR) { 3 } else { 4 };
        Some(match (format, channel_type) {
            (OSMESA_RGBA, GL_UNSIGNED_BYTE) => Self::Packed(SurfaceFormat::Rgba8888),
            (OSMESA_BGRA, GL_UNSIGNED_BYTE) => Self::Packed(SurfaceFormat::Bgra8888),
            (OSMESA_ARGB, GL_UNSIGNED_BYTE) => Self::Packed(SurfaceFormat::Argb8888),
            (OSMESA_RGB, GL_UNSIGNED_BYTE) => Self::Packed(SurfaceFormat::Rgb888),
            (OSMESA_BGR, GL_UNSIGNED_BYTE) => Self::Packed(SurfaceFormat::Bgr888),
            (OSMESA_RGB_565, GL_UNSIGNED_SHORT_5_6_5) => Self::Packed(SurfaceFormat::Rgb565),
            (OSMESA_RGB_565 | OSMESA_BGR, _) => return None,
            (_, GL_UNSIGNED_SHORT) => Self::Shorts(channels),
            (_, GL_FLOAT) => Self::Floats(channels),
            _ => return None,
        })
    }

    fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Packed(format) => format.bytes_per_pixel(),
            Self::Shorts(channels) => channels * size_of::<u16>(),
            Self::Floats(channels) => channels * size_of::<f32>(),
        }
    }
}

pub struct ColorBuffer {
    pub start: *mut c_void,
    pub channel_type: GLenum,
    encoding: Encoding,
}

// SAFETY: the buffer is written only by the thread on which its context is current.
unsafe impl Send for ColorBuffer {}

impl ColorBuffer {
    /// `None` for a null buffer, or a type that does not suit the format.
    ///
    /// # Safety
    /// Whenever the picture is delivered, `start` has room for it under the packing of the time.
    pub unsafe fn new(start: *mut c_void, format: GLenum, channel_type: GLenum) -> Option<Self> {
        let encoding = Encoding::new(format, channel_type)?;
        (!start.is_null()).then_some(Self { start, channel_type, encoding })
    }

    /// Writes every pixel, since the program may have changed any. Fails if memory runs out, or if no buffer
    /// could have such rows.
    pub fn deliver(&self, canvas: &HostCanvas, packing: Packing) -> Option<()> {
        let (width, height) = (canvas.bounds().width(), canvas.bounds().height());
        let size = self.encoding.bytes_per_pixel();
        let stride = (packing.row_length.max(width) as isize).checked_mul(size as isize)?;
        let last_row = stride.checked_mul(height as isize - 1)?;
        let (offset, pitch) = if packing.y_up { (last_row, -stride) } else { (0, stride) };
        let pixels = self.start.cast::<u8>().wrapping_offset(offset);
        // SAFETY: `new`'s caller vouches for each row, and one is borrowed at a time.
        let row = |y| unsafe {
            slice::from_raw_parts_mut(pixels.offset(y as isize * pitch), width as usize * size)
        };
        match self.encoding {
            Encoding::Packed(format) => {
                // SAFETY: `new`'s caller vouches for these rows.
                let surface =
                    unsafe { HostSurface::new(SurfaceLayout { pixels, width, height, pitch, format }) };
                canvas.present_whole(surface.ok()?).ok()?;
            }
            Encoding::Shorts(_) => canvas.read_colors(|y, colors| {
                widen(colors, row(y), |channel| (u16::from(channel) * 257).to_ne_bytes());
            }),
            Encoding::Floats(_) => canvas.read_colors(|y, colors| {
                widen(colors, row(y), |channel| (f32::from(channel) / 255.0).to_ne_bytes());
            }),
        }
        Some(())
    }
}

/// Fills `row` with red, green, blue and, if it has the room, alpha.
fn widen<const SIZE: usize>(colors: &[u32], row: &mut [u8], convert: impl Fn(u8) -> [u8; SIZE]) {
    for (pixel, color) in row.chunks_exact_mut(row.len() / colors.len()).zip(colors) {
        for (bytes, channel) in pixel.as_chunks_mut().0.iter_mut().zip(color.rotate_left(8).to_be_bytes()) {
            *bytes = convert(channel);
        }
    }
}
