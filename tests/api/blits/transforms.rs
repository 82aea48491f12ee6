//! Checks where a blit puts its texels, under flips, scaling, rotation, clipping and filtering.

use tgl::ffi::*;

use crate::support::sprite::*;
use crate::support::*;

const A: u32 = 0xff00_0001;
const B: u32 = 0xff00_0002;
const C: u32 = 0xff00_0003;
const D: u32 = 0xff00_0004;

/// The transform that stretches a whole image over `destination`.
fn into(destination: TGLRect) -> TGLBlitTransform {
    TGLBlitTransform { destination, ..tglBlitTransform(0, 0) }
}

/// The surface's colours after clearing it and drawing one blit.
fn picture(context: &TestContext, sprite: &Sprite, transform: TGLBlitTransform) -> Vec<u32> {
    clear(0);
    sprite.blit(&transform);
    assert_no_error();
    context.colors()
}

#[test]
fn the_source_is_flipped_and_then_turned_clockwise() {
    let context = TestContext::new(2, 2);
    let sprite = Sprite::new(2, &[A, B, C, D]);
    for (flags, rotation, expected) in [
        (0, 0.0, [A, B, C, D]),
        (TGL_BLIT_FLIP_HORIZONTAL, 0.0, [B, A, D, C]),
        (TGL_BLIT_FLIP_VERTICAL, 0.0, [C, D, A, B]),
        (0, 90.0, [C, A, D, B]),
        (0, -90.0, [B, D, A, C]),
        (TGL_BLIT_LINEAR, 180.0, [D, C, B, A]),
        (0, 720.0, [A, B, C, D]),
        (TGL_BLIT_FLIP_HORIZONTAL, 90.0, [D, B, C, A]),
    ] {
        let transform =
            TGLBlitTransform { flags, rotation, originX: 1.0, originY: 1.0, ..tglBlitTransform(0, 0) };
        assert_eq!(picture(&context, &sprite, transform), expected, "flags {flags}, {rotation} degrees");
    }
}

#[test]
fn scaling_takes_exactly_the_texel_under_each_centre() {
    let context = TestContext::new(700, 1);
    for (from, to) in [(2, 3), (2, 1), (6, 9), (10, 7), (320, 480), (640, 427), (3, 700), (16384, 3)] {
        let texels = noise(from, 3);
        let sprite = Sprite::new(from, &texels);
        for flags in [0, TGL_BLIT_FLIP_HORIZONTAL] {
            let expected = (0..to).map(|x| (2 * x + 1) * from / (2 * to));
            let expected: Vec<u32> =
                expected.map(|u| texels[if flags == 0 { u } else { from - 1 - u } as usize]).collect();
            let actual = picture(&context, &sprite, TGLBlitTransform { flags, ..into(rect(0, 0, to, 1)) });
            assert_eq!(actual[..to as usize], expected, "{from} to {to}, flags {flags}");
            assert!(actual[to as usize..].iter().all(|&color| color == 0));
        }
    }
}

#[test]
fn a_blit_cut_by_the_scissor_box_or_the_surface_is_a_crop_of_the_whole() {
    let context = TestContext::new(160, 160);
    let sprite = Sprite::new(23, &noise(23 * 17, 4));
    for (width, height, rotation) in [(23, 17, 0.0), (61, 40, 0.0), (15, 9, 0.0), (50, 45, 33.0)] {
        for flags in 0..8 {
            let at = |x, y| TGLBlitTransform { flags, rotation, ..into(rect(x, y, width, height)) };
            let whole = picture(&context, &sprite, at(50, 50));
            for (dx, dy) in [(-57, 0), (0, -55), (99, 3), (7, 104)] {
                let moved = picture(&context, &sprite, at(50 + dx, 50 + dy));
                let from = |x: i32, y: i32| {
                    if x.min(y) < 0 || x.max(y) >= 160 { 0 } else { whole[(y * 160 + x) as usize] }
                };
                assert!((0..).zip(moved).all(|(i, color)| color == from(i % 160 - dx, i / 160 - dy)));
            }

            clear(0);
            glEnable(GL_SCISSOR_TEST);
            glScissor(53, 160 - 58, 9, 5);
            sprite.blit(&at(50, 50));
            glDisable(GL_SCISSOR_TEST);
            for (i, color) in context.colors().into_iter().enumerate() {
                let is_inside = (53..62).contains(&(i % 160)) && (53..58).contains(&(i / 160));
                assert_eq!(color, if is_inside { whole[i] } else { 0 });
            }
        }
    }
}

#[test]
fn a_source_rectangle_that_leaves_the_image_keeps_its_mapping() {
    let context = TestContext::new(6, 1);
    let sprite = Sprite::new(2, &[A, B]);
    let from = |x, width, flags, to| TGLBlitTransform {
        source: rect(x, 0, width, 1),
        flags,
        ..into(rect(0, 0, to, 1))
    };
    assert_eq!(picture(&context, &sprite, from(-1, 5, 0, TGL_WHOLE)), [0, A, B, 0, 0, 0]);
    assert_eq!(
        picture(&context, &sprite, from(-1, 5, TGL_BLIT_FLIP_HORIZONTAL, TGL_WHOLE)),
        [0, 0, B, A, 0, 0]
    );
    assert_eq!(picture(&context, &sprite, from(-1, 3, 0, 6)), [0, 0, A, A, B, B]);
    assert_eq!(picture(&context, &sprite, from(1, TGL_WHOLE, 0, 3)), [B, B, B, 0, 0, 0]);
    assert_eq!(picture(&context, &sprite, from(2, TGL_WHOLE, 0, 3)), [0; 6]);
    assert_eq!(picture(&context, &sprite, from(0, 0, 0, 3)), [0; 6]);
    assert_eq!(picture(&context, &sprite, from(0, 2, 0, 0)), [0; 6]);
}

