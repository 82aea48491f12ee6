//! Scale, bias, index arithmetic and pixel maps.

use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

#[test]
fn scale_and_bias_apply_to_drawing_reading_copying_and_uploading() {
    let _context = TestContext::new(2, 1);
    let color = [100, 51, 200, 255];
    let changed = [50, 102, 255, 0];
    let with_transfer = |action: &dyn Fn() -> Rgba| {
        glWindowPos2i(0, 0);
        draw_colors(2, &[color; 2]);
        glPushAttrib(GL_PIXEL_MODE_BIT);
        glPixelTransferf(GL_RED_SCALE, 0.5);
        glPixelTransferf(GL_GREEN_BIAS, 0.2);
        glPixelTransferi(GL_BLUE_SCALE, 2);
        glPixelTransferi(GL_ALPHA_BIAS, -3);
        assert_eq!(get_floats(GL_GREEN_BIAS), [0.2]);
        let result = action();
        glPopAttrib();
        result
    };
    assert_eq!(with_transfer(&|| read_colors(1, 1)[0]), changed);

    let actions: [&dyn Fn(); 2] = [&|| draw_colors(1, &[color]), &|| glCopyPixels(1, 0, 1, 1, GL_COLOR)];
    for action in actions {
        with_transfer(&|| (action(), NOTHING).1);
        assert_eq!(read_colors(2, 1), [changed, color]);
    }

    // `glGetTexImage` does not apply pixel transfer a second time.
    let actions: [&dyn Fn(); 2] =
        [&|| upload(1, &[color]), &|| glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, 1, 1, 0)];
    for action in actions {
        assert_eq!(with_transfer(&|| (action(), texels(GL_TEXTURE_2D, 0)[0]).1), changed);
    }
    assert_no_error();
}

#[test]
fn depths_are_scaled_biased_and_clamped() {
    let _context = TestContext::new(2, 1);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glPixelTransferf(GL_DEPTH_SCALE, -2.0);
    glPixelTransferf(GL_DEPTH_BIAS, 1.0);
    draw([2, 1], GL_DEPTH_COMPONENT, GL_FLOAT, &[0.375_f32, 0.75]);
    let depths: Vec<f32> = read([0, 0], [2, 1], GL_DEPTH_COMPONENT, GL_FLOAT);
    assert!((depths[0] - 0.5).abs() < 1e-6 && depths[1] == 1.0, "{depths:?}");
}

#[test]
fn components_go_through_their_maps() {
    let _context = TestContext::new(1, 1);
    unsafe {
        glPixelMapfv(GL_PIXEL_MAP_R_TO_R, 3, [1.0, 0.2, 7.0].as_ptr());
        glPixelMapusv(GL_PIXEL_MAP_G_TO_G, 2, [0xffff, 0x4444].as_ptr());
        glPixelMapuiv(GL_PIXEL_MAP_A_TO_A, 1, [0x8888_8888].as_ptr());
    }
    glPixelTransferi(GL_MAP_COLOR, 1);
    upload(2, &[[100, 100, 9, 9], [250, 250, 9, 9]]);
    assert_eq!(texels(GL_TEXTURE_2D, 0), [[51, 255, 0, 0x88], [255, 0x44, 0, 0x88]]);

    let mut floats = [0.0; 3];
    let mut shorts = [0; 3];
    let mut integers = [0; 2];
    unsafe {
        glGetPixelMapfv(GL_PIXEL_MAP_R_TO_R, floats.as_mut_ptr());
        glGetPixelMapusv(GL_PIXEL_MAP_R_TO_R, shorts.as_mut_ptr());
        glGetPixelMapuiv(GL_PIXEL_MAP_G_TO_G, integers.as_mut_ptr());
    }
    assert_eq!(
        (floats, shorts, integers),
        ([1.0, 0.2, 1.0], [0xffff, 0x3333, 0xffff], [u32::MAX, 0x4444_4444])
    );
    assert_eq!([GL_PIXEL_MAP_R_TO_R_SIZE, GL_PIXEL_MAP_B_TO_B_SIZE].map(get_integer), [3, 1]);
    assert_no_error();
}

#[test]
fn indices_are_shifted_offset_and_looked_up() {
    let _context = TestContext::new(3, 1);
    unsafe {
        glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 4, [0.0, 0.2, 0.4, 0.6].as_ptr());
        glPixelMapfv(GL_PIXEL_MAP_I_TO_A, 2, [1.0, 0.0].as_ptr());
        glPixelMapuiv(GL_PIXEL_MAP_S_TO_S, 4, [10, 20, 30, 300].as_ptr());
    }
    glPushAttrib(GL_PIXEL_MODE_BIT);
    glPixelTransferi(GL_INDEX_SHIFT, -1);
    glPixelTransferi(GL_INDEX_OFFSET, 1);
    glPixelTransferi(GL_MAP_STENCIL, 1);
    // A colour's scale has no effect on an image of indices.
    glPixelTransferf(GL_RED_SCALE, 0.0);
    draw([3, 1], GL_COLOR_INDEX, GL_UNSIGNED_BYTE, &[0_u8, 5, 6]);
    draw([3, 1], GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &[0_u8, 5, 6]);
    glPopAttrib();
    assert_eq!(read_colors(3, 1), [[51, 0, 0, 0], [153, 0, 0, 0], [0, 0, 0, 255]]);
    assert_eq!(read::<u32>([0, 0], [3, 1], GL_STENCIL_INDEX, GL_UNSIGNED_INT), [20, 300 - 256, 10]);

    glPixelTransferi(GL_INDEX_SHIFT, 8);
    assert_eq!(read::<u32>([0, 0], [1, 1], GL_STENCIL_INDEX, GL_UNSIGNED_INT), [20 << 8]);
    for shift in [i32::MIN, i32::MAX] {
        glPixelTransferi(GL_INDEX_SHIFT, shift);
        assert_eq!(read::<u32>([0, 0], [1, 1], GL_STENCIL_INDEX, GL_UNSIGNED_INT), [0]);
    }
    assert_no_error();
}

#[test]
fn a_list_keeps_the_pixels_and_applies_the_transfer_of_the_moment() {
    let _context = TestContext::new(1, 1);
    let mut color = [[200, 100, 0, 255]];
    glPixelTransferf(GL_GREEN_SCALE, 0.0);
    glNewList(1, GL_COMPILE);
    draw_colors(1, &color);
    glEndList();
    color[0] = BLUE;
    std::hint::black_box(&color);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1000);
    glPixelTransferf(GL_GREEN_SCALE, 2.0);
    glCallList(1);
    glPixelTransferf(GL_GREEN_SCALE, 1.0);
    assert_eq!(read_colors(1, 1), [[200, 200, 0, 255]]);
}

#[test]
fn bad_maps_and_modes_are_refused() {
    let _context = TestContext::new(1, 1);
    let too_many = get_integer(GL_MAX_PIXEL_MAP_TABLE) + 1;
    for (map, size, error) in [
        (GL_PIXEL_MAP_I_TO_R, 3, GL_INVALID_VALUE),
        (GL_PIXEL_MAP_R_TO_R, 0, GL_INVALID_VALUE),
        (GL_PIXEL_MAP_R_TO_R, -1, GL_INVALID_VALUE),
        (GL_PIXEL_MAP_R_TO_R, too_many, GL_INVALID_VALUE),
        (GL_RED, 1, GL_INVALID_ENUM),
    ] {
        unsafe { glPixelMapfv(map, size, [0.0; 3].as_ptr()) };
        assert_error(error);
    }
    glPixelTransferi(GL_ZOOM_X, 1);
    assert_error(GL_INVALID_ENUM);
}
