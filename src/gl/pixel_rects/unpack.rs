//! From the client's pixels to colours, depths and stencil values (sections 3.6.4 and 3.6.5).

use fearless_simd::Level;

use super::pixel_format::{Channel, Encoding, fields};
use super::{Group, Image, PixelFormat, Transfer};
use crate::base::{ALPHA, pack_channel, pack_color, pack_depth};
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
        match (format.group, format.encoding) {
            (Group::Color(channels), _) => read_colors(format, channels, transfer, bytes, values),
            (Group::Depth, Encoding::Scalars(scalar)) => scalar.specialize(
                #[inline(always)]
                |scalar| {
                    for (value, pixel) in values.iter_mut().zip(bytes.chunks_exact(scalar.bytes())) {
                        *value = pack_depth(
                            transfer.depth(scalar.normalize(scalar.read(pixel, format.swap_bytes))),
                        );
                    }
                },
            ),
            (group, encoding) => {
                for (x, value) in values.iter_mut().enumerate() {
                    let index = match encoding {
                        Encoding::Scalars(scalar) => {
                            scalar.read(&bytes[x * scalar.bytes()..], format.swap_bytes) as i64
                        }
                        _ => read_bit(format, bytes, first_bit + x).into(),
                    };
                    *value = match group {
                        Group::Stencil => (transfer.stencil(index) as u8).into(),
                        _ => pack_color(transfer.indexed_color(index)),
                    };
                }
            }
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

/// Goes a channel at a time, so that each loop has one type and one scale.
fn read_colors(
    format: &PixelFormat,
    channels: &[Channel],
    transfer: &Transfer,
    bytes: &[u8],
    values: &mut [u32],
) {
    let (size, swap) = (format.bits_per_pixel() / 8, format.swap_bytes);
    values.fill(0);
    for (target, shift) in [16, 8, 0, 24].into_iter().enumerate() {
        let stored =
            |component: f64| u32::from(pack_channel(transfer.component(target, component) as f32)) << shift;
        let is_alpha = target == Channel::Alpha as usize;
        let gives =
            |&channel: &Channel| channel as usize == target || (channel == Channel::Luminance && !is_alpha);
        match (channels.iter().position(gives), format.encoding) {
            (None, _) => {
                let bits = stored(is_alpha.into());
                values.iter_mut().for_each(|value| *value |= bits);
            }
            (Some(element), Encoding::Scalars(scalar)) => scalar.specialize(
                #[inline(always)]
                |scalar| {
                    for (value, pixel) in values.iter_mut().zip(bytes.chunks_exact(size)) {
                        *value |=
                            stored(scalar.normalize(scalar.read(&pixel[element * scalar.bytes()..], swap)));
                    }
                },
            ),
            (Some(element), Encoding::Packed { unit, widths, reversed }) => {
                let (shift, max) = fields(widths, reversed).nth(element).expect("each channel has a field");
                for (value, pixel) in values.iter_mut().zip(bytes.chunks_exact(size)) {
                    *value |=
                        stored(f64::from((unit.read(pixel, swap) as u32 >> shift) & max) / f64::from(max));
                }
            }
            (_, Encoding::Bit) => unreachable!("bitmaps hold only indices"),
        }
    }
}
