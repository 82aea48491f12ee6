//! From the client's pixels to colours, depths and stencil values (sections 3.6.4 and 3.6.5).

use fearless_simd::Level;

use super::pixel_format::{Channel, Encoding, fields};
use super::{Group, Image, PixelFormat, Transfer};
use crate::base::{ALPHA, pack_color, pack_depth};
use crate::gl::arguments::Scalar;

impl Image<'_> {
    /// Fills `values` with the pixels of a row from `position` on, as the buffers store them. An image
    /// with no memory is all zeros.
    pub fn read_row(&self, transfer: &Transfer, position: [u32; 3], values: &mut [u32]) {
        let Some(memory) = self.memory else { return values.fill(0) };
        let format = &self.layout.format;
        let (range, first_bit) = self.layout.locate(position, values.len());
        let bytes = memory.bytes(range);
        if transfer.keeps_colors() && read_directly(self.simd, format, bytes, values) {
            return;
        }
        let size = format.bits_per_pixel() / 8;
        for (x, value) in values.iter_mut().enumerate() {
            let pixel = &bytes[x * size..];
            let element = |x| match format.encoding {
                Encoding::Scalars(scalar) => (scalar, scalar.read(pixel, format.swap_bytes)),
                _ => (Scalar::UnsignedByte, read_bit(format, bytes, first_bit + x).into()),
            };
            *value = match format.group {
                Group::Color(channels) => {
                    pack_color(transfer.color(read_color(format, channels, pixel)).map(|c| c as f32))
                }
                Group::ColorIndex => pack_color(transfer.indexed_color(element(x).1 as i64)),
                Group::Stencil => (transfer.stencil(element(x).1 as i64) as u8).into(),
                Group::Depth => {
                    let (scalar, number) = element(x);
                    pack_depth(transfer.depth(scalar.normalize(number)))
                }
            };
        }
    }

    /// As [`Self::read_row`], for a bitmap, whose values are 0 or 1 whatever the transfer modes.
    pub fn read_bits(&self, position: [u32; 3], values: &mut [u32]) {
        let Some(memory) = self.memory else { return values.fill(0) };
        let (range, first_bit) = self.layout.locate(position, values.len());
        let bytes = memory.bytes(range);
        for (x, value) in values.iter_mut().enumerate() {
            *value = read_bit(&self.layout.format, bytes, first_bit + x);
        }
    }
}

/// Converts the formats that programs upload in every frame. Returns false for the others.
fn read_directly(simd: Level, format: &PixelFormat, bytes: &[u8], values: &mut [u32]) -> bool {
    fn convert<const SIZE: usize>(bytes: &[u8], values: &mut [u32], color: impl Fn([u32; SIZE]) -> u32) {
        for (pixel, value) in bytes.as_chunks::<SIZE>().0.iter().zip(values) {
            *value = color(pixel.map(u32::from));
        }
    }
    let gray = |luminance: u32| luminance * 0x01_0101;

    if let Some(direct) = format.direct {
        direct.read_row(simd, bytes, values);
        return true;
    }
    let (Group::Color(channels), Encoding::Scalars(Scalar::UnsignedByte)) = (format.group, format.encoding)
    else {
        return false;
    };
    match channels {
        [Channel::Luminance] => convert(bytes, values, |[l]| ALPHA | gray(l)),
        [Channel::Luminance, Channel::Alpha] => convert(bytes, values, |[l, a]| (a << 24) | gray(l)),
        [Channel::Alpha] => convert(bytes, values, |[a]| a << 24),
        _ => return false,
    }
    true
}

fn read_bit(format: &PixelFormat, bytes: &[u8], position: usize) -> u32 {
    let (byte, mask) = format.locate_bit(position);
    (bytes[byte] & mask != 0).into()
}

fn read_color(format: &PixelFormat, channels: &[Channel], pixel: &[u8]) -> [f64; 4] {
    let mut color = [0.0, 0.0, 0.0, 1.0];
    let mut assign = |channel, component| match channel {
        Channel::Luminance => color[..3].fill(component),
        _ => color[channel as usize] = component,
    };
    match format.encoding {
        Encoding::Scalars(scalar) => {
            for (&channel, element) in channels.iter().zip(pixel.chunks(scalar.bytes())) {
                assign(channel, scalar.normalize(scalar.read(element, format.swap_bytes)));
            }
        }
        Encoding::Packed { unit, widths, reversed } => {
            let bits = unit.read(pixel, format.swap_bytes) as u32;
            for (&channel, (shift, max)) in channels.iter().zip(fields(widths, reversed)) {
                assign(channel, f64::from((bits >> shift) & max) / f64::from(max));
            }
        }
        Encoding::Bit => unreachable!("bitmaps hold only indices"),
    }
    color
}
