//! Two contexts that get the same calls: one skips what it can, and one redraws everything.

use tgl::ffi::*;

use crate::support::*;

/// They share their objects, and count in pixels from the top left.
pub struct Twins {
    skipping: TestContext,
    redrawing: TestContext,
    /// As of the last frame.
    pub colors: Vec<u32>,
    pub depths: Vec<u32>,
    pub stencils: Vec<u8>,
}

impl Twins {
    /// Several tiles each way, with a part of one at the edges.
    pub fn new() -> Self {
        Self::of_size(300, 150)
    }

    pub fn of_size(width: i32, height: i32) -> Self {
        let accum = [GL_ACCUM_RED_BITS as i32, 16, 0];
        let skipping = TestContext::with(width, height, TGL_FORMAT_BGRA8888, &[(GL_ACCUM_RED_BITS, 16)]);
        skipping.use_pixel_coordinates();
        tglSetOption(TGL_DIRTY_RECTS, 1);
        let handle = unsafe {
            tglCreateSharedContext(skipping.handle, width, height, TGL_FORMAT_BGRA8888, accum.as_ptr())
        };
        let redrawing = TestContext { handle, width, height };
        redrawing.make_current();
        redrawing.use_pixel_coordinates();
        tglSetOption(TGL_DIRTY_RECTS, 0);
        Self {
            skipping,
            redrawing,
            colors: vec![0; (width * height) as usize],
            depths: vec![],
            stencils: vec![],
        }
    }

    /// Makes calls in both, without a present. The one that skips is left current.
    pub fn set(&self, calls: impl Fn()) {
        for context in [&self.redrawing, &self.skipping] {
            context.make_current();
            calls();
            assert_no_error();
        }
    }

    /// Draws and presents in both, checks that they agree and that the rectangles cover every change, and
    /// returns the rectangles' area.
    #[track_caller]
    pub fn frame(&mut self, calls: impl Fn()) -> i32 {
        let [(_, expected), (rects, actual)] = [&self.redrawing, &self.skipping].map(|context| {
            context.make_current();
            calls();
            let rects = context.present();
            assert_no_error();
            (rects, (context.colors(), context.depths(), context.stencils()))
        });
        assert!(actual.0 == expected.0, "skipping changed the colours");
        assert!(actual.1 == expected.1, "skipping changed the depths");
        assert!(actual.2 == expected.2, "skipping changed the stencil values");

        let width = self.skipping.width;
        for area in &rects {
            for y in area.y..area.y + area.height {
                let row = (y * width + area.x) as usize..(y * width + area.x + area.width) as usize;
                self.colors[row.clone()].copy_from_slice(&actual.0[row]);
            }
        }
        assert!(self.colors == actual.0, "the rectangles miss a change");
        (self.colors, self.depths, self.stencils) = actual;
        area(&rects)
    }

    pub fn index(&self, x: i32, y: i32) -> usize {
        (y * self.skipping.width + x) as usize
    }

    pub fn color(&self, x: i32, y: i32) -> u32 {
        self.colors[self.index(x, y)]
    }

    pub fn count(&self, color: u32) -> usize {
        self.colors.iter().filter(|&&pixel| pixel == color).count()
    }
}

pub fn primitive(mode: GLenum, vertices: &[[f32; 2]]) {
    glBegin(mode);
    vertices.iter().for_each(|&[x, y]| glVertex2f(x, y));
    glEnd();
}

/// A texture of noise with mipmaps, bound to the active unit.
pub fn bind_noise_texture() {
    let texels =
        crate::support::sprite::noise(32 * 32, 9).iter().map(|texel| texel ^ texel << 24).collect::<Vec<_>>();
    glBindTexture(GL_TEXTURE_2D, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
    unsafe {
        glTexImage2D(
            GL_TEXTURE_2D,
            0,
            GL_RGBA as i32,
            32,
            32,
            0,
            GL_RGBA,
            GL_UNSIGNED_BYTE,
            texels.as_ptr().cast(),
        );
    }
}
