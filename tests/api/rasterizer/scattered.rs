//! Checks that primitives which are scattered over a surface, or reach across it, give the same bytes as when
//! they are drawn into one small scissor box at a time. Only the first way sorts their triangles into lists
//! by tile.

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::{new_texture, random_colors, upload};
use crate::support::*;

const WIDTH: i32 = 768;
const HEIGHT: i32 = 384;

/// A scissor box of this size has four tiles.
const BOX_WIDTH: i32 = 256;
const BOX_HEIGHT: i32 = 128;

/// Draws `count` primitives at random places, with vertices up to `reach` pixels from there.
fn scatter(random: &mut Rng, mode: GLenum, count: usize, reach: f32) {
    let vertex_count = match mode {
        GL_POINTS => 1,
        GL_LINES => 2,
        _ => 3,
    };
    block(mode, || {
        for _ in 0..count {
            let x = random.f32() * WIDTH as f32;
            let y = random.f32() * HEIGHT as f32;
            for _ in 0..vertex_count {
                set_color(random.u32(..));
                glTexCoord2f(random.f32(), random.f32());
                // Some depths are beyond the far plane, so that some primitives are clipped.
                let depth = 1.1 * random.f32();
                glVertex3f(
                    x + reach * (2.0 * random.f32() - 1.0),
                    y + reach * (2.0 * random.f32() - 1.0),
                    depth,
                );
            }
        }
    });
}

/// Draws every kind of primitive, with small draws of other states among them. Returns the samples of one
/// draw.
fn draw_scene() -> u32 {
    let random = &mut Rng::with_seed(1);
    scatter(random, GL_POINTS, 2000, 0.0);
    fill(rect(100, 50, 90, 70), 0x80ff_8000);
    scatter(random, GL_LINES, 60, 500.0);
    enabled(GL_DEPTH_TEST, || scatter(random, GL_TRIANGLES, 600, 12.0));
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    scatter(random, GL_LINES, 500, 20.0);
    glEndQuery(GL_SAMPLES_PASSED);
    scatter(random, GL_LINES, 500, 20.0);
    scatter(random, GL_TRIANGLES, 6, 400.0);
    query_result(1)
}

#[test]
fn scattered_and_long_primitives_are_drawn_as_in_small_scissor_boxes() {
    let cases: [&[GLenum]; 7] = [
        &[],
        &[GL_LINE_STIPPLE, GL_POLYGON_OFFSET_FILL],
        &[GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH],
        &[GL_LINE_SMOOTH, GL_LINE_STIPPLE],
        &[GL_TEXTURE_2D],
        &[GL_LIGHTING],
        &[GL_LIGHTING, GL_FOG, GL_TEXTURE_2D, GL_LINE_SMOOTH],
    ];
    for (case, capabilities) in cases.into_iter().enumerate() {
        let context = TestContext::new(WIDTH, HEIGHT);
        context.use_pixel_coordinates();
        new_texture(GL_TEXTURE_2D);
        upload(16, &random_colors(&mut Rng::with_seed(2), 256));
        glDisable(GL_TEXTURE_2D);
        blend_over();
        glPointSize(3.0);
        glLineStipple(2, 0x3a7f);
        glPolygonOffset(1.0, 300.0);
        glShadeModel(if case % 2 == 0 { GL_SMOOTH } else { GL_FLAT });
        glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
        glColorMaterial(GL_FRONT, GL_EMISSION);
        glEnable(GL_COLOR_MATERIAL);
        for &capability in capabilities {
            glEnable(capability);
        }

        clear(0);
        let samples = draw_scene();
        let colors = context.colors();
        let depths = context.depths();
        assert!(colors.iter().filter(|&&color| color != 0).count() > 20_000, "case {case}");

        clear(0);
        glEnable(GL_SCISSOR_TEST);
        let mut samples_in_boxes = 0;
        for y in (0..HEIGHT).step_by(BOX_HEIGHT as usize) {
            for x in (0..WIDTH).step_by(BOX_WIDTH as usize) {
                glScissor(x, y, BOX_WIDTH, BOX_HEIGHT);
                samples_in_boxes += draw_scene();
            }
        }
        assert_no_error();
        assert_eq!(samples, samples_in_boxes, "case {case}");
        assert!(colors == context.colors(), "the colours differ in case {case}");
        assert!(depths == context.depths(), "the depths differ in case {case}");
    }
}

/// Attenuation takes points through the clipper and the general setup.
#[test]
fn plain_points_are_drawn_as_attenuated_ones_of_the_same_size() {
    let context = TestContext::new(WIDTH, HEIGHT);
    context.use_pixel_coordinates();
    blend_over();
    glEnable(GL_DEPTH_TEST);
    for size in [1.0, 1.5, 2.0, 3.25, 8.0, 150.0] {
        let draw = |size: f32, constant_attenuation: f32| {
            clear(0);
            glPointSize(size);
            let factors = [constant_attenuation, 0.0, 0.0];
            unsafe { glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, factors.as_ptr()) };
            let mut random = Rng::with_seed(3);
            block(GL_POINTS, || {
                for _ in 0..300 {
                    set_color(random.u32(..));
                    // Quarters of a pixel make many ties.
                    let [x, y] = [WIDTH, HEIGHT].map(|side| random.i32(-8..4 * side + 8) as f32 / 4.0);
                    glVertex3f(x, y, random.f32());
                }
            });
            [context.colors(), context.depths()]
        };
        assert!(draw(size, 1.0) == draw(size / 2.0, 0.25), "size {size}");
    }
    assert_no_error();
}
