//! Calls that are added, removed, repeated or reordered between two frames.

use tgl::ffi::*;

use super::twins::*;
use crate::support::colors::*;
use crate::support::sprite::*;
use crate::support::*;

const LEFT: TGLRect = TGLRect { x: 40, y: 40, width: 60, height: 50 };
const RIGHT: TGLRect = TGLRect { x: 80, y: 40, width: 60, height: 50 };

/// The most pixels that a small change may damage: four cells of the 32x32 grid on which damage is tracked.
const LOCAL_DAMAGE: i32 = 4 * 32 * 32;

/// Draws sixty sprites and sixty small quads, all over the surface.
fn icons(sprite: &Sprite) {
    for i in 0..60 {
        sprite.blit_to(i % 10 * 30, i / 10 * 25);
        fill(rect(i % 10 * 30 + 15, i / 10 * 25, 10, 10), GREEN);
    }
}

#[test]
fn state_set_after_a_draw_does_not_reach_it() {
    let mut twins = Twins::new();
    twins.frame(|| {
        fill(LEFT, RED);
        Sprite::solid(10, 10, RED).blit_to(200, 0);
        glColorMask(0, 1, 1, 1);
        glTranslatef(500.0, 0.0, 0.0);
        blend_with(GL_ZERO, GL_ZERO);
    });
    assert_eq!(twins.count(RED), 3100);
}

#[test]
fn overlapping_calls_that_swap_places_are_redrawn() {
    let mut twins = Twins::new();
    let sprites = [RED, GREEN].map(|color| Sprite::solid(20, 20, color));
    twins.set(|| glEnable(GL_DEPTH_TEST));
    for order in [[0, 1], [1, 0], [0, 1]] {
        twins.frame(|| {
            clear(BLUE);
            for i in order {
                fill_at([LEFT, RIGHT][i], 0.5, [RED, GREEN][i]);
                sprites[i].copy_to(200, 0);
            }
        });
        // At equal depths the first draw wins, and the last blit does.
        assert_eq!([twins.color(90, 50), twins.color(200, 0)], order.map(|i| [RED, GREEN][i]));
    }
}

#[test]
fn the_number_of_times_that_a_call_is_made_counts() {
    let mut twins = Twins::new();
    let sprite = Sprite::solid(20, 20, 0x0000_0001);
    for times in [1, 2, 3, 1, 0, 2] {
        twins.frame(|| {
            clear(0);
            blend_with(GL_ONE, GL_ONE);
            for _ in 0..times {
                fill(LEFT, 0x0000_0001);
            }
            for _ in 0..times {
                sprite.blit_to(200, 0);
            }
        });
        assert_eq!([twins.color(50, 50), twins.color(200, 0)], [times; 2]);
    }
}

#[test]
fn what_a_frame_no_longer_draws_is_erased() {
    let mut twins = Twins::new();
    let sprite = Sprite::solid(20, 20, RED);
    let calls: [&dyn Fn(); 3] =
        [&|| fill(LEFT, RED), &|| sprite.copy_to(200, 100), &|| fill(rect(250, 0, 5, 5), RED)];
    for (chosen, red) in [(&[0, 1, 2][..], 3425), (&[0, 2], 3025), (&[0], 3000), (&[1], 400), (&[0], 3000)] {
        twins.frame(|| {
            clear(BLUE);
            for &call in chosen {
                calls[call]();
            }
        });
        assert_eq!(twins.count(RED), red);
    }
}

#[test]
fn a_sprite_that_fades_out_or_turns_leaves_no_trail() {
    let mut twins = Twins::new();
    let sprite = Sprite::solid(40, 20, RED);
    twins.set(blend_over);
    for (rotation, alpha) in
        [(0.0, 1.0), (1.0, 1.0), (45.0, 1.0), (90.0, 1.0), (-30.0, 1.0), (720.0, 1.0), (720.0, 0.0)]
    {
        let transform = TGLBlitTransform {
            rotation,
            originX: -10.0,
            originY: -5.0,
            aTint: alpha,
            ..tglBlitTransform(140, 70)
        };
        twins.frame(|| {
            clear(BLUE);
            sprite.blit(&transform);
        });
        assert!(twins.count(RED).abs_diff(800 * alpha as usize) <= 20 * alpha as usize, "{rotation} degrees");
    }
}

