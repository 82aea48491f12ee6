//! Checks smooth points, lines and polygons against the true area that they have in each pixel.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;
use tgl::ffi::*;

use crate::support::texels::{new_texture, set_parameter, upload};
use crate::support::*;

/// The side of the surface. It is a power of two, so that positions reach the rasteriser unrounded.
const SIZE: i32 = 64;

/// A cleared context in pixel coordinates, in which every kind of primitive is smooth.
fn smooth_context() -> TestContext {
    let context = TestContext::new(SIZE, SIZE);
    context.use_pixel_coordinates();
    for capability in [GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH] {
        glEnable(capability);
    }
    context
}

fn draw(mode: GLenum, positions: &[DVec2]) {
    block(mode, || positions.iter().for_each(|position| glVertex2d(position.x, position.y)));
}

/// Rounds a position to 1/256 pixel, as the library does.
fn snapped(position: DVec2) -> DVec2 {
    (position * 256.0).round() / 256.0
}

fn random_near(random: &mut Rng, centre: DVec2, distance: f64) -> DVec2 {
    snapped(centre + (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * distance)
}

/// The top left corner of each pixel, top row first.
fn pixel_corners() -> impl Iterator<Item = DVec2> {
    (0..SIZE * SIZE).map(|i| DVec2::new((i % SIZE).into(), (i / SIZE).into()))
}

/// The area of a convex polygon within the pixel at `corner`, by clipping it to the pixel's four sides.
fn area_in_pixel(polygon: &[DVec2], corner: DVec2) -> f64 {
    let mut polygon: Vec<DVec2> = polygon.iter().map(|&position| position - corner - 0.5).collect();
    for normal in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
        let mut kept = Vec::new();
        for (i, &from) in polygon.iter().enumerate() {
            let to = polygon[(i + 1) % polygon.len()];
            let from_distance = 0.5 - normal.dot(from);
            let to_distance = 0.5 - normal.dot(to);
            if from_distance >= 0.0 {
                kept.push(from);
            }
            if (from_distance < 0.0) != (to_distance < 0.0) {
                kept.push(from.lerp(to, from_distance / (from_distance - to_distance)));
            }
        }
        polygon = kept;
    }
    (0..polygon.len()).map(|i| polygon[i].perp_dot(polygon[(i + 1) % polygon.len()])).sum::<f64>().abs() / 2.0
}

fn ellipse(centre: DVec2, radii: DVec2, corners: u32) -> Vec<DVec2> {
    (0..corners)
        .map(|i| centre + DVec2::from_angle(TAU * f64::from(i) / f64::from(corners)) * radii)
        .collect()
}

/// Checks that `draw_shape` gives each pixel at most one fragment, whose alpha is the area of `shape` there
/// to within `tolerance` 255ths.
#[track_caller]
fn assert_true_areas(context: &TestContext, shape: &[DVec2], tolerance: f64, draw_shape: impl FnOnce()) {
    clear(0);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    draw_shape();
    for ((corner, color), fragments) in pixel_corners().zip(context.colors()).zip(context.stencils()) {
        let expected = 255.0 * area_in_pixel(shape, corner);
        let alpha = f64::from(color >> 24);
        assert!((alpha - expected).abs() <= tolerance, "{alpha} is not {expected} at {corner} of {shape:?}");
        assert!(fragments <= 1, "{fragments} fragments at {corner} of {shape:?}");
    }
}

#[test]
fn a_triangle_of_any_shape_covers_its_true_area_in_each_pixel() {
    let context = smooth_context();
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let first = random_near(&mut random, DVec2::splat(32.0), 32.0);
        let [long, short] = [(); 2].map(|()| random.choice([0.05, 0.7, 3.0, 40.0, 600.0]).unwrap());
        let second = random_near(&mut random, first, long);
        let on_edge = first.lerp(second, random.f64());
        let triangle = [first, second, random_near(&mut random, on_edge, short)];
        assert_true_areas(&context, &triangle, 2.5, || draw(GL_TRIANGLES, &triangle));
    }
}

