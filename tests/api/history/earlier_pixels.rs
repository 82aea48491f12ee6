//! Frames that depend on the pixels of earlier ones.

use tgl::ffi::*;

use super::twins::*;
use crate::support::colors::*;
use crate::support::sprite::*;
use crate::support::*;

/// The whole surface.
const ALL: TGLRect = TGLRect { x: 0, y: 0, width: 300, height: 150 };
const BOX: TGLRect = TGLRect { x: 100, y: 40, width: 60, height: 50 };

#[test]
fn a_first_frame_without_a_clear_starts_from_the_documented_values() {
    let mut twins = Twins::new();
    twins.frame(|| fill(BOX, RED));
    assert_eq!((twins.color(0, 0), twins.color(100, 40)), (0, RED));
    assert!(twins.depths.iter().all(|&depth| depth == 0xff_ffff));
    assert!(twins.stencils.iter().all(|&stencil| stencil == 0));
}

#[test]
fn a_sprite_leaves_a_trail_without_a_clear() {
    let mut twins = Twins::new();
    let sprite = Sprite::solid(10, 10, RED);
    for step in 0..8 {
        twins.frame(|| sprite.copy_to(35 * step, 60));
    }
    assert_eq!(twins.count(RED), 800);
}

#[test]
fn repeated_blending_builds_up() {
    let mut twins = Twins::new();
    let sprite = Sprite::solid(20, 20, 0x80ff_0000);
    twins.set(blend_over);
    let mut last = 0;
    for _ in 0..7 {
        twins.frame(|| {
            fill(BOX, 0x80ff_0000);
            sprite.blit_to(0, 0);
        });
        let red = twins.color(0, 0) >> 16 & 255;
        assert!(red > last && twins.color(110, 50) == twins.color(0, 0));
        last = red;
    }
}

#[test]
fn a_still_overlay_blends_once_a_frame_wherever_something_moves_under_it() {
    let mut twins = Twins::new();
    let sprite = Sprite::solid(4, 4, BLUE);
    for step in 1..6 {
        twins.frame(|| {
            sprite.copy_to(40 * step, 70);
            blend_with(GL_ONE, GL_ONE);
            fill(ALL, 0x0001_0000);
        });
        assert_eq!(twins.count((step as u32) << 16), 300 * 150 - 16 * step as usize);
    }
}

#[test]
fn clearing_only_depth_keeps_old_colours() {
    let mut twins = Twins::new();
    twins.set(|| glEnable(GL_DEPTH_TEST));
    for x in [0, 0, 0, 200, 200] {
        twins.frame(|| {
            glClear(GL_DEPTH_BUFFER_BIT);
            fill(rect(x, 0, 10, 10), RED);
        });
    }
    assert_eq!(twins.count(RED), 200);
}

#[test]
fn clearing_only_colour_makes_a_repeated_draw_fail_the_depth_test() {
    let mut twins = Twins::new();
    twins.set(|| glEnable(GL_DEPTH_TEST));
    for expected in [RED, 0, 0] {
        twins.frame(|| {
            glClear(GL_COLOR_BUFFER_BIT);
            fill_at(BOX, 0.5, RED);
        });
        assert_eq!(twins.color(110, 50), expected);
    }
}

#[test]
fn a_scissored_or_masked_clear_keeps_the_rest() {
    let mut twins = Twins::new();
    for (under, value) in [(0xff11_2233, 0x1f), (0xff44_5566, 0x2f)] {
        twins.frame(|| {
            glClearDepth(f64::from(value) / 255.0);
            glClearStencil(value);
            clear(under);
            glPushAttrib(GL_ALL_ATTRIB_BITS);
            glEnable(GL_SCISSOR_TEST);
            glScissor(0, 0, 200, 150);
            glColorMask(1, 0, 0, 1);
            glDepthMask(0);
            glStencilMask(0x0f);
            glClearDepth(1.0);
            glClearStencil(0);
            clear(0x80ff_ffff);
            glPopAttrib();
        });
        assert_eq!([twins.color(199, 0), twins.color(200, 0)], [0x80ff_0000 | under & 0xffff, under]);
        assert_eq!(twins.stencils[199..201], [value as u8 & 0xf0, value as u8]);
        assert_eq!(twins.depths[0], value as u32 * 0x01_0101);
    }
}

#[test]
fn stencil_values_keep_changing_over_identical_frames() {
    for (operation, expected) in [(GL_INCR, [1, 2, 3, 4]), (GL_INVERT, [255, 0, 255, 0])] {
        let mut twins = Twins::new();
        for expected in expected {
            twins.frame(|| {
                glClear(GL_COLOR_BUFFER_BIT);
                glStencilOp(GL_KEEP, GL_KEEP, operation);
                enabled(GL_STENCIL_TEST, || fill(BOX, RED));
            });
            assert_eq!(twins.stencils[twins.index(110, 50)], expected);
        }
    }
}

#[test]
fn an_exclusive_or_line_toggles() {
    let mut twins = Twins::new();
    for expected in [280, 0, 280, 0, 280] {
        twins.frame(|| {
            glLogicOp(GL_XOR);
            enabled(GL_COLOR_LOGIC_OP, || primitive(GL_LINES, &[[10.0, 20.5], [290.0, 20.5]]));
        });
        assert_eq!(twins.count(u32::MAX), expected);
    }
}

