//! Golden pictures of texturing: targets, formats, filters, wrapping, environments and generated coordinates.

use tgl::ffi::*;

use super::comparison::assert_golden;
use super::props::*;
use crate::support::texels::{define, new_texture, set_environment, set_parameter};
use crate::support::*;

fn set_filters(target: GLenum, filter: GLenum) {
    set_parameter(target, GL_TEXTURE_MIN_FILTER, filter);
    set_parameter(target, GL_TEXTURE_MAG_FILTER, filter);
}

fn generate(mode: GLenum) {
    for (coordinate, capability) in (GL_S..=GL_R).zip(GL_TEXTURE_GEN_S..) {
        if coordinate != GL_R || mode != GL_SPHERE_MAP {
            glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, mode as i32);
            glEnable(capability);
        }
    }
}

fn change_texture_matrix(change: impl FnOnce()) {
    glMatrixMode(GL_TEXTURE);
    change();
    glMatrixMode(GL_MODELVIEW);
}

#[test]
fn one_and_three_dimensions() {
    assert_golden("texture_1d_and_3d", || {
        let targets = [GL_TEXTURE_1D, GL_TEXTURE_3D];
        panels(targets.into_iter().flat_map(|target| [(target, GL_NEAREST), (target, GL_LINEAR)]), |case| {
            let (target, filter) = case;
            new_texture(target);
            set_filters(target, filter);
            let size = if target == GL_TEXTURE_1D { [6, 1, 1] } else { [4, 4, 4] };
            let texels = image(size[0], size[1] * size[2], |x, y| rgba(PALETTE[(x + y) as usize % 6]));
            define(target, 0, GL_RGB, size, 0, &texels);
            change_texture_matrix(|| glRotatef(40.0, 1.0, 0.5, 0.6));
            textured_square(0.0, 1.2);
        });
    });
}

#[test]
fn cube_maps() {
    assert_golden("texture_cube_map", || {
        new_texture(GL_TEXTURE_CUBE_MAP);
        for (face, color) in (GL_TEXTURE_CUBE_MAP_POSITIVE_X..).zip(PALETTE) {
            let mut texels = letter_image(8);
            for texel in texels.iter_mut().filter(|texel| texel[..3] != [255; 3]) {
                *texel = rgba(color);
            }
            define(face, 0, GL_RGB, [8, 8, 1], 0, &texels);
        }
        let modes = [GL_NORMAL_MAP, GL_REFLECTION_MAP];
        panels(
            modes.into_iter().flat_map(|mode| [(mode, GL_NEAREST), (mode, GL_LINEAR)]),
            |(mode, filter)| {
                use_perspective();
                glEnable(GL_CULL_FACE);
                set_filters(GL_TEXTURE_CUBE_MAP, filter);
                generate(mode);
                change_texture_matrix(|| glRotatef(35.0, 1.0, 1.0, 0.0));
                ball(1.0);
            },
        );
    });
}

