//! What a format and a type say about one pixel in the client's memory (tables 3.5 to 3.12).

use super::PixelStore;
use super::depth_stencil::DepthStencilType;
use crate::format::SurfaceFormat;
use crate::gl::arguments::{SCALARS, ScalarType};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};

/// What one element of a colour pixel holds. As numbers, the first four are indices into an RGBA colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PixelChannel {
    Red,
    Green,
    Blue,
    Alpha,
    Luminance,
}

/// The `format` argument: what the elements of a pixel stand for. The specification calls them a group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PixelGroup {
    Color(&'static [PixelChannel]),
    ColorIndex,
    Stencil,
    Depth,
    DepthStencil,
}

impl PixelGroup {
    pub const RGBA: Self =
        Self::Color(&[PixelChannel::Red, PixelChannel::Green, PixelChannel::Blue, PixelChannel::Alpha]);
}

/// The `type` argument: how the elements of a pixel are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PixelEncoding {
    /// One bit, which is an index.
    Bit,
    /// One number of this type for each element.
    Scalars(ScalarType),
    /// One unsigned integer of type `unit`, with a field for each element. The fields have `widths` bits, and
    /// start from its highest bit, or from its lowest if `reversed`.
    Packed {
        unit: ScalarType,
        widths: &'static [u32],
        reversed: bool,
    },
    DepthStencil(DepthStencilType),
}

/// How one pixel is stored: a `format`, a `type`, and the storage modes that affect its bytes.
#[derive(Clone, Copy)]
pub struct PixelFormat {
    pub group: PixelGroup,
    pub(super) encoding: PixelEncoding,
    pub(super) swap_bytes: bool,
    pub(super) lsb_first: bool,
    /// The surface format that has the same bytes, if there is one. Those have vectorised conversions.
    pub(super) surface_format: Option<SurfaceFormat>,
}

impl PixelFormat {
    pub(super) fn parse(store: &PixelStore, format: GLenum, data_type: GLenum) -> GlResult<Self> {
        let encoding = parse_encoding(data_type)?;
        let suits_format = match encoding {
            PixelEncoding::Packed { widths, .. } => {
                matches!((widths.len(), format), (3, GL_RGB) | (4, GL_RGBA | GL_BGRA))
            }
            PixelEncoding::DepthStencil(_) => format == GL_DEPTH_STENCIL,
            PixelEncoding::Bit | PixelEncoding::Scalars(_) => true,
        };
        if format == GL_DEPTH_STENCIL && !matches!(encoding, PixelEncoding::DepthStencil(_)) {
            return Err(GlError::invalid_enum("with format GL_DEPTH_STENCIL, type", data_type));
        }
        // Mesa gives this error even when the format is unknown, and so does tgl.
        if !suits_format {
            let cause = format_args!("the packed type {data_type:#06x} does not suit format {format:#06x}");
            return Err(GlError::invalid_operation(cause));
        }
        let group = parse_group(format)?;
        if encoding == PixelEncoding::Bit && !matches!(group, PixelGroup::ColorIndex | PixelGroup::Stencil) {
            return Err(GlError::invalid_enum("with type GL_BITMAP, format", format));
        }
        let &PixelStore { swap_bytes, lsb_first, .. } = store;
        Ok(Self {
            group,
            encoding,
            swap_bytes,
            lsb_first,
            surface_format: matching_surface_format(format, data_type, swap_bytes),
        })
    }

    pub(super) fn bits_per_pixel(&self) -> usize {
        match (self.encoding, self.group) {
            (PixelEncoding::Bit, _) => 1,
            (PixelEncoding::Scalars(scalar), PixelGroup::Color(channels)) => {
                8 * scalar.bytes() * channels.len()
            }
            (PixelEncoding::Scalars(unit) | PixelEncoding::Packed { unit, .. }, _) => 8 * unit.bytes(),
            (PixelEncoding::DepthStencil(packing), _) => 8 * packing.bytes(),
        }
    }

    /// The size of the C type that the `type` argument stands for.
    pub(super) fn element_bytes(&self) -> usize {
        match self.encoding {
            PixelEncoding::Bit => 1,
            PixelEncoding::Scalars(unit) | PixelEncoding::Packed { unit, .. } => unit.bytes(),
            PixelEncoding::DepthStencil(_) => size_of::<u32>(),
        }
    }

    /// Finds a pixel of a bitmap, `position` bits from the start of some bytes.
    pub(super) fn locate_bit(&self, position: usize) -> BitLocation {
        let mask = if self.lsb_first { 1 << (position % 8) } else { 0x80 >> (position % 8) };
        BitLocation { byte: position / 8, mask }
    }
}

