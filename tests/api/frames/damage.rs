//! Dirty rectangles cover no more than the cells (squares of 32x32 pixels) in which something changed.

use tgl::ffi::*;

use super::scenes::*;
use crate::support::colors::*;
use crate::support::*;

/// The width and height of most contexts here.
const SIZE: [i32; 2] = [320, 256];

/// The places of 2000 small quads, scattered over the surface.
fn scattered_quads() -> Vec<TGLRect> {
    let mut random = fastrand::Rng::with_seed(5);
    (0..2000).map(|_| rect(random.i32(0..SIZE[0]), random.i32(0..SIZE[1]), 5, 5)).collect()
}

/// Clears the surface, and draws each quad in a `glBegin` block of its own. All share one state, so they are
/// recorded together.
fn draw_quads(quads: &[TGLRect]) {
    clear(BLUE);
    for &quad in quads.iter() {
        fill(quad, BLACK | (quad.x * 7919 + quad.y) as u32);
    }
}

/// Checks that every dirty cell has a pixel of one of `bounds`, and that there is such a cell.
#[track_caller]
fn assert_within(rects: &[TGLRect], bounds: &[TGLRect]) {
    assert!(!rects.is_empty());
    let meets = |start: i32, other: i32, length: i32| start < other + length && other < start + 32;
    for dirty in rects {
        for y in (dirty.y..dirty.y + dirty.height).step_by(32) {
            for x in (dirty.x..dirty.x + dirty.width).step_by(32) {
                let touched = |area: &TGLRect| meets(x, area.x, area.width) && meets(y, area.y, area.height);
                assert!(bounds.iter().any(touched), "{rects:?} is more than {bounds:?}");
            }
        }
    }
}

#[test]
fn a_quad_that_moves_among_thousands_dirties_only_its_old_and_new_cells() {
    let context = damage_tracking_context(SIZE[0], SIZE[1]);
    let mut quads = scattered_quads();
    draw_quads(&quads);
    context.present();
    for place in [0, 1000, 1999] {
        // The second rectangle ends exactly on the edges of cells.
        for new in [rect(20, 30, 50, 40), rect(192, 128, 64, 32), rect(300, 250, 50, 40)] {
            let old = std::mem::replace(&mut quads[place], new);
            draw_quads(&quads);
            assert_within(&context.present(), &[old, new]);
        }
    }
}

#[test]
fn a_call_inserted_or_removed_before_the_rest_dirties_only_its_own_cells() {
    let context = damage_tracking_context(SIZE[0], SIZE[1]);
    let mut quads = scattered_quads();
    draw_quads(&quads);
    context.present();
    for place in [0, 700] {
        let extra = rect(100, 100, 10, 10);
        let old = quads[1500];
        let new = rect(place as i32 / 4, 200, 9, 9);
        quads[1500] = new;
        quads.insert(place, extra);
        draw_quads(&quads);
        assert_within(&context.present(), &[extra, old, new]);
        quads.remove(place);
        draw_quads(&quads);
        assert_within(&context.present(), &[extra]);
    }
}

#[test]
fn an_object_that_moves_by_any_route_dirties_only_its_old_and_new_cells() {
    let context = damage_tracking_context(SIZE[0], SIZE[1]);
    let image = new_image(40, 40, RED);
    let corners = [[0_i32, 0], [40, 0], [40, 40], [0, 40]];
    glNewList(1, GL_COMPILE);
    glRecti(0, 0, 40, 40);
    glEndList();
    unsafe { glVertexPointer(2, GL_INT, 0, corners.as_ptr().cast()) };
    glEnableClientState(GL_VERTEX_ARRAY);
    let routes: [&dyn Fn(TGLRect); 4] = [
        &|_| glCallList(1),
        &|_| glDrawArrays(GL_QUADS, 0, 4),
        &|place| tglBlitFast(image, place.x, place.y),
        &|_| unsafe {
            glRasterPos2i(0, 40);
            glDrawPixels(40, 40, GL_LUMINANCE, GL_UNSIGNED_BYTE, [9_u8; 1600].as_ptr().cast());
        },
    ];
    let quads = scattered_quads();
    let places = [rect(10, 10, 40, 40), rect(216, 152, 40, 40)];
    for draw in routes {
        let [_, rects] = places.map(|place| {
            draw_quads(&quads[..300]);
            glTranslatef(place.x as f32, place.y as f32, 0.0);
            draw(place);
            glLoadIdentity();
            fill(rect(0, 100, 320, 9), GREEN);
            context.present()
        });
        assert_within(&rects, &places);
    }
}

