//! Drawing, copying and reading rectangles of pixels, and bitmaps.

use std::ptr;

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

/// Along one axis of an image that has `count` pixels and starts at `origin`, the pixel that covers the
/// centre of the window's pixel `at`.
fn covering(origin: f32, zoom: f32, count: i32, at: i32) -> Option<i32> {
    (0..count).find(|&i| {
        let [a, b] = [i, i + 1].map(|edge| origin + zoom * edge as f32);
        (a.min(b)..a.max(b)).contains(&(at as f32 + 0.5))
    })
}

#[test]
fn zoomed_images_cover_the_pixels_whose_centres_they_hold() {
    let _context = TestContext::new(40, 40);
    let mut random = Rng::with_seed(4);
    for _ in 0..200 {
        let size = [(); 2].map(|()| random.i32(1..50));
        let origin = [(); 2].map(|()| random.i32(-80..240) as f32 / 4.0);
        let zoom = [(); 2].map(|()| random.i32(-24..=24) as f32 / 8.0);
        let colors = random_colors(&mut random, size[0] * size[1]);
        clear(0);
        glWindowPos2f(origin[0], origin[1]);
        glPixelZoom(zoom[0], zoom[1]);
        draw_colors(size[0], &colors);
        for (i, drawn) in (0..).zip(read_colors(40, 40)) {
            let [x, y] = [(0, i % 40), (1, i / 40)]
                .map(|(axis, at)| covering(origin[axis], zoom[axis], size[axis], at));
            let expected = x.zip(y).map_or(NOTHING, |(x, y)| colors[(y * size[0] + x) as usize]);
            assert_eq!(drawn, expected, "pixel {i} of {size:?} at {origin:?}, zoomed by {zoom:?}");
        }
    }
}

#[test]
fn extreme_positions_and_zooms_are_harmless() {
    let _context = TestContext::new(4, 4);
    for position in [0.0, 1e38, -1e38, f32::INFINITY, f32::NAN] {
        for zoom in [1e-38, 1e38, -1e38, f32::INFINITY, f32::NAN] {
            glWindowPos2f(position, position);
            glPixelZoom(zoom, zoom);
            draw_colors(2, &[RED; 4]);
            glCopyPixels(i32::MIN, i32::MAX, i32::MAX, i32::MAX, GL_COLOR);
            glCopyPixels(-5, -5, i32::MAX, i32::MAX, GL_DEPTH);
            unsafe { glBitmap(1, 1, zoom, position, zoom, zoom, &0xff) };
        }
    }
    glWindowPos2i(0, 0);
    glPixelZoom(1e30, 1e30);
    draw_colors(2, &[GREEN, RED, RED, RED]);
    assert_eq!(read_colors(4, 4), [GREEN; 16]);
    assert_no_error();
}

#[test]
fn pixels_are_fragments_but_take_no_polygon_stipple() {
    let _context = TestContext::new(4, 1);
    new_texture(GL_TEXTURE_2D);
    upload(2, &[WHITE, [0, 255, 255, 255]]);
    glTexCoord2f(0.75, 0.0);
    glWindowPos3f(0.0, 0.0, 0.5);
    glTexCoord2f(0.25, 0.0);

    glEnable(GL_DEPTH_TEST);
    glColorMask(0, 0, 0, 0);
    draw([4, 1], GL_DEPTH_COMPONENT, GL_FLOAT, &[0.25_f32, 0.75, 0.75, 0.75]);
    glColorMask(1, 1, 1, 1);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 3, 1);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.5);
    glEnable(GL_POLYGON_STIPPLE);
    unsafe { glPolygonStipple([0; 128].as_ptr()) };
    draw_colors(4, &[WHITE, WHITE, [255, 255, 255, 9], WHITE]);
    assert_eq!(read_colors(4, 1), [NOTHING, [0, 255, 255, 255], NOTHING, NOTHING]);
}

#[test]
fn stencil_values_obey_only_the_write_mask_and_the_scissor_box() {
    let _context = TestContext::new(2, 1);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 0, 0xff);
    glStencilMask(0x0f);
    glEnable(GL_SCISSOR_TEST);
    glScissor(1, 0, 1, 1);
    draw([2, 1], GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &[0x77_u8; 2]);
    assert_eq!(read::<u32>([0, 0], [2, 1], GL_STENCIL_INDEX, GL_UNSIGNED_INT), [0, 7]);
    assert_eq!(read_colors(2, 1), [NOTHING; 2]);
}

#[test]
fn an_overlapping_copy_takes_its_source_as_of_the_call() {
    let _context = TestContext::new(80, 80);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    let mut random = Rng::with_seed(5);
    for (buffer, format, kind, bits) in [
        (GL_COLOR, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, u32::MAX),
        (GL_DEPTH, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, u32::MAX),
        (GL_STENCIL, GL_STENCIL_INDEX, GL_UNSIGNED_INT, 0xff),
    ] {
        glWindowPos2i(0, 0);
        draw([80, 80], format, kind, &(0..6400).map(|_| random.u32(..) & bits).collect::<Vec<_>>());
        let before: Vec<u32> = read([0, 0], [80, 80], format, kind);
        // The source's first ten columns are outside the buffer.
        glWindowPos2i(3, 20);
        glCopyPixels(-10, 5, 60, 50, buffer);
        for (i, value) in read::<u32>([0, 0], [80, 80], format, kind).into_iter().enumerate() {
            let copied = (13..63).contains(&(i % 80)) && (20..70).contains(&(i / 80));
            assert_eq!(value, before[if copied { i - 13 - 15 * 80 } else { i }], "pixel {i} of {buffer:#x}");
        }
    }
    glCopyPixels(0, 0, 1, 1, GL_RGBA);
    assert_error(GL_INVALID_ENUM);
}

