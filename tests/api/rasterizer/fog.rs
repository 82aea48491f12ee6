//! Checks fog on primitives that pass the eye, where the distance falls to zero and rises again.

use tgl::ffi::*;

use crate::support::*;

const SIZE: i32 = 64;

/// A context with black, linear fog that hides everything at the distance `end`.
fn foggy_context(end: f32) -> TestContext {
    let context = TestContext::new(SIZE, SIZE);
    glEnable(GL_FOG);
    glFogi(GL_FOG_MODE, GL_LINEAR as i32);
    glFogf(GL_FOG_END, end);
    context
}

/// Checks a white pixel against the share of its colour that the fog should leave.
#[track_caller]
fn assert_fogged(color: u32, share: f64) {
    assert!((f64::from(color & 255) - 255.0 * share.max(0.0)).abs() < 1.5, "{color:x} is not {share}");
}

#[test]
fn a_floor_and_a_rail_from_behind_the_eye_are_fogged_by_each_pixels_distance() {
    for mode in [GL_QUADS, GL_LINES] {
        let context = foggy_context(20.0);
        glMatrixMode(GL_PROJECTION);
        glFrustum(-0.1, 0.1, -0.1, 0.1, 0.1, 200.0);
        let half_width = if mode == GL_QUADS { 100.0 } else { 0.0 };
        glLineWidth(4.0);
        block(mode, || {
            glVertex3f(-half_width, -1.0, 100.0);
            glVertex3f(-half_width, -1.0, -100.0);
            if mode == GL_QUADS {
                glVertex3f(half_width, -1.0, -100.0);
                glVertex3f(half_width, -1.0, 100.0);
            }
        });
        for row in 34..SIZE - 1 {
            let distance = 32.0 / (f64::from(row) + 0.5 - 32.0);
            assert_fogged(context.color(32, row), 1.0 - distance / 20.0);
        }
    }
}

#[test]
fn an_unclipped_polygon_is_clear_where_it_passes_the_eye_or_its_fog_coordinate_is_zero() {
    for source in [GL_FRAGMENT_DEPTH, GL_FOG_COORD] {
        let context = foggy_context(1.0);
        glFogi(GL_FOG_COORD_SRC, source as i32);
        block(GL_QUADS, || {
            for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
                glFogCoordf(0.75 * x);
                glVertex3f(x, y, 0.75 * x);
            }
        });
        for x in 0..SIZE {
            assert_fogged(context.color(x, 20), 1.0 - 0.75 * ((f64::from(x) + 0.5) / 32.0 - 1.0).abs());
        }
    }
}

#[test]
fn the_raster_distance_is_positive_on_both_sides_of_the_eye() {
    for z in [-0.25, 0.25] {
        let context = foggy_context(1.0);
        glRasterPos3f(0.0, 0.0, z);
        let mut distance = 0.0;
        unsafe { glGetFloatv(GL_CURRENT_RASTER_DISTANCE, &mut distance) };
        assert_eq!(distance, 0.25);
        texels::draw_colors(1, &[texels::WHITE]);
        assert_fogged(context.color(32, 31), 0.75);
    }
}
