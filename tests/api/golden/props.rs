//! The shapes, textures and layouts that several golden scenes use.
//!
//! Shapes fit the square from -1 to 1, which is what a panel shows under the initial matrices.

use tgl::ffi::*;

use super::comparison::SIDE;
use crate::support::texels::{Rgba, define, new_texture, set_parameter};
use crate::support::*;

/// Six bright, opaque colours, as `0xAARRGGBB`.
pub const PALETTE: [u32; 6] = [0xffef_476f, 0xffff_d166, 0xff06_d6a0, 0xff3a_86ff, 0xffc7_7dff, 0xffff_8c42];

/// Divides the picture into the smallest square grid that has a panel for each item, and calls `draw` for
/// each in reading order. The viewport and scissor box are the panel, and the state is restored after each.
pub fn panels<T>(items: impl IntoIterator<Item = T>, draw: impl Fn(T)) {
    let items: Vec<T> = items.into_iter().collect();
    let columns = (items.len() as i32 - 1).isqrt() + 1;
    let side = SIDE / columns;
    for (index, item) in (0..).zip(items) {
        let left = index % columns * side;
        let bottom = SIDE - (index / columns + 1) * side;
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        glViewport(left, bottom, side, side);
        glScissor(left, bottom, side, side);
        glEnable(GL_SCISSOR_TEST);
        draw(item);
        glPopAttrib();
        for matrix in [GL_TEXTURE, GL_PROJECTION, GL_MODELVIEW] {
            glMatrixMode(matrix);
            glLoadIdentity();
        }
    }
}

/// Looks at the origin from three units away, in perspective.
pub fn use_perspective() {
    glMatrixMode(GL_PROJECTION);
    glFrustum(-0.4, 0.4, -0.4, 0.4, 1.0, 60.0);
    glMatrixMode(GL_MODELVIEW);
    glTranslatef(0.0, 0.0, -3.0);
}

/// Draws flat vertices in the colours of the palette, in turn.
pub fn colorful(mode: GLenum, vertices: &[[f32; 2]]) {
    glBegin(mode);
    for (&[x, y], &color) in vertices.iter().zip(PALETTE.iter().cycle()) {
        set_color(color);
        glVertex2f(x, y);
    }
    glEnd();
}

pub fn colorful_triangle() {
    colorful(GL_TRIANGLES, &[[-0.85, -0.75], [0.9, -0.45], [-0.1, 0.85]]);
}

/// Nearly fills the panel with a quad whose texture coordinates run from `low` to `high` on every unit.
pub fn textured_square(low: f32, high: f32) {
    glBegin(GL_QUADS);
    for [x, y] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
        for unit in [GL_TEXTURE0, GL_TEXTURE1] {
            glMultiTexCoord2f(unit, low + x * (high - low), low + y * (high - low));
        }
        glVertex2f(1.83 * x - 0.91, 1.83 * y - 0.91);
    }
    glEnd();
}

/// Draws a textured floor that runs from under the eye to the distance. It needs [`use_perspective`].
pub fn floor() {
    glBegin(GL_QUADS);
    for [x, z] in [[-9.0, 1.5], [9.0, 1.5], [9.0, -30.0], [-9.0, -30.0]] {
        glTexCoord2f(x * 0.6, z * 0.3);
        glVertex3f(x, -0.8 - z * 0.3, z);
    }
    glEnd();
}

/// Draws a ball with normals, by inflating the six faces of a cube.
pub fn ball(radius: f32) {
    const STEPS: i32 = 5;
    glBegin(GL_QUADS);
    for face in 0..6 {
        let sign = if face < 3 { 1.0 } else { -1.0 };
        for quad in 0..STEPS * STEPS {
            for [right, up] in [[0, 0], [1, 0], [1, 1], [0, 1]] {
                let across = (quad % STEPS + right) as f32 * 2.0 / STEPS as f32 - 1.0;
                let along = (quad / STEPS + up) as f32 * 2.0 / STEPS as f32 - 1.0;
                let length = (across * across + along * along + 1.0).sqrt();
                let mut direction = [across * sign, along, sign];
                direction.rotate_left(face % 3);
                let [x, y, z] = direction.map(|coordinate| coordinate / length);
                glNormal3f(x, y, z);
                glVertex3f(x * radius, y * radius, z * radius);
            }
        }
    }
    glEnd();
}

/// Fills the panel with upright stripes in the colours of the palette.
pub fn stripes() {
    for (index, color) in PALETTE.into_iter().enumerate() {
        set_color(color);
        glRectf(index as f32 / 3.0 - 1.0, -1.0, 1.0, 1.0);
    }
    set_color(colors::WHITE);
}

pub fn rgba(color: u32) -> Rgba {
    color.rotate_left(8).to_be_bytes()
}

/// Builds an image row by row from a function of x and y.
pub fn image<T>(width: i32, height: i32, pixel: impl Fn(i32, i32) -> T) -> Vec<T> {
    (0..width * height).map(|index| pixel(index % width, index / width)).collect()
}

/// A square image with no symmetry: a white letter F on diagonal bands. Alpha rises to the right.
pub fn letter_image(side: i32) -> Vec<Rgba> {
    image(side, side, |x, y| {
        let column = x * 8 / side;
        let row = y * 8 / side;
        let in_letter = matches!((column, row), (2, 1..=6) | (3..=5, 6) | (3..=4, 4));
        let band = PALETTE[((column + row) / 3) as usize];
        let [red, green, blue, _] = rgba(if in_letter { colors::WHITE } else { band });
        [red, green, blue, (45 + column * 30) as u8]
    })
}

/// Binds and enables a new 2D texture of [`letter_image`], with `filter` for both directions.
pub fn letter_texture(internal_format: GLenum, filter: GLenum) {
    new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    define(GL_TEXTURE_2D, 0, internal_format, [8, 8, 1], 0, &letter_image(8));
}

/// Binds and enables a new 2D texture of a chessboard, with generated mipmaps.
pub fn chessboard_texture() {
    new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
    set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    let texels = image(32, 32, |x, y| rgba(PALETTE[1 + 2 * ((x / 16 + y / 16) % 2) as usize]));
    define(GL_TEXTURE_2D, 0, GL_RGB, [32, 32, 1], 0, &texels);
}

/// The eight comparisons of the alpha, stencil and depth tests.
pub const COMPARISONS: [GLenum; 8] =
    [GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS];
