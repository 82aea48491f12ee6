//! The line stipple on strips, loops and outlined polygons that are long enough to be drawn in several parts.

use tgl::ffi::*;

use super::routes::*;
use crate::support::*;

/// More vertices than two parts of 32,768 hold.
const LONG: usize = 70_000;

fn white(x: f32, y: f32) -> ColoredVertex {
    ColoredVertex { color: [255; 4], position: [x, y, 0.0] }
}

/// A context in pixel coordinates whose lines have dashes and gaps of 8 pixels.
fn dashed_context() -> TestContext {
    let context = TestContext::new(128, 64);
    context.use_pixel_coordinates();
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(1, 0x00ff);
    context
}

/// `count` vertices, evenly spread from x = `start` up to x = `end` along the middle of row 8.
fn along_row(start: f32, end: f32, count: usize) -> Vec<ColoredVertex> {
    (0..count).map(|i| white(start + (end - start) * i as f32 / (count - 1) as f32, 8.5)).collect()
}

/// Checks that the first 120 pixels of row 8 have dashes and gaps of 8, with a dash from x = `first` on.
#[track_caller]
fn assert_dashes(context: &TestContext, first: i32, way: &str) {
    let drawn = Vec::from_iter((0..120).filter(|&x| context.color(x, 8) & 0xff > 127));
    let expected = Vec::from_iter((first..120).filter(|x| (x - first) % 16 < 8));
    assert_eq!(drawn, expected, "{way}");
}

fn count_resets(calls: impl FnOnce()) -> usize {
    let values = feedback(GL_2D, calls);
    values.as_chunks::<5>().0.iter().filter(|line| line[0] == GL_LINE_RESET_TOKEN as f32).count()
}

#[test]
fn a_stipple_runs_on_through_a_long_strip() {
    let context = dashed_context();
    for_each_way(GL_LINE_STRIP, &along_row(0.5, 124.5, LONG), |calls, way| {
        clear(0);
        calls();
        assert_dashes(&context, 0, &way);
    });
}

#[test]
fn a_long_loop_and_a_long_polygon_have_the_dashes_of_short_ones() {
    let context = dashed_context();
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    let corners = [[3.5, 8.5], [110.5, 8.5], [110.5, 49.5], [3.5, 49.5]];
    let side = |side: usize| {
        let [x0, y0] = corners[side];
        let [x1, y1] = corners[(side + 1) % 4];
        let shares = (0..LONG / 4).map(|i| i as f32 / (LONG / 4) as f32);
        shares.map(move |share| white(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share))
    };
    let vertices = Vec::from_iter((0..4).flat_map(side));
    for mode in [GL_LINE_LOOP, GL_POLYGON] {
        clear(0);
        draw(Route::Immediate, mode, &corners.map(|[x, y]| white(x, y)));
        let expected = context.colors();
        assert!(expected.iter().filter(|&&color| color != 0).count() > 140);
        for route in [Route::Immediate, Route::Elements] {
            clear(0);
            draw(route, mode, &vertices);
            assert!(context.colors() == expected, "mode {mode} by {route:?}");
        }
    }
}

#[test]
fn a_smooth_stipple_runs_on_through_a_long_strip() {
    let context = dashed_context();
    glEnable(GL_LINE_SMOOTH);
    blend_over();
    // Each part ends with many copies of one vertex, so that every line that is drawn is a long one.
    let mut vertices = vec![white(0.0, 8.5)];
    for end in [37.0, 75.0, 124.0] {
        vertices.extend(vec![white(end, 8.5); LONG / 2]);
    }
    draw(Route::Arrays, GL_LINE_STRIP, &vertices);
    assert_dashes(&context, 0, "smooth");
}

#[test]
fn parts_that_are_clipped_away_leave_the_stipple_where_it_was() {
    let context = dashed_context();
    // The strip leaves through the far plane, stays there for over two parts, and returns to the same pixel.
    let hidden = ColoredVertex { color: [255; 4], position: [37.5, 8.5, 100.0] };
    let mut vertices = vec![white(0.5, 8.5), white(37.5, 8.5)];
    vertices.extend(vec![hidden; LONG]);
    vertices.extend([white(37.5, 8.5), white(124.5, 8.5)]);
    draw(Route::Arrays, GL_LINE_STRIP, &vertices);
    assert_dashes(&context, 0, "hidden in the middle");

    // A strip whose first parts are hidden owes nothing to the strip before it.
    clear(0);
    draw(Route::Arrays, GL_LINE_STRIP, &vertices[2..]);
    assert_dashes(&context, 37, "hidden at the start");
    assert_eq!(count_resets(|| draw(Route::Arrays, GL_LINE_STRIP, &vertices[2..])), 1);
}

