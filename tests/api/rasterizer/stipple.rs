//! Checks that a line stipple keeps its dashes however finely a line is cut into segments.

use glam::DVec2;
use tgl::ffi::*;

use crate::support::*;

const SIZE: i32 = 128;

/// A context in which stippled lines add their coverage to the blue channel.
fn stippled_context(is_smooth: bool, factor: i32, pattern: u16) -> TestContext {
    let context = TestContext::new(SIZE, SIZE);
    context.use_pixel_coordinates();
    blend_with(GL_SRC_ALPHA, GL_ONE);
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(factor, pattern);
    if is_smooth {
        glEnable(GL_LINE_SMOOTH);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    context
}

/// Draws the path through `corners` with each side cut into `pieces`, and returns each pixel's coverage.
fn draw_path(context: &TestContext, mode: GLenum, corners: &[[f64; 2]], pieces: u32) -> Vec<u8> {
    clear(0);
    block(mode, || {
        for side in corners.windows(2) {
            for piece in 0..pieces {
                let position =
                    DVec2::from(side[0]).lerp(side[1].into(), f64::from(piece) / f64::from(pieces));
                glVertex2d(position.x, position.y);
            }
        }
        let [x, y] = corners[corners.len() - 1];
        glVertex2d(x, y);
    });
    context.colors().into_iter().map(|color| color as u8).collect()
}

#[test]
fn a_level_strip_has_exactly_the_patterns_dashes() {
    const PATTERN: u16 = 0b1100_1010_0011_0111;
    for (is_smooth, factor) in [(false, 1), (false, 3), (true, 1), (true, 3)] {
        let context = stippled_context(is_smooth, factor, PATTERN);
        for pieces in [1, 7, 85, 320, 1000, 20_000] {
            let picture = draw_path(&context, GL_LINE_STRIP, &[[0.0, 8.5], [128.0, 8.5]], pieces);
            for (x, coverage) in (0..SIZE).zip(&picture[8 * SIZE as usize..]) {
                let expected = if PATTERN >> (x / factor % 16) & 1 != 0 { 255 } else { 0 };
                assert!(
                    coverage.abs_diff(expected) <= 2,
                    "{coverage} at {x} of {pieces}, smooth: {is_smooth}"
                );
            }
        }
    }
}

#[test]
fn strips_loops_and_outlines_look_the_same_however_their_sides_are_cut() {
    // Every piece of these sides ends on the subpixel grid, so the path is the same for each number of
    // pieces.
    let corners = [[10.25, 10.375], [106.25, 34.375], [74.25, 114.375], [10.25, 10.375]];
    for is_smooth in [false, true] {
        let context = stippled_context(is_smooth, 2, 0x0f3f);
        for mode in [GL_LINE_STRIP, GL_LINE_LOOP, GL_POLYGON] {
            let whole = draw_path(&context, mode, &corners, 1);
            assert!(whole.iter().filter(|&&coverage| coverage > 128).count() > 100);
            for pieces in [64, 256, 512] {
                let cut = draw_path(&context, mode, &corners, pieces);
                let worst = whole.iter().zip(cut).map(|(a, b)| a.abs_diff(b)).max().unwrap();
                // Within the pixel at the end of a dash, a long segment takes its coverage to be spread
                // evenly.
                assert!(
                    worst <= if is_smooth { 32 } else { 0 },
                    "{worst} in mode {mode} with {pieces} pieces"
                );
            }
        }
    }
}

#[test]
fn the_one_fragment_of_a_short_aliased_segment_has_a_depth_of_that_segment() {
    let context = TestContext::new(SIZE, SIZE);
    context.use_pixel_coordinates();
    glEnable(GL_DEPTH_TEST);
    block(GL_LINES, || {
        glVertex3f(16.95, 16.5, 0.5);
        glVertex3f(17.05, 16.5, 0.9);
    });
    assert!(context.depths()[16 * SIZE as usize + 16].abs_diff(FAR / 2) <= 2);
}
