//! Random calls for specifying, copying and reading texture images.

use std::ops::RangeInclusive;

use super::pixels::{DEPTH_STENCIL_TYPES, FORMATS, TYPES};
use super::texture_state::{ENVIRONMENTS, FILTERS, WRAPS};
use super::*;

const CUBE_FACES: EnumRange = EnumRange(GL_TEXTURE_CUBE_MAP_POSITIVE_X, GL_TEXTURE_CUBE_MAP_NEGATIVE_Z);
const TARGETS_1D: [GLenum; 3] = [GL_TEXTURE_1D, GL_TEXTURE_1D, GL_PROXY_TEXTURE_1D];
const TARGETS_2D: Either<[GLenum; 6], EnumRange> = Either(
    [
        GL_TEXTURE_2D,
        GL_TEXTURE_2D,
        GL_TEXTURE_RECTANGLE_ARB,
        GL_PROXY_TEXTURE_2D,
        GL_PROXY_TEXTURE_CUBE_MAP,
        GL_PROXY_TEXTURE_RECTANGLE_ARB,
    ],
    CUBE_FACES,
);
const TARGETS_3D: [GLenum; 3] = [GL_TEXTURE_3D, GL_TEXTURE_3D, GL_PROXY_TEXTURE_3D];
pub const IMAGES: Either<[GLenum; 3], Either<[GLenum; 6], EnumRange>> =
    Either([GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D], TARGETS_2D);
const COLOR_BASES: [GLenum; 7] =
    [GL_RGBA, GL_RGBA, GL_RGB, GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY];
const INTERNAL_FORMATS: Either<[GLenum; 7], Either<EnumRange, [GLenum; 4]>> = Either(
    COLOR_BASES,
    Either(
        EnumRange(GL_ALPHA4, GL_RGBA16),
        [3, GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT16, GL_COMPRESSED_RGBA],
    ),
);
const DEPTH_FORMATS: [GLenum; 3] = [GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F, GL_DEPTH32F_STENCIL8];
const BLOCK_FORMATS: Either<EnumRange, EnumRange> = Either(
    EnumRange(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT),
    EnumRange(GL_COMPRESSED_SRGB_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT),
);
const SRGB_FORMATS: EnumRange = EnumRange(GL_SRGB_EXT, GL_COMPRESSED_SLUMINANCE_ALPHA_EXT);
/// Offsets and sizes that keep to the blocks of a compressed image.
const BLOCK_OFFSET: [GLenum; 2] = [0, 4];
const BLOCK_SIDE: [GLenum; 1] = [4];
const BLOCK_BYTES: [GLenum; 2] = [8, 16];
pub const LEVEL: Either<Is<i32>, RangeInclusive<i32>> = Either(Is(0), 0..=4);
const BORDER: Either<Is<i32>, RangeInclusive<i32>> = Either(Is(0), 0..=1);
const SIDE: RangeInclusive<i32> = 0..=10;
const OFFSET: RangeInclusive<i32> = -1..=3;
const PART: RangeInclusive<i32> = 0..=4;

