//! Contexts and pictures that the tests of frames share.

use tgl::ffi::*;

use crate::support::colors::*;
use crate::support::*;

/// A current context whose coordinates are pixels from the top left, and which tracks damage whatever the
/// environment says.
pub fn damage_tracking_context(width: i32, height: i32) -> TestContext {
    damage_tracking_context_in(TGL_FORMAT_BGRA8888, width, height)
}

/// A [`damage_tracking_context`] whose own surface has the pixel format `format`.
pub fn damage_tracking_context_in(format: GLenum, width: i32, height: i32) -> TestContext {
    let context = TestContext::with(width, height, format, &[]);
    context.use_pixel_coordinates();
    assert!(tglSetOption(TGL_DIRTY_RECTS, 1));
    context
}

/// Draws a red square on blue. The square lies within one cell (a 32x32 unit of damage), and is one cell
/// further right for each `step`.
pub fn draw_step(step: i32) {
    clear(BLUE);
    fill(rect(32 * step + 4, 36, 20, 20), RED);
}

/// The cell that [`draw_step`] puts its square in.
pub fn cell_of_step(step: i32) -> TGLRect {
    rect(32 * step, 32, 32, 32)
}

/// Draws enough blended layers to keep several threads busy. Each `seed` gives another picture.
pub fn draw_heavy_scene(context: &TestContext, seed: u8) {
    clear(BLACK);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for layer in 0..12 {
        let color = u32::from_be_bytes([90, seed.wrapping_mul(37), 20 * layer as u8, 200]);
        fill(rect(3 * layer, layer + i32::from(seed), context.width, context.height), color);
    }
    glDisable(GL_BLEND);
}

/// Gives the bound texture object an image of 2 by 2 texels of one colour.
pub fn upload_texture(color: u32) {
    let texels = [color; 4];
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST as i32);
    let internal = GL_RGBA as i32;
    let kind = GL_UNSIGNED_INT_8_8_8_8_REV;
    unsafe { glTexImage2D(GL_TEXTURE_2D, 0, internal, 2, 2, 0, GL_BGRA, kind, texels.as_ptr().cast()) };
}

/// A new blit image of one colour.
pub fn new_image(width: i32, height: i32, color: u32) -> *mut TGLBlitImage {
    let image = tglGenBlitImage();
    upload_image(image, width, height, color);
    image
}

/// Replaces the contents of a blit image with one colour.
pub fn upload_image(image: *mut TGLBlitImage, width: i32, height: i32, color: u32) {
    let mut pixels = vec![color.to_le_bytes(); (width * height) as usize];
    let pixels = pixels.as_mut_ptr().cast();
    let format = TGL_FORMAT_BGRA8888;
    unsafe {
        tglUploadBlitImage(image, &TGLSurface { pixels, width, height, pitch: 4 * width, format }, 0, false)
    };
}
