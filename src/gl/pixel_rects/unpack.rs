//! From the client's pixels to colours, depths and stencil values (sections 3.6.4 and 3.6.5).

use fearless_simd::Level;

use super::layout::RowLocation;
use super::pixel_format::{BitLocation, PackedField, PixelEncoding, PixelFormat, packed_fields};
use super::{BufferKind, PixelChannel, PixelGroup, PixelTransfer, UnpackImage};
use crate::base::{ALPHA, DepthEncoding, pack_channel, pack_color};
use crate::gl::arguments::ScalarType;

impl UnpackImage<'_> {
    /// Fills `values` with what the pixels of one row, from `position` on, give to a buffer of `kind`. The
    /// image's format must have such values. An image with a null pointer is all zeros.
    pub fn read_row(
        &self,
        transfer: &PixelTransfer,
        kind: BufferKind,
        position: [u32; 3],
        values: &mut [u32],
    ) {
        let Some(memory) = self.memory else { return values.fill(0) };
        let format = &self.layout.format;
        let RowLocation { bytes: range, first_bit } = self.layout.locate(position, values.len());
        let bytes = memory.bytes(range);
        if transfer.keeps_colors() && read_common_format(self.simd, format, bytes, values) {
            return;
        }
        match (format.group, kind) {
            (PixelGroup::Color(channels), _) => read_colors(format, channels, transfer, bytes, values),
            (_, BufferKind::Depth(encoding)) => read_depths(format, transfer, encoding, bytes, values),
            _ => {
                for (x, value) in values.iter_mut().enumerate() {
                    let index = match format.encoding {
                        PixelEncoding::Scalars(scalar) => {
                            scalar.read(&bytes[x * scalar.bytes()..], format.swap_bytes) as i64
                        }
                        PixelEncoding::DepthStencil(packing) => {
                            packing.read_stencil(format, &bytes[x * packing.bytes()..]).into()
                        }
                        _ => read_bit(format, bytes, first_bit + x).into(),
                    };
                    *value = match kind {
                        BufferKind::Stencil => (transfer.stencil(index) as u8).into(),
                        _ => pack_color(transfer.indexed_color(index)),
                    };
                }
            }
        }
    }

    /// Fills `values` with the pixels of one row of a bitmap, from `position` on. Each is 0 or 1, and pixel
    /// transfer does not apply.
    pub fn read_bits(&self, position: [u32; 3], values: &mut [u32]) {
        let Some(memory) = self.memory else { return values.fill(0) };
        let RowLocation { bytes: range, first_bit } = self.layout.locate(position, values.len());
        let bytes = memory.bytes(range);
        for (x, value) in values.iter_mut().enumerate() {
            *value = read_bit(&self.layout.format, bytes, first_bit + x);
        }
    }
}

/// Converts the formats that programs upload in every frame, with no floating point. Returns false for the
/// others.
fn read_common_format(simd: Level, format: &PixelFormat, bytes: &[u8], values: &mut [u32]) -> bool {
    fn convert<const SIZE: usize>(bytes: &[u8], values: &mut [u32], color: impl Fn([u32; SIZE]) -> u32) {
        for (pixel, value) in bytes.as_chunks::<SIZE>().0.iter().zip(values) {
            *value = color(pixel.map(u32::from));
        }
    }
    let gray = |luminance: u32| luminance * 0x01_0101;

    if let Some(surface_format) = format.surface_format {
        surface_format.read_row(simd, bytes, values);
        return true;
    }
    let (PixelGroup::Color(channels), PixelEncoding::Scalars(ScalarType::UnsignedByte)) =
        (format.group, format.encoding)
    else {
        return false;
    };
    match channels {
        [PixelChannel::Luminance] => convert(bytes, values, |[luminance]| ALPHA | gray(luminance)),
        [PixelChannel::Luminance, PixelChannel::Alpha] => {
            convert(bytes, values, |[luminance, alpha]| (alpha << 24) | gray(luminance))
        }
        [PixelChannel::Alpha] => convert(bytes, values, |[alpha]| alpha << 24),
        _ => return false,
    }
    true
}

/// Converts depths of any type to `encoding`, through pixel transfer.
fn read_depths(
    format: &PixelFormat,
    transfer: &PixelTransfer,
    encoding: DepthEncoding,
    bytes: &[u8],
    values: &mut [u32],
) {
    let stored = |depth: f64| encoding.encode(transfer.depth(depth));
    match format.encoding {
        PixelEncoding::Scalars(scalar) => scalar.specialize(
            #[inline(always)]
            |scalar| {
                for (value, pixel) in values.iter_mut().zip(bytes.chunks_exact(scalar.bytes())) {
                    *value = stored(scalar.normalize(scalar.read(pixel, format.swap_bytes)));
                }
            },
        ),
        PixelEncoding::DepthStencil(packing) => {
            for (value, pixel) in values.iter_mut().zip(bytes.chunks_exact(packing.bytes())) {
                *value = stored(packing.read_depth(format, pixel));
            }
        }
        PixelEncoding::Bit | PixelEncoding::Packed { .. } => unreachable!("no depth has such a type"),
    }
}

fn read_bit(format: &PixelFormat, bytes: &[u8], position: usize) -> u32 {
    let BitLocation { byte, mask } = format.locate_bit(position);
    (bytes[byte] & mask != 0).into()
}

/// Converts colours of any format, through pixel transfer. It goes a channel at a time, so that each loop has
/// one type and one scale.
fn read_colors(
    format: &PixelFormat,
    channels: &[PixelChannel],
    transfer: &PixelTransfer,
    bytes: &[u8],
    values: &mut [u32],
) {
    let size = format.bits_per_pixel() / 8;
    let swap = format.swap_bytes;
    values.fill(0);
    // `target` is red, green, blue and then alpha, and `shift` is its place in `0xAARRGGBB`.
    for (target, shift) in [16, 8, 0, 24].into_iter().enumerate() {
        let stored =
            |component: f64| u32::from(pack_channel(transfer.component(target, component) as f32)) << shift;
        let is_alpha = target == PixelChannel::Alpha as usize;
        let supplies_target = |&channel: &PixelChannel| {
            channel as usize == target || (channel == PixelChannel::Luminance && !is_alpha)
        };
        match (channels.iter().position(supplies_target), format.encoding) {
            (None, _) => {
                // A missing alpha is 1, and any other missing channel is 0.
                let bits = stored(is_alpha.into());
                for value in values.iter_mut() {
                    *value |= bits;
                }
            }
            (Some(element), PixelEncoding::Scalars(scalar)) => scalar.specialize(
                #[inline(always)]
                |scalar| {
                    for (value, pixel) in values.iter_mut().zip(bytes.chunks_exact(size)) {
                        *value |=
                            stored(scalar.normalize(scalar.read(&pixel[element * scalar.bytes()..], swap)));
                    }
                },
            ),
            (Some(element), PixelEncoding::Packed { unit, widths, reversed }) => {
                let PackedField { shift, max } =
                    packed_fields(widths, reversed).nth(element).expect("each channel has a field");
                for (value, pixel) in values.iter_mut().zip(bytes.chunks_exact(size)) {
                    *value |=
                        stored(f64::from((unit.read(pixel, swap) as u32 >> shift) & max) / f64::from(max));
                }
            }
            (_, PixelEncoding::Bit | PixelEncoding::DepthStencil(_)) => {
                unreachable!("no colour has such a type")
            }
        }
    }
}
