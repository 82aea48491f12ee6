//! The ten primitives, given through immediate mode, arrays and buffer objects, both short and long enough to
//! be split.

use tgl::ffi::*;

use super::routes::*;
use crate::support::*;

const MODES: std::ops::RangeInclusive<GLenum> = GL_POINTS..=GL_POLYGON;

/// Draws each primitive of a long block in a block of its own, as section 2.6.1 defines them.
fn draw_one_by_one(mode: GLenum, vertices: &[ColoredVertex]) {
    let count = vertices.len();
    let one =
        |mode, corners: &[usize]| block(mode, || corners.iter().for_each(|&i| emit(&vertices[i % count])));
    match mode {
        GL_POINTS => (0..count).for_each(|i| one(mode, &[i])),
        GL_LINES => (1..count).step_by(2).for_each(|i| one(mode, &[i - 1, i])),
        GL_LINE_STRIP => (1..count).for_each(|i| one(GL_LINES, &[i - 1, i])),
        GL_LINE_LOOP => (1..=count).for_each(|i| one(GL_LINES, &[i - 1, i])),
        GL_TRIANGLES => (2..count).step_by(3).for_each(|i| one(mode, &[i - 2, i - 1, i])),
        GL_TRIANGLE_STRIP => (2..count).for_each(|i| one(GL_TRIANGLES, &[i - 2 + i % 2, i - 1 - i % 2, i])),
        GL_TRIANGLE_FAN => (2..count).for_each(|i| one(GL_TRIANGLES, &[0, i - 1, i])),
        GL_QUADS => (3..count).step_by(4).for_each(|i| one(mode, &[i - 3, i - 2, i - 1, i])),
        GL_QUAD_STRIP => (3..count).step_by(2).for_each(|i| one(GL_QUADS, &[i - 3, i - 2, i, i - 1])),
        _ => one(mode, &Vec::from_iter(0..count)),
    }
}

/// The feedback of `calls`, with no difference between the two tokens for lines.
fn traced(calls: impl FnOnce()) -> Vec<f32> {
    let plain = |value| if value == GL_LINE_RESET_TOKEN as f32 { GL_LINE_TOKEN as f32 } else { value };
    feedback(GL_3D_COLOR, calls).into_iter().map(plain).collect()
}

#[test]
fn every_route_paints_the_same_picture() {
    let context = TestContext::new(48, 48);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    let picture = |calls: &dyn Fn()| {
        clear(0);
        calls();
        context.colors()
    };
    for mode in MODES {
        let vertices = random_vertices(mode.into(), 13);
        let expected = picture(&|| draw(Route::Immediate, mode, &vertices));
        assert!(expected.iter().any(|&color| color != 0), "mode {mode} drew nothing");
        for_each_way(mode, &vertices, |calls, way| assert!(picture(calls) == expected, "{way}"));
    }
}

#[test]
fn a_split_call_makes_the_primitives_of_a_whole_one() {
    let _context = TestContext::new(64, 64);
    for mode in MODES {
        for count in [768, 769, 1601] {
            let vertices = random_vertices(count as u64, count);
            let expected = traced(|| draw_one_by_one(mode, &vertices));
            assert!(expected.len() > count);
            for_each_way(mode, &vertices, |calls, way| assert!(traced(calls) == expected, "{way}"));
        }
    }
}

#[test]
fn very_long_outlines_continue_and_close() {
    let _context = TestContext::new(64, 64);
    let vertices = random_vertices(1, 70_000);
    for mode in [GL_LINE_STRIP, GL_LINE_LOOP] {
        let ends = |values: Vec<f32>| {
            Vec::from_iter(values.as_chunks::<5>().0.iter().map(|line| line[1..].to_vec()))
        };
        let expected = ends(feedback(GL_2D, || draw_one_by_one(mode, &vertices)));
        for route in [Route::Immediate, Route::Arrays, Route::Elements] {
            assert!(
                ends(feedback(GL_2D, || draw(route, mode, &vertices))) == expected,
                "{mode} by {route:?}"
            );
        }
    }
}

#[test]
fn a_very_long_polygon_shows_no_seam_as_an_outline() {
    let _context = TestContext::new(64, 64);
    let corners = 70_000;
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    let corner = |i| (i as f32 / corners as f32 * std::f32::consts::TAU).sin_cos();
    let values = feedback(GL_2D, || {
        block(GL_POLYGON, || (0..corners).map(corner).for_each(|(y, x)| glVertex2f(0.9 * x, 0.9 * y)));
    });
    let lines = values.as_chunks::<5>().0;
    assert_eq!(lines.len(), corners);
    assert!(lines.iter().all(|[_, x0, y0, x1, y1]| (x1 - x0).hypot(y1 - y0) < 0.1));
}

