//! A still target costs nothing, and a small change in one stays small on the screen.

use tgl::ffi::*;

use crate::support::colors::*;
use crate::support::offscreen::*;
use crate::support::*;

const WIDTH: i32 = 640;
const HEIGHT: i32 = 400;
const WHOLE: TGLRect = TGLRect { x: 0, y: 0, width: WIDTH, height: HEIGHT };

/// Draws a depth-tested scene whose one small square lies at `x`.
fn draw_scene(x: i32) {
    clear(BLUE);
    enabled(GL_DEPTH_TEST, || {
        fill_at(rect(20, 20, 500, 300), 0.5, GREEN);
        fill_at(rect(x, 104, 8, 8), 0.25, RED);
    });
}

/// Checks the frames of `draw`, which gets the square's x and ends on the surface. `passes` is the number of
/// times that the square's cells are drawn on their way to the screen.
#[track_caller]
fn assert_skips(context: &TestContext, passes: usize, draw: impl Fn(i32)) {
    tglSetOption(TGL_DIRTY_RECTS, 1);
    let frame = |x: i32| {
        draw(x);
        let damage = area(&context.present());
        assert_eq!([context.color(x + 4, 108), context.color(x + 12, 108)], [RED, GREEN]);
        (damage, statistics().tilesDrawn as usize)
    };
    for _ in 0..3 {
        frame(104);
    }
    assert_eq!(frame(104), (0, 0));
    assert_eq!(statistics().triangles, 0);
    let (damage, cells_drawn) = frame(106);
    // A filter may reach into the next region, so each pass can widen the damage by a ring of cells.
    assert!(damage > 0 && damage <= 9 * 32 * 32 && cells_drawn <= 9 * passes, "{damage}, {cells_drawn}");
    assert_eq!(frame(106), (0, 0));
    assert_no_error();
}

fn target_with_depth() -> (TextureTarget, GLuint) {
    let target = TextureTarget::new(WIDTH, HEIGHT);
    (target, attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 0, [WIDTH, HEIGHT]))
}

fn show_on_surface(target: TextureTarget) {
    bind_with_pixel_coordinates(0, WIDTH, HEIGHT);
    target.show(WHOLE);
}

#[test]
fn through_a_texture() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let (target, _) = target_with_depth();
    assert_skips(&context, 2, |x| {
        target.bind();
        draw_scene(x);
        show_on_surface(target);
    });
}

#[test]
fn through_a_resolve() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let multisampled = new_framebuffer();
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 4, [WIDTH, HEIGHT]);
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, 4, [WIDTH, HEIGHT]);
    assert_skips(&context, 2, |x| {
        bind_with_pixel_coordinates(multisampled, WIDTH, HEIGHT);
        draw_scene(x);
        blit_whole(multisampled, 0, [WIDTH, HEIGHT], GL_COLOR_BUFFER_BIT);
    });
}

#[test]
fn through_two_textures_to_and_fro() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let (first, _) = target_with_depth();
    let second = TextureTarget::new(WIDTH, HEIGHT);
    assert_skips(&context, 6, |x| {
        first.bind();
        draw_scene(x);
        for [source, destination] in [[first, second], [second, first]].repeat(2) {
            destination.bind();
            source.show(WHOLE);
        }
        show_on_surface(first);
    });
}

#[test]
fn with_one_depth_buffer_for_two_targets_and_a_pass_that_is_interrupted() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let (scene, depths) = target_with_depth();
    let mirror = TextureTarget::new(WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depths);
    let badge = TextureTarget::new(64, 64);
    assert_skips(&context, 2, |x| {
        mirror.bind();
        draw_scene(300);
        scene.bind();
        draw_scene(x);
        badge.bind();
        clear(WHITE);
        scene.bind();
        badge.show(rect(400, 0, 64, 64));
        mirror.show(rect(0, 200, 320, 200));
        show_on_surface(scene);
    });
}

#[test]
fn through_mipmaps_that_are_generated_in_every_frame() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let (target, _) = target_with_depth();
    texels::set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    assert_skips(&context, 2, |x| {
        target.bind();
        draw_scene(x);
        glGenerateMipmap(GL_TEXTURE_2D);
        show_on_surface(target);
    });
}

#[test]
fn from_the_surface_to_an_object_and_back() {
    let context = TestContext::new(WIDTH, HEIGHT);
    let target = TextureTarget::new(WIDTH, HEIGHT);
    assert_skips(&context, 3, |x| {
        bind_with_pixel_coordinates(0, WIDTH, HEIGHT);
        draw_scene(x);
        blit_whole(0, target.framebuffer, [WIDTH, HEIGHT], GL_COLOR_BUFFER_BIT);
        show_on_surface(target);
    });
}

#[test]
fn a_program_that_only_reads_is_skipped_too() {
    let context = TestContext::new(8, 8);
    tglSetOption(TGL_DIRTY_RECTS, 1);
    let (target, _) = target_with_depth();
    // Nothing has been drawn on the surface, so this is no sign that the program shows it.
    context.present();
    target.bind();
    for _ in 0..30 {
        draw_scene(104);
        assert_eq!(read_pixel(108, HEIGHT - 108), RED);
    }
    context.present();
    assert_eq!(statistics().tilesDrawn, 20 * 13);
}