#[test]
fn a_still_frame_has_no_damage_and_a_call_at_its_front_has_little() {
    let mut twins = Twins::new();
    let sprite = Sprite::solid(12, 12, 0x80ff_0000);
    twins.set(blend_over);
    let mut frame = |first: &dyn Fn()| {
        twins.frame(|| {
            clear(BLUE);
            first();
            icons(&sprite);
        })
    };
    frame(&|| ());
    assert_eq!([frame(&|| ()), frame(&|| ())], [0, 0]);
    assert!((1..=LOCAL_DAMAGE).contains(&frame(&|| fill(rect(100, 65, 8, 8), RED))));
    assert!((1..=LOCAL_DAMAGE).contains(&frame(&|| sprite.blit_to(100, 65))));
}

#[test]
fn nan_and_negative_zero_are_compared_by_their_bits() {
    let mut twins = Twins::new();
    let mut frame = |value: f32| {
        twins.frame(|| {
            clear(BLUE);
            glColor3f(value, 1.0, 0.0);
            glFogf(GL_FOG_START, value);
            primitive(
                GL_TRIANGLES,
                &[[0.0, 0.0], [90.0, 0.0], [0.0, 90.0], [value, 0.0], [0.0, 140.0], [200.0, 140.0]],
            );
        })
    };
    for value in [f32::NAN, 0.0, -0.0, f32::NAN] {
        frame(value);
        assert_eq!(frame(value), 0, "{value}");
    }
}

#[test]
fn switching_tracking_off_and_on_drops_the_history() {
    let context = TestContext::new(100, 100);
    for (tracking, color) in [(1, RED), (1, RED), (0, GREEN), (1, RED)] {
        tglSetOption(TGL_DIRTY_RECTS, tracking);
        clear(color);
        let damage = area(&context.present());
        assert_eq!(context.colors(), [color; 100 * 100]);
        assert!(damage == 100 * 100 || (damage == 0 && color == RED));
    }
    assert_eq!(area(&dirty_rects()), 100 * 100);
}

#[test]
fn one_moved_vertex_in_a_wide_batch_is_redrawn_locally() {
    let mut twins = Twins::new();
    let damage = [0.0, 0.0, 2.0].map(|nudge| {
        twins.frame(|| {
            clear(BLUE);
            glBegin(GL_TRIANGLES);
            for i in 0..60 * 30 {
                let x = (i % 60 * 5) as f32;
                let y = (i / 60 * 5) as f32;
                glVertex2f(x, y);
                glVertex2f(x + 3.0 + if i == 900 { nudge } else { 0.0 }, y);
                glVertex2f(x, y + 3.0);
            }
            glEnd();
        })
    });
    assert!(damage[1] == 0 && (1..300 * 150 / 2).contains(&damage[2]), "{damage:?}");
}

#[test]
fn skipped_calls_still_have_their_side_effects() {
    let mut twins = Twins::new();
    twins.set(|| {
        glNewList(1, GL_COMPILE);
        fill(LEFT, GREEN);
        glEndList();
    });
    for _ in 0..3 {
        twins.frame(|| {
            clear(BLUE);
            set_color(RED);
            glWindowPos2i(200, 10);
            glCallList(1);
            unsafe { glBitmap(1, 1, 0.0, 0.0, 7.0, 0.0, [0xff].as_ptr()) };
            assert_eq!(get_integer(GL_CURRENT_RASTER_POSITION), 207);
            assert_eq!(get_integer(GL_CURRENT_COLOR), 0);
        });
    }
}
