//! Contexts, and the ways in which their frames reach the host.

mod contexts;
mod damage;
mod locks;
mod mid_frame;
mod overlay;
#[cfg(target_os = "linux")]
mod process;
mod queue;
mod statistics;
mod still_pictures;
mod targets;
mod threads;

use tgl::ffi::*;

use crate::support::*;

const BLACK: u32 = 0xff00_0000;
const WHITE: u32 = 0xffff_ffff;
const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const BLUE: u32 = 0xff00_00ff;

/// A context that counts in pixels and tracks damage, whatever the environment says.
fn stage(width: i32, height: i32) -> TestContext {
    stage_in(TGL_FORMAT_BGRA8888, width, height)
}

fn stage_in(format: GLenum, width: i32, height: i32) -> TestContext {
    let context = TestContext::with(width, height, format, &[]);
    context.use_pixel_coordinates();
    assert!(tglSetOption(TGL_DIRTY_RECTS, 1));
    context
}

/// A red square on blue, which lies within one cell, and is one cell further right at each step.
fn draw_step(step: i32) {
    clear(BLUE);
    fill(rect(32 * step + 4, 36, 20, 20), RED);
}

/// The cell that [`draw_step`] puts its square in.
fn cell_of_step(step: i32) -> TGLRect {
    rect(32 * step, 32, 32, 32)
}

/// Enough blending to keep several threads busy, in a picture that `seed` picks.
fn draw_heavy_scene(context: &TestContext, seed: u8) {
    clear(BLACK);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for layer in 0..12 {
        let color = u32::from_be_bytes([90, seed.wrapping_mul(37), 20 * layer as u8, 200]);
        fill(rect(3 * layer, layer + i32::from(seed), context.width, context.height), color);
    }
    glDisable(GL_BLEND);
}

/// A texture of 2 by 2 texels of one colour, in the bound object.
fn upload_texture(color: u32) {
    let texels = [color; 4];
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST as i32);
    let (internal, kind) = (GL_RGBA as i32, GL_UNSIGNED_INT_8_8_8_8_REV);
    unsafe { glTexImage2D(GL_TEXTURE_2D, 0, internal, 2, 2, 0, GL_BGRA, kind, texels.as_ptr().cast()) };
}

fn new_image(width: i32, height: i32, color: u32) -> *mut TGLBlitImage {
    let image = tglGenBlitImage();
    upload_image(image, width, height, color);
    image
}

fn upload_image(image: *mut TGLBlitImage, width: i32, height: i32, color: u32) {
    let mut pixels = vec![color.to_le_bytes(); (width * height) as usize];
    let (pixels, format) = (pixels.as_mut_ptr().cast(), TGL_FORMAT_BGRA8888);
    unsafe {
        tglUploadBlitImage(image, &TGLSurface { pixels, width, height, pitch: 4 * width, format }, 0, false)
    };
}
