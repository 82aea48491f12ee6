//! A recorded `glBlitFramebuffer`, for one kind of buffer.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::{Effect, Planes};
use crate::base::Rect;
use crate::texture::{Filter, MipLevel};

/// Positions in a copy's source have this many bits after the point.
pub const COPY_FRACTION_BITS: u32 = 8;

/// Replaces a rectangle of some planes with a scaled or mirrored part of an image. No fragment operation applies.
#[derive(Hash)]
pub struct ImageCopy {
    /// The image, which no later command changes, and the slice of it to take.
    pub source: Arc<MipLevel>,
    pub slice: u32,
    /// The mappings of the surface's columns, and of its rows counted from the top.
    pub axes: [CopyAxis; 2],
    /// The pixels to write, which lie within the surface.
    pub area: Rect,
    /// The depth buffer, the stencil buffer, or some colour buffers.
    pub planes: Planes,
    pub filter: Filter,
    /// The bits of each colour that are copied. The others become 0.
    pub kept_bits: u32,
}

/// How the pixels along one axis map to texels. The arithmetic is exact, whatever the rectangles' sizes.
#[derive(Clone, Hash)]
pub struct CopyAxis {
    /// The edge at which the destination starts, and its length, which is positive.
    pub pixel_start: i64,
    pub pixel_length: i64,
    /// The edge of the source that lands on `pixel_start`, and the length from there, which is negative for a mirror.
    pub texel_start: i64,
    pub texel_length: i64,
    /// The texels that may be read. A filter that reaches past them takes the nearest of them.
    pub texels: RangeInclusive<i32>,
}

impl CopyAxis {
    /// Where a pixel's centre lies in the source, with [`COPY_FRACTION_BITS`].
    #[inline]
    pub fn position(&self, pixel: i32) -> i64 {
        let half_pixels = 2 * (i64::from(pixel) - self.pixel_start) + 1;
        let offset = if self.texel_length.abs() == self.pixel_length {
            (half_pixels * self.texel_length.signum()) << (COPY_FRACTION_BITS - 1)
        } else {
            let scaled =
                (i128::from(half_pixels) * i128::from(self.texel_length)) << (COPY_FRACTION_BITS - 1);
            scaled.div_euclid(self.pixel_length.into()) as i64
        };
        (self.texel_start << COPY_FRACTION_BITS) + offset
    }

    /// The readable texel that is nearest to a position.
    #[inline]
    pub fn texel_at(&self, position: i64) -> u32 {
        (position >> COPY_FRACTION_BITS).clamp((*self.texels.start()).into(), (*self.texels.end()).into())
            as u32
    }

    /// Whether consecutive pixels take consecutive texels, in either direction.
    pub fn is_unscaled(&self) -> bool {
        self.texel_length.abs() == self.pixel_length
    }

    /// Returns those of `pixels` that lie in the destination, and whose centres land on readable texels.
    pub fn written_among(&self, pixels: Range<i32>) -> Range<i32> {
        let clamp = |edge: i64| edge.min(pixels.end.into()).max(pixels.start.into()) as i32;
        let start = clamp(self.pixel_start);
        let end = clamp(self.pixel_start + self.pixel_length);
        let is_written = |&pixel: &i32| {
            i32::try_from(self.position(pixel) >> COPY_FRACTION_BITS)
                .is_ok_and(|texel| self.texels.contains(&texel))
        };
        match (start..end).find(is_written).zip((start..end).rfind(is_written)) {
            Some((first, last)) => first..last + 1,
            None => 0..0,
        }
    }

    /// The texels nearest to the centres of `pixels`, which must not be empty.
    pub fn texels_under(&self, pixels: Range<i32>) -> Range<i32> {
        let first = self.texel_at(self.position(pixels.start)) as i32;
        let last = self.texel_at(self.position(pixels.end - 1)) as i32;
        first.min(last)..first.max(last) + 1
    }
}

impl ImageCopy {
    pub fn effect(&self) -> Effect {
        Effect { bounds: self.area, reads: Planes::empty(), writes: self.planes, overwrites: self.planes }
    }
}