#[test]
fn depth_textures() {
    assert_golden("texture_depth", || {
        new_texture(GL_TEXTURE_2D);
        let depths = image(8, 8, |x, y| ((x - 4) * (x - 4) + (y - 3) * (y - 3)) as f32 / 32.0);
        let format = GL_DEPTH_COMPONENT;
        unsafe {
            glTexImage2D(GL_TEXTURE_2D, 0, format as i32, 8, 8, 0, format, GL_FLOAT, depths.as_ptr().cast())
        };
        let cases = [
            (None, GL_LINEAR),
            (Some(GL_LEQUAL), GL_NEAREST),
            (Some(GL_LEQUAL), GL_LINEAR),
            (Some(GL_GEQUAL), GL_LINEAR),
        ];
        panels(cases, |(comparison, filter)| {
            set_filters(GL_TEXTURE_2D, filter);
            if let Some(comparison) = comparison {
                set_parameter(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
                set_parameter(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, comparison);
            }
            change_texture_matrix(|| glTranslatef(0.0, 0.0, 0.2));
            set_color(PALETTE[1]);
            textured_square(0.0, 1.0);
        });
    });
}

#[test]
fn internal_formats() {
    assert_golden("texture_formats", || {
        let formats = [
            GL_ALPHA,
            GL_LUMINANCE,
            GL_LUMINANCE_ALPHA,
            GL_INTENSITY,
            GL_RGB,
            GL_RGBA,
            GL_R3_G3_B2,
            GL_RGB5_A1,
            GL_RGBA4,
        ];
        panels(formats, |format| {
            letter_texture(format, GL_NEAREST);
            blend_over();
            textured_square(0.0, 1.0);
        });
    });
}

#[test]
fn filters() {
    assert_golden("texture_filters", || {
        // Each level has its own colour, so the picture shows which levels a filter reads.
        new_texture(GL_TEXTURE_2D);
        for (level, color) in (0..).zip(PALETTE) {
            let side = 32 >> level;
            let texels = image(side, side, |x, y| {
                rgba(if (x * 2 / side + y * 2 / side) == 1 { colors::WHITE } else { color })
            });
            define(GL_TEXTURE_2D, level, GL_RGB, [side, side, 1], 0, &texels);
        }
        let filters =
            [GL_NEAREST, GL_LINEAR].into_iter().chain(GL_NEAREST_MIPMAP_NEAREST..=GL_LINEAR_MIPMAP_LINEAR);
        let limits = [(GL_TEXTURE_LOD_BIAS, 1.5), (GL_TEXTURE_MAX_LOD, 2.0), (GL_TEXTURE_BASE_LEVEL, 3.0)];
        let cases = filters
            .map(|filter| (filter, None))
            .chain(limits.map(|limit| (GL_LINEAR_MIPMAP_LINEAR, Some(limit))));
        panels(cases, |(filter, limit)| {
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
            if let Some((name, value)) = limit {
                glTexParameterf(GL_TEXTURE_2D, name, value);
            }
            use_perspective();
            floor();
        });
    });
}

#[test]
fn magnification() {
    assert_golden("texture_magnification", || {
        panels(
            [(GL_NEAREST, 0.0), (GL_LINEAR, 0.0), (GL_NEAREST, 25.0), (GL_LINEAR, 25.0)],
            |(filter, angle)| {
                letter_texture(GL_RGB, filter);
                glRotatef(angle, 0.0, 0.0, 1.0);
                textured_square(0.0, 1.0);
            },
        );
    });
}

#[test]
fn perspective_with_generated_mipmaps() {
    assert_golden("texture_perspective", || {
        chessboard_texture();
        set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        use_perspective();
        glRotatef(10.0, 0.0, 1.0, 0.5);
        floor();
    });
}

#[test]
fn wrapping() {
    assert_golden("texture_wrap", || {
        let modes = [GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER];
        // The cases are a power of two, a size that is none, and an image with a border of its own.
        let images = [(8, 0), (7, 0), (10, 1)];
        panels(
            images.into_iter().flat_map(|image| modes.map(|mode| (image, mode))),
            |((side, border), mode)| {
                new_texture(GL_TEXTURE_2D);
                set_filters(GL_TEXTURE_2D, GL_LINEAR);
                define(GL_TEXTURE_2D, 0, GL_RGB, [side, side, 1], border, &letter_image(side));
                unsafe {
                    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, [0.4, 0.0, 0.4, 1.0].as_ptr())
                };
                set_parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, mode);
                set_parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, mode);
                textured_square(-0.6, 1.6);
            },
        );
    });
}

fn set_environment_color() {
    unsafe { glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, [0.9, 0.2, 0.6, 0.5].as_ptr()) };
}

#[test]
fn environments() {
    assert_golden("texture_environments", || {
        let modes = [GL_REPLACE, GL_MODULATE, GL_DECAL, GL_BLEND, GL_ADD];
        let formats = [GL_RGB, GL_RGBA, GL_INTENSITY];
        panels(formats.into_iter().flat_map(|format| modes.map(|mode| (format, mode))), |(format, mode)| {
            letter_texture(format, GL_NEAREST);
            set_environment(GL_TEXTURE_ENV_MODE, mode);
            set_environment_color();
            set_color(0xc040_a0c0);
            textured_square(0.0, 1.0);
        });
    });
}

