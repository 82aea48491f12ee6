//! Clears, write masks, draw buffers and accumulation.

use tgl::ffi::*;

use super::probes::{assert_color, context, context_with, depth_at, get, pixel, stencil_at};

const ALL_BUFFERS: GLbitfield =
    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT;

fn clear_to([red, green, blue, alpha]: [f32; 4]) {
    glClearColor(red, green, blue, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

#[test]
fn a_clear_writes_the_named_buffers_whatever_the_tests_and_viewport() {
    for mask in [0, GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT, ALL_BUFFERS] {
        let _context = context();
        for capability in [GL_ALPHA_TEST, GL_DEPTH_TEST, GL_BLEND, GL_COLOR_LOGIC_OP] {
            glEnable(capability);
        }
        glAlphaFunc(GL_NEVER, 0.0);
        glDepthFunc(GL_NEVER);
        glLogicOp(GL_NOOP);
        glViewport(0, 0, 1, 1);
        glClearColor(0.2, 0.4, 0.6, 0.8);
        glClearDepth(0.0);
        glClearStencil(0x1234);
        glClear(mask);
        assert_eq!(pixel(9, 9), if mask & GL_COLOR_BUFFER_BIT != 0 { [51, 102, 153, 204] } else { [0; 4] });
        assert_eq!(depth_at(9, 9), if mask & GL_DEPTH_BUFFER_BIT != 0 { 0.0 } else { 1.0 });
        assert_eq!(stencil_at(9, 9), if mask & GL_STENCIL_BUFFER_BIT != 0 { 0x34 } else { 0 });
    }
}

#[test]
fn colour_masks_hold_for_draws_clears_and_returns() {
    let writers: [fn(); 3] = [|| glRecti(-1, -1, 1, 1), || clear_to([1.0; 4]), || glAccum(GL_RETURN, 1.0)];
    for format in [TGL_FORMAT_RGBA8888, TGL_FORMAT_RGBX8888] {
        let _context = context_with(format, &[(GL_ACCUM_RED_BITS, 16)]);
        glAccum(GL_ADD, 1.0);
        for write in writers {
            for bits in 0..16 {
                let mask = [0, 1, 2, 3].map(|channel| bits >> channel & 1);
                glColorMask(1, 1, 1, 1);
                clear_to([0.2; 4]);
                glColorMask(mask[0], mask[1], mask[2], mask[3]);
                write();
                let mut expected = mask.map(|written| if written != 0 { 255 } else { 51 });
                if format == TGL_FORMAT_RGBX8888 {
                    expected[3] = 255;
                }
                assert_eq!(pixel(4, 4), expected);
            }
        }
    }
}

#[test]
fn a_clear_obeys_the_depth_and_stencil_masks() {
    let _context = context();
    glClearStencil(0xaa);
    glClear(GL_STENCIL_BUFFER_BIT);
    glDepthMask(0);
    glStencilMask(0x0f);
    glClearDepth(0.0);
    glClearStencil(0x55);
    glClear(ALL_BUFFERS);
    assert_eq!((depth_at(1, 1), stencil_at(1, 1)), (1.0, 0xa5));
}

#[test]
fn every_name_for_the_front_buffer_draws_and_none_does_not() {
    for buffer in [GL_NONE, GL_FRONT, GL_FRONT_LEFT, GL_LEFT, GL_FRONT_AND_BACK] {
        let _context = context();
        glEnable(GL_DEPTH_TEST);
        glDrawBuffer(buffer);
        clear_to([1.0; 4]);
        glRecti(-1, -1, 0, 1);
        assert_eq!([pixel(1, 1), pixel(30, 1)], [if buffer == GL_NONE { [0; 4] } else { [255; 4] }; 2]);
        assert!(depth_at(1, 1) < 1.0);
    }
}

#[test]
fn feedback_mode_neither_clears_nor_accumulates() {
    let _context = context();
    let mut buffer = [0.0; 4];
    unsafe { glFeedbackBuffer(4, GL_2D, buffer.as_mut_ptr()) };
    glAccum(GL_ADD, 1.0);
    glRenderMode(GL_FEEDBACK);
    clear_to([1.0; 4]);
    glAccum(GL_RETURN, 1.0);
    glRenderMode(GL_RENDER);
    assert_eq!(pixel(0, 0), [0; 4]);
}

#[test]
fn the_accumulation_buffer_follows_its_arithmetic() {
    let _context = context();
    let first = [0.2, 0.4, 0.6, 0.8];
    let second = [1.0, 0.0, 0.2, 0.4];
    glClearAccum(0.1, -0.1, 0.0, 0.2);
    glClear(GL_ACCUM_BUFFER_BIT);
    glAccum(GL_RETURN, 2.0);
    assert_color(pixel(3, 3), [0.2, 0.0, 0.0, 0.4], 1);

    clear_to(first);
    glAccum(GL_LOAD, 0.5);
    clear_to(second);
    glAccum(GL_ACCUM, -0.25);
    glAccum(GL_ADD, 0.2);
    glAccum(GL_MULT, 0.5);
    glAccum(GL_RETURN, 3.0);
    let expected = std::array::from_fn(|i| (first[i] * 0.5 - second[i] * 0.25 + 0.2) * 0.5 * 3.0);
    assert_color(pixel(3, 3), expected, 1);
}

#[test]
fn accumulation_keeps_within_the_scissor_box() {
    let _context = context();
    glScissor(0, 0, 8, 8);
    glEnable(GL_SCISSOR_TEST);
    glAccum(GL_ADD, 1.0);
    glScissor(4, 4, 8, 8);
    glAccum(GL_RETURN, 1.0);
    assert_eq!([2, 6, 10].map(|place| pixel(place, place)[0]), [0, 255, 0]);
}

#[test]
fn absent_buffers_have_no_bits_and_cannot_accumulate() {
    let _context = context_with(TGL_FORMAT_RGB565, &[(GL_DEPTH_BITS, 0), (GL_STENCIL_BITS, 0)]);
    for name in [GL_ALPHA_BITS, GL_DEPTH_BITS, GL_STENCIL_BITS, GL_ACCUM_RED_BITS] {
        assert_eq!(get(name), [0.0]);
    }
    glClear(ALL_BUFFERS);
    assert_eq!(glGetError(), GL_NO_ERROR);
    glAccum(GL_LOAD, 1.0);
    assert_eq!(glGetError(), GL_INVALID_OPERATION);
}