#[test]
fn an_opaque_background_serves_as_a_clear() {
    let mut twins = Twins::new();
    let background = Sprite::new(300, &noise(300 * 150, 1));
    let sprite = Sprite::solid(40, 40, 0x80ff_0000);
    let damage = [(); 3].map(|()| {
        twins.frame(|| {
            background.copy_to(0, 0);
            blend_over();
            sprite.blit_to(50, 50);
        })
    });
    assert_eq!(damage[1..], [0, 0]);
}

#[test]
fn a_background_with_one_hole_hides_nothing_under_the_hole() {
    let mut twins = Twins::new();
    let with_hole = |hole| [vec![hole], vec![GREEN; 300 * 150 - 1]].concat();
    let keyed = Sprite::keyed(300, &with_hole(Sprite::KEY));
    let faint = Sprite::new(300, &with_hole(0x1000_0000));
    twins.set(|| {
        glAlphaFunc(GL_GREATER, 0.5);
        unsafe { glPolygonStipple([0x7f; 128].as_ptr()) };
    });
    let backgrounds: [&dyn Fn(); 3] =
        [&|| keyed.copy_to(0, 0), &|| enabled(GL_ALPHA_TEST, || faint.blit_to(0, 0)), &|| {
            enabled(GL_POLYGON_STIPPLE, || fill(ALL, GREEN))
        }];
    for background in backgrounds {
        for under in [RED, RED, BLUE] {
            twins.frame(|| {
                clear(under);
                background();
            });
            assert_eq!([twins.color(0, 0), twins.color(1, 0)], [under, GREEN]);
        }
    }
}

#[test]
fn alternating_halves_of_the_depth_range_need_no_clear() {
    let mut twins = Twins::new();
    twins.set(|| glEnable(GL_DEPTH_TEST));
    for (frame, x) in [0, 0, 0, 0, 100, 100, 200].into_iter().enumerate() {
        twins.frame(|| {
            let near = [0.0, 1.0][frame % 2];
            let function = [GL_LEQUAL, GL_GEQUAL][frame % 2];
            glDepthRange(near, 0.5);
            glDepthFunc(function);
            fill_at(rect(x, 0, 10, 10), 0.2, RED);
            fill_at(ALL, 0.8, BLUE);
        });
        assert_eq!((twins.count(RED), twins.color(x, 0)), (100, RED));
    }
}

#[test]
fn a_read_sees_a_drawing_that_a_later_clear_hides() {
    let mut twins = Twins::new();
    for color in [RED, RED, GREEN] {
        twins.frame(|| {
            fill(BOX, color);
            let mut read = 0u32;
            unsafe {
                glReadPixels(110, 100, 1, 1, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, (&raw mut read).cast())
            };
            assert_eq!(read, color);
            clear(BLUE);
        });
        assert_eq!(twins.color(110, 50), BLUE);
    }
}

#[test]
fn a_present_with_no_calls_keeps_the_picture() {
    let mut twins = Twins::new();
    twins.frame(|| {
        clear(BLUE);
        fill(BOX, RED);
    });
    assert_eq!((twins.frame(|| ()), twins.count(RED)), (0, 3000));
}

#[test]
fn clears_may_come_and_go() {
    let mut twins = Twins::new();
    for (clears, red) in [(true, 1), (false, 2), (true, 1), (true, 1), (false, 2), (false, 3)] {
        twins.frame(|| {
            if clears {
                clear(BLACK);
            }
            blend_with(GL_ONE, GL_ONE);
            fill(BOX, 0x0001_0000);
        });
        assert_eq!(twins.color(110, 50), BLACK | red << 16);
    }
}

#[test]
fn accumulation_goes_on_where_colour_is_skipped() {
    let mut twins = Twins::new();
    let scene = || {
        clear(0xffc8_0000);
        glAccum(GL_ACCUM, 0.25);
    };
    for _ in 0..3 {
        twins.frame(scene);
    }
    twins.frame(|| glAccum(GL_RETURN, 1.0));
    assert_eq!(twins.color(0, 0) & 0xff_ffff, 0x96_0000);
}

#[test]
fn a_change_to_depth_or_stencil_alone_redraws_what_tests_it() {
    for test in [GL_DEPTH_TEST, GL_STENCIL_TEST] {
        let mut twins = Twins::new();
        twins.set(|| {
            glEnable(test);
            glStencilFunc(GL_EQUAL, 0, 255);
            glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
        });
        for x in [0, 0, 200] {
            twins.frame(|| {
                clear(BLUE);
                glColorMask(0, 0, 0, 0);
                fill_at(rect(x, 0, 10, 10), 0.1, GREEN);
                glColorMask(1, 1, 1, 1);
                fill_at(ALL, 0.5, RED);
            });
            assert_eq!((twins.count(BLUE), twins.color(x, 0)), (100, BLUE));
        }
    }
}

#[test]
fn blending_sees_the_alpha_that_a_masked_clear_kept() {
    let mut twins = Twins::new();
    for alpha in [0x40, 0xc0] {
        twins.frame(|| clear(alpha << 24));
        for _ in 0..2 {
            twins.frame(|| {
                glColorMask(1, 1, 1, 0);
                clear(BLACK);
                glBlendFunc(GL_DST_ALPHA, GL_ZERO);
                enabled(GL_BLEND, || fill(BOX, RED));
                glColorMask(1, 1, 1, 1);
            });
            assert_eq!(twins.color(110, 50), alpha << 24 | alpha << 16);
        }
    }
}
