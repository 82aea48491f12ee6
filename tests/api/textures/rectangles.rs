//! Rectangle textures, whose coordinates count texels.

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

const RECTANGLE: GLenum = GL_TEXTURE_RECTANGLE_ARB;

fn parameter(name: GLenum) -> GLenum {
    let mut value = 0;
    unsafe { glGetTexParameteriv(RECTANGLE, name, &mut value) };
    value as GLenum
}

#[test]
fn a_rectangle_samples_as_a_2d_texture_with_scaled_coordinates() {
    let _context = TestContext::new(32, 32);
    let colors = random_colors(&mut Rng::with_seed(1), 8 * 4);
    for wrap in [GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER] {
        for [minify, magnify] in [[GL_NEAREST; 2], [GL_LINEAR; 2], [GL_NEAREST, GL_LINEAR]] {
            for reach in [1.5, 12.0] {
                let picture = |target, [width, height]: [f32; 2]| {
                    new_texture(target);
                    define(target, 0, GL_RGBA, [8, 4, 1], 0, &colors);
                    set_parameter(target, GL_TEXTURE_MIN_FILTER, minify);
                    set_parameter(target, GL_TEXTURE_MAG_FILTER, magnify);
                    set_parameter(target, GL_TEXTURE_WRAP_S, wrap);
                    set_parameter(target, GL_TEXTURE_WRAP_T, wrap);
                    draw_strip(0.0, 1.0, |x, y| {
                        [(x * reach - 0.25) * width, (y * reach - 0.25) * height, 0.0]
                    });
                    glDisable(target);
                    read_colors(32, 32)
                };
                let case = format!("{wrap:#x}, {minify:#x}, {magnify:#x}, {reach}");
                assert!(picture(RECTANGLE, [8.0, 4.0]) == picture(GL_TEXTURE_2D, [1.0; 2]), "{case}");
            }
        }
    }
    assert_no_error();
}

#[test]
fn a_whole_coordinate_takes_the_texel_that_starts_there() {
    let _context = TestContext::new(1, 1);
    let colors = random_colors(&mut Rng::with_seed(2), 1999);
    new_texture(RECTANGLE);
    define(RECTANGLE, 0, GL_RGBA, [1999, 1, 1], 0, &colors);
    for (x, &color) in colors.iter().enumerate().step_by(7) {
        assert_eq!(sample([x as f32, 0.0, 0.0]), color, "texel {x}");
    }
}

#[test]
fn a_rectangle_takes_precedence_over_a_2d_texture_and_yields_to_a_volume() {
    let _context = TestContext::new(1, 1);
    for (target, color, shown) in
        [(RECTANGLE, RED, RED), (GL_TEXTURE_2D, GREEN, RED), (GL_TEXTURE_3D, BLUE, BLUE)]
    {
        new_texture(target);
        define(target, 0, GL_RGBA, [1; 3], 0, &[color]);
        assert_eq!(sample([0.5; 3]), shown);
    }
}

#[test]
fn a_rectangle_has_no_mipmaps_borders_or_repeats() {
    let _context = TestContext::new(1, 1);
    for (name, value, error, kept) in [
        (GL_TEXTURE_WRAP_S, GL_REPEAT, GL_INVALID_ENUM, GL_CLAMP_TO_EDGE),
        (GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT, GL_INVALID_ENUM, GL_CLAMP_TO_EDGE),
        (GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR, GL_INVALID_ENUM, GL_LINEAR),
        (GL_TEXTURE_BASE_LEVEL, 1, GL_INVALID_OPERATION, 0),
    ] {
        set_parameter(RECTANGLE, name, value);
        assert_refused(error, "rectangle");
        assert_eq!(parameter(name), kept);
    }
    define(RECTANGLE, 1, GL_RGBA, [1; 3], 0, &[RED]);
    assert_refused(GL_INVALID_VALUE, "level");
    define(RECTANGLE, 0, GL_RGBA, [3, 3, 1], 1, &[RED; 9]);
    assert_refused(GL_INVALID_VALUE, "border");
    define(RECTANGLE, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, [1; 3], 0, &[RED]);
    assert_refused(GL_INVALID_ENUM, "compressed");
}
