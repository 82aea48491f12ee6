//! What is drawn on a framebuffer object is what a surface would get, whatever kind of image is attached.

use tgl::ffi::*;

use crate::support::colors::*;
use crate::support::offscreen::*;
use crate::support::sprite::Sprite;
use crate::support::*;

const WIDTH: i32 = 160;
const HEIGHT: i32 = 75;

/// Draws with depth, stencil, blending, the scissor test, a stipple, a pixel rectangle and a blit.
fn draw_scene() {
    clear(BLUE);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_INCR, GL_INVERT);
    fill_at(rect(10, 5, 140, 30), 0.5, RED);
    unsafe { glPolygonStipple([0x3c_u8, 0x81, 0xf0].repeat(43).as_ptr()) };
    enabled(GL_POLYGON_STIPPLE, || fill_at(rect(0, 20, 60, 55), 0.25, GREEN));
    blend_over();
    glScissor(20, 3, 135, 60);
    glEnable(GL_SCISSOR_TEST);
    block(GL_TRIANGLES, || {
        for (color, x, y, z) in
            [(0x80ff_ff00, 3.5, 70.0, 0.1), (0xc000_ffff, 158.0, 60.5, 0.9), (WHITE, 80.0, 0.0, 0.4)]
        {
            set_color(color);
            glVertex3f(x, y, z);
        }
    });
    glWindowPos2i(100, 10);
    texels::draw_colors(2, &[[1, 2, 3, 255], [4, 5, 6, 255], [7, 8, 9, 255], [0, 0, 0, 0]]);
    Sprite::new(2, &[RED, GREEN, BLUE, WHITE]).blit_to(30, 40);
    glPopAttrib();
}

/// Checks that the bound framebuffer, which draws on 160x75 pixels, gets what the context's surface does.
#[track_caller]
fn assert_draws_as_a_surface(context: &TestContext) {
    let framebuffer = get_integer(GL_DRAW_FRAMEBUFFER_BINDING) as GLuint;
    let [expected, actual] = [0, framebuffer].map(|framebuffer| {
        bind_with_pixel_coordinates(framebuffer, WIDTH, HEIGHT);
        draw_scene();
        (context.read_colors(), context.depths(), context.stencils())
    });
    assert_no_error();
    assert!(actual == expected);
}

#[test]
fn renderbuffers_get_what_a_surface_does() {
    let context = TestContext::new(WIDTH, HEIGHT);
    new_framebuffer();
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, [WIDTH, HEIGHT]);
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, 0, [WIDTH, HEIGHT]);
    attach_renderbuffer(GL_STENCIL_ATTACHMENT, GL_STENCIL_INDEX8, 0, [WIDTH, HEIGHT]);
    assert_draws_as_a_surface(&context);
}

#[test]
fn textures_get_what_a_surface_does_and_can_be_sampled() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let target = TextureTarget::new(WIDTH, HEIGHT);
    let depths = empty_texture(GL_DEPTH24_STENCIL8, WIDTH, HEIGHT);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
    assert_draws_as_a_surface(&context);

    let expected = context.colors();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    clear(0);
    target.show(rect(0, 0, WIDTH, HEIGHT));
    assert!(context.colors() == expected);
}

#[test]
fn a_bordered_slice_that_is_larger_than_its_target_keeps_all_other_texels() {
    const OLD: [u8; 4] = [1, 2, 3, 4];
    let context = TestContext::new(WIDTH, HEIGHT);
    let size = [WIDTH + 12, HEIGHT + 2, 5];
    let texture = texels::new_texture(GL_TEXTURE_3D);
    glDisable(GL_TEXTURE_3D);
    texels::define(GL_TEXTURE_3D, 0, GL_RGBA8, size, 1, &vec![OLD; size.iter().product::<i32>() as usize]);
    new_framebuffer();
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, 1);
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 0, [WIDTH, HEIGHT + 40]);
    assert_draws_as_a_surface(&context);

    for (index, texel) in (0..).zip(texels::texels(GL_TEXTURE_3D, 0)) {
        let [x, y, z] = [index % size[0], index / size[0] % size[1], index / size[0] / size[1]];
        let is_drawn = (1..=WIDTH).contains(&x) && (1..=HEIGHT).contains(&y) && z == 2;
        assert_eq!(texel != OLD, is_drawn, "({x}, {y}, {z})");
    }
}

#[test]
fn a_format_keeps_only_its_own_components() {
    let _context = TestContext::new(4, 4);
    for (format, expected) in [
        (GL_RGB8, 0xff20_3040),
        (GL_ALPHA8, 0x1000_0000),
        (GL_LUMINANCE8, 0xff20_0000),
        (GL_LUMINANCE8_ALPHA8, 0x1020_0000),
    ] {
        let texture = empty_texture(format, 4, 4);
        new_framebuffer();
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        clear(0x1020_3040);
        assert_eq!(read_pixel(1, 1), expected, "{format:#x}");
    }
}

