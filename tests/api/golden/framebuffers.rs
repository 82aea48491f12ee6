//! A golden picture of framebuffer objects.

use tgl::ffi::*;

use super::comparison::assert_golden;
use super::props::*;
use crate::support::offscreen::*;
use crate::support::*;

/// A small, multisampled triangle is resolved into a texture. The top panels blit that with each filter, the second
/// upside down, and the bottom ones repeat it.
#[test]
fn resolves_blits_and_textures() {
    assert_golden("framebuffer_objects", || {
        glPushAttrib(GL_VIEWPORT_BIT);
        let multisampled = new_framebuffer();
        attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGB8, 4, [12, 12]);
        glViewport(0, 0, 12, 12);
        clear(0xff20_2040);
        colorful_triangle();
        glPopAttrib();
        let resolved = TextureTarget::new(12, 12);
        blit_whole(multisampled, resolved.framebuffer, [12, 12], GL_COLOR_BUFFER_BIT);

        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.framebuffer);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, 12, 12, 0, 48, 48, 96, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBlitFramebuffer(0, 12, 12, 0, 48, 48, 96, 96, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        panels([None, None, Some(2.0), Some(4.0)], |repeats| {
            if let Some(repeats) = repeats {
                set_color(colors::WHITE);
                enabled(GL_TEXTURE_2D, || textured_square(0.0, repeats));
            }
        });
    });
}
