//! Checks that an image drawn with `GL_NEAREST` keeps its rows and columns straight at any zoom.

use fastrand::Rng;
use glam::{DVec2, IVec2};
use tgl::ffi::*;

use crate::support::texels::{Rgba, define, new_texture, set_parameter};
use crate::support::*;

/// The size of the surface. Its sides are no powers of two, so that the transform rounds.
const WIDTH: i32 = 450;
const HEIGHT: i32 = 150;

/// A texture whose texels have the low 8 bits of their column in red, and of their row in green.
fn numbered_texels(size: IVec2, border: i32) -> Vec<Rgba> {
    let rows = -border..size.y + border;
    rows.flat_map(|y| (-border..size.x + border).map(move |x| [x as u8, y as u8, 0, 255])).collect()
}

/// A rectangle of a texture, drawn to a rectangle of the surface.
#[derive(Debug)]
struct Zoom {
    texture_size: IVec2,
    /// The texel positions at the destination's first corner and at its opposite one.
    source: [IVec2; 2],
    /// The top left and the bottom right corner, in pixels.
    destination: [DVec2; 2],
    /// Whether s runs down the surface and t across it, as after a quarter turn.
    is_turned: bool,
    mode: GLenum,
}

impl Zoom {
    fn random(random: &mut Rng, texture_size: IVec2) -> Self {
        let is_turned = random.bool();
        let mut source = [IVec2::ZERO, texture_size];
        let mut destination = [DVec2::ZERO; 2];
        for axis in 0..2 {
            let side = texture_size[axis];
            if random.bool() {
                source[0][axis] = random.i32(0..side / 3);
                source[1][axis] = random.i32(side / 2..side);
            }
            let texels = f64::from(source[1][axis] - source[0][axis]);
            if random.bool() {
                let [first, second] = &mut source;
                std::mem::swap(&mut first[axis], &mut second[axis]);
            }
            let any_zoom = 0.4 + 3.0 * random.f64();
            let zoom = random.choice([0.5, 0.75, 1.0, 1.25, 1.5, 1.5, 2.5, 7.5, 30.0, any_zoom]).unwrap();
            let length = (texels * zoom).round();
            // Much of a large image lies far enough outside the surface to be clipped.
            let start = f64::from(random.i32(-(length as i32) / 2..20))
                + random.choice([0.0, 0.0, 0.5, 0.25]).unwrap();
            let screen_axis = axis ^ usize::from(is_turned);
            destination[0][screen_axis] = start;
            destination[1][screen_axis] = start + length;
        }
        let mode = random.choice([GL_QUADS, GL_POLYGON, GL_TRIANGLE_FAN]).unwrap();
        Self { texture_size, source, destination, is_turned, mode }
    }

    /// The position in texels that belongs to a position on the surface.
    fn texel_at(&self, position: DVec2) -> DVec2 {
        let share = (position - self.destination[0]) / (self.destination[1] - self.destination[0]);
        let share = if self.is_turned { DVec2::new(share.y, share.x) } else { share };
        self.source[0].as_dvec2() + (self.source[1] - self.source[0]).as_dvec2() * share
    }

    fn draw(&self) {
        let [low, high] = self.destination;
        clear(0);
        block(self.mode, || {
            for position in [low, high.with_y(low.y), high, low.with_y(high.y)] {
                let coordinates = self.texel_at(position) / self.texture_size.as_dvec2();
                glTexCoord3d(coordinates.x, coordinates.y, 0.5);
                glVertex2d(position.x, position.y);
            }
        });
    }

    /// Draws the zoom, and checks that each channel in `shifts` is the same all along a column or a row. They
    /// are the channels that depend on s and on t alone. If `numbered`, they must also name the right texel.
    fn check(&self, context: &TestContext, shifts: &[u32], numbered: bool) {
        self.draw();
        let colors = context.colors();
        let first = colors.iter().position(|&color| color != 0).expect("the image shows") as i32;
        for (i, &color) in (0i32..).zip(&colors).filter(|&(_, &color)| color != 0) {
            let pixel = IVec2::new(i % WIDTH, i / WIDTH);
            let exact = self.texel_at(pixel.as_dvec2() + 0.5);
            for (axis, shift) in shifts.iter().enumerate() {
                let runs_across = (axis == 0) != self.is_turned;
                let leader = if runs_across {
                    first / WIDTH * WIDTH + pixel.x
                } else {
                    pixel.y * WIDTH + first % WIDTH
                };
                let channel = (color >> shift) as u8;
                assert_eq!(
                    channel,
                    (colors[leader as usize] >> shift) as u8,
                    "ragged at {pixel} of {self:?}"
                );
                let near = [-0.004, 0.004].map(|error| (exact[axis] + error).floor() as i32);
                let is_right =
                    near.iter().any(|&texel| texel.rem_euclid(self.texture_size[axis]) as u8 == channel);
                assert!(!numbered || is_right, "{channel} is not {exact} at {pixel} of {self:?}");
            }
        }
    }
}