#[test]
fn a_convex_polygon_covers_its_true_area_with_no_seam_between_its_triangles() {
    let context = smooth_context();
    let mut random = Rng::with_seed(2);
    for corners in [4, 4, 4, 4, 5, 6, 9, 17, 64, 360] {
        for radii in [DVec2::splat(25.0), DVec2::new(-28.0, 9.0), DVec2::new(40.0, 45.0)] {
            let centre = random_near(&mut random, DVec2::splat(32.0), 2.0);
            let turn = DVec2::from_angle(random.f64() * TAU);
            let outline = ellipse(DVec2::ZERO, radii, corners);
            let polygon: Vec<DVec2> =
                outline.iter().map(|&offset| snapped(centre + turn.rotate(offset))).collect();
            let mode = if corners == 4 { GL_QUADS } else { GL_POLYGON };
            assert_true_areas(&context, &polygon, 3.5, || draw(mode, &polygon));
        }
    }
}

#[test]
fn the_slivers_of_a_fan_add_up_to_whole_pixels() {
    let context = smooth_context();
    blend_with(GL_SRC_ALPHA_SATURATE, GL_ONE);
    for slivers in [7, 64, 500, 3000] {
        let rim = ellipse(DVec2::splat(32.0), DVec2::splat(28.0), slivers);
        clear(0);
        draw(GL_TRIANGLE_FAN, &[&[DVec2::new(32.3, 32.4)], &rim[..], &rim[..1]].concat());
        for (corner, color) in pixel_corners().zip(context.colors()) {
            assert!(
                corner.distance(DVec2::splat(32.0)) > 22.0 || color == !0,
                "{color:x} at {corner} of {slivers}"
            );
        }
    }
}

#[test]
fn the_halves_of_a_concave_quad_still_add_up() {
    let context = smooth_context();
    blend_with(GL_ONE, GL_ONE);
    let dart = [[5.25, 4.5], [30.5, 25.0], [58.0, 6.75], [31.0, 57.5]].map(DVec2::from);
    draw(GL_QUADS, &dart);
    for (corner, color) in pixel_corners().zip(context.colors()) {
        let area = area_in_pixel(&[dart[0], dart[1], dart[3]], corner) + area_in_pixel(&dart[1..], corner);
        assert!((f64::from(color >> 24) - 255.0 * area).abs() <= 3.0, "{color:x} at {corner}");
    }
}

#[test]
fn a_line_of_any_length_covers_the_true_area_of_its_rectangle() {
    let context = smooth_context();
    let mut random = Rng::with_seed(3);
    for round in 0..300 {
        let start = random_near(&mut random, DVec2::splat(32.0), 10.0);
        let distance = random.choice([0.1, 0.6, 2.0, 20.0]).unwrap();
        let end = random_near(&mut random, start, distance);
        let width = random.choice([1.0, 1.5, 2.0, 7.3]).unwrap();
        let side = (end - start).normalize_or_zero().perp() * f64::from(width) / 2.0;
        glLineWidth(width);
        assert_true_areas(&context, &[start - side, end - side, end + side, start + side], 3.0, || {
            // A line whose depth changes is made of more triangles than one whose values are constant.
            block(GL_LINES, || {
                glVertex3d(start.x, start.y, 0.5);
                glVertex3d(end.x, end.y, if round % 2 == 0 { 0.5 } else { 0.75 });
            });
        });
    }
}

#[test]
fn a_point_of_any_size_covers_the_true_area_of_its_disc() {
    let context = smooth_context();
    let mut random = Rng::with_seed(4);
    for size in [0.1, 0.3, 0.5, 0.8, 1.0, 1.2, 1.5, 2.0, 3.0, 5.5, 20.0, 70.0] {
        for _ in 0..6 {
            let centre = random_near(&mut random, DVec2::splat(32.0), 3.0);
            glPointSize(size);
            let disc = ellipse(centre, DVec2::splat(f64::from(size) / 2.0), 256);
            assert_true_areas(&context, &disc, 5.0, || draw(GL_POINTS, &[centre]));
        }
    }
}

