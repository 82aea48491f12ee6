//! Shorthand for making framebuffer objects, and for drawing on them and with them.

use std::ptr;

use tgl::ffi::*;

use super::texels::new_texture;
use super::*;

/// A framebuffer object with a colour texture.
#[derive(Clone, Copy)]
pub struct TextureTarget {
    pub framebuffer: GLuint,
    pub texture: GLuint,
    pub width: i32,
    pub height: i32,
}

impl TextureTarget {
    /// Makes one with an RGBA texture and no other buffer. Both stay bound.
    pub fn new(width: i32, height: i32) -> Self {
        let texture = empty_texture(GL_RGBA8, width, height);
        let framebuffer = new_framebuffer();
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        Self { framebuffer, texture, width, height }
    }

    /// Binds the framebuffer, with vertices that count its pixels from the top left.
    pub fn bind(&self) {
        bind_with_pixel_coordinates(self.framebuffer, self.width, self.height);
    }

    /// Draws the texture upright in `area`.
    pub fn show(&self, area: TGLRect) {
        glBindTexture(GL_TEXTURE_2D, self.texture);
        set_color(colors::WHITE);
        enabled(GL_TEXTURE_2D, || {
            block(GL_QUADS, || {
                for (s, t) in [(0, 0), (0, 1), (1, 1), (1, 0)] {
                    glTexCoord2i(s, t);
                    glVertex2i(area.x + s * area.width, area.y + (1 - t) * area.height);
                }
            });
        });
    }
}

/// Binds a framebuffer of this size, with vertices that count its pixels from the top left.
pub fn bind_with_pixel_coordinates(framebuffer: GLuint, width: i32, height: i32) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0.0, width.into(), height.into(), 0.0, 0.0, -1.0);
    glMatrixMode(GL_MODELVIEW);
}

/// Makes and binds a framebuffer object with nothing attached.
pub fn new_framebuffer() -> GLuint {
    let mut name = 0;
    unsafe { glGenFramebuffers(1, &mut name) };
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    name
}

/// Makes and binds a 2D texture of zeros, with nearest filters.
pub fn empty_texture(format: GLenum, width: i32, height: i32) -> GLuint {
    let name = new_texture(GL_TEXTURE_2D);
    glDisable(GL_TEXTURE_2D);
    let (layout, kind) = match format {
        GL_DEPTH24_STENCIL8 | GL_DEPTH32F_STENCIL8 => (GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8),
        GL_DEPTH_COMPONENT24 | GL_DEPTH_COMPONENT32F => (GL_DEPTH_COMPONENT, GL_FLOAT),
        _ => (GL_RGBA, GL_UNSIGNED_BYTE),
    };
    unsafe { glTexImage2D(GL_TEXTURE_2D, 0, format as i32, width, height, 0, layout, kind, ptr::null()) };
    name
}

/// Makes and binds a renderbuffer, and attaches it to the bound framebuffer.
pub fn attach_renderbuffer(point: GLenum, format: GLenum, samples: i32, size: [i32; 2]) -> GLuint {
    let mut name = 0;
    unsafe { glGenRenderbuffers(1, &mut name) };
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size[0], size[1]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    name
}

/// Makes the bound framebuffer one that neither draws nor reads colours.
pub fn choose_no_color() {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

/// The colours of the read framebuffer's lower left pixels as `0xAARRGGBB`, top row first.
pub fn read_back(width: i32, height: i32) -> Vec<u32> {
    let colors: Vec<u32> = texels::read([0, 0], [width, height], GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV);
    colors.rchunks(width as usize).collect::<Vec<_>>().concat()
}

/// The colour of one pixel of the read framebuffer, with y from the bottom.
pub fn read_pixel(x: i32, y: i32) -> u32 {
    texels::read([x, y], [1, 1], GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV)[0]
}

/// Blits the same rectangle from (0, 0) between two framebuffers, which stay bound.
pub fn blit_whole(source: GLuint, destination: GLuint, size: [i32; 2], mask: GLbitfield) {
    let [width, height] = size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, GL_NEAREST);
}
