//! Where an image's pixels are in the client's memory (section 3.6.4).

use std::ops::Range;

use super::{PixelFormat, Store};
use crate::gl::arguments::parse_count;
use crate::gl::constants::{GL_BITMAP, GL_COLOR_INDEX};
use crate::gl::types::{GLenum, GLsizei};
use crate::gl::{GlError, GlResult};

/// Every offset that it gives is within `extent`, which fits an `isize`.
#[derive(Clone, Copy)]
pub struct Layout {
    pub format: PixelFormat,
    pub size: [u32; 3],
    /// The byte of the first pixel.
    start: usize,
    /// Bits to skip in each row's first byte. Only bitmaps have any.
    first_bit: usize,
    /// Bytes from one row to the next, and from one image to the next.
    strides: [usize; 2],
    extent: usize,
}

/// Checks a width, and a height and a depth where there are any. Those that are missing are 1.
pub fn parse_size(sides: &[GLsizei]) -> GlResult<[u32; 3]> {
    let mut size = [1; 3];
    for ((parsed, &side), name) in size.iter_mut().zip(sides).zip(["width", "height", "depth"]) {
        *parsed = parse_count(name, side)? as u32;
    }
    Ok(size)
}

/// The y and z of each row of an image of `size`. There are none if it is empty.
pub fn rows([width, height, depth]: [u32; 3]) -> impl Iterator<Item = [u32; 2]> {
    (0..depth).filter(move |_| width > 0).flat_map(move |z| (0..height).map(move |y| [y, z]))
}

impl Store {
    /// `sides` has one, two or three entries. Only with three do the modes that count images apply.
    pub fn layout(&self, sides: &[GLsizei], format: GLenum, kind: GLenum) -> GlResult<Layout> {
        let size = parse_size(sides)?;
        let format = PixelFormat::parse(self, format, kind)?;

        // Each factor is below 2^35, and no product has more than three.
        let bits = format.bits_per_pixel() as u128;
        let length =
            |axis: usize| u128::from(if self.lengths[axis] > 0 { self.lengths[axis] } else { size[axis] });
        let row_stride = (length(0) * bits).div_ceil(8).next_multiple_of(self.alignment.into());
        let image_stride = if sides.len() == 3 { row_stride * length(1) } else { 0 };
        let [skip_pixels, skip_rows, skip_images] = self.skip.map(u128::from);
        let start = skip_images * image_stride + skip_rows * row_stride + skip_pixels * bits / 8;
        let first_bit = skip_pixels * bits % 8;
        let [width, height, depth] = size.map(u128::from);
        let extent = if size.contains(&0) {
            0
        } else {
            let last_row = start + (depth - 1) * image_stride + (height - 1) * row_stride;
            last_row + (first_bit + width * bits).div_ceil(8)
        };
        if extent > isize::MAX as u128 {
            return Err(GlError::invalid_value("with these storage modes, the image is larger than memory"));
        }
        // An offset that these casts cut short is beyond `extent`, so no pixel depends on it.
        Ok(Layout {
            format,
            size,
            start: start as usize,
            first_bit: first_bit as usize,
            strides: [row_stride as usize, image_stride as usize],
            extent: extent as usize,
        })
    }

    pub fn bitmap_layout(&self, width: GLsizei, height: GLsizei) -> GlResult<Layout> {
        self.layout(&[width, height], GL_COLOR_INDEX, GL_BITMAP)
    }
}

impl Layout {
    /// Bytes from the client's pointer to the end of the last pixel.
    pub fn extent(&self) -> usize {
        self.extent
    }

    pub fn is_empty(&self) -> bool {
        self.extent == 0
    }

    /// The bytes that hold `count` pixels from (`x`, `y`, `z`) on, and the bits to skip in the first.
    pub(super) fn locate(&self, [x, y, z]: [u32; 3], count: usize) -> (Range<usize>, usize) {
        let row = self.start + z as usize * self.strides[1] + y as usize * self.strides[0];
        let bits = self.format.bits_per_pixel() as u64;
        let first = self.first_bit as u64 + u64::from(x) * bits;
        let end = (first + count as u64 * bits).div_ceil(8);
        (row + (first / 8) as usize..row + end as usize, (first % 8) as usize)
    }

    /// The layout in which the same rows follow one another from byte 0. `None` if it overflows, which
    /// it can when the rows overlap.
    pub(super) fn compacted(&self) -> Option<Self> {
        if self.is_empty() {
            return Some(*self);
        }
        let row = self.locate([0; 3], self.size[0] as usize).0.len();
        let image = row.checked_mul(self.size[1] as usize)?;
        let extent = image.checked_mul(self.size[2] as usize)?;
        Some(Self { start: 0, strides: [row, image], extent, ..*self })
    }
}
