//! Specifying, copying and reading texture images.

use std::ops::RangeInclusive;
use std::ptr;

use super::pixels::{FORMATS, TYPES};
use super::texture_state::{ENVIRONMENTS, FILTERS, WRAPS};
use super::*;

const CUBE_FACES: Enums = Enums(GL_TEXTURE_CUBE_MAP_POSITIVE_X, GL_TEXTURE_CUBE_MAP_NEGATIVE_Z);
const LINES: [GLenum; 3] = [GL_TEXTURE_1D, GL_TEXTURE_1D, GL_PROXY_TEXTURE_1D];
const SHEETS: Either<[GLenum; 4], Enums> =
    Either([GL_TEXTURE_2D, GL_TEXTURE_2D, GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_CUBE_MAP], CUBE_FACES);
const VOLUMES: [GLenum; 3] = [GL_TEXTURE_3D, GL_TEXTURE_3D, GL_PROXY_TEXTURE_3D];
pub const IMAGES: Either<[GLenum; 3], Either<[GLenum; 4], Enums>> =
    Either([GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D], SHEETS);
const COLOR_BASES: [GLenum; 7] =
    [GL_RGBA, GL_RGBA, GL_RGB, GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY];
const INTERNAL_FORMATS: Either<[GLenum; 7], Either<Enums, [GLenum; 4]>> = Either(
    COLOR_BASES,
    Either(Enums(GL_ALPHA4, GL_RGBA16), [3, GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT16, GL_COMPRESSED_RGBA]),
);
pub const LEVEL: Either<Is<i32>, RangeInclusive<i32>> = Either(Is(0), 0..=4);
const BORDER: Either<Is<i32>, RangeInclusive<i32>> = Either(Is(0), 0..=1);
const SIDE: RangeInclusive<i32> = 0..=10;
const OFFSET: RangeInclusive<i32> = -1..=3;
const PART: RangeInclusive<i32> = 0..=4;

pub const CALLS: &[Action] = calls! {
    [glTexImage1D] (LINES, LEVEL, INTERNAL_FORMATS, 0..=70, BORDER, FORMATS, TYPES, Image::Sides(3..4));
    [glTexImage2D] (SHEETS, LEVEL, INTERNAL_FORMATS, SIDE, SIDE, BORDER, FORMATS, TYPES, Image::Sides(3..5));
    [glTexImage3D] (VOLUMES, LEVEL, INTERNAL_FORMATS, SIDE, SIDE, SIDE, BORDER, FORMATS, TYPES, Image::Sides(3..6));
    [glTexSubImage1D] (LINES, LEVEL, OFFSET, PART, FORMATS, TYPES, Image::Sides(3..4));
    [glTexSubImage2D] (SHEETS, LEVEL, OFFSET, OFFSET, PART, PART, FORMATS, TYPES, Image::Sides(4..6));
    [glTexSubImage2D] (Is(GL_TEXTURE_2D), Is(0), UpTo(2), UpTo(2), PART, PART, [GL_RGBA], TYPES, Image::Sides(4..6));
    [glTexSubImage3D] (VOLUMES, LEVEL, OFFSET, OFFSET, OFFSET, PART, PART, PART, FORMATS, TYPES, Image::Sides(5..8));
    [glCopyTexImage1D] (LINES, LEVEL, INTERNAL_FORMATS, COLUMN, ROW, 0..=70, BORDER);
    [glCopyTexImage2D] ([GL_TEXTURE_2D], LEVEL, INTERNAL_FORMATS, COLUMN, ROW, 0..=70, 0..=40, BORDER)
        => [GL_TEXTURE_2D];
    [glCopyTexSubImage1D] (LINES, LEVEL, OFFSET, COLUMN, ROW, PART);
    [glCopyTexSubImage2D] (SHEETS, LEVEL, OFFSET, OFFSET, COLUMN, ROW, PART, PART);
    [glCopyTexSubImage3D] (VOLUMES, LEVEL, OFFSET, OFFSET, OFFSET, COLUMN, ROW, PART, PART);
};

