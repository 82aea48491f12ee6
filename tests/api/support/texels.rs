//! Shorthand for the tests of textures and pixel rectangles.
//!
//! Everything here counts y from the bottom, as OpenGL does, and gives colours as bytes in RGBA order.

use std::iter;

use fastrand::Rng;
use tgl::ffi::*;

pub type Rgba = [u8; 4];

/// Transparent black.
pub const NOTHING: Rgba = [0; 4];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];
pub const WHITE: Rgba = [255; 4];

pub fn random_colors(random: &mut Rng, count: i32) -> Vec<Rgba> {
    iter::repeat_with(|| random.u32(..).to_le_bytes()).take(count as usize).collect()
}

/// Converts each channel to the range from 0 to 1.
pub fn to_unit(color: Rgba) -> [f32; 4] {
    color.map(|channel| f32::from(channel) / 255.0)
}

/// Calls `glReadPixels` for one `T` a pixel. A row's size must be a multiple of the pack alignment.
pub fn read<T: Copy + Default>(corner: [i32; 2], size: [i32; 2], format: GLenum, kind: GLenum) -> Vec<T> {
    let mut pixels = vec![T::default(); (size[0] * size[1]) as usize];
    unsafe { glReadPixels(corner[0], corner[1], size[0], size[1], format, kind, pixels.as_mut_ptr().cast()) };
    pixels
}

/// Reads the colours of a rectangle at the bottom left.
pub fn read_colors(width: i32, height: i32) -> Vec<Rgba> {
    read([0, 0], [width, height], GL_RGBA, GL_UNSIGNED_BYTE)
}

/// Calls `glDrawPixels`, with `size` as the width and height.
pub fn draw<T>(size: [i32; 2], format: GLenum, kind: GLenum, pixels: &[T]) {
    unsafe { glDrawPixels(size[0], size[1], format, kind, pixels.as_ptr().cast()) };
}

/// Draws rows of colours at the raster position.
pub fn draw_colors(width: i32, colors: &[Rgba]) {
    draw([width, colors.len() as i32 / width], GL_RGBA, GL_UNSIGNED_BYTE, colors);
}

/// Binds a new texture with no filtering, and enables its target.
pub fn new_texture(target: GLenum) -> GLuint {
    let mut name = 0;
    unsafe { glGenTextures(1, &mut name) };
    glBindTexture(target, name);
    set_parameter(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    set_parameter(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(target);
    name
}

/// Sets a texture parameter whose value is an enum.
pub fn set_parameter(target: GLenum, name: GLenum, value: GLenum) {
    glTexParameteri(target, name, value as GLint);
}

/// Sets a parameter of the active unit's texture environment.
pub fn set_environment(name: GLenum, value: GLenum) {
    glTexEnvi(GL_TEXTURE_ENV, name, value as GLint);
}

/// Defines a level of any target from colours. `size` includes the border.
pub fn define(target: GLenum, level: i32, format: GLenum, size: [i32; 3], border: i32, colors: &[Rgba]) {
    let [width, height, depth] = size;
    let format = format as GLint;
    let pixels = colors.as_ptr().cast();
    assert_eq!(colors.len() as i32, width * height * depth);
    let kind = GL_UNSIGNED_BYTE;
    unsafe {
        match target {
            GL_TEXTURE_1D => glTexImage1D(target, level, format, width, border, GL_RGBA, kind, pixels),
            GL_TEXTURE_3D => {
                glTexImage3D(target, level, format, width, height, depth, border, GL_RGBA, kind, pixels)
            }
            _ => glTexImage2D(target, level, format, width, height, border, GL_RGBA, kind, pixels),
        }
    }
}

/// Defines level 0 of the 2D texture.
pub fn upload(width: i32, colors: &[Rgba]) {
    define(GL_TEXTURE_2D, 0, GL_RGBA, [width, colors.len() as i32 / width, 1], 0, colors);
}

/// Replaces one texel of the bound 2D texture.
pub fn replace_texel(level: i32, x: i32, y: i32, color: Rgba) {
    unsafe {
        glTexSubImage2D(GL_TEXTURE_2D, level, x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color.as_ptr().cast())
    };
}

pub fn level_parameter(target: GLenum, level: i32, name: GLenum) -> i32 {
    let mut value = -1;
    unsafe { glGetTexLevelParameteriv(target, level, name, &mut value) };
    value
}

/// The width, height and depth of a level of the bound texture.
pub fn level_size(target: GLenum, level: i32) -> [i32; 3] {
    [GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH].map(|name| level_parameter(target, level, name))
}

/// A level's texels, as one `T` each.
pub fn get_image<T: Copy + Default>(target: GLenum, level: i32, format: GLenum, kind: GLenum) -> Vec<T> {
    let mut texels = vec![T::default(); level_size(target, level).iter().product::<i32>() as usize];
    unsafe { glGetTexImage(target, level, format, kind, texels.as_mut_ptr().cast()) };
    texels
}

/// The colours of a level of the bound texture.
pub fn texels(target: GLenum, level: i32) -> Vec<Rgba> {
    get_image(target, level, GL_RGBA, GL_UNSIGNED_BYTE)
}

/// Covers x from `left` to `right` of the viewport, where 0 and 1 are its edges, and all of its height.
/// `coordinates` gives s, t and r for a corner of the quad, as 0 or 1 along x and y.
pub fn draw_strip(left: f32, right: f32, coordinates: impl Fn(f32, f32) -> [f32; 3]) {
    glBegin(GL_QUADS);
    for [x, y] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
        let [s, t, r] = coordinates(x, y);
        glTexCoord3f(s, t, r);
        glVertex2f(2.0 * (left + x * (right - left)) - 1.0, 2.0 * y - 1.0);
    }
    glEnd();
}

/// Stretches the texture over the viewport.
pub fn draw_texture() {
    draw_strip(0.0, 1.0, |x, y| [x, y, 0.0]);
}

/// Draws over the viewport with these texture coordinates, and returns the colour of its first pixel.
pub fn sample(coordinates: [f32; 3]) -> Rgba {
    draw_strip(0.0, 1.0, |_, _| coordinates);
    read_colors(1, 1)[0]
}

/// Asserts that each channel is within `tolerance` 255ths of `expected`, which runs from 0 to 1.
#[track_caller]
pub fn assert_near(actual: Rgba, expected: [f32; 4], tolerance: f32, case: &str) {
    let expected = expected.map(|channel| channel * 255.0);
    let near = iter::zip(actual, expected).all(|(a, e)| (f32::from(a) - e).abs() <= tolerance);
    assert!(near, "{case}: {actual:?} is not {expected:?}");
}
