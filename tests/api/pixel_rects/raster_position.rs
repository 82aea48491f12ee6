//! The raster position, and the colours and texture coordinates that it carries.

use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

/// Calls both forms of each function with `$values`, and expects `$expected` of as many coordinates.
macro_rules! check_variants {
    ($values:expr, $expected:expr; $($scalar:ident, $vector:ident: [$($axis:ident),*];)*) => {$({
        let [$($axis),*, ..] = $values;
        let forms: [&dyn Fn(); 2] =
            [&|| $scalar($($axis.into()),*), &|| unsafe { $vector([$($axis.into()),*].as_ptr()) }];
        for form in forms {
            glWindowPos2i(-1, -1);
            form();
            let expected = $expected[[$($axis),*].len() - 2];
            assert_eq!(get_floats(GL_CURRENT_RASTER_POSITION), expected, stringify!($scalar));
        }
    })*};
}

#[test]
fn every_form_of_the_raster_position_is_transformed() {
    let _context = TestContext::new(16, 16);
    glScalef(0.125, 0.125, 0.125);
    check_variants! {
        [2_i16, 4, 6, 2], [[10.0, 12.0, 0.5, 1.0], [10.0, 12.0, 0.875, 1.0], [9.0, 10.0, 0.6875, 2.0]];
        glRasterPos2s, glRasterPos2sv: [x, y];
        glRasterPos2i, glRasterPos2iv: [x, y];
        glRasterPos2f, glRasterPos2fv: [x, y];
        glRasterPos2d, glRasterPos2dv: [x, y];
        glRasterPos3s, glRasterPos3sv: [x, y, z];
        glRasterPos3i, glRasterPos3iv: [x, y, z];
        glRasterPos3f, glRasterPos3fv: [x, y, z];
        glRasterPos3d, glRasterPos3dv: [x, y, z];
        glRasterPos4s, glRasterPos4sv: [x, y, z, w];
        glRasterPos4i, glRasterPos4iv: [x, y, z, w];
        glRasterPos4f, glRasterPos4fv: [x, y, z, w];
        glRasterPos4d, glRasterPos4dv: [x, y, z, w];
    }
}

#[test]
fn every_form_of_the_window_position_is_taken_as_it_is() {
    let _context = TestContext::new(16, 16);
    glScalef(0.125, 0.125, 0.125);
    glDepthRange(0.25, 0.75);
    check_variants! {
        [-20_i16, 40, 3], [[-20.0, 40.0, 0.25, 1.0], [-20.0, 40.0, 0.75, 1.0]];
        glWindowPos2s, glWindowPos2sv: [x, y];
        glWindowPos2i, glWindowPos2iv: [x, y];
        glWindowPos2f, glWindowPos2fv: [x, y];
        glWindowPos2d, glWindowPos2dv: [x, y];
        glWindowPos3s, glWindowPos3sv: [x, y, z];
        glWindowPos3i, glWindowPos3iv: [x, y, z];
        glWindowPos3f, glWindowPos3fv: [x, y, z];
        glWindowPos3d, glWindowPos3dv: [x, y, z];
    }
}

#[test]
fn only_the_raster_position_is_lit_and_takes_the_texture_matrix() {
    let _context = TestContext::new(4, 4);
    glEnable(GL_LIGHTING);
    unsafe { glMaterialfv(GL_FRONT, GL_EMISSION, [1.0; 4].as_ptr()) };
    glColor4f(0.5, 2.0, -1.0, 0.25);
    glActiveTexture(GL_TEXTURE2);
    glMultiTexCoord2f(GL_TEXTURE2, 1.0, 2.0);
    glMatrixMode(GL_TEXTURE);
    glScalef(3.0, 3.0, 3.0);

    glRasterPos3f(0.0, 0.0, -0.5);
    assert_eq!(get_floats(GL_CURRENT_RASTER_COLOR), [1.0; 4]);
    assert_eq!(get_floats(GL_CURRENT_RASTER_TEXTURE_COORDS), [3.0, 6.0, 0.0, 1.0]);
    assert_eq!(get_floats(GL_CURRENT_RASTER_DISTANCE), [0.5]);

    glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD as GLint);
    glFogCoordf(7.0);
    glWindowPos2i(0, 0);
    assert_eq!(get_floats(GL_CURRENT_RASTER_COLOR), [0.5, 1.0, 0.0, 0.25]);
    assert_eq!(get_floats(GL_CURRENT_RASTER_TEXTURE_COORDS), [1.0, 2.0, 0.0, 1.0]);
    assert_eq!(get_floats(GL_CURRENT_RASTER_DISTANCE), [7.0]);
    assert_no_error();
}

#[test]
fn nothing_is_drawn_or_moved_from_a_clipped_position() {
    let _context = TestContext::new(1, 1);
    glPushAttrib(GL_CURRENT_BIT);
    glRasterPos2f(1.5, 0.0);
    assert_eq!(get_integer(GL_CURRENT_RASTER_POSITION_VALID), 0);
    draw_colors(1, &[RED]);
    unsafe { glBitmap(1, 1, 0.0, 0.0, 5.0, 5.0, &0xff) };
    assert_eq!(read_colors(1, 1), [NOTHING]);
    assert_eq!(get_floats(GL_CURRENT_RASTER_POSITION), [0.0, 0.0, 0.0, 1.0]);
    glPopAttrib();
    assert_eq!(get_integer(GL_CURRENT_RASTER_POSITION_VALID), 1);
}

#[test]
fn feedback_reports_rectangles_in_place_of_drawing_them() {
    let _context = TestContext::new(4, 4);
    let mut records = [0.0; 9];
    unsafe { glFeedbackBuffer(9, GL_2D, records.as_mut_ptr()) };
    glRenderMode(GL_FEEDBACK);
    unsafe { glBitmap(1, 1, 0.0, 0.0, 1.0, 2.0, &0xff) };
    draw_colors(1, &[RED]);
    glCopyPixels(0, 0, 1, 1, GL_COLOR);
    assert_eq!(glRenderMode(GL_RENDER), 9);
    let [bitmap, drawn, copied] =
        [GL_BITMAP_TOKEN, GL_DRAW_PIXEL_TOKEN, GL_COPY_PIXEL_TOKEN].map(|t| t as f32);
    assert_eq!(records, [bitmap, 0.0, 0.0, drawn, 1.0, 2.0, copied, 1.0, 2.0]);
    assert_eq!(read_colors(4, 4), [NOTHING; 16]);
}

#[test]
fn a_window_position_is_a_hit() {
    let _context = TestContext::new(4, 4);
    let mut records = [0; 4];
    unsafe { glSelectBuffer(4, records.as_mut_ptr()) };
    glRenderMode(GL_SELECT);
    glWindowPos2i(-100, -100);
    assert_eq!(glRenderMode(GL_RENDER), 1);
}