#[test]
fn combiners() {
    assert_golden("texture_combiners", || {
        let functions = [
            GL_REPLACE,
            GL_MODULATE,
            GL_ADD,
            GL_ADD_SIGNED,
            GL_INTERPOLATE,
            GL_SUBTRACT,
            GL_DOT3_RGB,
            GL_DOT3_RGBA,
        ];
        panels([1, 2].into_iter().flat_map(|scale| functions.map(|function| (function, scale))), |case| {
            let (function, scale) = case;
            chessboard_texture();
            glActiveTexture(GL_TEXTURE1);
            letter_texture(GL_RGBA, GL_LINEAR);
            set_environment_color();
            set_environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
            set_environment(GL_COMBINE_RGB, function);
            set_environment(GL_RGB_SCALE, scale);
            if scale == 2 {
                set_environment(GL_SOURCE1_RGB, GL_TEXTURE0);
                set_environment(GL_OPERAND0_RGB, GL_ONE_MINUS_SRC_COLOR);
            }
            textured_square(0.0, 1.0);
        });
    });
}

#[test]
fn coordinate_generation() {
    assert_golden("texture_generation", || {
        letter_texture(GL_RGB, GL_LINEAR);
        panels([GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_REFLECTION_MAP], |mode| {
            use_perspective();
            glEnable(GL_CULL_FACE);
            glRotatef(40.0, 0.3, 0.4, 1.0);
            generate(mode);
            ball(1.0);
        });
    });
}

#[test]
fn copies_and_patches() {
    assert_golden("texture_copies", || {
        colorful_triangle();
        new_texture(GL_TEXTURE_2D);
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, 96, 96, 0);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 64, 64, 30, 20, 24, 24);
        let patch = letter_image(24);
        unsafe {
            glTexSubImage2D(GL_TEXTURE_2D, 0, 4, 68, 24, 24, GL_RGBA, GL_UNSIGNED_BYTE, patch.as_ptr().cast())
        };
        set_color(colors::WHITE);
        textured_square(0.0, 2.0);
    });
}

#[test]
fn rectangles() {
    assert_golden("texture_rectangle", || {
        let target = GL_TEXTURE_RECTANGLE_ARB;
        new_texture(target);
        define(target, 0, GL_RGB, [11, 11, 1], 0, &letter_image(11));
        let wraps = [GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER];
        panels(
            wraps.into_iter().flat_map(|wrap| [(wrap, GL_NEAREST), (wrap, GL_LINEAR)]),
            |(wrap, filter)| {
                set_filters(target, filter);
                set_parameter(target, GL_TEXTURE_WRAP_S, wrap);
                textured_square(-2.0, 13.0);
            },
        );
    });
}

#[test]
fn compressed_and_srgb_formats() {
    assert_golden("texture_s3tc_and_srgb", || {
        let formats = [
            GL_RGBA,
            GL_COMPRESSED_RGB_S3TC_DXT1_EXT,
            GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
            GL_COMPRESSED_RGBA_S3TC_DXT3_EXT,
            GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,
            GL_SRGB_EXT,
            GL_SRGB_ALPHA_EXT,
            GL_SLUMINANCE_EXT,
            GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT,
        ];
        panels(formats, |format| {
            letter_texture(format, GL_LINEAR);
            textured_square(0.0, 1.0);
        });
    });
}

#[test]
fn anisotropy() {
    assert_golden("texture_anisotropy", || {
        chessboard_texture();
        panels([1, 2, 4, 16], |degree| {
            use_perspective();
            set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, degree);
            floor();
        });
    });
}

#[test]
fn seamless_cube_maps() {
    assert_golden("texture_seamless_cube_map", || {
        new_texture(GL_TEXTURE_CUBE_MAP);
        set_filters(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
        panels([(1, false), (1, true), (4, false), (4, true)], |(side, is_seamless)| {
            for (face, color) in (GL_TEXTURE_CUBE_MAP_POSITIVE_X..).zip(PALETTE) {
                define(face, 0, GL_RGB, [side, side, 1], 0, &image(side, side, |_, _| rgba(color)));
            }
            if is_seamless {
                glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
            }
            use_perspective();
            glEnable(GL_CULL_FACE);
            generate(GL_NORMAL_MAP);
            change_texture_matrix(|| glRotatef(50.0, 1.0, 1.0, 0.0));
            ball(1.0);
        });
    });
}
