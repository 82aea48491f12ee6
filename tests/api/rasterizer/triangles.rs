//! Checks the coverage of aliased triangles against exact arithmetic, and their interpolation against
//! doubles.

use fastrand::Rng;
use glam::{DMat3, DVec3, DVec4};
use tgl::ffi::*;

use crate::support::*;

/// The surface's sides are powers of two, so that window coordinates reach the rasteriser unrounded.
const WIDTH: i32 = 256;
const HEIGHT: i32 = 128;

/// The centre of each pixel, top row first, in window coordinates.
fn centres() -> impl Iterator<Item = [f64; 2]> {
    (0..HEIGHT).rev().flat_map(|y| (0..WIDTH).map(move |x| [f64::from(x) + 0.5, f64::from(y) + 0.5]))
}

/// Whether a triangle covers a pixel's centre. A centre on an edge belongs to the triangle on its right, or
/// above it.
fn covers(corners: [[f64; 2]; 3], [x, y]: [f64; 2]) -> bool {
    let side = |[ax, ay]: [f64; 2], [bx, by]: [f64; 2], [x, y]: [f64; 2]| {
        (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    };
    let turn = side(corners[0], corners[1], corners[2]);
    let nudged = |a, b| [[x, y], [x + 1.0, y], [x, y + 1.0]].map(|point| side(a, b, point) * turn);
    turn != 0.0 && (0..3).all(|i| nudged(corners[i], corners[(i + 1) % 3]) > [0.0; 3])
}

#[test]
fn triangles_of_every_size_cover_exactly_the_centres_inside_them() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let mut random = Rng::with_seed(1);
    glOrtho(0.0, WIDTH.into(), 0.0, HEIGHT.into(), -1.0, 1.0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glColor4ub(0, 0, 1, 0);
    for round in 0..40 {
        // Half pixels put many centres exactly on edges.
        let grid = if round % 2 == 0 { 2 } else { 256 };
        let triangles: Vec<[[f64; 2]; 3]> = (0..70)
            .map(|_| {
                let reach = grid * random.choice([1, 3, 3, 8, 8, 30, 70, 300, 1000]).unwrap();
                let centre = [random.i32(0..WIDTH * grid), random.i32(0..HEIGHT * grid)];
                [(); 3]
                    .map(|()| centre.map(|at| f64::from(at + random.i32(-reach..=reach)) / f64::from(grid)))
            })
            .collect();
        clear(0);
        glBegin(GL_TRIANGLES);
        triangles.as_flattened().iter().for_each(|&[x, y]| glVertex2d(x, y));
        glEnd();
        for (centre, drawn) in centres().zip(context.colors()) {
            let expected = triangles.iter().filter(|&&corners| covers(corners, centre)).count();
            assert_eq!(drawn as usize, expected, "round {round} at {centre:?}");
        }
    }
}

#[test]
fn colour_and_depth_follow_the_perspective_even_from_behind_the_eye() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let mut random = Rng::with_seed(2);
    glEnable(GL_DEPTH_TEST);
    let mut checked = 0;
    for round in 0..120 {
        let size = random.choice([0.1, 1.0, 3.0, 500.0]).unwrap();
        let mut signed = || f64::from(random.f32() * 2.0 - 1.0);
        let corners =
            [(); 3].map(|()| DVec4::new(signed() * size, signed() * size, signed(), signed() * 1.5 + 1.0));
        let colors = [(); 3].map(|()| DVec4::from_array([(); 4].map(|()| random.f64())));
        clear(0);
        glBegin(GL_TRIANGLES);
        for (corner, color) in corners.iter().zip(colors) {
            glColor4d(color.x, color.y, color.z, color.w);
            glVertex4d(corner.x, corner.y, corner.z, corner.w);
        }
        glEnd();

        let [a, b, c] = corners.map(|corner| DVec3::new(corner.x, corner.y, corner.w));
        let to_weights = DMat3::from_cols(a, b, c).inverse();
        // The colour and depth at a point, if it is within the triangle and the view volume.
        let model = |[x, y]: [f64; 2]| {
            let weights = to_weights
                * DVec3::new(2.0 * x / f64::from(WIDTH) - 1.0, 2.0 * y / f64::from(HEIGHT) - 1.0, 1.0);
            let mix =
                |values: [DVec4; 3]| values[0] * weights.x + values[1] * weights.y + values[2] * weights.z;
            let depth = mix(corners).z;
            (weights.min_element() > 0.0 && depth.abs() < 1.0)
                .then(|| (mix(colors) / weights.element_sum(), depth / 2.0 + 0.5))
        };
        for (([x, y], color), depth) in centres().zip(context.colors()).zip(context.depths()) {
            // Snapping, and rounding along a long sliver, shift values by less than this many pixels.
            let near = [[-0.02, -0.02], [0.02, -0.02], [-0.02, 0.02], [0.02, 0.02]]
                .map(|[dx, dy]| model([x + dx, y + dy]));
            if near.iter().all(Option::is_none) {
                assert!(depth == 0xff_ffff || model([x, y]).is_some(), "round {round}: ({x}, {y}) is drawn");
            } else if let [Some(a), Some(b), Some(c), Some(d)] = near {
                let assert_among = |value: f64, slack: f64, pick: &dyn Fn((DVec4, f64)) -> f64| {
                    let samples = [a, b, c, d].map(pick);
                    let is_among = samples.iter().any(|&low| low - slack <= value)
                        && samples.iter().any(|&high| high + slack >= value);
                    assert!(is_among, "round {round}: {value} at ({x}, {y}) is not among {samples:?}");
                };
                assert_among(f64::from(depth) / f64::from(0xff_ffff), 1e-4, &|(_, depth)| depth);
                for (channel, shift) in [16, 8, 0, 24].into_iter().enumerate() {
                    assert_among(f64::from(color >> shift & 255), 0.6, &|(color, _)| color[channel] * 255.0);
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 100_000, "only {checked} pixels were drawn");
}

#[test]
fn a_second_pass_has_the_depths_of_the_first_in_any_state() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let mut random = Rng::with_seed(3);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-0.2, 0.2, -0.1, 0.1, 0.1, 30.0);
    glMatrixMode(GL_MODELVIEW);
    glRotatef(31.0, 0.3, 1.0, 0.2);
    let vertices: Vec<[f32; 3]> = (0..200).map(|_| [(); 3].map(|()| random.f32() * 12.0 - 8.0)).collect();
    let draw = || {
        glBegin(GL_QUADS);
        vertices.iter().for_each(|&[x, y, z]| glVertex3f(x, y, z));
        glEnd();
    };
    glEnable(GL_DEPTH_TEST);
    glColor3f(0.0, 0.0, 0.0);
    draw();
    let depths = context.depths();

    glDepthFunc(GL_EQUAL);
    [GL_LIGHTING, GL_LIGHT0, GL_FOG, GL_STENCIL_TEST, GL_NORMALIZE].into_iter().for_each(glEnable);
    glShadeModel(GL_FLAT);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    draw();
    assert!(depths.iter().filter(|&&depth| depth < 0xff_ffff).count() > 10_000);
    assert!(depths.iter().zip(context.stencils()).all(|(&depth, passes)| depth == 0xff_ffff || passes > 0));
}

#[test]
fn depths_are_the_same_whether_or_not_colors_are_written() {
    let depths_of = |seed: u64, writes_colors: GLboolean| {
        let random = &mut fastrand::Rng::with_seed(seed);
        let context = TestContext::new(301, 150);
        context.use_pixel_coordinates();
        glClearDepth(0.5);
        clear(0);
        glColorMask(writes_colors, writes_colors, writes_colors, writes_colors);
        for capability in [GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_POLYGON_OFFSET_FILL] {
            glEnable(capability);
        }
        // The steepest triangles are moved past the near or the far plane.
        glPolygonOffset(random.choice([1.5, -1.5]).unwrap(), 4.0);
        for _ in 0..6 {
            glDepthFunc(random.choice([GL_LESS, GL_LEQUAL, GL_GREATER, GL_GEQUAL, GL_ALWAYS]).unwrap());
            glScissor(random.i32(-20..40), random.i32(-20..40), random.i32(100..330), random.i32(50..180));
            glPointSize(70.0 * random.f32().powi(3) + 1.0);
            block(random.choice([GL_TRIANGLES, GL_TRIANGLES, GL_LINES, GL_POINTS]).unwrap(), || {
                for _ in 0..40 {
                    let reach = random.choice([6, 20, 20, 200, 4000]).unwrap();
                    let x = random.i32(0..600);
                    let y = random.i32(0..300);
                    for _ in 0..3 {
                        let [x, y] = [x, y].map(|middle| (middle + random.i32(-reach..reach)) as f32 / 2.0);
                        glVertex3f(x, y, random.f32());
                    }
                }
            });
        }
        context.depths()
    };
    for seed in 0..40 {
        assert!(depths_of(seed, 0) == depths_of(seed, 1), "seed {seed}");
    }
}