pub const CALLS: &[Action] = calls! {
    [glTexImage1D] (TARGETS_1D, LEVEL, INTERNAL_FORMATS, 0..=70, BORDER, FORMATS, TYPES, ImageArgument::Sides(3..4));
    [glTexImage2D] (TARGETS_2D, LEVEL, INTERNAL_FORMATS, SIDE, SIDE, BORDER, FORMATS, TYPES, ImageArgument::Sides(3..5));
    [glTexImage3D] (TARGETS_3D, LEVEL, INTERNAL_FORMATS, SIDE, SIDE, SIDE, BORDER, FORMATS, TYPES, ImageArgument::Sides(3..6));
    [glTexSubImage1D] (TARGETS_1D, LEVEL, OFFSET, PART, FORMATS, TYPES, ImageArgument::Sides(3..4));
    [glTexSubImage2D] (TARGETS_2D, LEVEL, OFFSET, OFFSET, PART, PART, FORMATS, TYPES, ImageArgument::Sides(4..6));
    [glTexSubImage2D] (Is(GL_TEXTURE_2D), Is(0), UpTo(2), UpTo(2), PART, PART, [GL_RGBA], TYPES, ImageArgument::Sides(4..6));
    [glTexSubImage3D] (TARGETS_3D, LEVEL, OFFSET, OFFSET, OFFSET, PART, PART, PART, FORMATS, TYPES, ImageArgument::Sides(5..8));
    [glTexImage2D] (TARGETS_2D, LEVEL, DEPTH_FORMATS, SIDE, SIDE, BORDER, [GL_DEPTH_STENCIL], DEPTH_STENCIL_TYPES,
        ImageArgument::Sides(3..5));
    [glTexSubImage2D] (TARGETS_2D, LEVEL, OFFSET, OFFSET, PART, PART, [GL_DEPTH_STENCIL], DEPTH_STENCIL_TYPES,
        ImageArgument::Sides(4..6));
    [glCopyTexImage2D] (TARGETS_2D, LEVEL, DEPTH_FORMATS, COLUMN, ROW, SIDE, SIDE, BORDER) => [GL_TEXTURE_2D];
    [glCopyTexImage1D] (TARGETS_1D, LEVEL, INTERNAL_FORMATS, COLUMN, ROW, 0..=70, BORDER);
    [glCopyTexImage2D] ([GL_TEXTURE_2D], LEVEL, INTERNAL_FORMATS, COLUMN, ROW, 0..=70, 0..=40, BORDER)
        => [GL_TEXTURE_2D];
    [glCopyTexSubImage1D] (TARGETS_1D, LEVEL, OFFSET, COLUMN, ROW, PART);
    [glCopyTexSubImage2D] (TARGETS_2D, LEVEL, OFFSET, OFFSET, COLUMN, ROW, PART, PART);
    [glCopyTexSubImage3D] (TARGETS_3D, LEVEL, OFFSET, OFFSET, OFFSET, COLUMN, ROW, PART, PART);
};

/// tgl reads blocks only if their number of bytes suits the sides, and then they are fewer than this image has.
const BLOCKS: ImageArgument = ImageArgument::Size([16, 16, 1]);

const COMPRESSED: &[Action] = calls! {
    [glCompressedTexImage1D] (TARGETS_1D, LEVEL, BLOCK_FORMATS, SIDE, BORDER, BLOCK_BYTES, BLOCKS);
    [glCompressedTexImage2D] (TARGETS_2D, LEVEL, BLOCK_FORMATS, PART, PART, BORDER, BLOCK_BYTES, BLOCKS);
    [glCompressedTexImage2D]
        ([GL_TEXTURE_2D], Is(0), BLOCK_FORMATS, 5..=8, 5..=8, Is(0), [32, 64], BLOCKS) => [GL_TEXTURE_2D];
    [glCompressedTexImage3D] (TARGETS_3D, LEVEL, BLOCK_FORMATS, PART, PART, PART, BORDER, BLOCK_BYTES, BLOCKS);
    [glCompressedTexSubImage1D] (TARGETS_1D, LEVEL, OFFSET, PART, BLOCK_FORMATS, BLOCK_BYTES, BLOCKS);
    [glCompressedTexSubImage2D]
        (TARGETS_2D, LEVEL, BLOCK_OFFSET, BLOCK_OFFSET, PART, PART, BLOCK_FORMATS, BLOCK_BYTES, BLOCKS);
    [glCompressedTexSubImage3D]
        (TARGETS_3D, LEVEL, OFFSET, OFFSET, OFFSET, PART, PART, PART, BLOCK_FORMATS, BLOCK_BYTES, BLOCKS);
    [glCopyTexImage2D] ([GL_TEXTURE_2D], LEVEL, Either(BLOCK_FORMATS, SRGB_FORMATS), COLUMN, ROW, 0..=70, 0..=40, Is(0))
        => [GL_TEXTURE_2D];
    [glCopyTexSubImage2D] (TARGETS_2D, LEVEL, BLOCK_OFFSET, BLOCK_OFFSET, COLUMN, ROW, BLOCK_SIDE, BLOCK_SIDE);
};