#[test]
fn colours_and_depths_stay_within_those_of_the_vertices() {
    let context = smooth_context();
    let mut random = Rng::with_seed(5);
    glEnable(GL_DEPTH_TEST);
    glLineWidth(2.0);
    for round in 0..400 {
        let centre = random_near(&mut random, DVec2::splat(32.0), 1.0);
        let distance = random.choice([0.1, 0.5, 3.0, 20.0]).unwrap();
        clear(0);
        block(if round % 2 == 0 { GL_TRIANGLES } else { GL_LINES }, || {
            for (red, depth) in [(100, 0.4), (150, 0.6), (120, 0.5)] {
                let position = random_near(&mut random, centre, distance);
                let w = 1.0 + 3.0 * random.f64();
                glColor3ub(red, 0, 0);
                glVertex4d(position.x * w, position.y * w, depth * w, w);
            }
        });
        for (color, depth) in context.colors().into_iter().zip(context.depths()) {
            if depth != FAR {
                assert!((100..=150).contains(&(color >> 16 & 255)), "round {round}: {color:x}");
                assert!(
                    (0.399..0.601).contains(&(f64::from(depth) / f64::from(FAR))),
                    "round {round}: {depth:x}"
                );
            }
        }
    }
}

#[test]
fn whole_pixels_have_the_texels_colours_and_depths_of_an_aliased_polygon() {
    let context = smooth_context();
    let mut random = Rng::with_seed(6);
    new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    upload(16, &(0..256).map(|_| [random.u8(..), random.u8(..), 255, 255]).collect::<Vec<_>>());
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2.0, 500.0);
    let draw_quad = || {
        clear(0);
        block(GL_QUADS, || {
            for [x, y, s, t] in
                [[9.3, 7.1, 0.0, 0.0], [50.2, 4.4, 1.0, 0.0], [58.7, 55.5, 1.0, 1.0], [4.6, 41.9, 0.0, 1.0]]
            {
                glTexCoord2f(s, t);
                glColor3f(1.0, 1.0, s * t);
                glVertex3f(x, y, x / 128.0);
            }
        });
        context.colors().into_iter().zip(context.depths())
    };
    let smooth = draw_quad();
    glDisable(GL_POLYGON_SMOOTH);
    let mut checked = 0;
    for ((color, depth), (aliased_color, aliased_depth)) in smooth.zip(draw_quad()) {
        if color >> 24 == 255 {
            let mut channels = color.to_le_bytes().into_iter().zip(aliased_color.to_le_bytes());
            assert!(channels.all(|(a, b)| a.abs_diff(b) <= 1), "{color:x} is not {aliased_color:x}");
            assert!(depth.abs_diff(aliased_depth) < 50, "{depth:x} is not {aliased_depth:x}");
            checked += 1;
        }
    }
    assert!(checked > 1500);
}

#[test]
fn overlapping_blended_points_leave_no_dark_seams_under_the_depth_test() {
    let context = smooth_context();
    let centres = [[20.3, 30.2], [27.0, 32.0], [33.6, 29.4], [26.5, 24.7]].map(DVec2::from);
    blend_over();
    glEnable(GL_DEPTH_TEST);
    glPointSize(14.0);
    for depth_step in [0.0, 0.1] {
        clear(0);
        block(GL_POINTS, || {
            for (i, centre) in (0..).zip(centres) {
                glVertex3d(centre.x, centre.y, 0.25 + depth_step * f64::from(i));
            }
        });
        for ((corner, color), depth) in pixel_corners().zip(context.colors()).zip(context.depths()) {
            let distance =
                centres.iter().map(|centre| centre.distance(corner + 0.5)).fold(f64::MAX, f64::min);
            assert!(distance > 6.25 || (color & 255 >= 224 && depth != FAR), "{color:x} at {corner}");
            assert!(distance < 7.0 || depth == FAR, "a depth is written outside the points, at {corner}");
        }
    }
}

#[test]
fn the_smallest_blended_point_and_all_of_an_unblended_one_write_their_depth() {
    let context = smooth_context();
    glEnable(GL_DEPTH_TEST);
    glPointSize(6.0);
    draw(GL_POINTS, &[DVec2::new(20.3, 20.4)]);
    assert!(
        context
            .colors()
            .into_iter()
            .zip(context.depths())
            .all(|(color, depth)| (color == 0) == (depth == FAR))
    );

    clear(0);
    blend_over();
    glPointSize(1.0);
    draw(GL_POINTS, &[DVec2::new(20.1, 20.2)]);
    assert_eq!(context.depths()[20 * SIZE as usize + 20], 0);
}