/// One bit among some bytes.
pub(super) struct BitLocation {
    pub byte: usize,
    pub mask: u8,
}

/// One element of a packed pixel.
pub(super) struct PackedField {
    /// The position of its lowest bit.
    pub shift: u32,
    /// Its largest value, which stands for 1.
    pub max: u32,
}

/// The fields of a packed pixel, in the order of its elements.
pub(super) fn packed_fields(widths: &[u32], reversed: bool) -> impl Iterator<Item = PackedField> {
    let total: u32 = widths.iter().sum();
    widths.iter().scan(0, move |used, &width| {
        *used += width;
        let shift = if reversed { *used - width } else { total - *used };
        Some(PackedField { shift, max: (1 << width) - 1 })
    })
}

fn parse_group(format: GLenum) -> GlResult<PixelGroup> {
    use PixelChannel::{Alpha, Blue, Green, Luminance, Red};
    Ok(match format {
        GL_COLOR_INDEX => PixelGroup::ColorIndex,
        GL_STENCIL_INDEX => PixelGroup::Stencil,
        GL_DEPTH_COMPONENT => PixelGroup::Depth,
        GL_DEPTH_STENCIL => PixelGroup::DepthStencil,
        GL_RED => PixelGroup::Color(&[Red]),
        GL_GREEN => PixelGroup::Color(&[Green]),
        GL_BLUE => PixelGroup::Color(&[Blue]),
        GL_ALPHA => PixelGroup::Color(&[Alpha]),
        GL_RGB => PixelGroup::Color(&[Red, Green, Blue]),
        GL_BGR => PixelGroup::Color(&[Blue, Green, Red]),
        GL_RGBA => PixelGroup::RGBA,
        GL_BGRA => PixelGroup::Color(&[Blue, Green, Red, Alpha]),
        GL_LUMINANCE => PixelGroup::Color(&[Luminance]),
        GL_LUMINANCE_ALPHA => PixelGroup::Color(&[Luminance, Alpha]),
        _ => return Err(GlError::invalid_enum("format", format)),
    })
}

fn parse_encoding(data_type: GLenum) -> GlResult<PixelEncoding> {
    use ScalarType::{UnsignedByte, UnsignedInt, UnsignedShort};
    let packed = |unit, widths, reversed| PixelEncoding::Packed { unit, widths, reversed };
    Ok(match data_type {
        GL_BITMAP => PixelEncoding::Bit,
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
        GL_UNSIGNED_INT_24_8 => PixelEncoding::DepthStencil(DepthStencilType::Fixed24),
        GL_FLOAT_32_UNSIGNED_INT_24_8_REV => PixelEncoding::DepthStencil(DepthStencilType::Float32),
        GL_DOUBLE => return Err(GlError::invalid_enum("type", data_type)),
        _ => PixelEncoding::Scalars(SCALARS.parse("type", data_type)?),
    })
}

/// The surface format whose pixels have the same bytes, if there is one.
fn matching_surface_format(format: GLenum, data_type: GLenum, swap_bytes: bool) -> Option<SurfaceFormat> {
    let low_byte_is_first = cfg!(target_endian = "little") != swap_bytes;
    // Of the two types that pack four bytes, one stores the channels in order, as plain bytes do. The other
    // stores them backwards.
    let in_order = if low_byte_is_first { GL_UNSIGNED_INT_8_8_8_8_REV } else { GL_UNSIGNED_INT_8_8_8_8 };
    let backwards = if low_byte_is_first { GL_UNSIGNED_INT_8_8_8_8 } else { GL_UNSIGNED_INT_8_8_8_8_REV };
    let data_type = if data_type == in_order { GL_UNSIGNED_BYTE } else { data_type };
    Some(match (format, data_type) {
        (GL_RGBA, GL_UNSIGNED_BYTE) => SurfaceFormat::Rgba8888,
        (GL_BGRA, GL_UNSIGNED_BYTE) => SurfaceFormat::Bgra8888,
        (GL_RGB, GL_UNSIGNED_BYTE) => SurfaceFormat::Rgb888,
        (GL_BGR, GL_UNSIGNED_BYTE) => SurfaceFormat::Bgr888,
        (GL_RGBA, _) if data_type == backwards => SurfaceFormat::Abgr8888,
        (GL_BGRA, _) if data_type == backwards => SurfaceFormat::Argb8888,
        _ if swap_bytes => return None,
        (GL_RGB, GL_UNSIGNED_SHORT_5_6_5) => SurfaceFormat::Rgb565,
        (GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1) => SurfaceFormat::Rgba5551,
        (GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4) => SurfaceFormat::Rgba4444,
        (GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV) => SurfaceFormat::Argb1555,
        _ => return None,
    })
}
