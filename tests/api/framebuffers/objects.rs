//! Names, attachments, completeness and queries.

use tgl::ffi::*;

use crate::support::colors::*;
use crate::support::offscreen::*;
use crate::support::*;

fn status() -> GLenum {
    glCheckFramebufferStatus(GL_FRAMEBUFFER)
}

fn attachment_parameter(point: GLenum, name: GLenum) -> GLenum {
    let mut value = -1;
    unsafe { glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point, name, &mut value) };
    value as GLenum
}

#[test]
fn each_fault_has_its_status_and_its_message() {
    let _context = TestContext::new(8, 8);
    fn color(format: GLenum, samples: i32, side: i32) {
        attach_renderbuffer(GL_COLOR_ATTACHMENT0, format, samples, [side; 2]);
    }
    fn depth(samples: i32, side: i32) {
        attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, [side; 2]);
    }
    fn color_and_depth(samples: [i32; 2], sides: [i32; 2]) {
        color(GL_RGBA8, samples[0], sides[0]);
        depth(samples[1], sides[1]);
    }
    fn color_and_missing(choose_buffer: fn(GLenum)) {
        color(GL_RGBA8, 0, 4);
        choose_buffer(GL_COLOR_ATTACHMENT1);
    }
    let cases: [(fn(), GLenum, &str); 8] = [
        (|| {}, GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT, "no image"),
        (|| color(GL_RGBA8, 0, 0), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, "empty"),
        (|| color(GL_DEPTH_COMPONENT24, 0, 4), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, "format"),
        (|| color_and_missing(glDrawBuffer), GL_FRAMEBUFFER_INCOMPLETE_DRAW_BUFFER, "draw buffer"),
        (|| color_and_missing(glReadBuffer), GL_FRAMEBUFFER_INCOMPLETE_READ_BUFFER, "read buffer"),
        (|| color_and_depth([4, 0], [4, 4]), GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE, "multisampled"),
        (|| color_and_depth([4, 4], [4, 5]), GL_FRAMEBUFFER_UNSUPPORTED, "size"),
        (|| color(GL_INTENSITY8, 0, 4), GL_FRAMEBUFFER_UNSUPPORTED, "intensities"),
    ];
    let commands: [fn(); 5] = [
        || glClear(GL_COLOR_BUFFER_BIT),
        || glBegin(GL_POINTS),
        || _ = read_pixel(0, 0),
        || glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 1, 1, 0),
        || glBlitFramebuffer(0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST),
    ];
    for (attach, expected, words) in cases {
        new_framebuffer();
        attach();
        assert_eq!(status(), expected, "{words}");
        assert_no_error();
        for command in commands {
            command();
            assert_refused(GL_INVALID_FRAMEBUFFER_OPERATION, words);
        }
    }
}

#[test]
fn a_framebuffer_with_only_depth_needs_no_choice_of_buffers() {
    let _context = TestContext::new(8, 8);
    new_framebuffer();
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0, [4, 4]);
    assert_eq!(status(), GL_FRAMEBUFFER_COMPLETE);
    glClearDepth(0.0);
    clear(RED);
    let mut depth = 1.0_f32;
    unsafe { glReadPixels(1, 1, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, (&raw mut depth).cast()) };
    assert_eq!(depth, 0.0);
    assert_no_error();
    read_pixel(0, 0);
    assert_refused(GL_INVALID_OPERATION, "no image");
}

#[test]
fn a_refused_size_loses_nothing_that_was_drawn() {
    let _context = TestContext::new(8, 8);
    new_framebuffer();
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, [4, 4]);
    clear(RED);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, get_integer(GL_MAX_RENDERBUFFER_SIZE) + 1, 4);
    assert_refused(GL_INVALID_VALUE, "width");
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, get_integer(GL_MAX_SAMPLES) + 1, GL_RGBA8, 4, 4);
    assert_refused(GL_INVALID_VALUE, "samples");
    glRenderbufferStorage(GL_RENDERBUFFER, GL_COMPRESSED_RGB, 4, 4);
    assert_refused(GL_INVALID_ENUM, "internalformat");

    // Nor does a spell of being incomplete.
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_RGBA8, 0, [4, 4]);
    assert_eq!(status(), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    assert_eq!(read_pixel(3, 3), RED);
}