fn zoom_context() -> TestContext {
    let context = TestContext::new(WIDTH, HEIGHT);
    context.use_pixel_coordinates();
    context
}

#[test]
fn rows_and_columns_stay_straight_and_take_the_texel_under_their_centres() {
    let context = zoom_context();
    let mut random = Rng::with_seed(1);
    for (target, border) in [(GL_TEXTURE_2D, 0), (GL_TEXTURE_2D, 1), (GL_TEXTURE_3D, 0)] {
        for size in [IVec2::new(640, 480), IVec2::new(256, 256), IVec2::new(317, 91)] {
            new_texture(target);
            let stored = size + 2 * border;
            define(target, 0, GL_RGBA, [stored.x, stored.y, 1], border, &numbered_texels(size, border));
            for _ in 0..25 {
                Zoom::random(&mut random, size).check(&context, &[16, 8], true);
            }
        }
    }
}

#[test]
fn the_levels_of_a_nearest_mipmap_stay_straight() {
    let context = zoom_context();
    let mut random = Rng::with_seed(2);
    let size = IVec2::new(640, 480);
    new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 1.0);
    for level in 0..10i32 {
        let size = (size >> level).max(IVec2::ONE);
        define(GL_TEXTURE_2D, level, GL_RGBA, [size.x, size.y, 1], 0, &numbered_texels(size, 0));
    }
    for _ in 0..60 {
        Zoom::random(&mut random, size).check(&context, &[16, 8], false);
    }
}

#[test]
fn the_columns_of_a_depth_texture_stay_straight() {
    let context = zoom_context();
    let mut random = Rng::with_seed(3);
    let depths: Vec<u8> = (0..640 * 480).map(|i| (i % 640) as u8).collect();
    new_texture(GL_TEXTURE_2D);
    let format = GL_DEPTH_COMPONENT;
    unsafe {
        glTexImage2D(
            GL_TEXTURE_2D,
            0,
            format as i32,
            640,
            480,
            0,
            format,
            GL_UNSIGNED_BYTE,
            depths.as_ptr().cast(),
        )
    };
    for _ in 0..40 {
        Zoom::random(&mut random, IVec2::new(640, 480)).check(&context, &[16], true);
    }
}

#[test]
fn an_image_at_its_own_size_repeats_no_column_and_skips_none() {
    for width in [640i32, 1000, 4095, 16384] {
        let context = TestContext::new(width, 4);
        context.use_pixel_coordinates();
        let size = IVec2::new(width, 4);
        new_texture(GL_TEXTURE_2D);
        define(GL_TEXTURE_2D, 0, GL_RGBA, [width, 4, 1], 0, &numbered_texels(size, 0));
        // Half a pixel to the side puts every centre on the edge between two texels.
        for left in [0.0, 0.5] {
            for step in [1, -1] {
                let source = if step == 1 { [IVec2::ZERO, size] } else { [size.with_y(0), size.with_x(0)] };
                let destination = [DVec2::new(left, 0.0), size.as_dvec2() + DVec2::new(left, 0.0)];
                let zoom = Zoom { texture_size: size, source, destination, is_turned: false, mode: GL_QUADS };
                zoom.draw();
                for (i, color) in (0i32..).zip(context.colors()) {
                    let exact = zoom.texel_at(DVec2::new(f64::from(i % width) + 0.5, 0.5));
                    let expected = ((exact.x + 1e-6).floor() as i32).rem_euclid(width) as u8;
                    assert_eq!((color >> 16) as u8, expected, "pixel {i} of {zoom:?}");
                }
            }
        }
    }
}