#[test]
fn a_diagonal_line_that_ends_on_the_edges_of_cells_dirties_none_beyond_them() {
    let context = damage_tracking_context(SIZE[0], SIZE[1]);
    let places = [rect(32, 32, 32, 32), rect(128, 96, 64, 64)];
    let [_, rects] = places.map(|TGLRect { x, y, width, .. }| {
        clear(BLUE);
        glBegin(GL_LINE_LOOP);
        for [right, down] in [[0, 0], [1, 1], [1, 0], [0, 1]] {
            glVertex2f((x + right * (width - 1)) as f32 + 0.5, (y + down * (width - 1)) as f32 + 0.5);
        }
        glEnd();
        context.present()
    });
    assert_within(&rects, &places);
}

#[test]
fn state_that_a_moving_object_leaves_behind_dirties_nothing_that_ignores_it() {
    let context = damage_tracking_context(SIZE[0], SIZE[1]);
    let quads = scattered_quads();
    let places = [rect(10, 10, 40, 40), rect(216, 152, 40, 40)];
    let [_, rects] = places.map(|place| {
        clear(BLUE);
        glTexCoord1i(place.x);
        glLineWidth(place.x as f32);
        glPointSize(place.x as f32);
        fill(place, BLACK | place.x as u32);
        glRasterPos2i(100, 100);
        unsafe { glDrawPixels(40, 40, GL_LUMINANCE, GL_UNSIGNED_BYTE, [9_u8; 1600].as_ptr().cast()) };
        for &quad in quads.iter() {
            fill(quad, GREEN);
        }
        glRasterPos2i(200, 50);
        unsafe { glBitmap(8, 2, 0.0, 0.0, 0.0, 0.0, [0xff; 8].as_ptr()) };
        context.present()
    });
    assert_within(&rects, &places);
}

#[test]
fn damage_is_tight_again_within_sixteen_frames_of_a_busy_stretch() {
    let quads = scattered_quads();
    for busy_frames in 1..32 {
        let context = damage_tracking_context(SIZE[0], SIZE[1]);
        for frame in 0..busy_frames {
            draw_quads(&quads);
            fill(rect(0, 0, SIZE[0], SIZE[1]), BLACK | frame);
            assert_eq!(area(&context.present()), SIZE[0] * SIZE[1]);
        }
        for frame in 0..20 {
            draw_step(frame % 2);
            let rects = context.present();
            if frame >= 15 {
                assert_within(&rects, &[0, 1].map(cell_of_step));
            }
        }
    }
}

#[test]
fn a_read_between_two_heavy_halves_of_a_frame_leaves_its_damage_tight() {
    let context = damage_tracking_context(SIZE[0], SIZE[1]);
    let quads = scattered_quads();
    for frame in 0..20 {
        draw_quads(&quads);
        context.color(0, 0);
        glTranslatef(1.0, 0.0, 0.0);
        draw_quads(&quads);
        glLoadIdentity();
        fill(cell_of_step(frame % 2), RED);
        let rects = context.present();
        if frame > 0 {
            assert_within(&rects, &[0, 1].map(cell_of_step));
        }
    }
}

#[test]
fn a_present_with_no_calls_keeps_the_picture_and_the_history() {
    let context = damage_tracking_context(200, 70);
    assert_eq!(dirty_rects(), []);
    draw_step(0);
    assert_eq!(context.present(), [rect(0, 0, 200, 70)]);
    assert_eq!(context.present(), []);
    assert_eq!(context.color(10, 40), RED);
    draw_step(0);
    assert_eq!(context.present(), []);
}

#[test]
fn without_dirty_rectangles_every_frame_is_drawn_and_reported_whole() {
    let context = damage_tracking_context(200, 70);
    tglSetOption(TGL_DIRTY_RECTS, 0);
    for _ in 0..3 {
        draw_step(0);
        assert_eq!(context.present(), [rect(0, 0, 200, 70)]);
        assert_eq!(statistics().tilesSkipped, 0);
    }
}
