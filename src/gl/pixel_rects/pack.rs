//! From colours, depths and stencil values to the client's pixels (section 4.3.2).

use super::layout::RowLocation;
use super::pixel_format::{BitLocation, PackedField, PixelEncoding, PixelFormat, packed_fields};
use super::{BufferKind, PackImage, PixelChannel, PixelGroup, PixelTransfer};
use crate::base::DepthEncoding;
use crate::gl::arguments::{ScalarType, clamp_to_unit};

impl PackImage<'_> {
    /// Stores `values`, from a buffer of `kind`, in one row of the image from `position` on. The image's
    /// format must have such values.
    pub fn write_row(
        &mut self,
        transfer: &PixelTransfer,
        kind: BufferKind,
        position: [u32; 3],
        values: &[u32],
    ) {
        let format = &self.layout.format;
        let RowLocation { bytes: range, first_bit } = self.layout.locate(position, values.len());
        let bytes = self.memory.bytes_mut(range);
        if let Some(surface_format) = format.surface_format
            && transfer.keeps_colors()
        {
            return surface_format.write_row(self.simd, values, bytes);
        }
        let size = format.bits_per_pixel() / 8;
        let swap = format.swap_bytes;
        if let BufferKind::Depth(encoding) = kind {
            return write_depths(format, transfer, encoding, values, bytes);
        }
        for (x, &value) in values.iter().enumerate() {
            let pixel = &mut bytes[x * size..];
            match (format.group, format.encoding) {
                (PixelGroup::Color(channels), _) => {
                    write_color(format, channels, transfer.stored_color(value), pixel);
                }
                (_, PixelEncoding::Scalars(scalar)) => {
                    scalar.write(scalar.mask(transfer.stencil(value.into())), pixel, swap);
                }
                (_, PixelEncoding::DepthStencil(packing)) => {
                    packing.write_stencil(format, transfer.stencil(value.into()) as u8, pixel);
                }
                _ => {
                    let BitLocation { byte, mask } = format.locate_bit(first_bit + x);
                    let set = transfer.stencil(value.into()) & 1 != 0;
                    bytes[byte] = if set { bytes[byte] | mask } else { bytes[byte] & !mask };
                }
            }
        }
    }
}

/// Converts depths that have `encoding` to any type, through pixel transfer.
fn write_depths(
    format: &PixelFormat,
    transfer: &PixelTransfer,
    encoding: DepthEncoding,
    values: &[u32],
    bytes: &mut [u8],
) {
    let depth = |value: u32| transfer.depth(encoding.decode(value));
    let keeps_floats = encoding == DepthEncoding::Float32 && transfer.keeps_depths() && !format.swap_bytes;
    match format.encoding {
        PixelEncoding::Scalars(ScalarType::Float) if keeps_floats => {
            bytes.copy_from_slice(bytemuck::cast_slice(values))
        }
        PixelEncoding::Scalars(scalar) => scalar.specialize(
            #[inline(always)]
            |scalar| {
                for (&value, pixel) in values.iter().zip(bytes.chunks_exact_mut(scalar.bytes())) {
                    scalar.write(scalar.quantize(depth(value)), pixel, format.swap_bytes);
                }
            },
        ),
        PixelEncoding::DepthStencil(packing) => {
            for (&value, pixel) in values.iter().zip(bytes.chunks_exact_mut(packing.bytes())) {
                packing.write_depth(format, depth(value), pixel);
            }
        }
        PixelEncoding::Bit | PixelEncoding::Packed { .. } => unreachable!("no depth has such a type"),
    }
}

/// Encodes `channels` of `color`, which is red, green, blue and alpha, at the start of `pixel`.
fn write_color(format: &PixelFormat, channels: &[PixelChannel], color: [f64; 4], pixel: &mut [u8]) {
    let components = channels.iter().map(|&channel| match channel {
        PixelChannel::Luminance => color[0] + color[1] + color[2],
        _ => color[channel as usize],
    });
    match format.encoding {
        PixelEncoding::Scalars(scalar) => {
            for (component, element) in components.zip(pixel.chunks_mut(scalar.bytes())) {
                scalar.write(scalar.quantize(component), element, format.swap_bytes);
            }
        }
        PixelEncoding::Packed { unit, widths, reversed } => {
            let bits: u32 = components
                .zip(packed_fields(widths, reversed))
                .map(|(component, PackedField { shift, max })| {
                    ((clamp_to_unit(component) * f64::from(max) + 0.5) as u32) << shift
                })
                .sum();
            unit.write(bits.into(), pixel, format.swap_bytes);
        }
        PixelEncoding::Bit | PixelEncoding::DepthStencil(_) => unreachable!("no colour has such a type"),
    }
}