#[test]
fn shared_edges_leave_no_gap_and_draw_no_pixel_twice() {
    const CELLS: usize = 40;
    let context = TestContext::new(97, 83);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    let jitter = random_vertices(3, (CELLS + 1) * (CELLS + 1));
    let corner = |column: usize, row: usize| {
        let [dx, dy, _] = jitter[row * (CELLS + 1) + column].position;
        let place = |step: usize, shift: f32| (step as f32 + shift * 0.24) / CELLS as f32 * 2.2 - 1.1;
        ColoredVertex { color: [1; 4], position: [place(column, dx), place(row, dy), 0.0] }
    };
    let cells = (0..CELLS).flat_map(|row| (0..CELLS).map(move |column| (column, row)));
    let triangles: Vec<ColoredVertex> = cells
        .flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x, y + 1), (x + 1, y), (x + 1, y + 1)])
        .map(|(column, row)| corner(column, row))
        .collect();
    for_each_way(GL_TRIANGLES, &triangles, |calls, way| {
        clear(0);
        calls();
        assert!(context.colors().iter().all(|&color| color == 0x0101_0101), "{way}");
    });
}

#[test]
fn left_over_vertices_are_dropped_without_an_error() {
    let _context = TestContext::new(16, 16);
    let fewest = [1, 2, 2, 2, 3, 3, 3, 4, 4, 3];
    for (mode, fewest) in MODES.zip(fewest) {
        for count in [0, fewest - 1] {
            for_each_way(mode, &random_vertices(4, count), |calls, way| {
                assert_eq!(traced(calls), [], "{way}")
            });
        }
    }
}

#[test]
fn left_over_vertices_do_not_join_the_next_block() {
    let context = TestContext::new(32, 32);
    let vertices = random_vertices(5, 8);
    draw(Route::Immediate, GL_TRIANGLES, &vertices[..3]);
    draw(Route::Immediate, GL_TRIANGLES, &vertices[5..]);
    let expected = context.colors();
    clear(0);
    block(GL_TRIANGLES, || vertices[..5].iter().for_each(emit));
    block(GL_TRIANGLES, || vertices[5..].iter().for_each(emit));
    assert!(context.colors() == expected);
}

#[test]
fn blocks_with_one_state_share_commands() {
    let context = TestContext::new(32, 32);
    for vertices in random_vertices(6, 3000).chunks(3) {
        glPushMatrix();
        glPopMatrix();
        block(GL_TRIANGLES, || vertices.iter().for_each(emit));
        block(GL_TRIANGLES, || vertices.iter().for_each(emit));
    }
    context.present();
    assert_eq!(statistics().commands, 6000u64.div_ceil(768));
}

#[test]
fn one_moved_vertex_of_a_wide_call_damages_only_its_part() {
    let context = TestContext::new(512, 64);
    context.use_pixel_coordinates();
    let at = |i: usize| ColoredVertex {
        color: [255; 4],
        position: [(i / 16) as f32, (i % 16) as f32 * 3.0 + 1.0, 0.5],
    };
    let mut vertices: Vec<ColoredVertex> = (0..512 * 16).map(at).collect();
    for route in ROUTES {
        let frame = |vertices: &[ColoredVertex]| {
            clear(0);
            draw(route, GL_POINTS, vertices);
            area(&context.present())
        };
        frame(&vertices);
        vertices[4000].position[1] += 1.0;
        assert!((1..=3 * 32 * 64).contains(&frame(&vertices)), "{route:?}");
    }
}

#[test]
fn a_block_larger_than_a_frame_may_hold_is_drawn_in_full() {
    let context = TestContext::new(4, 1);
    context.use_pixel_coordinates();
    block(GL_POINTS, || {
        glVertex2f(0.5, 0.5);
        (0..4_500_000).for_each(|_| glVertex2f(-9.0, 0.0));
        glVertex2f(3.5, 0.5);
    });
    assert_no_error();
    assert_eq!(context.colors(), [u32::MAX, 0, 0, u32::MAX]);
}

#[test]
fn vertices_that_are_not_finite_harm_no_other_primitive() {
    let context = TestContext::new(8, 8);
    for bad in [f32::NAN, f32::INFINITY, -1e38] {
        for mode in MODES {
            block(mode, || (0..7).for_each(|i| glVertex4f(bad, i as f32, 0.0, [1.0, bad, 0.0][i % 3])));
        }
        glColor3f(0.0, 1.0, 0.0);
        glRectf(-1.0, -1.0, 1.0, 1.0);
        assert_eq!(context.colors(), [0xff00_ff00; 64]);
    }
}

#[test]
fn misplaced_calls_are_refused_and_the_block_goes_on() {
    let context = TestContext::new(1, 1);
    glEnd();
    assert_refused(GL_INVALID_OPERATION, "glEnd");
    glBegin(GL_POLYGON + 1);
    assert_refused(GL_INVALID_ENUM, "mode");
    glVertex2f(0.0, 0.0);
    assert_eq!(context.colors(), [0]);

    let misplaced: [fn(); 5] = [
        || glBegin(GL_LINES),
        || glClear(GL_COLOR_BUFFER_BIT),
        || glRecti(0, 0, 1, 1),
        || glDrawArrays(GL_POINTS, 0, 0),
        || glNewList(1, GL_COMPILE),
    ];
    for call in misplaced {
        clear(0);
        block(GL_POINTS, || glVertex2f(5.0, 0.0));
        block(GL_POINTS, || {
            call();
            glVertex2f(0.0, 0.0);
        });
        assert_refused(GL_INVALID_OPERATION, "between glBegin and glEnd");
        assert_eq!(context.colors(), [u32::MAX]);
    }
}
