//! sRGB textures, against the extension's formula.

use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

fn linear(byte: u8) -> f32 {
    let encoded = f32::from(byte) / 255.0;
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

#[test]
fn every_byte_of_a_colour_is_decoded_and_alpha_is_not() {
    let _context = TestContext::new(256, 1);
    let colors: Vec<Rgba> = (0..=255).map(|byte: u8| [byte, !byte, byte.wrapping_mul(7), byte]).collect();
    for target in [GL_TEXTURE_2D, GL_TEXTURE_3D] {
        new_texture(target);
        for magnify in [GL_NEAREST, GL_LINEAR] {
            set_parameter(target, GL_TEXTURE_MAG_FILTER, magnify);
            define(target, 0, GL_SRGB8_ALPHA8_EXT, [256, 1, 1], 0, &colors);
            assert_eq!(texels(target, 0), colors);
            draw_texture();
            for (&[red, green, blue, alpha], drawn) in colors.iter().zip(read_colors(256, 1)) {
                let expected = [linear(red), linear(green), linear(blue), f32::from(alpha) / 255.0];
                assert_near(drawn, expected, 0.53, &format!("{target:#x}, {magnify:#x}"));
            }
        }
    }
}

#[test]
fn texels_are_decoded_before_they_are_filtered_and_the_border_is_linear() {
    let _context = TestContext::new(1, 1);
    for target in [GL_TEXTURE_1D, GL_TEXTURE_3D] {
        new_texture(target);
        set_parameter(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        set_parameter(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        set_parameter(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
        unsafe { glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, [0.4; 4].as_ptr()) };
        define(target, 0, GL_SLUMINANCE8_EXT, [2, 1, 1], 0, &[NOTHING, WHITE]);
        assert_near(sample([0.5; 3]), [0.5, 0.5, 0.5, 1.0], 1.0, "between black and white");
        assert_near(sample([2.0; 3]), [0.4, 0.4, 0.4, 1.0], 1.0, "the border");
    }
}

#[test]
fn mipmaps_are_averaged_in_linear_light() {
    let _context = TestContext::new(1, 1);
    set_parameter(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
    for height in [1, 2] {
        define(
            GL_TEXTURE_2D,
            0,
            GL_SRGB_ALPHA_EXT,
            [2, height, 1],
            0,
            &[NOTHING, WHITE].repeat(height as usize),
        );
        assert_eq!(texels(GL_TEXTURE_2D, 1), [[188, 188, 188, 128]]);
        for byte in 0..=255 {
            define(
                GL_TEXTURE_2D,
                0,
                GL_SRGB_ALPHA_EXT,
                [2, height, 1],
                0,
                &vec![[byte; 4]; 2 * height as usize],
            );
            assert_eq!(texels(GL_TEXTURE_2D, 1), [[byte; 4]]);
        }
    }
}

#[test]
fn a_compressed_texture_is_decoded_too() {
    let _context = TestContext::new(1, 1);
    new_texture(GL_TEXTURE_2D);
    for format in [GL_COMPRESSED_SRGB_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_EXT] {
        define(GL_TEXTURE_2D, 0, format, [1; 3], 0, &[[132, 0, 255, 0]]);
        assert_eq!(texels(GL_TEXTURE_2D, 0), [[132, 0, 255, 255]]);
        assert_near(sample([0.5; 3]), [linear(132), 0.0, 1.0, 1.0], 0.53, &format!("{format:#x}"));
    }
}
