//! Two contexts that get the same calls: one skips what it can, and one redraws everything.

use tgl::ffi::*;

use crate::support::sprite::noise;
use crate::support::*;

/// The two contexts share their objects, and count in pixels from the top left.
pub struct Twins {
    /// The context with dirty rectangles on.
    skipping: TestContext,
    /// The context with dirty rectangles off, which gives the expected bytes.
    redrawing: TestContext,
    /// The colours after the last frame, as `0xAARRGGBB`, top row first.
    pub colors: Vec<u32>,
    /// The 24-bit depths after the last frame.
    pub depths: Vec<u32>,
    /// The stencil values after the last frame.
    pub stencils: Vec<u8>,
}

impl Twins {
    /// Makes surfaces of 300x150, which have whole and partial tiles (128x64 pixels) in both directions.
    pub fn new() -> Self {
        Self::of_size(300, 150)
    }

    pub fn of_size(width: i32, height: i32) -> Self {
        Self::with_samples(width, height, 0)
    }

    /// `samples` is the value of the attribute `GL_SAMPLES`.
    pub fn with_samples(width: i32, height: i32, samples: i32) -> Self {
        let attributes = [(GL_ACCUM_RED_BITS, 16), (GL_SAMPLES, samples)];
        let skipping = TestContext::with(width, height, TGL_FORMAT_BGRA8888, &attributes);
        skipping.use_pixel_coordinates();
        tglSetOption(TGL_DIRTY_RECTS, 1);

        let attributes = [GL_ACCUM_RED_BITS as i32, 16, GL_SAMPLES as i32, samples, 0];
        let handle = unsafe {
            tglCreateSharedContext(skipping.handle, width, height, TGL_FORMAT_BGRA8888, attributes.as_ptr())
        };
        let redrawing = TestContext { handle, width, height };
        redrawing.make_current();
        redrawing.use_pixel_coordinates();
        tglSetOption(TGL_DIRTY_RECTS, 0);

        let colors = vec![0; (width * height) as usize];
        Self { skipping, redrawing, colors, depths: Vec::new(), stencils: Vec::new() }
    }

    /// Makes calls in both contexts, without a present. The one that skips is left current.
    #[track_caller]
    pub fn set(&self, mut calls: impl FnMut()) {
        for context in [&self.redrawing, &self.skipping] {
            context.make_current();
            calls();
            assert_no_error();
        }
    }

    /// Draws and presents in both contexts, and returns the area of the dirty rectangles, in pixels. It
    /// asserts that all buffers agree, and that the rectangles cover every change of colour.
    #[track_caller]
    pub fn frame(&mut self, calls: impl Fn()) -> i32 {
        match self.try_frame(calls) {
            Ok(damage) => damage,
            Err(fault) => panic!("{fault}"),
        }
    }

    /// Does what [`Self::frame`] does, but returns a description of a disagreement instead of panicking.
    #[track_caller]
    pub fn try_frame(&mut self, calls: impl Fn()) -> Result<i32, &'static str> {
        self.set(|| {
            calls();
            tglPresentBuffer();
        });
        let rects = dirty_rects();
        let colors = self.skipping.colors();
        self.depths = self.skipping.depths();
        self.stencils = self.skipping.stencils();
        for index in pixels_of(&rects, self.skipping.width) {
            self.colors[index] = colors[index];
        }

        self.redrawing.make_current();
        let outcome = if colors != self.redrawing.colors() {
            Err("skipping changed the colours")
        } else if self.depths != self.redrawing.depths() {
            Err("skipping changed the depths")
        } else if self.stencils != self.redrawing.stencils() {
            Err("skipping changed the stencil values")
        } else if self.colors != colors {
            Err("the dirty rectangles miss a change")
        } else {
            Ok(area(&rects))
        };
        self.skipping.make_current();
        outcome
    }

    /// The position of a pixel in `colors`, `depths` and `stencils`.
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y * self.skipping.width + x) as usize
    }

    pub fn color(&self, x: i32, y: i32) -> u32 {
        self.colors[self.index(x, y)]
    }

    /// The number of pixels that have this colour.
    pub fn count(&self, color: u32) -> usize {
        self.colors.iter().filter(|&&pixel| pixel == color).count()
    }
}

/// Draws one `glBegin` block of flat vertices, with the current attributes.
pub fn primitive(mode: GLenum, vertices: &[[f32; 2]]) {
    glBegin(mode);
    for &[x, y] in vertices {
        glVertex2f(x, y);
    }
    glEnd();
}

/// Texels in which all four channels are random.
pub fn noise_texels(count: i32) -> Vec<texels::Rgba> {
    noise(count, 9).iter().map(|texel| (texel ^ texel << 24).to_le_bytes()).collect()
}

/// Binds texture 1 to the active unit, as 32x32 texels of noise with mipmaps. It does not enable texturing.
pub fn bind_noise_texture() {
    glBindTexture(GL_TEXTURE_2D, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
    texels::upload(32, &noise_texels(32 * 32));
}
