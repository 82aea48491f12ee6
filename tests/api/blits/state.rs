//! The state that blits obey and ignore, and depth blits.

use tgl::ffi::*;

use crate::support::colors::*;
use crate::support::sprite::*;
use crate::support::*;

const BACK: u32 = 0xff20_4060;

#[test]
fn without_blending_only_transparent_and_keyed_pixels_are_left_out() {
    let context = TestContext::new(4, 1);
    let sprite = Sprite::keyed(4, &[RED, 0x8000_ff00, 0x0000_00ff, Sprite::KEY]);
    let expected = [RED, 0x8000_ff00, BACK, BACK];
    clear(BACK);
    sprite.blit_to(0, 0);
    assert_eq!(context.colors(), expected);

    blend_over();
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_NEVER, 0.0);
    clear(BACK);
    unsafe { tglBlitNoBlend(sprite.0, &tglBlitTransform(0, 0)) };
    assert_eq!(context.colors(), expected);
    clear(BACK);
    sprite.copy_to(0, 0);
    assert_eq!(context.colors(), expected);
}

#[test]
fn blending_draws_transparent_pixels_but_never_keyed_ones() {
    let context = TestContext::new(2, 1);
    clear(BACK);
    blend_with(GL_ONE, GL_ONE);
    Sprite::keyed(2, &[0x0001_0203, Sprite::KEY]).blit_to(0, 0);
    assert_eq!(context.colors(), [BACK + 0x01_0203, BACK]);
}

#[test]
fn the_alpha_test_sees_the_tinted_alpha() {
    let context = TestContext::new(2, 1);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.3);
    Sprite::new(2, &[RED, 0x80ff_0000]).blit(&TGLBlitTransform { aTint: 0.4, ..tglBlitTransform(0, 0) });
    assert_eq!(context.colors(), [0x66ff_0000, 0]);
}

#[test]
fn tints_are_clamped_and_nan_is_zero() {
    let context = TestContext::new(1, 1);
    let tinted =
        TGLBlitTransform { aTint: 9.0, rTint: -1.0, gTint: f32::NAN, bTint: 2.0, ..tglBlitTransform(0, 0) };
    Sprite::solid(1, 1, 0xff80_8080).blit(&tinted);
    assert_eq!(context.colors(), [0xff00_0080]);
}

#[test]
fn a_surface_without_alpha_stays_opaque() {
    let context = TestContext::with(2, 1, TGL_FORMAT_BGRX8888, &[]);
    let sprite = Sprite::solid(1, 1, 0x80ff_ffff);
    sprite.copy_to(0, 0);
    blend_over();
    sprite.blit_to(1, 0);
    blend_with(GL_ZERO, GL_DST_ALPHA);
    Sprite::solid(2, 1, RED).blit_to(0, 0);
    assert_eq!(context.colors(), [0xffff_ffff, 0xff80_8080]);
}

#[test]
fn blits_obey_the_masks() {
    let context = TestContext::new(1, 1);
    clear(BACK);
    glColorMask(0, 1, 0, 1);
    glDepthMask(0);
    Sprite::solid(1, 1, 0x80ff_ffff).copy_to(0, 0);
    tglBlitZBuffer(Sprite::depth(1, &[0]).0, 0, 0);
    assert_eq!((context.colors(), context.depths()), (vec![0x8020_ff60], vec![FAR]));
}

#[test]
fn blits_ignore_the_rest_of_the_state_and_lists() {
    let context = TestContext::new(2, 1);
    clear(BACK);
    for name in [GL_LIGHTING, GL_FOG, GL_TEXTURE_2D, GL_COLOR_LOGIC_OP, GL_STENCIL_TEST, GL_DEPTH_TEST] {
        glEnable(name);
    }
    glLogicOp(GL_CLEAR);
    glStencilFunc(GL_NEVER, 0, 0);
    glDepthFunc(GL_NEVER);
    glViewport(5, 5, 1, 1);
    glTranslatef(9.0, 9.0, 9.0);
    glNewList(1, GL_COMPILE);
    Sprite::solid(1, 1, RED).blit_to(1, 0);
    glEndList();
    assert_eq!((context.colors(), context.depths()), (vec![BACK, RED], vec![FAR; 2]));
    clear(BACK);
    glCallList(1);
    assert_eq!(context.colors(), [BACK; 2]);
}

