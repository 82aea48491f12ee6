//! Surfaces with four samples a pixel (sections 3.2.1 and 4.1.3).

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::colors::*;
use crate::support::page::{lock_surface, scribble};
use crate::support::sprite::{Sprite, noise};
use crate::support::*;

/// Each sample's place in its pixel, from the top left. Mesa's llvmpipe has the same in a framebuffer object.
const POSITIONS: [[f32; 2]; 4] = [[0.375, 0.875], [0.875, 0.625], [0.125, 0.375], [0.625, 0.125]];

/// A multisampled context in pixel coordinates, cleared to transparent black.
fn multisampled(width: i32, height: i32) -> TestContext {
    let context =
        TestContext::with(width, height, TGL_FORMAT_BGRA8888, &[(GL_SAMPLES, 4), (GL_ACCUM_RED_BITS, 16)]);
    context.use_pixel_coordinates();
    context
}

/// How many samples of each pixel are white, on black.
fn white_samples(context: &TestContext) -> Vec<usize> {
    context.colors().iter().map(|color| ((color & 0xff) as usize + 1) / 64).collect()
}

/// How many samples of each pixel lie where `is_inside` says.
fn samples_inside(context: &TestContext, is_inside: impl Fn(f32, f32) -> bool) -> Vec<usize> {
    let count = |x: i32, y: i32| {
        POSITIONS.iter().filter(|[right, down]| is_inside(x as f32 + right, y as f32 + down)).count()
    };
    (0..context.width * context.height)
        .map(|index| count(index % context.width, index / context.width))
        .collect()
}

fn count_samples(draw: impl FnOnce()) -> u32 {
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    draw();
    glEndQuery(GL_SAMPLES_PASSED);
    query_result(1)
}

/// Sets random state for the tests and the blending of fragments.
fn set_random_state(random: &mut Rng) {
    for capability in [GL_DEPTH_TEST, GL_STENCIL_TEST, GL_BLEND, GL_ALPHA_TEST, GL_SCISSOR_TEST, GL_CULL_FACE]
    {
        if random.bool() { glEnable(capability) } else { glDisable(capability) }
    }
    for capability in [GL_COLOR_LOGIC_OP, GL_POLYGON_STIPPLE] {
        if random.u8(..8) == 0 { glEnable(capability) } else { glDisable(capability) }
    }
    glDepthFunc(random.u32(GL_LESS..=GL_ALWAYS));
    glDepthMask((random.u8(..4) > 0).into());
    glStencilFunc(random.u32(GL_LESS..=GL_ALWAYS), random.i32(0..3), 0xff);
    let mut operation = || random.choice([GL_KEEP, GL_INCR, GL_DECR, GL_REPLACE, GL_INVERT]).unwrap();
    glStencilOp(operation(), operation(), operation());
    glStencilMask(random.choice([0xff, 0xff, 0x01]).unwrap());
    let factors = [GL_ONE, GL_ONE, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_COLOR];
    glBlendFunc(random.choice(factors).unwrap(), random.choice(factors).unwrap());
    glAlphaFunc(GL_GREATER, 0.3);
    glLogicOp(GL_XOR);
    glColorMask(1, (random.u8(..5) > 0).into(), 1, 1);
    glScissor(random.i32(0..60), random.i32(0..30), random.i32(50..250), random.i32(30..120));
    unsafe { glPolygonStipple([0x6c; 128].as_ptr()) };
}

/// Draws random triangles of one colour and depth each, among clears, blits and pixel rectangles. The triangles
/// are moved by `shift`. Returns how many of their samples passed.
fn draw_random_scene(seed: u64, shift: [f32; 2]) -> u32 {
    let random = &mut Rng::with_seed(seed);
    let sprite =
        Sprite::new(23, &noise(23 * 17, seed).iter().map(|color| color.rotate_left(4)).collect::<Vec<_>>());
    let depths = Sprite::depth(23, &[0x8000; 23 * 17]);
    let mut passed = 0;
    for _ in 0..30 {
        set_random_state(random);
        let x = random.i32(-10..250);
        let y = random.i32(-10..120);
        glWindowPos2i(x.max(0), y.max(0));
        match random.u8(..16) {
            0 => clear(random.u32(..)),
            1 => sprite.blit_to(x, y),
            2 => Sprite::solid(41, 30, random.u32(..) | BLACK).copy_to(x, y),
            3 => tglBlitZBuffer(depths.0, x, y),
            4 => tglBlitWithDepth(sprite.0, depths.0, x, y),
            5 => texels::draw_colors(7, &[random.u32(..).to_le_bytes(); 35]),
            6 => unsafe { glDrawPixels(8, 9, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, [1u8; 72].as_ptr().cast()) },
            7 => unsafe { glDrawPixels(8, 9, GL_DEPTH_COMPONENT, GL_FLOAT, [0.3f32; 72].as_ptr().cast()) },
            8 => unsafe { glBitmap(16, 9, 0.0, 0.0, 0.0, 0.0, [0x5d; 36].as_ptr()) },
            _ => {}
        }
        passed +=
            count_samples(|| block(GL_TRIANGLES, || (0..40).for_each(|_| random_triangle(random, shift))));
    }
    passed
}

