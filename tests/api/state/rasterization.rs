//! Checks how the state of points, lines and polygons changes the pixels that they cover (sections 3.3 to
//! 3.5).

use std::f32::consts::PI;

use tgl::ffi::*;

use super::probes::{SIZE, assert_covers, context, depth_at, draw, picture, pixel, use_pixel_coordinates};

/// The sum of every pixel's alpha, which is the area of a smooth, opaque shape.
fn covered_area() -> f32 {
    picture().iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

#[test]
fn a_wide_point_is_a_square_of_its_rounded_size() {
    for (size, side) in
        [(0.2, 1), (1.0, 1), (1.5, 1), (2.0, 2), (2.5, 2), (2.6, 3), (4.4, 4), (9.0, 9), (1e9, 255)]
    {
        let _context = context();
        use_pixel_coordinates();
        glPointSize(size);
        draw(GL_POINTS, &[[10.3, 12.3, 0.0]]);
        let span = |centre: i32| centre - side / 2..centre - side / 2 + side;
        assert_covers(|x, y| span(10).contains(&x) && span(12).contains(&y));
    }
}

#[test]
fn a_wide_point_shows_whole_just_when_its_centre_is_within_the_viewport() {
    for (axis, sign) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
        for pixels_outside in [-2.0, -0.6, -0.4, -0.01, 0.01, 0.4, 0.6, 2.0, 5000.0] {
            let _context = context();
            glViewport(4, 9, 16, 8);
            glPointSize(3.0);
            let mut place = [0.0; 3];
            place[axis] = sign * (1.0 + pixels_outside / [8.0, 4.0][axis]);
            draw(GL_POINTS, &[place]);
            assert_eq!(covered_area(), if pixels_outside < 0.0 { 9.0 } else { 0.0 }, "at {place:?}");
        }
    }
}

#[test]
fn a_line_between_two_hidden_ends_shows_where_it_crosses_the_viewport() {
    for (left, right) in [(-1.5, 1.5), (-1.5, 500.0), (-500.0, 1.5), (-500.0, 500.0)] {
        let _context = context();
        glViewport(4, 9, 16, 8);
        draw(GL_LINES, &[[left, 0.125, 0.0], [right, 0.125, 0.0], [left, 1.1, 0.0], [right, 1.1, 0.0]]);
        assert_covers(|x, y| (4..20).contains(&x) && y == 13);
    }
}

#[test]
fn a_points_size_is_attenuated_and_then_clamped() {
    for (attenuation, [least, greatest], side) in [
        ([4.0, 0.0, 0.0], [0.0, 99.0], 6),
        ([0.0, 18.0, 0.0], [0.0, 99.0], 4),
        ([0.0, 0.0, 144.0], [0.0, 99.0], 2),
        ([0.0, 0.0, 144.0], [5.0, 99.0], 5),
        ([0.01, 0.0, 0.0], [0.0, 7.0], 7),
        ([1.0, 0.0, 0.0], [0.0, 3.0], 3),
    ] {
        let _context = context();
        glPointSize(12.0);
        glPointParameterf(GL_POINT_SIZE_MIN, least);
        glPointParameterf(GL_POINT_SIZE_MAX, greatest);
        unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, attenuation.as_ptr()) };
        draw(GL_POINTS, &[[0.0, 0.3, -0.4]]);
        assert_eq!(covered_area(), (side * side) as f32, "{attenuation:?}");
    }
}

#[test]
fn smooth_shapes_cover_their_area() {
    let shapes: [(GLenum, GLenum, &[[f32; 3]], f32); 3] = [
        (GL_POINT_SMOOTH, GL_POINTS, &[[15.3, 16.6, 0.0]], PI * 4.5 * 4.5),
        (GL_LINE_SMOOTH, GL_LINES, &[[5.0, 6.0, 0.0], [21.0, 18.0, 0.0]], 20.0 * 2.5),
        (GL_POLYGON_SMOOTH, GL_TRIANGLES, &[[3.3, 4.5, 0.0], [27.3, 4.5, 0.0], [9.0, 24.5, 0.0]], 240.0),
    ];
    for (capability, mode, vertices, area) in shapes {
        let _context = context();
        use_pixel_coordinates();
        glEnable(capability);
        glPointSize(9.0);
        glLineWidth(2.5);
        draw(mode, vertices);
        assert!((covered_area() / area - 1.0).abs() < 0.05, "{} is not {area}", covered_area());
        assert!(picture().iter().filter(|pixel| (1..255).contains(&pixel[3])).count() > 15);
    }
}

