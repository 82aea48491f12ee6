//! Golden pictures of pixel rectangles and bitmaps (sections 3.6, 3.7 and 4.3).

use tgl::ffi::*;

use super::comparison::assert_golden;
use super::props::*;
use crate::support::texels::{draw, draw_colors};
use crate::support::*;

#[test]
fn formats() {
    assert_golden("draw_pixels_formats", || {
        let letter = letter_image(24);
        let formats = [GL_RGBA, GL_BGRA, GL_RGB, GL_RED, GL_GREEN, GL_BLUE, GL_LUMINANCE, GL_LUMINANCE_ALPHA];
        panels(formats.map(Some).into_iter().chain([None]), |format| {
            glRasterPos2f(-0.75, -0.75);
            let Some(format) = format else {
                let ramp = image(24, 24, |x, y| (x << 11 | y << 6 | 20) as u16);
                return draw([24, 24], GL_RGB, GL_UNSIGNED_SHORT_5_6_5, &ramp);
            };
            let channels = match format {
                GL_RGBA | GL_BGRA => 0..4,
                GL_RGB => 0..3,
                GL_LUMINANCE_ALPHA => 2..4,
                _ => 1..2,
            };
            let bytes: Vec<u8> = letter.iter().flat_map(|pixel| &pixel[channels.clone()]).copied().collect();
            blend_over();
            draw([24, 24], format, GL_UNSIGNED_BYTE, &bytes);
        });
    });
}

#[test]
fn zoom() {
    assert_golden("draw_pixels_zoom", || {
        panels([[4.0, 4.0], [-5.0, 3.0], [2.6, -4.3], [0.7, 0.7]], |[x, y]: [f32; 2]| {
            glRasterPos2f(-0.83 * x.signum(), -0.83 * y.signum());
            glPixelZoom(x, y);
            let side = if x.abs() < 1.0 { 48 } else { 8 };
            draw_colors(side, &letter_image(side));
        });
    });
}

#[test]
fn transfer() {
    let cases: [fn(); 4] = [
        || glPixelTransferf(GL_RED_SCALE, 0.3),
        || glPixelTransferf(GL_BLUE_BIAS, 0.5),
        || {
            glPixelTransferi(GL_MAP_COLOR, 1);
            for map in GL_PIXEL_MAP_R_TO_R..=GL_PIXEL_MAP_A_TO_A {
                unsafe { glPixelMapfv(map, 4, [1.0, 0.7, 0.3, 0.1].as_ptr()) };
            }
        },
        || {
            glPixelStorei(GL_UNPACK_SKIP_PIXELS, 8);
            glPixelStorei(GL_UNPACK_SKIP_ROWS, 8);
        },
    ];
    assert_golden("draw_pixels_transfer", || {
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 48);
        glColorMask(1, 1, 1, 0);
        panels(cases, |set_up| {
            set_up();
            glRasterPos2f(-0.83, -0.83);
            draw([40, 40], GL_RGBA, GL_UNSIGNED_BYTE, &letter_image(48));
        });
    });
}

#[test]
fn depth_and_stencil_pixels() {
    assert_golden("draw_pixels_depth_stencil", || {
        glWindowPos2i(0, 0);
        glEnable(GL_DEPTH_TEST);
        glColorMask(0, 0, 0, 0);
        let bowl = image(96, 96, |x, y| ((x - 48) * (x - 48) + (y - 40) * (y - 40)) as f32 / 600.0);
        draw([96, 96], GL_DEPTH_COMPONENT, GL_FLOAT, &bowl);
        draw([96, 96], GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &image(96, 96, |x, y| ((x + y) / 4 % 3) as u8));
        glColorMask(1, 1, 1, 1);
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_NOTEQUAL, 0, 0xff);
        stripes();
    });
}

#[test]
fn copy_pixels() {
    assert_golden("copy_pixels", || {
        glColorMask(1, 1, 1, 0);
        glWindowPos2i(4, 4);
        draw_colors(24, &letter_image(24));
        // The first copy overlaps its source.
        for (x, y, zoom) in [(20, 12, 1.0), (92, 44, -1.0), (6, 44, 1.25)] {
            glWindowPos2i(x, y);
            glPixelZoom(zoom, zoom.abs());
            glCopyPixels(4, 4, 32, 32, GL_COLOR);
        }
    });
}

#[test]
fn bitmaps() {
    assert_golden("bitmaps", || {
        let glyph: [u8; 8] = [0xc0, 0xc0, 0xc0, 0xf8, 0xf8, 0xc0, 0xfe, 0xfe];
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        for (row, color) in (0..).zip(PALETTE) {
            set_color(color);
            glWindowPos2i(2, 84 - 16 * row);
            glPixelStorei(GL_UNPACK_LSB_FIRST, row % 2);
            for _ in 0..11 {
                unsafe { glBitmap(8, 8, row as f32, 0.0, 9.5, row as f32 * 0.15, glyph.as_ptr()) };
            }
        }
    });
}