/// Its vertices are on a grid of 1/8 pixel, so that many samples lie exactly on an edge.
fn random_triangle(random: &mut Rng, shift: [f32; 2]) {
    let reach = random.choice([3, 3, 12, 12, 80, 80, 400, 2000]).unwrap();
    let x = random.i32(0..8 * 256);
    let y = random.i32(0..8 * 128);
    let depth = random.u8(..8) as f32 / 8.0;
    set_color(random.u32(..));
    for _ in 0..3 {
        let x = (x + random.i32(-reach..=reach)) as f32 / 8.0;
        let y = (y + random.i32(-reach..=reach)) as f32 / 8.0;
        glVertex3f(x + shift[0], y + shift[1], depth);
    }
}

#[test]
fn each_sample_gets_what_a_surface_without_samples_has_at_its_position() {
    for seed in 0..12 {
        let mut sums = vec![[2; 4]; 256 * 128];
        let mut first_sample = None;
        let mut passed = 0;
        for [right, down] in POSITIONS {
            let context = TestContext::new(256, 128);
            context.use_pixel_coordinates();
            passed += draw_random_scene(seed, [0.5 - right, 0.5 - down]);
            for (sum, color) in sums.iter_mut().zip(context.colors()) {
                *sum = std::array::from_fn(|channel| sum[channel] + u32::from(color.to_le_bytes()[channel]));
            }
            first_sample.get_or_insert_with(|| (context.depths(), context.stencils()));
        }
        let means: Vec<u32> =
            sums.iter().map(|sum| u32::from_le_bytes(sum.map(|sum| (sum / 4) as u8))).collect();

        let context = multisampled(256, 128);
        assert_eq!(draw_random_scene(seed, [0.0; 2]), passed, "seed {seed}");
        assert_no_error();
        assert!(context.colors() == means, "the colours of seed {seed}");
        assert!(Some((context.depths(), context.stencils())) == first_sample, "sample 0 of seed {seed}");
    }
}

#[test]
fn with_multisampling_disabled_the_bytes_are_those_of_a_surface_without_samples() {
    let draw = |context: TestContext| {
        context.use_pixel_coordinates();
        glDisable(GL_MULTISAMPLE);
        glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
        draw_random_scene(20, [0.0; 2]);
        let random = &mut Rng::with_seed(21);
        for mode in [GL_POINTS, GL_LINES, GL_TRIANGLES].repeat(12) {
            set_random_state(random);
            for capability in [GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH, GL_LINE_STIPPLE] {
                if random.bool() { glEnable(capability) } else { glDisable(capability) }
            }
            glPointSize(1.0 + 9.0 * random.f32());
            glLineStipple(2, 0x3c5a);
            block(mode, || {
                for _ in 0..12 {
                    set_color(random.u32(..));
                    glVertex3f(256.0 * random.f32(), 128.0 * random.f32(), random.f32());
                }
            });
        }
        (context.colors(), context.depths(), context.stencils())
    };
    assert!(draw(multisampled(256, 128)) == draw(TestContext::new(256, 128)));
}

#[test]
fn the_attribute_is_a_minimum_and_is_reported() {
    for (wanted, buffers, samples) in [(0, 0, 0), (1, 1, 4), (2, 1, 4), (4, 1, 4)] {
        let _context = TestContext::with(4, 4, TGL_FORMAT_BGRA8888, &[(GL_SAMPLES, wanted)]);
        assert_eq!([get_integer(GL_SAMPLE_BUFFERS), get_integer(GL_SAMPLES)], [buffers, samples]);
    }
    let attributes = [GL_SAMPLES as i32, 5, 0];
    assert!(unsafe { tglCreateContext(4, 4, TGL_FORMAT_BGRA8888, attributes.as_ptr()) }.is_null());
    assert!(error_message().contains("GL_SAMPLES"), "{}", error_message());
}

#[test]
fn polygons_that_cross_are_cut_sample_by_sample() {
    let context = multisampled(32, 32);
    glEnable(GL_DEPTH_TEST);
    fill_at(rect(0, 0, 32, 32), 0.5, BLACK);
    let depth_at = |x: f32, y: f32| 0.201_06 + 0.013 * x + 0.007 * y;
    set_color(WHITE);
    block(GL_QUADS, || {
        for [x, y] in [[0.0, 0.0], [32.0, 0.0], [32.0, 32.0], [0.0, 32.0]] {
            glVertex3f(x, y, depth_at(x, y));
        }
    });
    assert_eq!(white_samples(&context), samples_inside(&context, |x, y| depth_at(x, y) < 0.5));
    let [right, down] = POSITIONS[0];
    assert!((context.depths()[0] as f32 / FAR as f32 - depth_at(right, down)).abs() < 1e-6);
}