#[test]
fn a_smooth_line_is_at_least_one_pixel_wide() {
    let _context = context();
    use_pixel_coordinates();
    glEnable(GL_LINE_SMOOTH);
    glLineWidth(0.4);
    draw(GL_LINES, &[[4.0, 10.5, 0.0], [20.0, 10.5, 0.0]]);
    assert_covers(|x, y| (4..20).contains(&x) && y == 10);
}

#[test]
fn a_sprite_is_square_even_when_points_are_smooth() {
    let _context = context();
    glEnable(GL_POINT_SMOOTH);
    glEnable(GL_POINT_SPRITE_ARB);
    glPointSize(8.0);
    draw(GL_POINTS, &[[0.0; 3]]);
    assert_covers(|x, y| [x, y].iter().all(|place| (SIZE / 2 - 4..SIZE / 2 + 4).contains(place)));
}

#[test]
fn a_wide_line_grows_along_its_minor_axis() {
    for (width, rows) in [(0.3, 10..11), (1.0, 10..11), (2.0, 9..11), (3.2, 9..12), (6.0, 7..13)] {
        for steep in [false, true] {
            let _context = context();
            use_pixel_coordinates();
            glLineWidth(width);
            let point = |along| if steep { [10.3, along, 0.0] } else { [along, 10.3, 0.0] };
            draw(GL_LINES, &[point(4.0), point(20.0)]);
            assert_covers(|x, y| {
                let (along, across) = if steep { (y, x) } else { (x, y) };
                (4..20).contains(&along) && rows.contains(&across)
            });
        }
    }
}

#[test]
fn a_line_keeps_its_slope_and_width_in_a_viewport_far_larger_than_the_surface() {
    let _context = context();
    glViewport(-4096, -4096, 8192, 8192);
    glLineWidth(3.0);
    draw(GL_LINES, &[[-1.0, -0.5, 0.0], [1.0, 0.5, 0.0]]);
    assert_covers(|x, y| (y - x / 2).abs() <= 1);
}

#[test]
fn a_line_stipple_runs_on_along_a_strip_and_restarts_for_each_separate_line() {
    const PATTERN: u16 = 0b1100_1010_0011_0111;
    for (mode, ends) in [(GL_LINE_STRIP, &[0.0, 11.0, 40.0][..]), (GL_LINES, &[0.0, 11.0, 11.0, 40.0])] {
        for factor in [1, 3] {
            let _context = context();
            use_pixel_coordinates();
            glEnable(GL_LINE_STIPPLE);
            glLineStipple(factor, PATTERN);
            draw(mode, &ends.iter().map(|&x| [x, 5.5, 0.0]).collect::<Vec<_>>());
            assert_covers(|x, y| {
                let counter = if mode == GL_LINES && x >= 11 { x - 11 } else { x };
                y == 5 && PATTERN >> (counter / factor % 16) & 1 != 0
            });
        }
    }
}

#[test]
fn a_line_stipple_restarts_with_a_strip_whose_first_line_is_clipped_away() {
    const PATTERN: u16 = 0b1100_1010_0011_0111;
    let _context = context();
    use_pixel_coordinates();
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(1, PATTERN);
    draw(GL_LINE_STRIP, &[[0.0, 5.5, 0.0], [11.0, 5.5, 0.0]]);
    draw(GL_LINE_STRIP, &[[-20.0, 9.5, 0.0], [-10.0, 9.5, 0.0], [40.0, 9.5, 0.0]]);
    assert_covers(|x, y| (y == 5 && x < 11 || y == 9 && x < 40) && PATTERN >> (x % 16) & 1 != 0);
}

