//! The rectangles, surfaces and formats of the `tgl*` calls.

use std::ffi::c_void;

use crate::base::Rect;
use crate::format::{HostSurface, SurfaceFormat, SurfaceLayout};
use crate::gl::arguments::check_size;
use crate::gl::types::GLenum;
use crate::gl::{EnumTable, GlError, GlResult};

// The upper half of each value spells "tg", which keeps it clear of OpenGL's.

/// Four bytes: red, green, blue, straight alpha.
pub const TGL_FORMAT_RGBA8888: GLenum = 0x7467_0101;
/// Four bytes: blue, green, red, straight alpha.
pub const TGL_FORMAT_BGRA8888: GLenum = 0x7467_0102;
/// Four bytes: straight alpha, red, green, blue.
pub const TGL_FORMAT_ARGB8888: GLenum = 0x7467_0103;
/// Four bytes: straight alpha, blue, green, red.
pub const TGL_FORMAT_ABGR8888: GLenum = 0x7467_0104;
/// Three bytes: red, green, blue.
pub const TGL_FORMAT_RGB888: GLenum = 0x7467_0105;
/// Three bytes: blue, green, red.
pub const TGL_FORMAT_BGR888: GLenum = 0x7467_0106;
/// Four bytes: red, green, blue, and padding that reads as opaque and is written as all ones.
pub const TGL_FORMAT_RGBX8888: GLenum = 0x7467_0107;
/// Four bytes: blue, green, red, and padding that reads as opaque and is written as all ones.
pub const TGL_FORMAT_BGRX8888: GLenum = 0x7467_0108;
/// A native `uint16_t`: from the highest bit, 5 of red, 6 of green, 5 of blue.
pub const TGL_FORMAT_RGB565: GLenum = 0x7467_0109;
/// A native `uint16_t`: from the highest bit, 1 of padding, then 5 each of red, green and blue.
pub const TGL_FORMAT_XRGB1555: GLenum = 0x7467_010a;
/// A native `uint16_t`: from the highest bit, 1 of alpha, then 5 each of red, green and blue.
pub const TGL_FORMAT_ARGB1555: GLenum = 0x7467_010b;
/// A native `uint16_t`: from the highest bit, 5 each of red, green and blue, then 1 of alpha.
pub const TGL_FORMAT_RGBA5551: GLenum = 0x7467_010c;
/// A native `uint16_t`: from the highest bit, 4 each of red, green, blue and alpha.
pub const TGL_FORMAT_RGBA4444: GLenum = 0x7467_010d;
/// Blit images only. A native `uint16_t`: 0 is the near plane, all ones the far.
pub const TGL_FORMAT_DEPTH16: GLenum = 0x7467_010e;
/// Blit images only. A native `uint32_t`: 0 is the near plane, all ones the far.
pub const TGL_FORMAT_DEPTH32: GLenum = 0x7467_010f;

pub(super) const FORMATS: EnumTable<SurfaceFormat> = EnumTable(&[
    (TGL_FORMAT_RGBA8888, SurfaceFormat::Rgba8888),
    (TGL_FORMAT_BGRA8888, SurfaceFormat::Bgra8888),
    (TGL_FORMAT_ARGB8888, SurfaceFormat::Argb8888),
    (TGL_FORMAT_ABGR8888, SurfaceFormat::Abgr8888),
    (TGL_FORMAT_RGB888, SurfaceFormat::Rgb888),
    (TGL_FORMAT_BGR888, SurfaceFormat::Bgr888),
    (TGL_FORMAT_RGBX8888, SurfaceFormat::Rgbx8888),
    (TGL_FORMAT_BGRX8888, SurfaceFormat::Bgrx8888),
    (TGL_FORMAT_RGB565, SurfaceFormat::Rgb565),
    (TGL_FORMAT_XRGB1555, SurfaceFormat::Xrgb1555),
    (TGL_FORMAT_ARGB1555, SurfaceFormat::Argb1555),
    (TGL_FORMAT_RGBA5551, SurfaceFormat::Rgba5551),
    (TGL_FORMAT_RGBA4444, SurfaceFormat::Rgba4444),
    (TGL_FORMAT_DEPTH16, SurfaceFormat::Depth16),
    (TGL_FORMAT_DEPTH32, SurfaceFormat::Depth32),
]);

/// A rectangle of pixels, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TGLRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// Pixels in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct TGLSurface {
    /// The top row. It need not be aligned.
    pub pixels: *mut c_void,
    pub width: i32,
    pub height: i32,
    /// Bytes from one row to the one below it. It may hold padding, or be negative.
    pub pitch: i32,
    /// One of `TGL_FORMAT_*`.
    pub format: GLenum,
}

impl From<Rect> for TGLRect {
    fn from(rect: Rect) -> Self {
        Self { x: rect.x0, y: rect.y0, width: rect.width(), height: rect.height() }
    }
}

impl From<SurfaceLayout> for TGLSurface {
    fn from(layout: SurfaceLayout) -> Self {
        let SurfaceLayout { pixels, width, height, pitch, format } = layout;
        let format = FORMATS.name(format);
        Self { pixels: pixels.cast(), width, height, pitch: pitch as i32, format }
    }
}

/// The caller's rectangle, or `None` for null, which means everything.
///
/// # Safety
/// `rect` is null or can be read.
pub(super) unsafe fn read_rect(rect: *const TGLRect) -> GlResult<Option<Rect>> {
    if rect.is_null() {
        return Ok(None);
    }
    // SAFETY: `rect` is not null, so the caller vouches that it can be read.
    let TGLRect { x, y, width, height } = unsafe { rect.read_unaligned() };
    check_size(width, height)?;
    Ok(Some(Rect::new(x, y, width, height)))
}

/// Reads and checks the caller's surface, which may be in a colour or a depth format.
///
/// # Safety
/// `surface` is null or can be read. Unless the description is invalid, the pixels that it describes are
/// valid for `'pixels`, as [`HostSurface::new`] requires.
pub(super) unsafe fn read_surface<'pixels>(surface: *const TGLSurface) -> GlResult<HostSurface<'pixels>> {
    if surface.is_null() {
        return Err(GlError::invalid_value("the surface is NULL"));
    }
    // SAFETY: `surface` is not null, so the caller vouches that it can be read.
    let TGLSurface { pixels, width, height, pitch, format } = unsafe { surface.read_unaligned() };
    let format = FORMATS.parse("format", format)?;
    let layout = SurfaceLayout { pixels: pixels.cast(), width, height, pitch: pitch as isize, format };
    // SAFETY: the caller vouches for the pixels that `layout` describes, for as long as `'pixels`.
    unsafe { HostSurface::new(layout) }.map_err(GlError::invalid_value)
}