#[test]
fn filtering_has_no_fringe_from_keys_or_from_outside_the_source() {
    const GREEN: u32 = 0xff00_c000;
    let context = TestContext::new(40, 1);
    let sprite = Sprite::keyed(6, &[0xffff_0000, GREEN, Sprite::KEY, GREEN, GREEN, 0xffff_0000]);
    let transform =
        TGLBlitTransform { source: rect(1, 0, 4, 1), flags: TGL_BLIT_LINEAR, ..into(rect(0, 0, 40, 1)) };
    let expected = [[GREEN; 10], [0; 10], [GREEN; 10], [GREEN; 10]].concat();
    assert_eq!(picture(&context, &sprite, transform), expected);
    blend_over();
    assert_eq!(picture(&context, &sprite, transform), expected);
}

#[test]
fn a_clear_texel_lends_no_colour_unless_the_image_is_premultiplied() {
    let context = TestContext::new(4, 1);
    let transform = TGLBlitTransform { flags: TGL_BLIT_LINEAR, ..into(rect(0, 0, 4, 1)) };
    let sprite = Sprite::new(2, &[0xffff_0000, 0x0000_ff00]);
    let weighted = [0xffff_0000, 0xbfff_0000, 0x40ff_0000, 0];
    assert_eq!(picture(&context, &sprite, transform), weighted);
    blend_with(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    assert_eq!(picture(&context, &sprite, transform), [0xffff_0000, 0x8fbf_0000, 0x1040_0000, 0]);

    let as_it_is = [0xffff_0000, 0xbfbf_4000, 0x4040_bf00, 0x0000_ff00];
    for destination in [GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ZERO] {
        blend_with(GL_ONE, destination);
        assert_eq!(picture(&context, &sprite, transform), as_it_is);
    }
    clear(0);
    unsafe { tglBlitNoBlend(sprite.0, &transform) };
    assert_eq!(context.colors(), weighted);
}

#[test]
fn a_blit_a_billion_pixels_wide_draws_the_part_that_shows() {
    let context = TestContext::new(4, 2);
    let sprite = Sprite::new(2, &[A, B, C, D]);
    let huge = into(rect(2 - (1 << 29), 1 - (1 << 29), 1 << 30, 1 << 30));
    assert_eq!(picture(&context, &sprite, huge), [A, A, B, B, C, C, D, D]);
    assert_eq!(picture(&context, &sprite, into(rect(0, 0, i32::MAX, i32::MAX))), [A; 8]);
}

#[test]
fn extreme_transforms_are_safe_and_skip_correctly() {
    let positions = [0, 1, -3, 20_000, -20_000, i32::MAX, i32::MIN, -i32::MAX, 1 << 30, -1 << 30];
    let sizes = [TGL_WHOLE, TGL_WHOLE, 1, 5, 40_000, 1 << 30, i32::MAX];
    let floats = [0.0, 0.0, 0.0, 1.5, 90.0, -1e-30, 1e9, 1e38, f32::INFINITY, f32::NAN];
    let skipping = TestContext::new(40, 40);
    let sprite = Sprite::new(5, &noise(25, 5));
    let redrawing = skipping.share();
    tglSetOption(TGL_DIRTY_RECTS, 0);

    let mut random = fastrand::Rng::with_seed(6);
    for frame in 0..4000 {
        let [source, destination] = [(); 2].map(|()| {
            let [x, y] = [(); 2].map(|()| positions[random.usize(..positions.len()).min(random.usize(..10))]);
            rect(x, y, random.choice(sizes).unwrap(), random.choice(sizes).unwrap())
        });
        let mut transform = TGLBlitTransform { source, flags: random.u32(..8), ..into(destination) };
        [transform.rotation, transform.originX, transform.originY] =
            [(); 3].map(|()| random.choice(floats).unwrap());
        let [first, second] = [&skipping, &redrawing].map(|context| {
            context.make_current();
            clear(frame);
            sprite.blit(&transform);
            assert_no_error();
            context.colors()
        });
        assert!(first == second, "{transform:?}");
        assert!(first.iter().all(|&color| color == frame || color >> 24 == 255), "{transform:?}");
    }
}

#[test]
fn negative_sizes_and_unknown_flags_are_refused() {
    let context = TestContext::new(2, 2);
    let sprite = Sprite::solid(2, 2, A);
    sprite.blit(&into(rect(0, 0, 2, -1)));
    assert_refused(GL_INVALID_VALUE, "destination.height");
    sprite.blit(&TGLBlitTransform { source: rect(0, 0, -2, 2), ..tglBlitTransform(0, 0) });
    assert_refused(GL_INVALID_VALUE, "source.width");
    sprite.blit(&TGLBlitTransform { flags: 8, ..tglBlitTransform(0, 0) });
    assert_refused(GL_INVALID_VALUE, "flags");
    unsafe { tglBlitNoBlend(sprite.0, std::ptr::null()) };
    assert_refused(GL_INVALID_VALUE, "transform");
    assert_eq!(context.colors(), [0; 4]);
}
