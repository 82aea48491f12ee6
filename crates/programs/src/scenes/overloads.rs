//! Actions so heavy that tgl renders the frame in parts. Each is built to be cheap for all that.

use std::ptr;

use tgl::ffi::*;

use super::draws;
use super::images::NoiseImage;
use super::objects::{SCRATCH_LIST, SCRATCH_TEXTURE};
use super::shape::{FullVertex, RandomShape};
use super::textures::LARGE_SIZE;
use crate::reach::RarePath;
use crate::runner::Runner;

/// Runs `calls` with the scratch texture bound and enabled, and deletes it afterwards.
fn with_scratch_texture(calls: impl FnOnce()) {
    glPushAttrib(GL_TEXTURE_BIT | GL_ENABLE_BIT);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, SCRATCH_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST as i32);
    glEnable(GL_TEXTURE_2D);
    calls();
    glPopAttrib();
    // SAFETY: the pointer is to one name.
    unsafe { glDeleteTextures(1, &SCRATCH_TEXTURE) };
}

/// Draws a small square that shows the first texels of the bound texture.
fn draw_swatch(run: &mut Runner) {
    let [left, top] = run.random.position();
    glBegin(GL_QUADS);
    for [right, down] in [[0, 0], [0, 1], [1, 1], [1, 0]] {
        glTexCoord2f(right as f32 * 0.1, down as f32 * 0.2);
        glVertex2i(left + 24 * right, top + 24 * down);
    }
    glEnd();
}

/// Runs `calls`, and notes `path` if they made tgl render drawing that it had only recorded.
fn watch_for_render(run: &mut Runner, path: RarePath, calls: impl FnOnce()) {
    let was_rendered = run.screen.is_known_to_be_rendered();
    calls();
    if !was_rendered && run.screen.is_known_to_be_rendered() {
        run.transcript.reach.note(path);
    }
}

/// Patches a texture between draws, as a game with dynamic light maps does. tgl copies the whole texture for
/// each patch, until the copies pass 4 MiB. From then on it renders before each patch.
pub fn write_texture_between_draws(run: &mut Runner) {
    let mut image = NoiseImage::new(LARGE_SIZE, &mut run.random);
    with_scratch_texture(|| {
        image.define_texture(GL_RGBA);
        for _ in 0..run.random.int(6..=16) {
            draw_swatch(run);
            let area = image.edit(&mut run.random);
            watch_for_render(run, RarePath::RenderedForTextureWrites, || image.patch_texture(area));
        }
    });
}

/// Draws with textures of 16 MiB each, until the frame holds more than its budget of 128 MiB. They are
/// defined without pixels, so their memory is hardly touched.
pub fn exceed_budget_with_textures(run: &mut Runner) {
    with_scratch_texture(|| {
        for height in 2048..2048 + 9 {
            // SAFETY: a null pointer defines the texture's size alone.
            let define = || unsafe {
                glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_RGBA as i32,
                    2048,
                    height,
                    0,
                    GL_RGBA,
                    GL_UNSIGNED_BYTE,
                    ptr::null(),
                );
            };
            watch_for_render(run, RarePath::RenderedOverBudget, define);
            draw_swatch(run);
        }
    });
}

/// Calls a list of 6,000 vertices hundreds of times, far off the surface, between two visible rectangles.
/// With attributes, the calls exceed the frame's budget of 128 MiB. Without, they exceed the 2M vertices that
/// tgl transforms in one pass.
pub fn call_heavy_list_often(run: &mut Runner) {
    let has_attributes = run.random.one_in(2);
    let vertices = vec![FullVertex::near([-9000.0; 2], 1.0, true, &mut run.random); 6000];
    glNewList(SCRATCH_LIST, GL_COMPILE);
    RandomShape { mode: GL_TRIANGLES, vertices, has_attributes }.draw_in_block();
    glEndList();

    draws::rectangle(run);
    for _ in 0..if has_attributes { 150 } else { 360 } {
        watch_for_render(run, RarePath::RenderedOverBudget, || glCallList(SCRATCH_LIST));
    }
    draws::rectangle(run);
}