#[test]
fn blits_and_triangles_keep_their_order() {
    let context = TestContext::new(3, 2);
    context.use_pixel_coordinates();
    Sprite::solid(3, 1, RED).copy_to(0, 0);
    fill(rect(1, 0, 2, 1), GREEN);
    Sprite::solid(1, 1, BACK).copy_to(2, 0);
    assert_eq!(context.colors(), [RED, GREEN, BACK, 0, 0, 0]);
}

#[test]
fn a_depth_blit_is_clipped_and_keyed_and_writes_no_colour() {
    let context = TestContext::new(3, 1);
    clear(BACK);
    let short = Sprite::of(4, &[1u16, 0x1234, 7, 0], TGL_FORMAT_DEPTH16, Some(7));
    tglBlitZBuffer(short.0, -1, 0);
    assert_eq!((context.colors(), context.depths()), (vec![BACK; 3], vec![0x12_3412, FAR, 0]));

    // These differ only in bits that the buffer drops.
    let long = Sprite::of(3, &[0x8000_0001u32, 0x8000_0002, u32::MAX], TGL_FORMAT_DEPTH32, Some(0x8000_0001));
    tglBlitZBuffer(long.0, 0, 0);
    assert_eq!(context.depths(), [0x12_3412, 0x80_0000, FAR]);
}

#[test]
fn a_depth_image_hides_geometry_on_the_same_scale_and_may_move() {
    let context = TestContext::new(3, 1);
    context.use_pixel_coordinates();
    glEnable(GL_DEPTH_TEST);
    glTranslatef(0.0, 0.0, 0.5);
    let wall = Sprite::depth(2, &[0x7ff0, 0x8010]);
    for (x, expected) in [(0, [BACK, RED, RED]), (1, [RED, BACK, RED])] {
        clear(BACK);
        tglBlitZBuffer(wall.0, x, 0);
        fill(rect(0, 0, 3, 1), RED);
        context.present();
        assert_eq!(context.colors(), expected);
    }
}

#[test]
fn a_blit_with_depth_is_a_set_of_fragments() {
    let context = TestContext::new(4, 1);
    let wall = Sprite::depth(4, &[0x8080; 4]);
    let color = Sprite::keyed(4, &[RED, RED, Sprite::KEY, RED]);
    let depth = Sprite::of(4, &[0x1010u16, 0xf0f0, 0x1010, 5], TGL_FORMAT_DEPTH16, Some(5));
    let result = |set_state: fn()| {
        glDepthMask(1);
        clear(BACK);
        tglBlitZBuffer(wall.0, 0, 0);
        set_state();
        tglBlitWithDepth(color.0, depth.0, 0, 0);
        (context.colors(), context.depths())
    };
    let untouched = vec![0x80_8080; 4];
    assert_eq!(result(|| ()), (vec![RED, RED, BACK, BACK], untouched.clone()));
    let nearer = vec![0x10_1010, 0x80_8080, 0x80_8080, 0x80_8080];
    assert_eq!(result(|| glEnable(GL_DEPTH_TEST)), (vec![RED, BACK, BACK, BACK], nearer.clone()));
    assert_eq!(result(|| glDepthMask(0)), (vec![RED, BACK, BACK, BACK], untouched));
    assert_eq!(result(|| blend_with(GL_ONE, GL_ONE)), (vec![0xffff_4060, BACK, BACK, BACK], nearer));
    let farther = vec![0x80_8080, 0xf0_f0f0, 0x80_8080, 0x80_8080];
    glDepthFunc(GL_GREATER);
    assert_eq!(result(|| glColorMask(0, 0, 0, 0)), (vec![BACK; 4], farther));
}

#[test]
fn images_of_the_wrong_kind_or_size_are_refused() {
    let context = TestContext::new(1, 1);
    let color = Sprite::solid(1, 1, RED);
    let depth = Sprite::depth(2, &[0, 0]);
    depth.copy_to(0, 0);
    assert_refused(GL_INVALID_OPERATION, "holds depths");
    tglBlitZBuffer(color.0, 0, 0);
    assert_refused(GL_INVALID_OPERATION, "holds colours");
    tglBlitWithDepth(color.0, depth.0, 0, 0);
    assert_refused(GL_INVALID_OPERATION, "2x1");
    glBegin(GL_POINTS);
    color.copy_to(0, 0);
    glEnd();
    assert_refused(GL_INVALID_OPERATION, "glBegin");
    assert_eq!((context.colors(), context.depths()), (vec![0], vec![FAR]));
}
