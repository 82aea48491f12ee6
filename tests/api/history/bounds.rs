//! tgl redraws only within a command's bounds, and often only a part of the command. These tests check that
//! the bounds are never too small, and that a part has the same bytes as the whole.

use tgl::ffi::*;

use super::twins::*;
use crate::support::colors::*;
use crate::support::sprite::*;
use crate::support::*;

/// Draws `shape`, takes it away and brings it back, which goes wrong if its bounds are too small. Then
/// changes small patches under it, which goes wrong if a part of it is drawn differently from the whole.
/// Returns the number of pixels that it changes.
#[track_caller]
fn check(shape: impl Fn()) -> usize {
    let mut twins = Twins::new();
    let patch = Sprite::solid(3, 3, GREEN);
    let mut frame = |patch_at: Option<(i32, i32)>, is_shown: bool| {
        twins.frame(|| {
            clear(BLUE);
            if let Some((x, y)) = patch_at {
                patch.copy_to(x, y);
            }
            glPushAttrib(GL_ALL_ATTRIB_BITS);
            glPushMatrix();
            set_color(RED);
            if is_shown {
                shape();
            }
            glPopMatrix();
            glPopAttrib();
        });
        300 * 150 - twins.count(BLUE)
    };
    let changed = frame(None, true);
    assert_eq!([frame(None, false), frame(None, true)], [0, changed]);
    for position in [(33, 33), (127, 63), (170, 100), (297, 147)] {
        frame(Some(position), true);
    }
    changed
}

/// A shaded, textured and fogged triangle in perspective.
fn detailed_triangle() {
    bind_noise_texture();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR as i32);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_FOG);
    blend_over();
    glBegin(GL_TRIANGLES);
    for [x, y, z, w] in [[3.3, 2.1, 0.1, 1.0], [296.0, 40.7, 0.9, 3.0], [120.2, 149.0, 0.5, 1.7]] {
        glColor4f(z, 1.0 - z, 0.2, 0.9);
        glTexCoord2f(x / 20.0, y / 20.0);
        glVertex4f(x * w, y * w, z * w, w);
    }
    glEnd();
}

#[test]
fn a_vertex_at_or_behind_the_eye_reaches_the_edge() {
    for w in [0.0, -0.5] {
        let changed = check(|| {
            glBegin(GL_TRIANGLES);
            glVertex2f(140.0, 60.0);
            glVertex2f(140.0, 90.0);
            glVertex4f(100.0 + 140.0 * w, 75.0 * w, 0.0, w);
            glEnd();
        });
        assert!(changed >= 160 * 30, "{changed} pixels with w = {w}");
    }
}

#[test]
fn a_triangle_with_every_vertex_off_screen_covers_it() {
    assert_eq!(check(|| primitive(GL_TRIANGLES, &[[-9e3, -50.0], [9e3, -50.0], [0.0, 9e3]])), 300 * 150);
}

#[test]
fn wide_points_and_lines_spill_over_their_centres() {
    let point = || {
        glPointSize(20.0);
        primitive(GL_POINTS, &[[126.0, 62.0]]);
    };
    assert_eq!(check(point), 400);
    let line = || {
        glLineWidth(8.0);
        primitive(GL_LINES, &[[10.0, 62.0], [110.0, 62.0]]);
    };
    assert_eq!(check(line), 800);
    let beyond_the_viewport = || {
        glViewport(0, 0, 128, 150);
        glPointSize(20.0);
        primitive(GL_POINTS, &[[298.0, 62.0]]);
    };
    assert_eq!(check(beyond_the_viewport), 400);
}

#[test]
fn smooth_primitives_include_their_fringe() {
    for (capability, mode) in
        [(GL_POINT_SMOOTH, GL_POINTS), (GL_LINE_SMOOTH, GL_LINE_LOOP), (GL_POLYGON_SMOOTH, GL_POLYGON)]
    {
        let changed = check(|| {
            blend_over();
            glPointSize(2.5);
            enabled(capability, || primitive(mode, &[[32.1, 32.1], [127.9, 32.1], [127.9, 63.9]]));
        });
        assert!(changed > 12);
    }
}

#[test]
fn flat_shapes_have_bounds() {
    let flat = [[10.0, 64.5], [200.0, 64.5], [100.0, 64.5]];
    assert_eq!(check(|| primitive(GL_LINES, &flat)), 190);
    let outlined = |mode| {
        check(|| {
            glPolygonMode(GL_FRONT_AND_BACK, mode);
            primitive(GL_TRIANGLES, &flat);
        })
    };
    assert!(outlined(GL_LINE) >= 190);
    assert_eq!(outlined(GL_POINT), 3);
}

#[test]
fn a_part_of_a_detailed_triangle_has_the_bytes_of_the_whole() {
    assert!(check(detailed_triangle) > 10_000);
}

