//! Golden pictures of a surface with four samples a pixel (sections 3.2.1 and 4.1.3).

use tgl::ffi::*;

use super::comparison::assert_golden_with_samples;
use super::props::*;
use crate::support::*;

/// A lit ball that sinks into a textured floor.
fn ball_on_floor() {
    use_perspective();
    glEnable(GL_DEPTH_TEST);
    glRotatef(8.0, 0.0, 0.0, 1.0);
    chessboard_texture();
    floor();
    glDisable(GL_TEXTURE_2D);
    for capability in [GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE] {
        glEnable(capability);
    }
    set_color(PALETTE[0]);
    glTranslatef(0.0, -0.4, 0.0);
    ball(0.8);
}

fn lines_and_points() {
    glLineStipple(2, 0x3f3f);
    glLineWidth(1.5);
    colorful(GL_LINE_LOOP, &[[-0.9, -0.8], [0.9, -0.6], [-0.2, 0.9]]);
    enabled(GL_LINE_STIPPLE, || colorful(GL_LINES, &[[-0.9, 0.7], [0.9, 0.9]]));
    glPointSize(8.5);
    colorful(GL_POINTS, &[[-0.27, -0.3]]);
    enabled(GL_POINT_SMOOTH, || colorful(GL_POINTS, &[[0.6, 0.3]]));
}

fn letter_with_alpha_as_coverage() {
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glEnable(GL_SAMPLE_ALPHA_TO_ONE);
    letter_texture(GL_RGBA, GL_NEAREST);
    glRotatef(10.0, 0.0, 0.0, 1.0);
    textured_square(0.0, 1.0);
}

fn ball_without_multisampling() {
    glDisable(GL_MULTISAMPLE);
    ball_on_floor();
}

#[test]
fn multisampling() {
    let scenes: [fn(); 4] =
        [ball_on_floor, ball_without_multisampling, lines_and_points, letter_with_alpha_as_coverage];
    assert_golden_with_samples("multisampling", 4, || panels(scenes, |scene| scene()));
}
