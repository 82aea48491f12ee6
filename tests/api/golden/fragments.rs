//! Golden pictures of the per-fragment operations and the whole-buffer ones (sections 4.1 and 4.2).

use tgl::ffi::*;

use super::comparison::{BACKGROUND, SIDE, assert_golden};
use super::props::*;
use crate::support::*;

/// Draws the texture of the letter, whose alpha rises to the right, over upright stripes.
fn letter_over_stripes(set_up: impl FnOnce()) {
    glPushMatrix();
    glRotatef(90.0, 0.0, 0.0, 1.0);
    stripes();
    glPopMatrix();
    letter_texture(GL_RGBA, GL_NEAREST);
    set_up();
    textured_square(0.0, 1.0);
}

#[test]
fn alpha_test() {
    assert_golden("alpha_test", || {
        letter_texture(GL_RGBA, GL_NEAREST);
        glEnable(GL_ALPHA_TEST);
        panels(COMPARISONS, |comparison| {
            // The reference is the alpha of the texture's fourth column.
            glAlphaFunc(comparison, 135.0 / 255.0);
            textured_square(0.0, 1.0);
        });
    });
}

#[test]
fn depth_test() {
    assert_golden("depth_test", || {
        glEnable(GL_DEPTH_TEST);
        panels(COMPARISONS, |comparison| {
            set_color(PALETTE[3]);
            glRectf(-0.9, -0.9, 0.9, 0.9);
            // The band starts in front of the square, runs along it, and ends behind it.
            glDepthFunc(comparison);
            set_color(PALETTE[1]);
            glBegin(GL_QUAD_STRIP);
            for [x, z] in [[-0.8, -0.5], [-0.3, 0.0], [0.3, 0.0], [0.8, 0.5]] {
                glVertex3f(x, 0.3 * x - 0.4, z);
                glVertex3f(x, 0.3 * x + 0.4, z);
            }
            glEnd();
        });
    });
}

#[test]
fn depth_values() {
    assert_golden("depth_values", || {
        glEnable(GL_DEPTH_TEST);
        panels([[0.0, 1.0], [0.3, 0.6], [1.0, 0.0], [0.0, 0.2]], |[near, far]| {
            glDepthRange(near, far);
            ball(0.9);
        });
        let depths: Vec<f32> = texels::read([0, 0], [SIDE, SIDE], GL_DEPTH_COMPONENT, GL_FLOAT);
        glDisable(GL_DEPTH_TEST);
        glWindowPos2i(0, 0);
        texels::draw([SIDE, SIDE], GL_LUMINANCE, GL_FLOAT, &depths);
    });
}

#[test]
fn stencil_test() {
    assert_golden("stencil", || {
        let operations =
            [GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP];
        panels(operations, |operation| {
            glClearStencil(1);
            glClear(GL_STENCIL_BUFFER_BIT);
            glEnable(GL_STENCIL_TEST);
            glStencilFunc(GL_NEVER, 4, 0xff);
            glStencilOp(operation, GL_KEEP, GL_KEEP);
            for _ in 0..2 {
                colorful_triangle();
                glRotatef(60.0, 0.0, 0.0, 1.0);
            }
            // Each stencil value is then painted in a colour of its own.
            glLoadIdentity();
            glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
            for (value, color) in [1, 0, 2, 3, 4, 6].into_iter().zip(PALETTE) {
                glStencilFunc(GL_EQUAL, value, 0x07);
                set_color(color);
                glRectf(-0.95, -0.95, 0.95, 0.95);
            }
        });
    });
}