#[test]
fn a_filter_wraps_around_what_was_drawn() {
    let context = TestContext::new(1, 1);
    let target = TextureTarget::new(64, 64);
    target.bind();
    clear(BLACK);
    fill(rect(0, 63, 1, 1), WHITE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    context.use_pixel_coordinates();
    texels::set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexCoord2f(1.0, 1.0);
    enabled(GL_TEXTURE_2D, || fill(rect(0, 0, 1, 1), WHITE));
    assert_eq!(context.color(0, 0), 0xff40_4040);
}

#[test]
fn earlier_draws_keep_the_texels_that_they_saw() {
    let context = TestContext::new(48, 4);
    let target = TextureTarget::new(40, 40);
    for (x, step) in (0..).step_by(4).zip(1..=12) {
        target.bind();
        blend_with(GL_ONE, GL_ONE);
        fill(rect(0, 0, 40, 40), 0x0100_0001);
        glDisable(GL_BLEND);
        if step == 6 {
            texels::replace_texel(0, 39, 39, [9; 4]);
        }
        bind_with_pixel_coordinates(0, 48, 4);
        target.show(rect(x, 0, 4, 4));
    }
    for step in 1..=12 {
        assert_eq!(context.color(4 * step - 3, 2), 0x0100_0001 * step as u32);
    }
}

#[test]
fn a_draw_that_samples_its_own_target_sees_all_earlier_calls_and_not_itself() {
    let _context = TestContext::new(4, 4);
    let target = TextureTarget::new(200, 100);
    target.bind();
    clear(BLACK);
    fill(rect(0, 0, 10, 100), RED);
    for _ in 0..12 {
        target.show(rect(10, 0, 200, 100));
    }
    let row = &read_back(200, 100)[..200];
    assert_eq!(row, [[RED; 130].as_slice(), &[BLACK; 70]].concat());
}

#[test]
fn mipmaps_are_generated_from_what_was_drawn_last() {
    let _context = TestContext::new(4, 4);
    let target = TextureTarget::new(128, 128);
    target.bind();
    clear(BLACK);
    for (area, expected) in [(rect(0, 0, 64, 64), 64), (rect(64, 64, 64, 64), 128)] {
        fill(area, WHITE);
        glGenerateMipmap(GL_TEXTURE_2D);
        assert_eq!(texels::texels(GL_TEXTURE_2D, 7), [[expected, expected, expected, 255]]);
    }
}

#[test]
fn presents_mean_the_surface_and_captures_the_read_framebuffer() {
    let context = TestContext::new(64, 64);
    clear(BLUE);
    let target = TextureTarget::new(8, 8);
    target.bind();
    clear(RED);
    fill(rect(0, 0, 8, 1), GREEN);
    let top_rows = Sprite::capture(rect(0, 0, 8, 2), GL_COLOR_BUFFER_BIT);
    assert_eq!(area(&context.present()), 64 * 64);
    assert_eq!(statistics().tilesDrawn, 4 + 1);
    assert_eq!(context.colors(), [BLUE; 64 * 64]);

    top_rows.copy_to(0, 6);
    assert_eq!([read_pixel(0, 1), read_pixel(0, 0)], [GREEN, RED]);
}

#[test]
fn a_query_counts_on_every_framebuffer() {
    let context = TestContext::new(16, 16);
    let target = TextureTarget::new(8, 8);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    target.bind();
    fill(rect(0, 0, 100, 100), RED);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    context.use_pixel_coordinates();
    fill(rect(0, 0, 3, 1), RED);
    target.bind();
    glEndQuery(GL_SAMPLES_PASSED);
    assert_eq!(query_result(1), 64 + 3);
}

#[test]
fn a_multisampled_depth_buffer_keeps_its_samples_from_one_framebuffer_to_the_next() {
    let context = TestContext::new(8, 8);
    let depth_only = new_framebuffer();
    choose_no_color();
    let depths = attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 4, [8, 8]);
    bind_with_pixel_coordinates(depth_only, 8, 8);
    clear(0);
    glEnable(GL_DEPTH_TEST);
    glRectf(0.0, 0.0, 3.5, 8.0);

    let both = new_framebuffer();
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 4, [8, 8]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depths);
    assert_eq!(get_integer(GL_SAMPLES), 4);
    fill_at(rect(0, 0, 8, 8), 0.5, WHITE);
    read_pixel(0, 0);
    assert_refused(GL_INVALID_OPERATION, "multisampled");
    blit_whole(both, 0, [8, 8], GL_COLOR_BUFFER_BIT);
    assert_eq!(context.colors()[2..5], [0, 0x8080_8080, WHITE]);
}
