//! Where each format keeps its channels, and the conversion of one pixel.

use crate::base::DEPTH_MAX;

/// Formats of three or four bytes are named in memory order. Those of two are a native `u16`, with the first
/// channel in the highest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SurfaceFormat {
    Rgba8888,
    Bgra8888,
    Argb8888,
    Abgr8888,
    Rgb888,
    Bgr888,
    Rgbx8888,
    Bgrx8888,
    Rgb565,
    Xrgb1555,
    Argb1555,
    Rgba5551,
    Rgba4444,
    Depth16,
    Depth32,
}

/// Some bits of a pixel that was read as a native integer.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    const ABSENT: Self = Self { shift: 0, bits: 0 };

    #[inline(always)]
    const fn max(self) -> u32 {
        (1 << self.bits) - 1
    }

    #[inline(always)]
    const fn mask(self) -> u32 {
        self.max() << self.shift
    }

    /// To 8 bits, by replication. An absent field is all ones.
    #[inline(always)]
    const fn widen(self, pixel: u32) -> u32 {
        let value = (pixel >> self.shift) & self.max();
        match self.bits {
            0 => 255,
            1 => value * 255,
            bits => (value << (8 - bits)) | (value >> (2 * bits - 8)),
        }
    }

    /// From the low 8 bits of `channel`, to the nearest.
    #[inline(always)]
    const fn narrow(self, channel: u32) -> u32 {
        if self.bits == 8 {
            return (channel & 255) << self.shift;
        }
        // Division by 255 in 16 bits, which vectorises better than the compiler's.
        let scaled = (channel & 255) as u16 * self.max() as u16 + 128;
        (((scaled + (scaled >> 8)) >> 8) as u32) << self.shift
    }
}

impl SurfaceFormat {
    /// `0xAARRGGBB` as it lies in this machine's memory.
    pub const NATIVE: Self = if cfg!(target_endian = "little") { Self::Bgra8888 } else { Self::Argb8888 };

    #[inline(always)]
    pub const fn bytes_per_pixel(self) -> usize {
        use SurfaceFormat::*;
        match self {
            Rgba8888 | Bgra8888 | Argb8888 | Abgr8888 | Rgbx8888 | Bgrx8888 | Depth32 => 4,
            Rgb888 | Bgr888 => 3,
            Rgb565 | Xrgb1555 | Argb1555 | Rgba5551 | Rgba4444 | Depth16 => 2,
        }
    }

    #[inline(always)]
    pub const fn is_depth(self) -> bool {
        matches!(self, Self::Depth16 | Self::Depth32)
    }

    pub const fn has_alpha(self) -> bool {
        self.fields()[3].bits > 0
    }

    /// Red, green, blue and alpha.
    #[inline(always)]
    const fn fields(self) -> [Field; 4] {
        const fn at(shift: u32, bits: u32) -> Field {
            Field { shift, bits }
        }
        const fn byte(index: u32) -> Field {
            at(if cfg!(target_endian = "little") { 8 * index } else { 24 - 8 * index }, 8)
        }
        match self {
            Self::Rgba8888 => [byte(0), byte(1), byte(2), byte(3)],
            Self::Bgra8888 => [byte(2), byte(1), byte(0), byte(3)],
            Self::Argb8888 => [byte(1), byte(2), byte(3), byte(0)],
            Self::Abgr8888 => [byte(3), byte(2), byte(1), byte(0)],
            Self::Rgbx8888 => [byte(0), byte(1), byte(2), Field::ABSENT],
            Self::Bgrx8888 => [byte(2), byte(1), byte(0), Field::ABSENT],
            Self::Rgb888 => [at(0, 8), at(8, 8), at(16, 8), Field::ABSENT],
            Self::Bgr888 => [at(16, 8), at(8, 8), at(0, 8), Field::ABSENT],
            Self::Rgb565 => [at(11, 5), at(5, 6), at(0, 5), Field::ABSENT],
            Self::Xrgb1555 => [at(10, 5), at(5, 5), at(0, 5), Field::ABSENT],
            Self::Argb1555 => [at(10, 5), at(5, 5), at(0, 5), at(15, 1)],
            Self::Rgba5551 => [at(11, 5), at(6, 5), at(1, 5), at(0, 1)],
            Self::Rgba4444 => [at(12, 4), at(8, 4), at(4, 4), at(0, 4)],
            Self::Depth16 | Self::Depth32 => [Field::ABSENT; 4],
        }
    }

    /// The bits of a pixel that are neither alpha nor padding.
    #[inline(always)]
    pub(super) const fn value_mask(self) -> u32 {
        let [red, green, blue, _] = self.fields();
        match self {
            Self::Depth16 => 0xffff,
            Self::Depth32 => u32::MAX,
            _ => red.mask() | green.mask() | blue.mask(),
        }
    }

    /// A pixel, read as a native integer (three bytes: the first is lowest), as a colour or a depth.
    #[inline(always)]
    pub const fn decode(self, pixel: u32) -> u32 {
        let [red, green, blue, alpha] = self.fields();
        match self {
            Self::Depth16 => ((pixel & 0xffff) << 8) | ((pixel >> 8) & 0xff),
            Self::Depth32 => {
                ((pixel as u64 * DEPTH_MAX as u64 + u32::MAX as u64 / 2) / u32::MAX as u64) as u32
            }
            _ => {
                (alpha.widen(pixel) << 24)
                    | (red.widen(pixel) << 16)
                    | (green.widen(pixel) << 8)
                    | blue.widen(pixel)
            }
        }
    }

    /// The inverse of [`Self::decode`]. Padding, and any bits beyond the pixel, may be ones.
    #[inline(always)]
    pub(super) const fn encode(self, value: u32) -> u32 {
        let [red, green, blue, alpha] = self.fields();
        match self {
            Self::Depth16 => ((value as u64 * 0xffff + DEPTH_MAX as u64 / 2) / DEPTH_MAX as u64) as u32,
            Self::Depth32 => (value << 8) | (value >> 16),
            _ => {
                alpha.narrow(value >> 24)
                    | red.narrow(value >> 16)
                    | green.narrow(value >> 8)
                    | blue.narrow(value)
                    | !(self.value_mask() | alpha.mask())
            }
        }
    }
}
