//! Images that are sent again in every frame, with few of their pixels changed: video, terminals and
//! emulators.

use tgl::ffi::*;

use super::objects::{STREAMED_TEXTURE, upload_sprite_bytes};
use super::pixels::{random_transform, set_raster_position};
use super::textures::{LARGE_SIZE, draw_quad};
use crate::random::RandomSource;
use crate::reach::RarePath;
use crate::runner::Runner;

/// Pixels of four bytes each, with no padding.
#[derive(Clone, Default)]
pub struct NoiseImage {
    pub width: i32,
    pub height: i32,
    pub bytes: Vec<u8>,
}

impl NoiseImage {
    pub fn new(size: [i32; 2], random: &mut RandomSource) -> Self {
        let [width, height] = size;
        Self { width, height, bytes: random.bytes((4 * width * height) as usize) }
    }

    /// Changes a few pixels, and returns the rectangle that they fill. It is often in a corner, where filters
    /// and wrapping reach across the edge.
    pub fn edit(&mut self, random: &mut RandomSource) -> TGLRect {
        let [columns, rows] = [self.width, self.height].map(|side| {
            let length = random.pick(&[1, 1, 3, 12]).min(side);
            let anywhere = random.int(0..=side - length);
            // The first rows and columns are the likeliest to be on the surface.
            let start = random.pick(&[0, anywhere, anywhere % 48, side - length]);
            start..start + length
        });
        for y in rows.clone() {
            let start = 4 * (y * self.width + columns.start) as usize;
            let bytes = &mut self.bytes[start..][..4 * columns.len()];
            let flipped_bits = random.int(1..=255) as u8;
            for byte in bytes {
                *byte ^= flipped_bits;
            }
        }
        TGLRect { x: columns.start, y: rows.start, width: columns.len() as i32, height: rows.len() as i32 }
    }

    /// Makes the image level 0 of the bound 2D texture.
    pub fn define_texture(&self, internal_format: GLenum) {
        let Self { width, height, bytes } = self;
        let pixels = bytes.as_ptr().cast();
        // SAFETY: the bytes are those of the whole image.
        unsafe {
            glTexImage2D(
                GL_TEXTURE_2D,
                0,
                internal_format as i32,
                *width,
                *height,
                0,
                GL_RGBA,
                GL_UNSIGNED_BYTE,
                pixels,
            );
        }
    }

    /// Copies `area` of the image to the same place in the bound 2D texture.
    pub fn patch_texture(&self, area: TGLRect) {
        let TGLRect { x, y, width, height } = area;
        let pixels = self.bytes[4 * (y * self.width + x) as usize..].as_ptr().cast();
        glPixelStorei(GL_UNPACK_ROW_LENGTH, self.width);
        // SAFETY: the area is within the image, whose row length has been set.
        unsafe { glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels) };
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }

    pub fn bounds(&self) -> TGLRect {
        TGLRect { x: 0, y: 0, width: self.width, height: self.height }
    }
}

/// A random image with the step's edits. It may be tiny, as large as the surface, or over 128K pixels.
fn edited_image(run: &mut Runner) -> NoiseImage {
    let random = &mut run.random;
    let any = [random.int(1..=120), random.int(1..=90)];
    let size =
        random.pick(&[any, any, any, [64, 64], [128, 32], run.screen.size, run.screen.size, LARGE_SIZE]);
    let mut image = NoiseImage::new(size, random);
    if random.one_in(2) {
        for alpha in image.bytes.iter_mut().skip(3).step_by(4) {
            *alpha = 0xff;
        }
    }
    for &edit in &run.edits {
        image.edit(&mut RandomSource::new(edit, size));
        run.transcript.reach.note(RarePath::EditedImage);
    }
    image
}

/// Sends a whole texture and draws it. The texture is redefined, overwritten, or deleted and made anew.
pub fn stream_texture(run: &mut Runner) {
    let image = edited_image(run);
    let way = run.random.index(3);
    let internal_format = run.random.pick(&[GL_RGB, GL_RGBA]);
    glPushAttrib(GL_TEXTURE_BIT | GL_ENABLE_BIT);
    glActiveTexture(GL_TEXTURE0);
    if way == 0 {
        // SAFETY: the pointer is to one name.
        unsafe { glDeleteTextures(1, &STREAMED_TEXTURE) };
        run.scene.streamed_size = [0; 2];
    }
    glBindTexture(GL_TEXTURE_2D, STREAMED_TEXTURE);
    let has_mipmaps = run.random.one_in(3);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, has_mipmaps.into());
    let size = [image.width, image.height];
    if way == 1 && run.scene.streamed_size == size {
        image.patch_texture(image.bounds());
    } else {
        image.define_texture(internal_format);
        run.scene.streamed_size = size;
    }
    draw_quad(run, size, has_mipmaps);
    glPopAttrib();
}

/// Uploads a blit image, perhaps a new one, and draws it.
pub fn stream_blit(run: &mut Runner) {
    let mut image = edited_image(run);
    let random = &mut run.random;
    let sprite = &mut run.scene.streamed_sprite;
    if random.one_in(3) {
        tglDeleteBlitImage(std::mem::replace(sprite, tglGenBlitImage()));
    }
    let format = random.pick(&[TGL_FORMAT_RGBA8888, TGL_FORMAT_BGRX8888]);
    upload_sprite_bytes(*sprite, [image.width, image.height], format, &mut image.bytes, random.one_in(4));
    let transform = if random.one_in(2) { random_transform(random) } else { tglBlitTransform(0, 0) };
    // SAFETY: the pointer is to a transform.
    unsafe { tglBlit(*sprite, &transform) };
}

pub fn stream_pixels(run: &mut Runner) {
    let image = edited_image(run);
    if run.random.one_in(2) {
        set_raster_position(&mut run.random);
    } else {
        glWindowPos2i(0, 0);
    }
    // SAFETY: the bytes are those of the whole image.
    unsafe {
        glDrawPixels(image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.bytes.as_ptr().cast())
    };
}
