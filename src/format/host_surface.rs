//! Pixels in the host's memory.

use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use fearless_simd::Level;

use super::SurfaceFormat;

/// Where a surface's pixels are. Equal layouts are the same pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceLayout {
    /// The top row.
    pub pixels: *mut u8,
    pub width: i32,
    pub height: i32,
    /// Bytes from the start of one row to the start of the one below it.
    pub pitch: isize,
    pub format: SurfaceFormat,
}

// SAFETY: a layout is only a description. Nothing reads through it but a `HostSurface`.
unsafe impl Send for SurfaceLayout {}
// SAFETY: as for `Send`.
unsafe impl Sync for SurfaceLayout {}

/// Access to the rows of a checked layout. It never touches the padding between them.
///
/// It acts as a mutable borrow of the host's pixels for `'pixels`.
#[derive(Debug)]
pub struct HostSurface<'pixels> {
    layout: SurfaceLayout,
    pixels: PhantomData<&'pixels mut [u8]>,
}

impl HostSurface<'_> {
    /// Fails with the reason if `layout` cannot be that of a surface.
    ///
    /// # Safety
    /// Otherwise its rows can be read, and written if this value writes, for the whole of the lifetime that
    /// the caller chooses, and nothing else touches them while this value or one of its bands is in use.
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
        // SAFETY: `locate` keeps to the surface, which `new`'s caller vouched for.
        unsafe { slice::from_raw_parts(start, length) }
    }

    /// Converts `values` into row `y`, from column `x` on. They must fit.
    pub fn write(&mut self, level: Level, x: i32, y: i32, values: &[u32]) {
        let (start, length) = self.locate(y, x..x.saturating_add(values.len() as i32));
        // SAFETY: as in `row`, and `self` is borrowed mutably.
        self.layout.format.write_row(level, values, unsafe { slice::from_raw_parts_mut(start, length) });
    }

    /// Cuts the surface into surfaces of `rows` rows, from the top, for threads to write at the same time.
    pub fn into_bands(self, rows: usize) -> impl Iterator<Item = Self> + Send {
        (0..self.layout.height).step_by(rows).map(move |y| {
            let whole = self.layout();
            let layout = SurfaceLayout {
                pixels: whole.pixels.wrapping_offset(y as isize * whole.pitch),
                height: ((whole.height - y) as usize).min(rows) as i32,
                ..whole
            };
            Self { layout, pixels: PhantomData }
        })
    }

    /// The start and length of some bytes of a row. The start is never null.
    fn locate(&self, y: i32, columns: Range<i32>) -> (*mut u8, usize) {
        let SurfaceLayout { pixels, width, height, pitch, format } = self.layout;
        assert!((0..height).contains(&y) && columns.start >= 0 && columns.end <= width);
        if columns.is_empty() {
            return (std::ptr::dangling_mut(), 0);
        }
        let size = format.bytes_per_pixel();
        let row = pixels.wrapping_offset(y as isize * pitch);
        (row.wrapping_add(columns.start as usize * size), columns.len() * size)
    }
}
