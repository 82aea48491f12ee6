//! Skipping on a multisampled surface, where a primitive changes pixels whose centres it misses.

use tgl::ffi::*;

use super::twins::*;
use crate::support::colors::*;
use crate::support::*;

#[test]
fn an_edge_that_takes_only_samples_of_a_cell_redraws_it() {
    let mut twins = Twins::with_samples(128, 96, 4);
    for color in [RED, RED, RED, GREEN] {
        twins.frame(|| {
            clear(BLACK);
            set_color(color);
            // The triangle's tip stops short of the first centre in the third column of cells.
            primitive(GL_TRIANGLES, &[[64.3, 0.0], [64.3, 96.0], [0.0, 96.0]]);
        });
        assert_eq!(twins.color(64, 50), 0xff00_0000 | (color & 0x40_4040));
    }
}

#[test]
fn a_quad_that_misses_samples_of_a_cell_does_not_hide_what_is_under_it() {
    let mut twins = Twins::with_samples(128, 96, 4);
    for background in [RED, RED, RED, GREEN] {
        twins.frame(|| {
            clear(background);
            set_color(BLACK);
            primitive(GL_QUADS, &[[32.3, 0.0], [128.0, 0.0], [128.0, 96.0], [32.2, 96.0]]);
        });
        assert_eq!(twins.color(32, 50), 0xff00_0000 | (background & 0x40_4040));
    }
}

#[test]
fn a_cell_whose_samples_still_change_has_not_settled() {
    let mut twins = Twins::with_samples(64, 64, 4);
    // Each frame exchanges black and white in every sample, which leaves the resolved grey as it is.
    twins.frame(|| {
        clear(BLACK);
        glSampleCoverage(0.5, 0);
        enabled(GL_SAMPLE_COVERAGE, || fill(rect(0, 0, 64, 64), WHITE));
    });
    for frame_count in [5, 6] {
        for _ in 0..frame_count {
            twins.frame(|| {
                glLogicOp(GL_XOR);
                enabled(GL_COLOR_LOGIC_OP, || fill(rect(0, 0, 64, 64), 0x00ff_ffff));
            });
        }
        twins.frame(|| enabled(GL_SAMPLE_COVERAGE, || fill(rect(frame_count, 0, 1, 1), BLACK)));
        assert_eq!(twins.color(frame_count, 0), 0xff80_8080);
    }
}

#[test]
fn a_small_move_is_a_small_redraw() {
    let mut twins = Twins::with_samples(300, 150, 4);
    let mut frame = |x: f32| {
        twins.frame(|| {
            clear(BLUE);
            set_color(WHITE);
            primitive(GL_TRIANGLES, &[[0.0, 0.0], [300.0, 20.0], [10.0, 150.0]]);
            primitive(GL_TRIANGLES, &[[x, 100.0], [280.0, 105.0], [265.0, 120.0]]);
        })
    };
    frame(260.0);
    assert_eq!(frame(260.0), 0);
    assert_eq!(frame(260.25), 32 * 32);
}
