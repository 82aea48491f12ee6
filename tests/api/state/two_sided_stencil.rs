//! `EXT_stencil_two_side` and `ATI_separate_stencil`.

use tgl::ffi::*;

use super::probes::{context, draw, get, stencil_at, use_pixel_coordinates};
use crate::support::{TestContext, texels};

const FRONT: u8 = 1;
const BACK: u8 = 255;

/// Makes front faces count up from 0, and back faces down, through each extension.
const SET_UPS: [fn(); 2] = [
    || {
        glStencilOpSeparateATI(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR);
        glStencilOpSeparateATI(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    },
    || {
        glEnable(GL_STENCIL_TEST_TWO_SIDE_EXT);
        glActiveStencilFaceEXT(GL_BACK);
        glStencilOp(GL_KEEP, GL_KEEP, GL_DECR_WRAP);
        glActiveStencilFaceEXT(GL_FRONT);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    },
];

fn stencil_context() -> TestContext {
    let context = context();
    use_pixel_coordinates();
    glEnable(GL_STENCIL_TEST);
    context
}

/// Draws an anticlockwise and a clockwise rectangle up to `top`, and reads the stencil value at a corner of
/// each.
fn values_of_both_windings(top: f32) -> [u8; 2] {
    glClear(GL_STENCIL_BUFFER_BIT);
    glRectf(4.25, 4.25, 14.25, top);
    glRectf(34.25, 4.25, 24.25, top);
    [stencil_at(4, 4), stencil_at(24, 4)]
}

#[test]
fn a_polygon_takes_the_test_of_its_face_however_it_is_drawn() {
    for set_up in SET_UPS {
        let _context = stencil_context();
        set_up();
        assert_eq!(values_of_both_windings(14.0), [FRONT, BACK]);
        assert_eq!(values_of_both_windings(9000.0), [FRONT, BACK], "clipped");
        glFrontFace(GL_CW);
        assert_eq!(values_of_both_windings(14.0), [BACK, FRONT]);
        glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
        assert_eq!(values_of_both_windings(14.0), [BACK, FRONT], "as points");
    }
}

#[test]
fn the_winding_counts_from_the_draw_that_first_has_two_tests() {
    for set_up in SET_UPS {
        let _context = stencil_context();
        glFrontFace(GL_CW);
        assert_eq!(values_of_both_windings(14.0), [0, 0]);
        set_up();
        assert_eq!(values_of_both_windings(14.0), [BACK, FRONT]);
    }
}

#[test]
fn points_lines_and_pixel_rectangles_take_the_front_test() {
    for set_up in SET_UPS {
        let _context = stencil_context();
        set_up();
        glFrontFace(GL_CW);
        draw(GL_POINTS, &[[1.5, 1.5, 0.0]]);
        draw(GL_LINES, &[[0.0, 3.5, 0.0], [9.0, 3.5, 0.0], [9.0, 5.5, 0.0], [0.0, 5.5, 0.0]]);
        glWindowPos2i(1, 7);
        texels::draw_colors(1, &[[9; 4]]);
        assert_eq!([1, 3, 5, 7].map(|y| stencil_at(1, y)), [FRONT; 4]);
    }
}

#[test]
fn each_extension_has_a_back_face_of_its_own() {
    let _context = stencil_context();
    glActiveStencilFaceEXT(GL_BACK);
    glStencilFunc(GL_NEVER, 7, !0);
    glStencilOp(GL_REPLACE, GL_KEEP, GL_KEEP);
    glStencilMask(6);
    assert_eq!(
        [GL_STENCIL_FUNC, GL_STENCIL_BACK_FUNC_ATI].map(|name| get(name)[0]),
        [GL_NEVER, GL_ALWAYS].map(f64::from)
    );

    glActiveStencilFaceEXT(GL_FRONT);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    assert_eq!(get(GL_STENCIL_REF), [0.0]);
    assert_eq!(values_of_both_windings(14.0), [1, 1]);
    glEnable(GL_STENCIL_TEST_TWO_SIDE_EXT);
    assert_eq!(values_of_both_windings(14.0), [1, 6]);
    // The clear takes the front's write mask, whichever face is active.
    glActiveStencilFaceEXT(GL_BACK);
    assert_eq!(values_of_both_windings(14.0), [1, 6]);
}