#[test]
fn two_sided_stencil() {
    assert_golden("two_sided_stencil", || {
        panels([GL_FILL, GL_LINE, GL_POINT, GL_FILL].into_iter().enumerate(), |(index, mode)| {
            glEnable(GL_STENCIL_TEST);
            glStencilOpSeparateATI(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
            glStencilOpSeparateATI(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
            glFrontFace(if index == 3 { GL_CW } else { GL_CCW });
            glPolygonMode(GL_FRONT_AND_BACK, mode);
            glPointSize(5.0);
            glRectf(-0.8, -0.8, 0.3, 0.3);
            glRectf(0.8, -0.3, -0.3, 0.8);
            // Front faces show in red, back faces in blue, and the two together cancel.
            glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
            glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
            for (value, color) in [(1, PALETTE[0]), (255, PALETTE[3])] {
                glStencilFunc(GL_EQUAL, value, 0xff);
                set_color(color);
                glRectf(-1.0, -1.0, 1.0, 1.0);
            }
        });
    });
}

#[test]
fn clip_control_and_depth_clamp() {
    let cases: [fn(); 4] = [
        || (),
        || glEnable(GL_DEPTH_CLAMP),
        || glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE),
        || glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE),
    ];
    assert_golden("clip_control_and_depth_clamp", || {
        panels(cases, |set_up| {
            set_up();
            glScalef(1.0, 1.0, 4.0);
            glRotatef(30.0, 0.0, 1.0, 0.0);
            colorful_triangle();
        });
    });
}

#[test]
fn blend_factors() {
    assert_golden("blend_factors", || {
        glBlendColor(0.9, 0.5, 0.2, 0.3);
        let factors = [GL_ZERO, GL_ONE].into_iter().chain(GL_SRC_COLOR..=GL_SRC_ALPHA_SATURATE);
        panels(factors.chain(GL_CONSTANT_COLOR..=GL_ONE_MINUS_CONSTANT_ALPHA), |factor| {
            letter_over_stripes(|| blend_with(factor, GL_ONE_MINUS_SRC_ALPHA));
        });
    });
}

#[test]
fn blend_equations() {
    let cases: [fn(); 9] = [
        || (),
        || glBlendEquation(GL_FUNC_SUBTRACT),
        || glBlendEquation(GL_FUNC_REVERSE_SUBTRACT),
        || glBlendEquation(GL_MIN),
        || glBlendEquation(GL_MAX),
        || glBlendFunc(GL_ONE, GL_ONE),
        || glBlendFunc(GL_DST_COLOR, GL_ZERO),
        || glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR),
        || glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA),
    ];
    assert_golden("blend_equations", || {
        panels(cases, |set_up| {
            letter_over_stripes(|| {
                blend_with(GL_SRC_ALPHA, GL_ONE);
                set_up();
            });
        });
    });
}

#[test]
fn logic_operations() {
    assert_golden("logic_operations", || {
        panels(GL_CLEAR..=GL_SET, |operation| {
            letter_over_stripes(|| {
                glEnable(GL_COLOR_LOGIC_OP);
                glLogicOp(operation);
            });
        });
    });
}

#[test]
fn color_masks_and_color_sum() {
    assert_golden("color_masks_and_sum", || {
        panels(0..9u8, |channels| {
            if channels < 8 {
                glColorMask(channels & 1, channels >> 1 & 1, channels >> 2, 1);
                clear(0xff50_5050);
            } else {
                glEnable(GL_COLOR_SUM);
                glSecondaryColor3f(0.0, 0.3, 0.5);
            }
            colorful_triangle();
        });
    });
}

#[test]
fn accumulation() {
    assert_golden("accumulation", || {
        glClearAccum(0.0, 0.0, 0.0, 0.0);
        glClear(GL_ACCUM_BUFFER_BIT);
        for step in 0..5 {
            clear(BACKGROUND);
            colorful_triangle();
            glAccum(if step == 0 { GL_LOAD } else { GL_ACCUM }, 0.2);
            glRotatef(9.0, 0.0, 0.0, 1.0);
        }
        panels([(GL_MULT, 1.0), (GL_MULT, 0.6), (GL_ADD, 0.2), (GL_ADD, -0.2)], |(operation, value)| {
            glColorMask(1, 1, 1, 0);
            glAccum(operation, value);
            glAccum(GL_RETURN, 1.0);
        });
    });
}
