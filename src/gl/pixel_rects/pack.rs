//! From colours, depths and stencil values to the client's pixels (section 4.3.2).

use super::layout::RowLocation;
use super::pixel_format::{BitLocation, PackedField, PixelEncoding, PixelFormat, packed_fields};
use super::{PackImage, PixelChannel, PixelGroup, PixelTransfer};
use crate::gl::arguments::clamp_to_unit;

impl PackImage<'_> {
    /// Stores `values` in one row of the image, from `position` on. They are `0xAARRGGBB` colours, 24-bit
    /// depths or stencil values, whichever the image's format is for.
    pub fn write_row(&mut self, transfer: &PixelTransfer, position: [u32; 3], values: &[u32]) {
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
        if format.group == PixelGroup::Depth
            && let PixelEncoding::Scalars(scalar) = format.encoding
        {
            return scalar.specialize(
                #[inline(always)]
                |scalar| {
                    for (&value, pixel) in values.iter().zip(bytes.chunks_exact_mut(scalar.bytes())) {
                        scalar.write(scalar.quantize(transfer.stored_depth(value)), pixel, swap);
                    }
                },
            );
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
                _ => {
                    let BitLocation { byte, mask } = format.locate_bit(first_bit + x);
                    let set = transfer.stencil(value.into()) & 1 != 0;
                    bytes[byte] = if set { bytes[byte] | mask } else { bytes[byte] & !mask };
                }
            }
        }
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
        PixelEncoding::Bit => unreachable!("bitmaps hold only indices"),
    }
}
