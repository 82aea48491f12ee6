//! Reading and writing pixels in memory that belongs to the host, the program that uses tgl.

use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use fearless_simd::Level;

use super::SurfaceFormat;

/// Describes where a surface's pixels are, without giving access to them. Equal layouts describe the same
/// pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceLayout {
    /// The first byte of the top row.
    pub pixels: *mut u8,
    pub width: i32,
    pub height: i32,
    /// The bytes from the start of one row to the start of the row below it. It is negative for a surface
    /// that is stored bottom row first.
    pub pitch: isize,
    pub format: SurfaceFormat,
}

// SAFETY: a layout is only a description. Its pointer is dereferenced only by a `HostSurface`, whose maker
// promises sole access to the pixels.
unsafe impl Send for SurfaceLayout {}
// SAFETY: a shared layout can only be copied and compared, which dereferences nothing.
unsafe impl Sync for SurfaceLayout {}

/// Access to the rows of a surface whose layout has been checked. It never touches the padding between rows.
///
/// It acts as a mutable borrow of the host's pixels for `'pixels`, so it cannot be cloned.
#[derive(Debug)]
pub struct HostSurface<'pixels> {
    layout: SurfaceLayout,
    pixels: PhantomData<&'pixels mut [u8]>,
}

impl HostSurface<'_> {
    /// Checks `layout`, and fails with a message for the host if it cannot describe a surface.
    ///
    /// # Safety
    /// If the layout passes the checks, then for the whole of the lifetime that the caller chooses:
    /// - its rows can be read;
    /// - they can be written too, unless the caller passes the surface on only by shared reference;
    /// - nothing else touches them while the surface, or a band that is cut from it, is in use.
    pub unsafe fn new(layout: SurfaceLayout) -> Result<Self, String> {
        let SurfaceLayout { pixels, width, height, pitch, format } = layout;
        if width < 0 || height < 0 {
            return Err(format!("the surface's size, {width}x{height}, is negative"));
        }
        if width == 0 || height == 0 {
            return Ok(Self { layout, pixels: PhantomData });
        }
        let row_bytes = width as u64 * format.bytes_per_pixel() as u64;
        if pixels.is_null() {
            return Err("the surface's pixels are NULL".into());
        }
        if (pitch.unsigned_abs() as u64) < row_bytes {
            return Err(format!("the surface's pitch, {pitch}, is less than a row's {row_bytes} bytes"));
        }
        if pitch.checked_mul(height as isize).is_none() {
            return Err(format!("the surface's pitch, {pitch}, is too large for its {height} rows"));
        }
        Ok(Self { layout, pixels: PhantomData })
    }

    pub fn layout(&self) -> SurfaceLayout {
        self.layout
    }

    /// The bytes of row `y`, counted from the top.
    pub fn row(&self, y: i32) -> &[u8] {
        let (start, length) = self.locate(y, 0..self.layout.width);
        // SAFETY: `locate` keeps within one row, which the caller of `new` promised can be read. `write`
        // needs a mutable borrow, so the bytes cannot change while the slice lives.
        unsafe { slice::from_raw_parts(start, length) }
    }

    /// Converts colours or depths to the surface's format, and stores them in row `y` from column `x` on.
    /// Panics if they do not fit.
    pub fn write(&mut self, level: Level, x: i32, y: i32, values: &[u32]) {
        let count = i32::try_from(values.len()).unwrap_or(i32::MAX);
        let (start, length) = self.locate(y, x..x.saturating_add(count));
        // SAFETY: `locate` keeps within one row, which the caller of `new` promised can be written. The
        // surface is borrowed mutably, and bands share no byte, since `new` checked that the pitch is at
        // least a row long.
        let bytes = unsafe { slice::from_raw_parts_mut(start, length) };
        self.layout.format.write_row(level, values, bytes);
    }

    /// Cuts the surface, from the top, into bands that are `rows` rows high, for different threads to write
    /// at the same time. The last band may be lower.
    pub fn into_bands(self, rows: usize) -> impl Iterator<Item = Self> + Send {
        (0..self.layout.height).step_by(rows).map(move |y| {
            let whole_surface = self.layout();
            let layout = SurfaceLayout {
                pixels: whole_surface.pixels.wrapping_offset(y as isize * whole_surface.pitch),
                height: ((whole_surface.height - y) as usize).min(rows) as i32,
                ..whole_surface
            };
            Self { layout, pixels: PhantomData }
        })
    }

    /// The address and the length in bytes of some `columns` of row `y`. The address is never null. Panics if
    /// the pixels are not within the surface.
    fn locate(&self, y: i32, columns: Range<i32>) -> (*mut u8, usize) {
        let SurfaceLayout { pixels, width, height, pitch, format } = self.layout;
        assert!((0..height).contains(&y) && columns.start >= 0 && columns.end <= width);
        if columns.is_empty() {
            return (std::ptr::dangling_mut(), 0);
        }
        let pixel_bytes = format.bytes_per_pixel();
        let row = pixels.wrapping_offset(y as isize * pitch);
        (row.wrapping_add(columns.start as usize * pixel_bytes), columns.len() * pixel_bytes)
    }
}