/// tgl has no specific compressed format, so these can only fail.
const COMPRESSED: &[Action] = calls! {
    [glCompressedTexImage1D] (LINES, LEVEL, INTERNAL_FORMATS, SIDE, BORDER, PART, Samples(GL_BYTE));
    [glCompressedTexImage2D] (SHEETS, LEVEL, INTERNAL_FORMATS, SIDE, SIDE, BORDER, PART, Samples(GL_BYTE));
    [glCompressedTexImage3D] (VOLUMES, LEVEL, INTERNAL_FORMATS, SIDE, SIDE, SIDE, BORDER, PART, Samples(GL_BYTE));
    [glCompressedTexSubImage1D] (LINES, LEVEL, OFFSET, PART, FORMATS, PART, Samples(GL_BYTE));
    [glCompressedTexSubImage2D] (SHEETS, LEVEL, OFFSET, OFFSET, PART, PART, FORMATS, PART, Samples(GL_BYTE));
    [glCompressedTexSubImage3D]
        (VOLUMES, LEVEL, OFFSET, OFFSET, OFFSET, PART, PART, PART, FORMATS, PART, Samples(GL_BYTE));
    [glGetCompressedTexImage] (IMAGES, LEVEL, Exactly(ptr::null_mut()));
};

pub const SEQUENCES: &[Action] =
    &[use_new_texture, use_new_texture, use_new_texture, use_new_texture, use_new_texture, read_or_compress];

fn use_new_texture(host: &mut Host) {
    let target = host.dice.pick(&TEXTURE_TARGETS);
    call!(host, glActiveTexture(Either(Is(GL_TEXTURE0), UNITS)));
    call!(host, glBindTexture(Is(target), NAME));
    define_complete(host, target);
    call!(host, glTexEnvi(Is(GL_TEXTURE_ENV), Is(GL_TEXTURE_ENV_MODE), ENVIRONMENTS));
    call!(host, glEnable(Is(target)));
}

/// Gives the bound texture every image that it needs.
pub fn define_complete(host: &mut Host, target: GLenum) {
    call!(host, glTexParameteri(Is(target), Is(GL_GENERATE_MIPMAP), Is(GL_TRUE)));
    call!(host, glTexParameteri(Is(target), Is(GL_TEXTURE_MIN_FILTER), FILTERS));
    call!(host, glTexParameteri(Is(target), Is(GL_TEXTURE_MAG_FILTER), [GL_NEAREST, GL_LINEAR]));
    for axis in [GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R] {
        call!(host, glTexParameteri(Is(target), Is(axis), WRAPS));
    }
    let dice = &mut host.dice;
    let border = Is(i32::from(dice.one_in(6)));
    let [width, height] = [(); 2].map(|()| Is(dice.pick(&[1, 2, 3, 4, 4, 7, 8, 8, 16]) + 2 * border.0));
    let depth = Is(dice.int(1..=4) + 2 * border.0);
    let colors = [dice.pick(&COLOR_BASES), GL_RGBA];
    let [base, format] = dice.pick(&[colors, colors, colors, colors, [GL_DEPTH_COMPONENT; 2]]).map(Is);
    let (level, kind) = (Is(0), [GL_UNSIGNED_BYTE]);
    match target {
        GL_TEXTURE_1D => {
            call!(
                host,
                glTexImage1D(Is(target), level, base, width, border, format, kind, Image::Sides(3..4))
            );
        }
        GL_TEXTURE_2D => {
            let image = Image::Sides(3..5);
            call!(host, glTexImage2D(Is(target), level, base, width, height, border, format, kind, image));
        }
        GL_TEXTURE_3D => {
            let image = Image::Sides(3..6);
            call!(
                host,
                glTexImage3D(Is(target), level, base, width, height, depth, border, format, kind, image)
            );
        }
        _ => {
            let image = Image::Sides(3..5);
            for face in CUBE_FACES.0..=CUBE_FACES.1 {
                call!(host, glTexImage2D(Is(face), level, base, width, width, border, format, kind, image));
            }
        }
    }
}

fn read_or_compress(host: &mut Host) {
    if host.dice.one_in(4) {
        return perform(host, COMPRESSED);
    }
    let [target, level] = [IMAGES.draw(&mut host.dice), LEVEL.draw(&mut host.dice)].map(|value| value as i32);
    let size = [GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH].map(|name| {
        let mut side = 0;
        // SAFETY: the query has one value.
        unsafe { glGetTexLevelParameteriv(target as GLenum, level, name, &mut side) };
        side
    });
    call!(host, glGetTexImage(Is(target), Is(level), FORMATS, TYPES, Image::Size(size)));
}
