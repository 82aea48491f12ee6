//! The S3TC formats, and the coding of one block of 4x4 texels (`GL_EXT_texture_compression_s3tc`).
//!
//! The `texpresso` crate does most of it, with scalar arithmetic that is the same on every machine.

use texpresso::{Algorithm, COLOUR_WEIGHTS_UNIFORM, Format, Params};

use super::internal_format::BaseFormat;
use crate::gl::constants::*;
use crate::gl::types::GLenum;

/// The width and height of a block, in texels.
pub(super) const BLOCK_SIDE: u32 = 4;

/// The texels of one block, row by row, as `0xAARRGGBB`.
pub(super) type BlockTexels = [u32; 16];

/// The answer to `GL_COMPRESSED_TEXTURE_FORMATS`: the formats that suit any image. The extensions leave out
/// the one whose transparent texels turn black, and the sRGB ones.
pub(super) const GENERAL_FORMATS: [GLenum; 3] =
    [GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT];

/// The bits of red, of green and of blue in the two colours that a block stores.
const CHANNEL_BITS: [u16; 3] = [0xf800, 0x07e0, 0x001f];

/// How a block's bytes stand for its texels. The sRGB formats are coded as the others are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockFormat {
    OpaqueDxt1,
    /// A texel is opaque, or transparent black.
    Dxt1,
    /// A texel has four bits of alpha.
    Dxt3,
    /// A texel's alpha is one of eight steps between two values.
    Dxt5,
}

impl BlockFormat {
    /// Returns `None` unless `name` is a specific compressed format.
    pub fn parse(name: GLenum) -> Option<Self> {
        Some(match name {
            GL_COMPRESSED_RGB_S3TC_DXT1_EXT | GL_COMPRESSED_SRGB_S3TC_DXT1_EXT => Self::OpaqueDxt1,
            GL_COMPRESSED_RGBA_S3TC_DXT1_EXT | GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT => Self::Dxt1,
            GL_COMPRESSED_RGBA_S3TC_DXT3_EXT | GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT => Self::Dxt3,
            GL_COMPRESSED_RGBA_S3TC_DXT5_EXT | GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT => Self::Dxt5,
            _ => return None,
        })
    }

    pub fn base(self) -> BaseFormat {
        if self == Self::OpaqueDxt1 { BaseFormat::Rgb } else { BaseFormat::Rgba }
    }

    /// The bits of red, green, blue and alpha in the values that a block stores.
    pub fn bits(self) -> [u32; 4] {
        let alpha = match self {
            Self::OpaqueDxt1 => 0,
            Self::Dxt1 => 1,
            Self::Dxt3 => 4,
            Self::Dxt5 => 8,
        };
        [5, 6, 5, alpha]
    }

    pub fn block_bytes(self) -> usize {
        self.codec().block_size()
    }

    /// The bytes of an image of `size`, or the greatest `usize` if there are more.
    pub fn image_bytes(self, size: [u32; 3]) -> usize {
        let [columns, rows, _] = size.map(|side| side.div_ceil(BLOCK_SIDE) as usize);
        columns.saturating_mul(rows).saturating_mul(self.block_bytes())
    }

    pub fn decode(self, block: &[u8]) -> BlockTexels {
        let colors = self.codec().decompress_block(block);
        let mut texels =
            colors.map(|[red, green, blue, alpha]| u32::from_be_bytes([alpha, red, green, blue]));
        self.base().expand(&mut texels);
        texels
    }

