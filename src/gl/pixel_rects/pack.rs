//! From colours, depths and stencil values to the client's pixels (section 4.3.2).

use super::pixel_format::{Channel, Encoding, fields};
use super::{Group, ImageMut, PixelFormat, Transfer};
use crate::gl::arguments::clamp_to_unit;

impl ImageMut<'_> {
    /// Stores `values`, which are as the buffers hold them, in a row from `position` on.
    pub fn write_row(&mut self, transfer: &Transfer, position: [u32; 3], values: &[u32]) {
        let format = &self.layout.format;
        let (range, first_bit) = self.layout.locate(position, values.len());
        let bytes = self.memory.bytes_mut(range);
        if let Some(direct) = format.direct.filter(|_| transfer.keeps_colors()) {
            return direct.write_row(self.simd, values, bytes);
        }
        let (size, swap) = (format.bits_per_pixel() / 8, format.swap_bytes);
        if let (Group::Depth, Encoding::Scalars(scalar)) = (format.group, format.encoding) {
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
                (Group::Color(channels), _) => {
                    write_color(format, channels, transfer.stored_color(value), pixel);
                }
                (_, Encoding::Scalars(scalar)) => {
                    scalar.write(scalar.mask(transfer.stencil(value.into())), pixel, swap);
                }
                _ => {
                    let (byte, mask) = format.locate_bit(first_bit + x);
                    let set = transfer.stencil(value.into()) & 1 != 0;
                    bytes[byte] = if set { bytes[byte] | mask } else { bytes[byte] & !mask };
                }
            }
        }
    }
}

fn write_color(format: &PixelFormat, channels: &[Channel], color: [f64; 4], pixel: &mut [u8]) {
    let components = channels.iter().map(|&channel| match channel {
        Channel::Luminance => color[0] + color[1] + color[2],
        _ => color[channel as usize],
    });
    match format.encoding {
        Encoding::Scalars(scalar) => {
            for (component, element) in components.zip(pixel.chunks_mut(scalar.bytes())) {
                scalar.write(scalar.quantize(component), element, format.swap_bytes);
            }
        }
        Encoding::Packed { unit, widths, reversed } => {
            let bits: u32 = components
                .zip(fields(widths, reversed))
                .map(|(component, (shift, max))| {
                    ((clamp_to_unit(component) * f64::from(max) + 0.5) as u32) << shift
                })
                .sum();
            unit.write(bits.into(), pixel, format.swap_bytes);
        }
        Encoding::Bit => unreachable!("bitmaps hold only indices"),
    }
}