#[test]
fn a_list_takes_the_stipple_of_the_time_of_its_call() {
    let context = dashed_context();
    glDisable(GL_LINE_STIPPLE);
    let name = list(|| draw(Route::Immediate, GL_LINE_STRIP, &along_row(0.5, 124.5, LONG)));
    glCallList(name);
    glEnable(GL_LINE_STIPPLE);
    clear(0);
    glCallList(name);
    assert_dashes(&context, 0, "listed");
}

#[test]
fn a_cached_mesh_keeps_its_stipple_running() {
    let context = dashed_context();
    buffer(GL_ARRAY_BUFFER, &along_row(0.5, 124.5, LONG));
    unsafe { glInterleavedArrays(GL_C4UB_V3F, 0, offset(0)) };
    for frame in 0..3 {
        clear(0);
        glDrawArrays(GL_LINE_STRIP, 0, LONG as i32);
        context.present();
        assert_dashes(&context, 0, &format!("frame {frame}"));
    }
}

#[test]
fn indices_that_revisit_a_few_vertices_keep_the_stipple_running() {
    let context = dashed_context();
    let vertices = [0.5, 37.5, 124.5].map(|x| white(x, 8.5));
    let mut indices = vec![1u8; 250_000];
    indices[0] = 0;
    indices.push(2);
    let draw_strip = || unsafe {
        glInterleavedArrays(GL_C4UB_V3F, 0, vertices.as_ptr().cast());
        glDrawElements(GL_LINE_STRIP, indices.len() as i32, GL_UNSIGNED_BYTE, indices.as_ptr().cast());
    };
    draw_strip();
    assert_dashes(&context, 0, "at once");
    clear(0);
    glCallList(list(draw_strip));
    assert_dashes(&context, 0, "listed");
}

#[test]
fn a_change_in_the_first_part_moves_the_dashes_of_the_others() {
    let context = dashed_context();
    let mut vertices = along_row(10.5, 124.5, LONG);
    for first in [0, 0, 3] {
        vertices[0] = white(first as f32 + 0.5, 8.5);
        clear(0);
        draw(Route::Arrays, GL_LINE_STRIP, &vertices);
        context.present();
        assert_dashes(&context, first, &format!("from {first}"));
    }
}

#[test]
fn a_frame_that_is_rendered_between_two_parts_keeps_the_stipple_running() {
    let context = dashed_context();
    // The frame is rendered once it holds 128 MiB. Each call of the list counts as 1 MiB, and so does each
    // part.
    let empty_triangles = list(|| draw(Route::Arrays, GL_TRIANGLES, &vec![white(0.0, 0.0); 32_768]));
    (0..126).for_each(|_| glCallList(empty_triangles));
    draw(Route::Immediate, GL_LINE_STRIP, &along_row(0.5, 124.5, 100_000));
    assert_dashes(&context, 0, "rendered early");
}

#[test]
fn feedback_resets_the_stipple_once_for_each_outline() {
    let _context = TestContext::new(64, 64);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    let vertices = random_vertices(2, LONG);
    for_each_way(GL_LINE_STRIP, &vertices[..33_000], |calls, way| {
        assert_eq!(count_resets(calls), 1, "{way}")
    });
    for mode in [GL_LINE_LOOP, GL_POLYGON] {
        assert_eq!(count_resets(|| draw(Route::Immediate, mode, &vertices)), 1, "mode {mode}");
    }
    for (mode, polygons) in [(GL_TRIANGLE_STRIP, 1598), (GL_TRIANGLE_FAN, 1598), (GL_QUAD_STRIP, 799)] {
        assert_eq!(count_resets(|| draw(Route::Arrays, mode, &vertices[..1600])), polygons, "mode {mode}");
    }
}
