//! Depth buffers of floats (`ARB_depth_buffer_float`), with and without samples.

use tgl::ffi::*;

use crate::support::colors::*;
use crate::support::offscreen::*;
use crate::support::sprite::Sprite;
use crate::support::*;

const SIDE: i32 = 128;

/// Binds a new framebuffer with colours and float depths, in which a vertex's z is its depth exactly. The depth
/// test keeps the greater depth, and the buffer is cleared to 0.
fn reversed_float_target(samples: i32) -> GLuint {
    let framebuffer = new_framebuffer();
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, [SIDE; 2]);
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, samples, [SIDE; 2]);
    glViewport(0, 0, SIDE, SIDE);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glClearDepth(0.0);
    clear(BLACK);
    framebuffer
}

/// Fills the viewport with a quad whose depth runs from `left` to `right`.
fn ramp(left: f32, right: f32) {
    block(GL_QUADS, || {
        for [x, y, z] in [[-1.0, -1.0, left], [1.0, -1.0, right], [1.0, 1.0, right], [-1.0, 1.0, left]] {
            glVertex3f(x, y, z);
        }
    });
}

fn bottom_row_of_depths() -> Vec<f32> {
    texels::read([0, 0], [SIDE, 1], GL_DEPTH_COMPONENT, GL_FLOAT)
}

#[test]
fn depths_far_below_one_step_of_24_bits_stay_apart() {
    let _context = TestContext::new(4, 4);
    for samples in [0, 4] {
        let resolved = reversed_float_target(0);
        let target = reversed_float_target(samples);
        let depth: f32 = 3e-12;
        for (color, depth) in [(RED, depth), (GREEN, depth.next_up()), (BLUE, depth.next_up()), (RED, depth)]
        {
            set_color(color);
            ramp(depth, depth);
        }
        blit_whole(target, resolved, [SIDE; 2], GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
        assert_eq!(read_pixel(40, 50), GREEN);
        assert_eq!(bottom_row_of_depths(), [depth.next_up(); SIDE as usize]);
    }
    assert_no_error();
}

#[test]
fn small_depths_are_interpolated_to_their_own_precision() {
    let _context = TestContext::new(4, 4);
    for writes_colors in [0, 1] {
        glColorMask(writes_colors, writes_colors, writes_colors, writes_colors);
        reversed_float_target(0);
        ramp(1e-9, 9e-9);
        for (x, depth) in bottom_row_of_depths().into_iter().enumerate() {
            let expected = 1e-9 + 8e-9 * (x as f32 + 0.5) / SIDE as f32;
            assert!((depth / expected - 1.0).abs() < 1e-6, "{depth} for {expected} at {x}");
        }
    }
}

#[test]
fn a_unit_of_polygon_offset_is_one_step_of_the_greatest_depth() {
    let _context = TestContext::new(4, 4);
    reversed_float_target(0);
    glPolygonOffset(0.0, 5.0);
    glLineWidth(3.0);
    for (mode, offset) in [(GL_FILL, GL_POLYGON_OFFSET_FILL), (GL_LINE, GL_POLYGON_OFFSET_LINE)] {
        glPolygonMode(GL_FRONT_AND_BACK, mode);
        for depth in [0.7_f32, 0.01, 3e-12] {
            clear(BLACK);
            enabled(offset, || ramp(depth, depth));
            assert_eq!(
                bottom_row_of_depths()[60].to_bits(),
                depth.to_bits() + 5,
                "{depth} in mode {mode:#x}"
            );
        }
    }
}

#[test]
fn clears_bitmaps_and_depth_images_store_floats() {
    let _context = TestContext::new(4, 4);
    reversed_float_target(0);
    assert_eq!(get_integer(GL_DEPTH_BITS), 32);
    glClearDepth(1e-20);
    clear(BLACK);
    glWindowPos3f(1.0, 0.0, 1e-10);
    unsafe { glBitmap(1, 1, 0.0, 0.0, 0.0, 0.0, [0x80; 4].as_ptr()) };
    let image = Sprite::of(3, &[0xffff_u16, 7, 0x3333], TGL_FORMAT_DEPTH16, Some(7));
    tglBlitZBuffer(image.0, 2, SIDE - 1);
    // The first of these pixels has that depth already, and fails the test.
    tglBlitWithDepth(Sprite::solid(3, 1, RED).0, Sprite::depth(3, &[0x3333; 3]).0, 4, SIDE - 1);
    let captured = Sprite::capture(rect(4, SIDE - 1, 1, 1), GL_DEPTH_BUFFER_BIT);
    tglBlitZBuffer(captured.0, 8, SIDE - 1);
    assert_eq!(bottom_row_of_depths()[..9], [1e-20, 1e-10, 1.0, 1e-20, 0.2, 0.2, 0.2, 1e-20, 0.2]);
    assert_eq!([read_pixel(4, 0), read_pixel(5, 0)], [BLACK, RED]);
    assert_no_error();
}