    pub fn encode(self, texels: &BlockTexels, block: &mut [u8]) {
        let mut colors = texels.map(|texel| texel.rotate_left(8).to_be_bytes());
        // The crate looks for the line through a block's colours by starting along the greys, and so finds
        // none that is square to them, as from pure red to pure green. Mirroring turns every line their way.
        let mut mirrored_bits = 0;
        for channel in falling_channels(&colors, if self == Self::Dxt1 { 128 } else { 0 }) {
            colors.iter_mut().for_each(|color| color[channel] = !color[channel]);
            mirrored_bits |= CHANNEL_BITS[channel];
        }
        // DXT3 and DXT5 have the same colours, and the alphas of DXT3 take the least time to make.
        let codec = if self == Self::Dxt5 { Format::Bc2 } else { self.codec() };
        let parameters = Params {
            algorithm: Algorithm::RangeFit,
            weights: COLOUR_WEIGHTS_UNIFORM,
            weigh_colour_by_alpha: false,
        };
        codec.compress_block_masked(colors, u16::MAX.into(), parameters, block);
        mirror_colors(block.last_chunk_mut().expect("a block ends with its colours"), mirrored_bits);
        if self == Self::Dxt5 {
            block[..8].copy_from_slice(&encode_alphas(colors.map(|color| color[3])));
        }
    }

    fn codec(self) -> Format {
        match self {
            Self::OpaqueDxt1 | Self::Dxt1 => Format::Bc1,
            Self::Dxt3 => Format::Bc2,
            Self::Dxt5 => Format::Bc3,
        }
    }
}

/// Those of red, green and blue that fall as the one that varies most rises. Only the colours with an alpha of
/// `least_alpha` or more count.
fn falling_channels(colors: &[[u8; 4]; 16], least_alpha: u8) -> impl Iterator<Item = usize> + use<> {
    let mut count = 0;
    let mut sums = [0; 3];
    let mut products = [[0; 3]; 3];
    for color in colors.iter().filter(|color| color[3] >= least_alpha) {
        count += 1;
        for a in 0..3 {
            sums[a] += i32::from(color[a]);
            for b in 0..3 {
                products[a][b] += i32::from(color[a]) * i32::from(color[b]);
            }
        }
    }
    let covariance = move |a: usize, b: usize| count * products[a][b] - sums[a] * sums[b];
    let widest = (0..3).max_by_key(|&channel| covariance(channel, channel)).unwrap_or(0);
    (0..3).filter(move |&channel| covariance(channel, widest) < 0)
}

/// Inverts some `bits` of both colours in the colour half of a block. Their order says whether the block has
/// three colours or four, so they change places if it would change.
fn mirror_colors(half: &mut [u8; 8], bits: u16) {
    /// The low bit of each texel's code, which tells the two stored colours apart.
    const LOW_BITS: u32 = 0x5555_5555;
    let whole = u64::from_le_bytes(*half);
    let has_four_colors = whole as u16 > (whole >> 16) as u16;
    let mut first = whole as u16 ^ bits;
    let mut second = (whole >> 16) as u16 ^ bits;
    let mut codes = (whole >> 32) as u32;
    if (first > second) != has_four_colors {
        std::mem::swap(&mut first, &mut second);
        // With three colours, the codes 2 and 3 are the middle and transparency, and stay as they are.
        codes ^= if has_four_colors { LOW_BITS } else { LOW_BITS & !(codes >> 1) };
    }
    *half = (u64::from(first) | u64::from(second) << 16 | u64::from(codes) << 32).to_le_bytes();
}

/// The alpha half of a DXT5 block, with eight steps from the greatest alpha to the least. The crate's own
/// encoder can turn a half-transparent texel wholly opaque or transparent, if the block has such texels too.
fn encode_alphas(alphas: [u8; 16]) -> [u8; 8] {
    /// The code of each step, from the least alpha up.
    const CODES: [u64; 8] = [1, 7, 6, 5, 4, 3, 2, 0];
    let least = alphas.into_iter().fold(u8::MAX, u8::min);
    let greatest = alphas.into_iter().fold(u8::MIN, u8::max);
    let range = usize::from(greatest - least).max(1);
    let mut bits = u64::from(greatest) | u64::from(least) << 8;
    for (texel, alpha) in alphas.into_iter().enumerate() {
        let step = (usize::from(alpha - least) * 7 + range / 2) / range;
        bits |= CODES[step] << (16 + 3 * texel);
    }
    bits.to_le_bytes()
}