#[test]
fn redefining_an_attached_texture_takes_effect_at_once() {
    let _context = TestContext::new(8, 8);
    TextureTarget::new(4, 4);
    clear(RED);
    texels::define(GL_TEXTURE_2D, 0, GL_RGB8, [6, 6, 1], 0, &[[0, 255, 0, 9]; 36]);
    assert_eq!(get_integer(GL_ALPHA_BITS), 0);
    assert_eq!(read_pixel(5, 5), GREEN);
    texels::define(GL_TEXTURE_2D, 0, GL_RGB8, [0, 0, 1], 0, &[]);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_error(GL_INVALID_FRAMEBUFFER_OPERATION);
}

#[test]
fn deleting_detaches_only_from_the_bound_framebuffer() {
    let _context = TestContext::new(8, 8);
    let first = TextureTarget::new(4, 4);
    clear(RED);
    let second = new_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, first.texture, 0);
    unsafe { glDeleteTextures(1, &first.texture) };
    assert_eq!(attachment_parameter(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE), GL_NONE);

    unsafe { glDeleteFramebuffers(1, &second) };
    assert_eq!([get_integer(GL_DRAW_FRAMEBUFFER_BINDING), get_integer(GL_READ_FRAMEBUFFER_BINDING)], [0, 0]);
    assert_eq!([glIsFramebuffer(first.framebuffer), glIsFramebuffer(second)], [1, 0]);
    first.bind();
    assert_eq!(read_pixel(0, 0), RED);
    assert_no_error();
}

#[test]
fn attachments_describe_themselves() {
    let _context = TestContext::new(8, 8);
    assert_eq!(attachment_parameter(GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE), GL_FRAMEBUFFER_DEFAULT);
    assert_eq!(attachment_parameter(GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE), 24);

    let cube = texels::new_texture(GL_TEXTURE_CUBE_MAP);
    texels::define(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 1, GL_RGB8, [2, 2, 1], 0, &[[0; 4]; 4]);
    new_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT3, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, cube, 1);
    let depths = attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, 0, [2, 2]);
    for (point, name, expected) in [
        (GL_COLOR_ATTACHMENT3, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_TEXTURE),
        (GL_COLOR_ATTACHMENT3, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, 1),
        (
            GL_COLOR_ATTACHMENT3,
            GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE,
            GL_TEXTURE_CUBE_MAP_NEGATIVE_Y,
        ),
        (GL_COLOR_ATTACHMENT3, GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE, 8),
        (GL_COLOR_ATTACHMENT3, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE, 0),
        (GL_DEPTH_STENCIL_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, depths),
        (GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, GL_FLOAT),
        (GL_STENCIL_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE, 8),
    ] {
        assert_eq!(attachment_parameter(point, name), expected, "{point:#x}, {name:#x}");
    }
    assert_no_error();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, cube, 0);
    assert_refused(GL_INVALID_OPERATION, "another target");
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT8, GL_TEXTURE_2D, 0, 0);
    assert_refused(GL_INVALID_OPERATION, "limit is 8");
}

#[test]
fn each_framebuffer_keeps_its_own_draw_and_read_buffers() {
    let _context = TestContext::new(8, 8);
    let buffers = || [GL_DRAW_BUFFER, GL_READ_BUFFER].map(|name| get_integer(name) as GLenum);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    let target = TextureTarget::new(4, 4);
    glDrawBuffer(GL_NONE);
    glDrawBuffer(GL_FRONT);
    assert_error(GL_INVALID_OPERATION);
    glPopAttrib();
    assert_eq!(buffers(), [GL_NONE, GL_COLOR_ATTACHMENT0]);

    glPushAttrib(GL_PIXEL_MODE_BIT);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glPopAttrib();
    assert_eq!(buffers(), [GL_FRONT, GL_FRONT]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
    assert_eq!(buffers(), [GL_NONE, GL_FRONT]);
    assert_no_error();
}

#[test]
fn a_sharing_context_sees_what_was_flushed() {
    let first = TestContext::new(8, 8);
    let second = first.share();
    first.make_current();
    let target = TextureTarget::new(4, 4);
    clear(RED);
    glFlush();
    second.make_current();
    second.use_pixel_coordinates();
    target.show(rect(0, 0, 8, 8));
    target.bind();
    clear(GREEN);
    glFinish();
    assert_eq!(second.color(4, 4), RED);
    first.make_current();
    assert_eq!(read_pixel(0, 0), GREEN);
}