#[test]
fn culling_drops_the_chosen_faces() {
    let _context = context();
    glEnable(GL_CULL_FACE);
    for (front, culled, counterclockwise_stays, clockwise_stays) in [
        (GL_CCW, GL_BACK, true, false),
        (GL_CCW, GL_FRONT, false, true),
        (GL_CW, GL_BACK, false, true),
        (GL_CW, GL_FRONT, true, false),
        (GL_CCW, GL_FRONT_AND_BACK, false, false),
    ] {
        glClear(GL_COLOR_BUFFER_BIT);
        glFrontFace(front);
        glCullFace(culled);
        glRecti(-1, -1, 0, 1);
        glRecti(1, -1, 0, 1);
        assert_covers(|x, _| if x < SIZE / 2 { counterclockwise_stays } else { clockwise_stays });
    }
}

#[test]
fn each_face_has_its_own_polygon_mode() {
    let _context = context();
    use_pixel_coordinates();
    glPolygonMode(GL_FRONT, GL_LINE);
    glPolygonMode(GL_BACK, GL_POINT);
    glRectf(2.5, 3.5, 12.5, 9.5);
    glRectf(28.5, 13.5, 20.5, 19.5);
    assert_covers(|x, y| {
        let within = (2..=12).contains(&x) && (3..=9).contains(&y);
        let outline = within && (matches!(x, 2 | 12) || matches!(y, 3 | 9));
        outline || matches!((x, y), (20 | 28, 13 | 19))
    });
}

#[test]
fn an_outline_is_closed_wherever_it_is_clipped() {
    let _context = context();
    use_pixel_coordinates();
    glPolygonMode(GL_FRONT, GL_LINE);
    glLineWidth(3.0);
    glEnable(GL_CLIP_PLANE0);
    unsafe { glClipPlane(GL_CLIP_PLANE0, [1.0, 0.0, 0.0, -10.5].as_ptr()) };
    glRectf(2.5, 3.5, 100.0, 29.5);
    assert_eq!([pixel(10, 15), pixel(SIZE - 1, 15), pixel(SIZE - 2, 3)], [[255; 4]; 3]);
}

#[test]
fn the_polygon_offset_adds_slope_and_units_in_the_enabled_mode_only() {
    let modes = [
        (GL_FILL, GL_POLYGON_OFFSET_FILL),
        (GL_LINE, GL_POLYGON_OFFSET_LINE),
        (GL_POINT, GL_POLYGON_OFFSET_POINT),
    ];
    for (mode, own_capability) in modes {
        let depth_with = |capability| {
            let _context = context();
            use_pixel_coordinates();
            glEnable(GL_DEPTH_TEST);
            glEnable(capability);
            glPolygonMode(GL_FRONT, mode);
            glPointSize(3.0);
            glPolygonOffset(2.0, 1024.0);
            // Window depth grows by 0.01 for each pixel to the right.
            draw(GL_TRIANGLES, &[[4.5, 4.4, 0.0], [24.5, 4.4, -0.4], [4.5, 24.5, 0.0]]);
            assert_eq!(pixel(5, 4), [255; 4]);
            depth_at(5, 4)
        };
        for (_, capability) in modes {
            let offset = depth_with(capability) - depth_with(GL_DITHER);
            // A unit is one or two steps of the depth buffer.
            let steps = (offset - 2.0 * 0.01) * (1 << 24) as f32 / 1024.0;
            assert!(
                if capability == own_capability { (0.9..2.1).contains(&steps) } else { offset == 0.0 },
                "{offset}"
            );
        }
    }
}

#[test]
fn a_polygon_stipple_is_anchored_to_the_window_and_is_an_attribute_group() {
    let _context = context();
    let mut random = fastrand::Rng::with_seed(4);
    let mask: [u8; 128] = std::array::from_fn(|_| random.u8(..));
    unsafe { glPolygonStipple(mask.as_ptr()) };
    glPushAttrib(GL_POLYGON_STIPPLE_BIT);
    unsafe { glPolygonStipple([0; 128].as_ptr()) };
    glPopAttrib();
    glEnable(GL_POLYGON_STIPPLE);
    glViewport(3, 5, SIZE, SIZE);
    glRecti(-1, -1, 1, 1);
    assert_covers(|x, y| x >= 3 && y >= 5 && mask[(y % 32 * 4 + x % 32 / 8) as usize] << (x % 8) >= 0x80);
}