pub const SEQUENCES: &[Action] =
    &[use_new_texture, use_new_texture, use_new_texture, use_new_texture, use_new_texture, read, compress];

fn use_new_texture(run: &mut Runner) {
    let target = run.random.pick(&TEXTURE_TARGETS);
    call!(run, glActiveTexture(Either(Is(GL_TEXTURE0), UNITS)));
    call!(run, glBindTexture(Is(target), NAME));
    define_complete(run, target);
    call!(run, glTexEnvi(Is(GL_TEXTURE_ENV), Is(GL_TEXTURE_ENV_MODE), ENVIRONMENTS));
    call!(run, glEnable(Is(target)));
}

/// Gives the bound texture every image that it needs.
pub fn define_complete(run: &mut Runner, target: GLenum) {
    call!(run, glTexParameteri(Is(target), Is(GL_GENERATE_MIPMAP), Is(GL_TRUE)));
    call!(run, glTexParameteri(Is(target), Is(GL_TEXTURE_MIN_FILTER), FILTERS));
    call!(run, glTexParameteri(Is(target), Is(GL_TEXTURE_MAG_FILTER), [GL_NEAREST, GL_LINEAR]));
    for axis in [GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R] {
        call!(run, glTexParameteri(Is(target), Is(axis), WRAPS));
    }
    let random = &mut run.random;
    let has_blocks = matches!(target, GL_TEXTURE_2D | GL_TEXTURE_CUBE_MAP) && random.one_in(6);
    let border = Is(i32::from(random.one_in(6) && !has_blocks && target != GL_TEXTURE_RECTANGLE_ARB));
    let [width, height] =
        std::array::from_fn(|_| Is(random.pick(&[1, 2, 3, 4, 4, 7, 8, 8, 16]) + 2 * border.0));
    let depth = Is(random.int(1..=4) + 2 * border.0);
    let color_format = match has_blocks {
        true => BLOCK_FORMATS.plausible(random) as GLenum,
        false if random.one_in(6) => SRGB_FORMATS.plausible(random) as GLenum,
        false => random.pick(&COLOR_BASES),
    };
    let colors = [color_format, GL_RGBA];
    let [base, format] = random.pick(&[colors, colors, colors, colors, [GL_DEPTH_COMPONENT; 2]]).map(Is);
    let level = Is(0);
    let kind = [GL_UNSIGNED_BYTE];
    match target {
        GL_TEXTURE_1D => {
            call!(
                run,
                glTexImage1D(
                    Is(target),
                    level,
                    base,
                    width,
                    border,
                    format,
                    kind,
                    ImageArgument::Sides(3..4)
                )
            );
        }
        GL_TEXTURE_2D | GL_TEXTURE_RECTANGLE_ARB => {
            let image = ImageArgument::Sides(3..5);
            call!(run, glTexImage2D(Is(target), level, base, width, height, border, format, kind, image));
        }
        GL_TEXTURE_3D => {
            let image = ImageArgument::Sides(3..6);
            call!(
                run,
                glTexImage3D(Is(target), level, base, width, height, depth, border, format, kind, image)
            );
        }
        _ => {
            let image = ImageArgument::Sides(3..5);
            for face in CUBE_FACES.0..=CUBE_FACES.1 {
                call!(run, glTexImage2D(Is(face), level, base, width, width, border, format, kind, image));
            }
        }
    }
}

fn compress(run: &mut Runner) {
    perform(run, COMPRESSED);
}

fn read(run: &mut Runner) {
    let target = IMAGES.choose(&mut run.random) as i32;
    let level = LEVEL.choose(&mut run.random) as i32;
    let size = [GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH].map(|name| {
        let mut side = 0;
        // SAFETY: the query has one value.
        unsafe { glGetTexLevelParameteriv(target as GLenum, level, name, &mut side) };
        side
    });
    if run.random.one_in(4) {
        // No block has more bytes than one texel may have in `glGetTexImage`.
        return call!(run, glGetCompressedTexImage(Is(target), Is(level), ImageArgument::Size(size)));
    }
    call!(run, glGetTexImage(Is(target), Is(level), FORMATS, TYPES, ImageArgument::Size(size)));
}
