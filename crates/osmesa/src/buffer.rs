//! The colour buffer that the program gives to `OSMesaMakeCurrent`, and how the picture is written to it.

use std::ffi::c_void;
use std::slice;

use tgl::ffi::{GL_FLOAT, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_SHORT_5_6_5, GLenum};
use tgl::host::{self, HostCanvas, HostSurface, SurfaceFormat, SurfaceLayout};

use crate::constants::*;

/// The settings of `OSMesaPixelStore`, which say where the rows of the program's buffer lie.
#[derive(Clone, Copy)]
pub struct RowLayout {
    /// Pixels from the start of one row to the start of the next. Less than the width means the width.
    pub row_length: i32,
    /// Whether the bottom row comes first in memory.
    pub y_up: bool,
}

/// How one pixel of the program's buffer is stored.
#[derive(Clone, Copy)]
enum ColorBufferEncoding {
    /// At most 8 bits a channel, in a format that tgl can present to.
    Packed(SurfaceFormat),
    /// A `u16` for each channel. As in Mesa, red comes first whatever the format's name says.
    Shorts { channels: usize },
    /// An `f32` for each channel, with red first.
    Floats { channels: usize },
}

impl ColorBufferEncoding {
    /// The encoding for an `OSMESA_*` format and a `GL_*` type, or `None` if they do not go together.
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
            (_, GL_UNSIGNED_SHORT) => Self::Shorts { channels },
            (_, GL_FLOAT) => Self::Floats { channels },
            _ => return None,
        })
    }

    fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Packed(format) => format.bytes_per_pixel(),
            Self::Shorts { channels } => channels * size_of::<u16>(),
            Self::Floats { channels } => channels * size_of::<f32>(),
        }
    }
}

/// The program's memory for the picture. tgl only ever writes to it.
pub struct ColorBuffer {
    start: *mut c_void,
    /// The `type` argument of `OSMesaMakeCurrent`, such as `GL_UNSIGNED_BYTE`.
    pub channel_type: GLenum,
    encoding: ColorBufferEncoding,
}

// SAFETY: the buffer is written only by the thread on which its context is current.
unsafe impl Send for ColorBuffer {}

impl ColorBuffer {
    /// Returns `None` for a null buffer, or for a type that does not suit the format.
    ///
    /// # Safety
    /// At each call of [`Self::copy_from`], `start` has room for that canvas under that row layout.
    pub unsafe fn new(start: *mut c_void, format: GLenum, channel_type: GLenum) -> Option<Self> {
        if start.is_null() {
            return None;
        }
        let Some(encoding) = ColorBufferEncoding::new(format, channel_type) else {
            host::report_refusal(format_args!(
                "OSMesaMakeCurrent: tgl lacks the type {channel_type:#x} for the format {format:#x}"
            ));
            return None;
        };
        Some(Self { start, channel_type, encoding })
    }

    /// The address that the program gave.
    pub fn start(&self) -> *mut c_void {
        self.start
    }

    /// Writes every pixel of `canvas`, since the program may have changed any. Returns `None` if memory runs
    /// out, or if the rows would not fit the address space.
    pub fn copy_from(&self, canvas: &HostCanvas, rows: RowLayout) -> Option<()> {
        let width = canvas.bounds().width();
        let height = canvas.bounds().height();
        let pixel_size = self.encoding.bytes_per_pixel();
        let stride = (rows.row_length.max(width) as isize).checked_mul(pixel_size as isize)?;
        let last_row_offset = stride.checked_mul(height as isize - 1)?;
        // A canvas counts its rows from the top.
        let top_row = self.start.cast::<u8>().wrapping_offset(if rows.y_up { last_row_offset } else { 0 });
        let pitch = if rows.y_up { -stride } else { stride };
        // SAFETY: the caller of `new` vouches for each row, and only one is borrowed at a time.
        let row = |y| unsafe {
            slice::from_raw_parts_mut(top_row.offset(y as isize * pitch), width as usize * pixel_size)
        };
        match self.encoding {
            ColorBufferEncoding::Packed(format) => {
                let layout = SurfaceLayout { pixels: top_row, width, height, pitch, format };
                // SAFETY: the caller of `new` vouches for these rows, and the surface ends with this call.
                let surface = unsafe { HostSurface::new(layout) }.ok()?;
                canvas.present_whole(surface).ok()?;
            }
            ColorBufferEncoding::Shorts { .. } => canvas.read_colors(|y, colors| {
                // Multiplying by 257 maps 0xff to 0xffff.
                widen_row(colors, row(y), |channel| (u16::from(channel) * 257).to_ne_bytes());
            }),
            ColorBufferEncoding::Floats { .. } => canvas.read_colors(|y, colors| {
                widen_row(colors, row(y), |channel| (f32::from(channel) / 255.0).to_ne_bytes());
            }),
        }
        Some(())
    }
}

/// Fills `row` from `0xAARRGGBB` colours, with channels of `SIZE` bytes: red, green, blue and, if the row has
/// the room, alpha.
fn widen_row<const SIZE: usize>(colors: &[u32], row: &mut [u8], widen: impl Fn(u8) -> [u8; SIZE]) {
    for (pixel, color) in row.chunks_exact_mut(row.len() / colors.len()).zip(colors) {
        let rgba = color.rotate_left(8).to_be_bytes();
        for (bytes, channel) in pixel.as_chunks_mut().0.iter_mut().zip(rgba) {
            *bytes = widen(channel);
        }
    }
}
