//! Random calls for pixel rectangles, and the modes that apply to them.

use std::ops::{Range, RangeInclusive};

use super::*;

pub const FORMATS: Either<[GLenum; 5], EnumRange> =
    Either([GL_RGBA, GL_RGBA, GL_BGRA, GL_RGB, GL_BGR], EnumRange(GL_COLOR_INDEX, GL_LUMINANCE_ALPHA));
const PACKED_TYPES: Either<EnumRange, EnumRange> = Either(
    EnumRange(GL_UNSIGNED_BYTE_3_3_2, GL_UNSIGNED_INT_10_10_10_2),
    EnumRange(GL_UNSIGNED_BYTE_2_3_3_REV, GL_UNSIGNED_INT_2_10_10_10_REV),
);
pub const TYPES: Either<[GLenum; 4], Either<EnumRange, Either<EnumRange, EnumRange>>> = Either(
    [GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE, GL_FLOAT, GL_BITMAP],
    Either(EnumRange(GL_BYTE, GL_FLOAT), PACKED_TYPES),
);
pub const MAPS: EnumRange = EnumRange(GL_PIXEL_MAP_I_TO_I, GL_PIXEL_MAP_A_TO_A);
pub const DEPTH_STENCIL_TYPES: [GLenum; 2] = [GL_UNSIGNED_INT_24_8, GL_FLOAT_32_UNSIGNED_INT_24_8_REV];
const SIDE: RangeInclusive<i32> = 0..=40;
const ZOOM: Either<Range<f64>, Range<f64>> = Either(-1.0..1.0, -5.0..5.0);
const STEP: Range<f64> = -20.0..20.0;
const STORE_MODES: Either<EnumRange, EnumRange> = Either(
    EnumRange(GL_UNPACK_SWAP_BYTES, GL_UNPACK_ALIGNMENT),
    EnumRange(GL_PACK_SWAP_BYTES, GL_PACK_ALIGNMENT),
);

pub const RECTANGLES: &[Action] = calls! {
    [glDrawPixels] (SIDE, SIDE, FORMATS, TYPES, ImageArgument::Sides(0..2));
    [glDrawPixels] (SIDE, SIDE, [GL_RGBA, GL_DEPTH_COMPONENT, GL_STENCIL_INDEX], [GL_UNSIGNED_BYTE], ImageArgument::Sides(0..2));
    [glDrawPixels] (SIDE, SIDE, [GL_DEPTH_STENCIL], DEPTH_STENCIL_TYPES, ImageArgument::Sides(0..2));
    [glReadPixels] (COLUMN, ROW, SIDE, SIDE, [GL_DEPTH_STENCIL], DEPTH_STENCIL_TYPES, ImageArgument::Sides(2..4));
    [glBitmap] (SIDE, SIDE, STEP, STEP, STEP, STEP, ImageArgument::Sides(0..2));
    [glCopyPixels] (COLUMN, ROW, WIDTH, HEIGHT, [GL_COLOR, GL_DEPTH, GL_STENCIL, GL_DEPTH_STENCIL]);
    [glReadPixels] (COLUMN, ROW, SIDE, SIDE, FORMATS, TYPES, ImageArgument::Sides(2..4));
    [glPixelZoom] (ZOOM, ZOOM);
    [glRasterPos2f glRasterPos2d glRasterPos2i glRasterPos2s] (POSITION, POSITION);
    [glWindowPos2f glWindowPos2d glWindowPos2i glWindowPos2s] (COLUMN, ROW);
};

pub const MODES: &[Action] = calls! {
    [glRasterPos3f glRasterPos3d glRasterPos3i glRasterPos3s] (POSITION, POSITION, POSITION);
    [glRasterPos4f glRasterPos4d glRasterPos4i glRasterPos4s] (POSITION, POSITION, POSITION, 0.0..2.0);
    [glRasterPos2fv glRasterPos2dv glRasterPos2iv glRasterPos2sv glRasterPos3fv glRasterPos3dv glRasterPos3iv
        glRasterPos3sv glRasterPos4fv glRasterPos4dv glRasterPos4iv glRasterPos4sv] (POSITION);
    [glWindowPos3f glWindowPos3d glWindowPos3i glWindowPos3s] (COLUMN, ROW, UNIT);
    [glWindowPos2fv glWindowPos2dv glWindowPos2iv glWindowPos2sv glWindowPos3fv glWindowPos3dv glWindowPos3iv
        glWindowPos3sv] (ROW);
    [glPixelStorei glPixelStoref] (STORE_MODES, 0..=8);
    [glPixelStorei glPixelStoref] (EnumRange(GL_PACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT), 0.0..4.0);
    [glPixelTransferf glPixelTransferi] (EnumRange(GL_MAP_COLOR, GL_DEPTH_BIAS), -2.0..2.0);
    [glPixelTransferi] (EnumRange(GL_MAP_COLOR, GL_INDEX_OFFSET), -70.0..70.0);
    [glPixelMapfv] (MAPS, UpTo(VECTOR_LENGTH), UNIT);
    [glPixelMapuiv glPixelMapusv] (MAPS, UpTo(VECTOR_LENGTH), ANY_BITS);
};