#[test]
fn a_read_leaves_the_pixels_outside_the_buffer_alone() {
    let _context = TestContext::new(2, 1);
    draw_colors(2, &[RED, GREEN]);
    let mut pixels = [BLUE; 12];
    unsafe {
        glReadPixels(-1, -1, 4, 3, GL_RGBA, GL_UNSIGNED_BYTE, pixels.as_mut_ptr().cast());
        glReadPixels(i32::MAX, i32::MIN, 4, 3, GL_RGBA, GL_UNSIGNED_BYTE, pixels.as_mut_ptr().cast());
    }
    assert_eq!(pixels, [[BLUE; 4], [BLUE, RED, GREEN, BLUE], [BLUE; 4]].as_flattened());
    assert_no_error();
}

#[test]
fn the_surface_itself_can_be_a_source_and_a_destination() {
    let _context = TestContext::new(1, 3);
    draw_colors(1, &[RED, GREEN, BLUE]);
    let mut surface = own_surface();
    glPixelStorei(GL_UNPACK_ROW_LENGTH, surface.pitch / 4);
    unsafe { glDrawPixels(1, 3, GL_BGRA, GL_UNSIGNED_BYTE, surface.pixels) };
    assert_eq!(read_colors(1, 3), [BLUE, GREEN, RED]);

    glPixelStorei(GL_PACK_ROW_LENGTH, surface.pitch / 4);
    unsafe {
        assert!(tglLockSurface(&mut surface));
        glReadPixels(0, 0, 1, 3, GL_BGRA, GL_UNSIGNED_BYTE, surface.pixels);
        glDrawPixels(1, 3, GL_BGRA, GL_UNSIGNED_BYTE, surface.pixels);
        assert_refused(GL_INVALID_OPERATION, "locked");
        tglUnlockSurface(ptr::null());
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    assert_eq!(read_colors(1, 3), [RED, GREEN, BLUE]);
}

#[test]
fn a_bitmap_is_drawn_about_its_origin_and_moves_the_raster_position() {
    let _context = TestContext::new(5, 2);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelZoom(3.0, 3.0);
    glColor3f(1.0, 0.0, 0.0);
    glWindowPos2f(0.75, 1.0);
    glColor3f(0.0, 1.0, 0.0);
    unsafe {
        glBitmap(3, 2, 1.0, 1.0, 1.0, 0.0, [0b1010_0000, 0b1101_1111].as_ptr());
        glBitmap(0, 0, 0.0, 0.0, 2.0, -1.0, ptr::null());
        glPixelStorei(GL_UNPACK_LSB_FIRST, 1);
        glBitmap(2, 1, 0.0, 0.0, 0.0, 0.0, &0b10);
    }
    let rows = [[NOTHING, RED, NOTHING, NOTHING, RED], [RED, NOTHING, NOTHING, NOTHING, NOTHING]];
    assert_eq!(read_colors(5, 2), rows.as_flattened());
    assert_eq!(get_floats(GL_CURRENT_RASTER_POSITION), [3.75, 0.0, 0.0, 1.0]);
}

#[test]
fn a_bitmap_lands_on_the_whole_position_that_was_meant() {
    let _context = TestContext::new(333, 1);
    glMatrixMode(GL_PROJECTION);
    glOrtho(0.0, 333.0, 0.0, 1.0, -1.0, 1.0);
    for x in 0..333 {
        glRasterPos2i(x, 0);
        unsafe { glBitmap(1, 1, 0.0, 0.0, 0.0, 0.0, &0x80) };
    }
    assert_eq!(read_colors(333, 1), [WHITE; 333]);
}

#[test]
fn the_polygon_stipple_is_unpacked_and_packed() {
    let _context = TestContext::new(2, 2);
    let mut pattern: Vec<u8> = (0..128).collect();
    pattern[0] = 0b01;
    pattern[4] = 0b10;
    glPixelStorei(GL_UNPACK_LSB_FIRST, 1);
    let mut returned = [0; 128];
    unsafe {
        glPolygonStipple(pattern.as_ptr());
        glGetPolygonStipple(returned.as_mut_ptr());
    }
    assert_eq!(returned.map(u8::reverse_bits), *pattern);
    glEnable(GL_POLYGON_STIPPLE);
    draw_texture();
    assert_eq!(read_colors(2, 2), [WHITE, NOTHING, NOTHING, WHITE]);
}

#[test]
fn the_same_pixels_in_the_next_frame_are_no_damage() {
    let context = TestContext::new(128, 128);
    let frame = |color| {
        clear(0);
        glWindowPos2i(40, 40);
        draw_colors(2, &[RED, color]);
        glWindowPos2i(100, 100);
        glCopyPixels(40, 40, 2, 1, GL_COLOR);
        area(&context.present())
    };
    frame(GREEN);
    assert_eq!(frame(GREEN), 0);
    assert_eq!(frame(BLUE), 2 * 32 * 32);
    assert_eq!(read::<Rgba>([100, 100], [2, 1], GL_RGBA, GL_UNSIGNED_BYTE), [RED, BLUE]);
}
