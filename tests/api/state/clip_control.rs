//! `ARB_clip_control` and `ARB_depth_clamp`, which change the view volume and its mapping to the window.

use tgl::ffi::*;

use super::probes::{SIZE, assert_covers, context, depth_at, draw, get};
use crate::support::texels;

/// Fills the view with a front face whose z runs from `left` to `right`.
fn ramp(left: f32, right: f32) {
    draw(GL_QUADS, &[[-1.0, -1.0, left], [1.0, -1.0, right], [1.0, 1.0, right], [-1.0, 1.0, left]]);
}

/// Asserts that each column has the depth that `expected` gives for its centre, which is from 0 to 1.
#[track_caller]
fn assert_depths(expected: impl Fn(f32) -> f32) {
    for x in 0..SIZE {
        let depth = depth_at(x, 7);
        let expected = expected((x as f32 + 0.5) / SIZE as f32);
        assert!((depth - expected).abs() < 1e-5, "column {x} has {depth}, not {expected}");
    }
}

#[test]
fn an_upper_left_origin_flips_the_picture_and_keeps_front_faces() {
    let _context = context();
    glEnable(GL_CULL_FACE);
    glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glViewport(0, 4, SIZE, 20);
    // The first needs clipping, and the second faces away.
    glRectf(-1.0, -900.0, 0.0, 0.0);
    glRectf(1.0, -1.0, 0.0, 1.0);
    glRectf(0.5, 0.5, 1.0, 1.0);
    assert_covers(|x, y| (x < 20 && (14..24).contains(&y)) || (x >= 30 && (4..9).contains(&y)));
    glRasterPos2f(0.0, 0.5);
    assert_eq!(get(GL_CURRENT_RASTER_POSITION), [20.0, 9.0, 0.5, 1.0]);
}

#[test]
fn zero_to_one_moves_the_near_plane_and_only_scales_depths() {
    let _context = context();
    glEnable(GL_DEPTH_TEST);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glRasterPos3f(0.0, 0.0, 1e-20);
    assert_eq!(get(GL_CURRENT_RASTER_POSITION)[2], 1e-20f32.into());
    glDepthRange(0.25, 0.75);
    ramp(-0.5, 1.5);
    assert_covers(|x, _| (10..30).contains(&x));
    assert_depths(|x| if (0.25..0.75).contains(&x) { x } else { 1.0 });
}

#[test]
fn clamping_keeps_what_the_near_and_far_planes_would_cut() {
    for [near, far] in [[0.0, 1.0], [0.25, 0.75], [0.75, 0.25f32]] {
        let _context = context();
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_DEPTH_CLAMP);
        glDepthFunc(GL_LEQUAL);
        glDepthRange(near.into(), far.into());
        ramp(-2.0, 2.0);
        assert_covers(|_, _| true);
        assert_depths(|x| near + (far - near) * (2.0 * x - 0.5).clamp(0.0, 1.0));
        glRasterPos3f(0.0, 0.0, 7.0);
        assert_eq!(get(GL_CURRENT_RASTER_POSITION)[2], far.into());
    }
}

#[test]
fn clamping_draws_nothing_behind_the_eye() {
    let _context = context();
    glEnable(GL_DEPTH_CLAMP);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-5.0, 5.0, -5.0, 5.0, 5.0, 6.0);
    draw(GL_POINTS, &[[-0.5, -0.5, 1.0]]);
    draw(GL_TRIANGLES, &[[-1.0, -1.0, 1.0], [1.0, -1.0, 1.0], [0.0, 1.0, 1.0]]);
    // The floor runs from behind the eye to a depth of 10, where it is two rows below the horizon.
    draw(GL_QUADS, &[[-50.0, -1.0, 9.0], [50.0, -1.0, 9.0], [50.0, -1.0, -10.0], [-50.0, -1.0, -10.0]]);
    assert_covers(|_, y| y < 18);
}

#[test]
fn clamping_follows_the_polygon_offset_and_spares_drawn_depths() {
    let _context = context();
    for capability in [GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL] {
        glEnable(capability);
    }
    glDepthRange(0.25, 0.5);
    glPolygonOffset(0.0, 4e6);
    ramp(0.0, 0.0);
    assert_depths(|_| 0.5);
    glWindowPos2i(0, 7);
    texels::draw([SIZE, 1], GL_DEPTH_COMPONENT, GL_FLOAT, &[0.125f32; SIZE as usize]);
    assert_depths(|_| 0.125);
}
