//! A small surface for the tests of state, and ways to read its state and its pixels. Positions count y from
//! the bottom.

use tgl::ffi::*;

use crate::support::TestContext;

/// The width and the height of the surface. It is no multiple of 32, so the renderer's units of work are cut
/// off at the edges.
pub const SIZE: i32 = 40;

/// Makes a current context with colour, depth, stencil and accumulation buffers.
pub fn context() -> TestContext {
    context_with(TGL_FORMAT_RGBA8888, &[(GL_ACCUM_RED_BITS, 16)])
}

pub fn context_with(format: GLenum, attributes: &[(GLenum, i32)]) -> TestContext {
    TestContext::with(SIZE, SIZE, format, attributes)
}

/// Makes x and y window coordinates, and leaves eye coordinates equal to object coordinates.
pub fn use_pixel_coordinates() {
    glMatrixMode(GL_PROJECTION);
    glOrtho(0.0, SIZE.into(), 0.0, SIZE.into(), -1.0, 1.0);
    glMatrixMode(GL_MODELVIEW);
}

pub fn draw(mode: GLenum, vertices: &[[f32; 3]]) {
    glBegin(mode);
    vertices.iter().for_each(|&[x, y, z]| glVertex3f(x, y, z));
    glEnd();
}

/// Exactly the values that `query` writes. `unwritten` is a value that it never writes.
pub fn written<T: Copy + PartialEq + Into<f64>>(unwritten: T, query: impl FnOnce(*mut T)) -> Vec<f64> {
    let mut values = [unwritten; 17];
    query(values.as_mut_ptr());
    values.into_iter().filter(|&value| value != unwritten).map(Into::into).collect()
}

/// The answer of `glGetDoublev`.
pub fn get(name: GLenum) -> Vec<f64> {
    written(f64::MIN, |values| unsafe { glGetDoublev(name, values) })
}

pub fn light(light: GLenum, name: GLenum) -> Vec<f64> {
    written(f32::MIN, |values| unsafe { glGetLightfv(light, name, values) })
}

pub fn material(face: GLenum, name: GLenum) -> Vec<f64> {
    written(f32::MIN, |values| unsafe { glGetMaterialfv(face, name, values) })
}

pub fn clip_plane(plane: GLenum) -> Vec<f64> {
    written(f64::MIN, |values| unsafe { glGetClipPlane(plane, values) })
}

/// One pixel, which `format` and `kind` must make a `T`.
pub fn read<T: Default>(x: i32, y: i32, format: GLenum, kind: GLenum) -> T {
    let mut value = T::default();
    unsafe { glReadPixels(x, y, 1, 1, format, kind, (&raw mut value).cast()) };
    value
}

pub fn pixel(x: i32, y: i32) -> [u8; 4] {
    read(x, y, GL_RGBA, GL_UNSIGNED_BYTE)
}

pub fn depth_at(x: i32, y: i32) -> f32 {
    read(x, y, GL_DEPTH_COMPONENT, GL_FLOAT)
}

pub fn stencil_at(x: i32, y: i32) -> u8 {
    read(x, y, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE)
}

/// Every pixel, bottom row first.
pub fn picture() -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; (SIZE * SIZE) as usize];
    unsafe { glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels.as_mut_ptr().cast()) };
    pixels
}

/// Asserts that each channel of `actual` is within `tolerance` steps of `expected`, once that is clamped and
/// rounded.
#[track_caller]
pub fn assert_color(actual: [u8; 4], expected: [f32; 4], tolerance: u8) {
    let expected = expected.map(|channel| (channel * 255.0).round() as u8);
    assert!((0..4).all(|i| actual[i].abs_diff(expected[i]) <= tolerance), "{actual:?} is not {expected:?}");
}

/// Asserts that the pixels for which `is_covered` holds are white, and that the others are untouched.
#[track_caller]
pub fn assert_covers(is_covered: impl Fn(i32, i32) -> bool) {
    let places = (0..SIZE).flat_map(|y| (0..SIZE).map(move |x| (x, y)));
    let is_wrong = |&((x, y), pixel): &(_, [u8; 4])| pixel != [if is_covered(x, y) { 255 } else { 0 }; 4];
    assert_eq!(places.zip(picture()).filter(is_wrong).take(8).collect::<Vec<_>>(), []);
}