#[test]
fn a_point_is_a_square_of_its_true_size_or_a_disc_if_it_is_smooth() {
    let context = multisampled(16, 16);
    glPointSize(8.6);
    block(GL_POINTS, || glVertex2f(7.3, 8.1));
    let square = samples_inside(&context, |x, y| (x - 7.3).abs().max((y - 8.1).abs()) < 4.3);
    assert_eq!(white_samples(&context), square);

    clear(0);
    enabled(GL_POINT_SMOOTH, || block(GL_POINTS, || glVertex2f(7.25, 8.0)));
    assert_eq!(white_samples(&context), samples_inside(&context, |x, y| (x - 7.25).hypot(y - 8.0) < 4.3));
}

#[test]
fn a_point_below_the_threshold_fades_instead_of_shrinking() {
    let context = multisampled(4, 4);
    glPointSize(2.0);
    glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, 4.0);
    block(GL_POINTS, || glVertex2f(2.0, 2.0));
    assert_eq!(context.colors(), [0x40ff_ffff; 16]);
}

#[test]
fn a_line_is_a_rectangle_whose_stipple_counts_its_length() {
    let context = multisampled(32, 32);
    glLineWidth(2.52);
    glLineStipple(3, 0x5555);
    // Smoothing is ignored.
    glEnable(GL_LINE_SMOOTH);
    for is_stippled in [false, true] {
        clear(0);
        block(GL_LINES, || {
            glVertex2f(4.0625, 3.0);
            glVertex2f(24.0625, 18.0);
        });
        let expected = samples_inside(&context, |x, y| {
            let along = 0.8 * (x - 4.0625) + 0.6 * (y - 3.0);
            let across = 0.6 * (x - 4.0625) - 0.8 * (y - 3.0);
            (0.0..25.0).contains(&along) && across.abs() < 1.26 && (!is_stippled || along % 6.0 < 3.0)
        });
        assert_eq!(white_samples(&context), expected, "stippled: {is_stippled}");
        glEnable(GL_LINE_STIPPLE);
    }
}

#[test]
fn alpha_becomes_coverage_before_it_becomes_one() {
    let context = multisampled(4, 4);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glEnable(GL_SAMPLE_ALPHA_TO_ONE);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_EQUAL, 1.0);
    for (alpha, samples) in
        [(0.0, 0), (0.05, 1), (0.25, 1), (0.3, 2), (0.5, 2), (0.75, 3), (0.8, 4), (1.0, 4)]
    {
        clear(0);
        glColor4f(1.0, 1.0, 1.0, alpha);
        assert_eq!(count_samples(|| glRecti(0, 0, 4, 4)), 16 * samples, "alpha {alpha}");
        assert_eq!(context.colors(), [(255 * samples + 2) / 4 * 0x0101_0101; 16]);
    }

    glDisable(GL_ALPHA_TEST);
    glColorMask(0, 0, 0, 0);
    glColor4f(1.0, 1.0, 1.0, 0.5);
    assert_eq!(count_samples(|| glRecti(0, 0, 4, 4)), 32);
}

#[test]
fn an_inverted_sample_coverage_takes_the_other_samples() {
    let context = multisampled(4, 4);
    glEnable(GL_SAMPLE_COVERAGE);
    for (value, samples) in [(0.0, 0), (0.25, 1), (0.4, 1), (0.5, 2), (0.9, 3), (1.0, 4)] {
        clear(0);
        glSampleCoverage(value, 0);
        fill(rect(0, 0, 4, 4), WHITE);
        assert_eq!(white_samples(&context), [samples; 16]);
        glSampleCoverage(value, 1);
        assert_eq!(count_samples(|| fill(rect(0, 0, 4, 4), WHITE)), 16 * (4 - samples as u32));
        assert_eq!(context.colors(), [WHITE; 16]);
    }
}

/// Makes two samples of every pixel of a 4x4 surface `color`, and leaves the other two.
fn fill_half_of_the_samples(color: u32) {
    glSampleCoverage(0.5, 0);
    enabled(GL_SAMPLE_COVERAGE, || fill(rect(0, 0, 4, 4), color));
}

#[test]
fn a_lock_sees_resolved_pixels_and_writes_all_samples() {
    let context = multisampled(4, 4);
    fill_half_of_the_samples(WHITE);
    let surface = lock_surface();
    assert_eq!(unsafe { surface_bytes(&surface) }, [0x80; 64]);
    let written = rect(1, 0, 1, 1);
    unsafe { scribble(&surface, written, 0xff) };
    unsafe { tglUnlockSurface(&written) };
    fill_half_of_the_samples(0);
    assert_eq!(context.colors()[..3], [0, 0x8080_8080, 0]);
}

#[test]
fn accumulation_reads_resolved_pixels_and_returns_to_all_samples() {
    let context = multisampled(4, 4);
    fill_half_of_the_samples(WHITE);
    glAccum(GL_LOAD, 1.0);
    glAccum(GL_RETURN, 1.0);
    fill_half_of_the_samples(0);
    assert_eq!(context.colors(), [0x4040_4040; 16]);
}