/// Draws a stippled quad and a stippled line strip, each across several tiles.
fn stippled_shapes() {
    unsafe { glPolygonStipple(std::array::from_fn::<u8, 128, _>(|i| (i * 37) as u8).as_ptr()) };
    enabled(GL_POLYGON_STIPPLE, || fill(rect(21, 13, 200, 70), RED));
    glLineStipple(3, 0x3a17);
    enabled(GL_LINE_STIPPLE, || {
        primitive(GL_LINE_STRIP, &[[2.0, 3.0], [290.0, 141.0], [150.0, 20.0], [100.0, 149.0]])
    });
}

#[test]
fn a_part_of_a_stipple_keeps_its_phase() {
    assert!(check(stippled_shapes) > 5000);
}

#[test]
fn a_scissor_box_at_odd_places_crops_exactly() {
    for shape in [detailed_triangle, stippled_shapes] {
        let mut twins = Twins::new();
        let mut scissored = |area: TGLRect| {
            twins.frame(|| {
                clear(BLUE);
                glScissor(area.x, 150 - area.y - area.height, area.width, area.height);
                enabled(GL_SCISSOR_TEST, shape);
            });
            twins.colors.clone()
        };
        let whole = scissored(rect(0, 0, 300, 150));
        for area in [rect(37, 21, 101, 55), rect(129, 63, 3, 9), rect(50, 50, 0, 20)] {
            for (i, color) in (0..).zip(scissored(area)) {
                let is_inside = (area.x..area.x + area.width).contains(&(i % 300))
                    && (area.y..area.y + area.height).contains(&(i / 300));
                assert_eq!(color, if is_inside { whole[i as usize] } else { BLUE }, "pixel {i} in {area:?}");
            }
        }
    }
}

#[test]
fn touching_changes_under_a_blend_blend_once() {
    let mut twins = Twins::new();
    for color in [GREEN, BLUE] {
        twins.frame(|| {
            clear(BLACK);
            for area in [rect(10, 10, 60, 60), rect(50, 50, 90, 60), rect(140, 50, 9, 9)] {
                fill(area, color);
            }
            glBlendFunc(GL_ONE, GL_ONE);
            enabled(GL_BLEND, || fill(rect(0, 0, 300, 150), 0x0001_0000));
        });
        assert!(twins.colors.iter().all(|color| color >> 16 == 0xff01));
    }
}

#[test]
fn any_viewport_keeps_to_the_surface_and_clears_ignore_it() {
    for (viewport, expected) in
        [([250, 100, 300, 150], 2500), ([-290, -140, 300, 150], 100), ([-999, -999, 4000, 4000], 45_000)]
    {
        let set_viewport = || glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        let filled = check(|| {
            set_viewport();
            fill(rect(0, 0, 300, 150), RED);
        });
        let cleared = check(|| {
            set_viewport();
            clear(RED);
        });
        assert_eq!((filled, cleared), (expected, 45_000));
    }
}

#[test]
fn movement_of_less_than_a_pixel_is_redrawn() {
    let mut twins = Twins::new();
    let pictures = [0.0, 0.2].map(|offset| {
        twins.frame(|| {
            clear(BLUE);
            primitive(GL_TRIANGLES, &[[10.1 + offset, 10.0], [90.1 + offset, 23.0], [40.1 + offset, 99.0]]);
        });
        twins.colors.clone()
    });
    assert!(pictures[0] != pictures[1]);
}

#[test]
fn zoomed_pixels_and_offset_bitmaps_are_bounded_where_they_land() {
    for (zoom, expected) in [([-3.0, -2.0], 9600), ([0.5, 1.5], 1200), ([-0.25, 1.0], 400)] {
        let changed = check(|| {
            glWindowPos2i(150, 85);
            glPixelZoom(zoom[0], zoom[1]);
            unsafe { glDrawPixels(40, 40, GL_RGBA, GL_UNSIGNED_BYTE, [0x80u8; 6400].as_ptr().cast()) };
        });
        assert_eq!(changed, expected);
    }
    let bitmap = || {
        glWindowPos2i(150, 85);
        unsafe { glBitmap(32, 8, 100.0, -40.0, 0.0, 0.0, [0xff; 32].as_ptr()) };
    };
    assert_eq!(check(bitmap), 256);
}

#[test]
fn tiny_and_uneven_surfaces_are_right_to_their_edges() {
    for (width, height) in [(1, 1), (33, 1), (1, 65), (129, 67)] {
        let mut twins = Twins::of_size(width, height);
        let sprite = Sprite::solid(9, 9, GREEN);
        for shown in [0, 1, 0] {
            twins.frame(|| {
                clear(BLUE);
                fill(rect(-5, -5, 500, 500), RED);
                sprite.copy_to(width - shown, height - 1);
            });
            assert_eq!(
                [twins.count(GREEN), twins.count(RED)],
                [shown, width * height - shown].map(|n| n as usize)
            );
        }
    }
}

#[test]
fn a_thousand_scattered_changes_are_all_reported() {
    let mut twins = Twins::of_size(2048, 1024);
    for color in [RED, GREEN] {
        let dot = Sprite::solid(1, 1, color);
        twins.frame(|| {
            clear(BLUE);
            (0..1024).for_each(|i| dot.copy_to(i % 32 * 64 + i / 32 % 2 * 32, i / 32 * 32));
        });
        assert_eq!(twins.count(color), 1024);
    }
}
