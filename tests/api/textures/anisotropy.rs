//! Anisotropic filtering keeps the detail across a pixel's footprint, and averages what lies along it.

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

const ANISOTROPY: GLenum = GL_TEXTURE_MAX_ANISOTROPY_EXT;

/// Binds a trilinear texture of 64x64 texels.
fn mipmapped(colors: &[Rgba]) {
    new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    upload(64, colors);
}

#[test]
fn a_squeezed_texture_gives_the_mean_of_the_texels_under_each_pixel() {
    let colors = random_colors(&mut Rng::with_seed(1), 64 * 64);
    for [width, height] in [[64, 4], [8, 64], [64, 32]] {
        let _context = TestContext::new(width, height);
        mipmapped(&colors);
        glTexParameterf(GL_TEXTURE_2D, ANISOTROPY, 16.0);
        draw_texture();
        let [across, down] = [64 / width, 64 / height];
        for (index, pixel) in (0..).zip(read_colors(width, height)) {
            let corner = index / width * down * 64 + index % width * across;
            let under = (0..across * down)
                .map(|texel| colors[(corner + texel / across * 64 + texel % across) as usize]);
            let mean = std::array::from_fn(|channel| {
                under.clone().map(|color| to_unit(color)[channel] / (across * down) as f32).sum()
            });
            assert_near(pixel, mean, 1.0, &format!("pixel {index} of {width}x{height}"));
        }
    }
}

#[test]
fn a_greater_degree_keeps_more_contrast_in_any_direction_on_the_screen() {
    let _context = TestContext::new(32, 32);
    let stripes: Vec<Rgba> = (0..64 * 64).map(|index| if index % 8 < 4 { WHITE } else { NOTHING }).collect();
    mipmapped(&stripes);
    for [cosine, sine] in [[1.0, 0.0], [0.0, 1.0], [0.6, 0.8], [0.8, -0.6]] {
        let [plain, partly, fully] = [1.0, 4.0, 16.0].map(|degree| {
            glTexParameterf(GL_TEXTURE_2D, ANISOTROPY, degree);
            draw_strip(0.0, 1.0, |x, y| [(x * cosine + y * sine) / 2.0, (y * cosine - x * sine) * 7.0, 0.0]);
            read_colors(32, 32).iter().map(|pixel| u32::from(pixel[0].abs_diff(128))).sum::<u32>() / 1024
        });
        assert!(plain < 5 && partly > 40 && fully > partly + 15, "{plain}, {partly}, {fully}");
    }
}

#[test]
fn a_texture_that_faces_the_eye_is_sampled_as_without_it() {
    let _context = TestContext::new(32, 32);
    mipmapped(&random_colors(&mut Rng::with_seed(2), 64 * 64));
    for reach in [0.25, 1.0, 4.0] {
        let [plain, anisotropic] = [1.0, 16.0].map(|degree| {
            glTexParameterf(GL_TEXTURE_2D, ANISOTROPY, degree);
            draw_strip(0.0, 1.0, |x, y| [x * reach, y * reach, 0.0]);
            read_colors(32, 32)
        });
        assert!(plain == anisotropic, "{reach}");
    }
}

#[test]
fn the_degree_is_from_one_to_the_limit_and_is_pushed_with_the_texture() {
    let _context = TestContext::new(1, 1);
    let degree = || {
        let mut degree = 0.0;
        unsafe { glGetTexParameterfv(GL_TEXTURE_2D, ANISOTROPY, &mut degree) };
        degree
    };
    for refused in [0.99, f32::NAN] {
        glTexParameterf(GL_TEXTURE_2D, ANISOTROPY, refused);
        assert_refused(GL_INVALID_VALUE, "anisotropy");
    }
    glPushAttrib(GL_TEXTURE_BIT);
    glTexParameterf(GL_TEXTURE_2D, ANISOTROPY, 1000.0);
    assert_eq!([degree()], get_floats(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT));
    glPopAttrib();
    assert_eq!(degree(), 1.0);
}
