//! What a format and a type say about one pixel in the client's memory (tables 3.5 to 3.12).

use super::Store;
use crate::format::SurfaceFormat;
use crate::gl::arguments::{SCALARS, Scalar};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};

/// The first four are also positions in a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    Luminance,
}

/// What a pixel's elements stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Color(&'static [Channel]),
    ColorIndex,
    Stencil,
    Depth,
}

/// How a pixel's elements are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Bit,
    Scalars(Scalar),
    /// Fields of these widths in one unsigned integer, from its top, or from its bottom if `reversed`.
    Packed {
        unit: Scalar,
        widths: &'static [u32],
        reversed: bool,
    },
}

#[derive(Clone, Copy)]
pub struct PixelFormat {
    pub group: Group,
    pub(super) encoding: Encoding,
    pub(super) swap_bytes: bool,
    pub(super) lsb_first: bool,
    /// The same layout among those that have a vectorised conversion.
    pub(super) direct: Option<SurfaceFormat>,
}

impl PixelFormat {
    pub(super) fn parse(store: &Store, format: GLenum, kind: GLenum) -> GlResult<Self> {
        let encoding = parse_encoding(kind)?;
        // As in Mesa, this error comes before that for an unknown format.
        if let Encoding::Packed { widths, .. } = encoding
            && !matches!((widths.len(), format), (3, GL_RGB) | (4, GL_RGBA | GL_BGRA))
        {
            let cause = format_args!("the packed type {kind:#06x} does not suit format {format:#06x}");
            return Err(GlError::invalid_operation(cause));
        }
        let group = parse_group(format)?;
        if encoding == Encoding::Bit && !matches!(group, Group::ColorIndex | Group::Stencil) {
            return Err(GlError::invalid_enum("with type GL_BITMAP, format", format));
        }
        let &Store { swap_bytes, lsb_first, .. } = store;
        Ok(Self { group, encoding, swap_bytes, lsb_first, direct: direct_format(format, kind, swap_bytes) })
    }

    pub(super) fn bits_per_pixel(&self) -> usize {
        match (self.encoding, self.group) {
            (Encoding::Bit, _) => 1,
            (Encoding::Scalars(scalar), Group::Color(channels)) => 8 * scalar.bytes() * channels.len(),
            (Encoding::Scalars(unit) | Encoding::Packed { unit, .. }, _) => 8 * unit.bytes(),
        }
    }

    /// The byte that holds the `position`th bit of a row, and that bit's mask.
    pub(super) fn locate_bit(&self, position: usize) -> (usize, u8) {
        (position / 8, if self.lsb_first { 1 << (position % 8) } else { 0x80 >> (position % 8) })
    }
}

/// The shift and the largest value of each field of a packed pixel.
pub(super) fn fields(widths: &[u32], reversed: bool) -> impl Iterator<Item = (u32, u32)> {
    let total: u32 = widths.iter().sum();
    widths.iter().scan(0, move |used, &width| {
        *used += width;
        Some((if reversed { *used - width } else { total - *used }, (1 << width) - 1))
    })
}

fn parse_group(format: GLenum) -> GlResult<Group> {
    use Channel::{Alpha, Blue, Green, Luminance, Red};
    Ok(match format {
        GL_COLOR_INDEX => Group::ColorIndex,
        GL_STENCIL_INDEX => Group::Stencil,
        GL_DEPTH_COMPONENT => Group::Depth,
        GL_RED => Group::Color(&[Red]),
        GL_GREEN => Group::Color(&[Green]),
        GL_BLUE => Group::Color(&[Blue]),
        GL_ALPHA => Group::Color(&[Alpha]),
        GL_RGB => Group::Color(&[Red, Green, Blue]),
        GL_BGR => Group::Color(&[Blue, Green, Red]),
        GL_RGBA => Group::Color(&[Red, Green, Blue, Alpha]),
        GL_BGRA => Group::Color(&[Blue, Green, Red, Alpha]),
        GL_LUMINANCE => Group::Color(&[Luminance]),
        GL_LUMINANCE_ALPHA => Group::Color(&[Luminance, Alpha]),
        _ => return Err(GlError::invalid_enum("format", format)),
    })
}

fn parse_encoding(kind: GLenum) -> GlResult<Encoding> {
    use Scalar::{UnsignedByte, UnsignedInt, UnsignedShort};
    let packed = |unit, widths, reversed| Encoding::Packed { unit, widths, reversed };
    Ok(match kind {
        GL_BITMAP => Encoding::Bit,
        GL_UNSIGNED_BYTE_3_3_2 => packed(UnsignedByte, &[3, 3, 2], false),
        GL_UNSIGNED_BYTE_2_3_3_REV => packed(UnsignedByte, &[3, 3, 2], true),
        GL_UNSIGNED_SHORT_5_6_5 => packed(UnsignedShort, &[5, 6, 5], false),
        GL_UNSIGNED_SHORT_5_6_5_REV => packed(UnsignedShort, &[5, 6, 5], true),
        GL_UNSIGNED_SHORT_4_4_4_4 => packed(UnsignedShort, &[4; 4], false),
        GL_UNSIGNED_SHORT_4_4_4_4_REV => packed(UnsignedShort, &[4; 4], true),
        GL_UNSIGNED_SHORT_5_5_5_1 => packed(UnsignedShort, &[5, 5, 5, 1], false),
        GL_UNSIGNED_SHORT_1_5_5_5_REV => packed(UnsignedShort, &[5, 5, 5, 1], true),
        GL_UNSIGNED_INT_8_8_8_8 => packed(UnsignedInt, &[8; 4], false),
        GL_UNSIGNED_INT_8_8_8_8_REV => packed(UnsignedInt, &[8; 4], true),
        GL_UNSIGNED_INT_10_10_10_2 => packed(UnsignedInt, &[10, 10, 10, 2], false),
        GL_UNSIGNED_INT_2_10_10_10_REV => packed(UnsignedInt, &[10, 10, 10, 2], true),
        GL_DOUBLE => return Err(GlError::invalid_enum("type", kind)),
        _ => Encoding::Scalars(SCALARS.parse("type", kind)?),
    })
}

fn direct_format(format: GLenum, kind: GLenum, swap_bytes: bool) -> Option<SurfaceFormat> {
    // The two types that put the first channel in the first byte, and in the last.
    let (forwards, backwards) = if cfg!(target_endian = "little") != swap_bytes {
        (GL_UNSIGNED_INT_8_8_8_8_REV, GL_UNSIGNED_INT_8_8_8_8)
    } else {
        (GL_UNSIGNED_INT_8_8_8_8, GL_UNSIGNED_INT_8_8_8_8_REV)
    };
    Some(match (format, if kind == forwards { GL_UNSIGNED_BYTE } else { kind }) {
        (GL_RGBA, GL_UNSIGNED_BYTE) => SurfaceFormat::Rgba8888,
        (GL_BGRA, GL_UNSIGNED_BYTE) => SurfaceFormat::Bgra8888,
        (GL_RGB, GL_UNSIGNED_BYTE) => SurfaceFormat::Rgb888,
        (GL_BGR, GL_UNSIGNED_BYTE) => SurfaceFormat::Bgr888,
        (GL_RGBA, _) if kind == backwards => SurfaceFormat::Abgr8888,
        (GL_BGRA, _) if kind == backwards => SurfaceFormat::Argb8888,
        _ if swap_bytes => return None,
        (GL_RGB, GL_UNSIGNED_SHORT_5_6_5) => SurfaceFormat::Rgb565,
        (GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1) => SurfaceFormat::Rgba5551,
        (GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4) => SurfaceFormat::Rgba4444,
        (GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV) => SurfaceFormat::Argb1555,
        _ => return None,
    })
}
