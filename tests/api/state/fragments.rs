//! The per-fragment operations, checked against the specification's formulas in plain code.

use glam::Vec4;
use tgl::ffi::*;

use super::probes::{SIZE, assert_color, assert_covers, context, context_with, depth_at, pixel, stencil_at};

/// Whether the comparison `function` passes for a fragment's value and the buffer's.
fn passes<T: PartialOrd>(function: GLenum, incoming: T, stored: T) -> bool {
    match function {
        GL_NEVER => false,
        GL_LESS => incoming < stored,
        GL_EQUAL => incoming == stored,
        GL_LEQUAL => incoming <= stored,
        GL_GREATER => incoming > stored,
        GL_NOTEQUAL => incoming != stored,
        GL_GEQUAL => incoming >= stored,
        _ => true,
    }
}

/// Covers the surface at a window depth.
fn cover(depth: f64) {
    glDepthRange(depth, depth);
    glRecti(-1, -1, 1, 1);
}

/// Converts a colour's channels to the range 0 to 1.
fn unit(color: [u8; 4]) -> Vec4 {
    Vec4::from_array(color.map(f32::from)) / 255.0
}

/// Clears to `destination`, draws `source` over it, and returns the resulting pixel.
fn draw_over(source: [u8; 4], destination: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, alpha] = unit(destination).into();
    glClearColor(red, green, blue, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
    unsafe { glColor4ubv(source.as_ptr()) };
    cover(0.5);
    pixel(7, 9)
}

#[test]
fn the_scissor_box_limits_draws_and_clears() {
    let boxes =
        [[3, 5, 10, 20], [-4, -6, 9, 9], [30, 2, i32::MAX, i32::MAX], [4, 4, 0, 3], [i32::MIN, 0, 5, 5]];
    for [x0, y0, width, height] in boxes {
        for clears in [false, true] {
            let _context = context();
            glEnable(GL_SCISSOR_TEST);
            glScissor(x0, y0, width, height);
            glClearColor(1.0, 1.0, 1.0, 1.0);
            if clears {
                glClear(GL_COLOR_BUFFER_BIT)
            } else {
                cover(0.5)
            }
            assert_covers(|x, y| {
                (x0..x0.saturating_add(width)).contains(&x) && (y0..y0.saturating_add(height)).contains(&y)
            });
        }
    }
}

#[test]
fn the_alpha_test_compares_with_its_reference() {
    let _context = context();
    glEnable(GL_ALPHA_TEST);
    for function in GL_NEVER..=GL_ALWAYS {
        for (reference, alpha) in [(0, 0), (0, 1), (100, 99), (100, 100), (100, 101), (255, 254), (255, 255)]
        {
            glAlphaFunc(function, f32::from(reference) / 255.0);
            let drawn = draw_over([255, 0, 0, alpha], [0; 4])[0] != 0;
            assert_eq!(drawn, passes(function, alpha, reference), "{function:#x}, {alpha}, {reference}");
        }
    }
}

#[test]
fn the_alpha_test_sees_lit_alpha_in_a_pass_that_writes_no_colour() {
    let _context = context();
    for capability in [GL_LIGHTING, GL_DEPTH_TEST] {
        glEnable(capability);
    }
    glColorMask(0, 0, 0, 0);
    glAlphaFunc(GL_GREATER, 0.5);
    unsafe { glMaterialfv(GL_FRONT, GL_DIFFUSE, [0.25; 4].as_ptr()) };
    cover(0.5);
    glEnable(GL_ALPHA_TEST);
    cover(0.25);
    assert!((depth_at(1, 1) - 0.5).abs() < 1e-6);
}

/// The value that a stencil operation leaves, before the write mask.
fn stencil_result(operation: GLenum, stored: u8, reference: u8) -> u8 {
    match operation {
        GL_ZERO => 0,
        GL_REPLACE => reference,
        GL_INCR => stored.saturating_add(1),
        GL_DECR => stored.saturating_sub(1),
        GL_INVERT => !stored,
        GL_INCR_WRAP => stored.wrapping_add(1),
        GL_DECR_WRAP => stored.wrapping_sub(1),
        _ => stored,
    }
}

#[test]
fn the_stencil_and_depth_tests_follow_their_model() {
    let operations = [GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP];
    let _context = context();
    let mut random = fastrand::Rng::with_seed(5);
    glEnable(GL_STENCIL_TEST);
    for round in 0..1000 {
        let [stored, reference, value_mask, write_mask] =
            [(); 4].map(|()| [0, 255, 255, random.u8(..)][random.usize(..4)]);
        let [stencil_function, depth_function] = [(); 2].map(|()| random.u32(GL_NEVER..=GL_ALWAYS));
        let [fail, depth_fail, pass] = [(); 3].map(|()| operations[random.usize(..8)]);
        let tests_depth = random.u8(..4) != 0;
        let writes_depth = random.bool();
        let depth = [0.25, 0.5, 0.75][round % 3];

        glPushAttrib(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glClearStencil(stored.into());
        glClearDepth(0.5);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glStencilFunc(stencil_function, reference.into(), value_mask.into());
        glStencilOp(fail, depth_fail, pass);
        glStencilMask(write_mask.into());
        glDepthFunc(depth_function);
        glDepthMask(writes_depth.into());
        if tests_depth {
            glEnable(GL_DEPTH_TEST);
        }
        cover(depth);
        glPopAttrib();

        let (operation, drawn) = if !passes(stencil_function, reference & value_mask, stored & value_mask) {
            (fail, false)
        } else if tests_depth && !passes(depth_function, depth, 0.5) {
            (depth_fail, false)
        } else {
            (pass, true)
        };
        let stencil = stencil_result(operation, stored, reference) & write_mask | stored & !write_mask;
        let depth = if drawn && tests_depth && writes_depth { depth } else { 0.5 };
        assert_eq!((pixel(3, 4)[0] != 0, stencil_at(3, 4)), (drawn, stencil), "round {round}");
        assert!((f64::from(depth_at(3, 4)) - depth).abs() < 1e-6, "round {round}");
    }
}

#[test]
fn tests_pass_on_a_surface_without_their_buffers() {
    let _context = context_with(TGL_FORMAT_RGBA8888, &[(GL_DEPTH_BITS, 0), (GL_STENCIL_BITS, 0)]);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    cover(0.5);
    assert_eq!(pixel(SIZE - 1, 0), [255; 4]);
}

fn blend_factor(factor: GLenum, source: Vec4, destination: Vec4, constant: Vec4) -> Vec4 {
    match factor {
        GL_ZERO => Vec4::ZERO,
        GL_SRC_COLOR => source,
        GL_SRC_ALPHA => Vec4::splat(source.w),
        GL_DST_COLOR => destination,
        GL_DST_ALPHA => Vec4::splat(destination.w),
        GL_CONSTANT_COLOR => constant,
        GL_CONSTANT_ALPHA => Vec4::splat(constant.w),
        GL_SRC_ALPHA_SATURATE => Vec4::splat(source.w.min(1.0 - destination.w)).with_w(1.0),
        // Each remaining factor is one minus the factor whose `GLenum` is one less.
        _ => 1.0 - blend_factor(factor - 1, source, destination, constant),
    }
}

#[test]
fn blending_follows_its_equation_with_and_without_destination_alpha() {
    let factors: Vec<_> = (GL_ZERO..=GL_ONE)
        .chain(GL_CONSTANT_COLOR..=GL_ONE_MINUS_CONSTANT_ALPHA)
        .chain(GL_SRC_COLOR..=GL_SRC_ALPHA_SATURATE)
        .collect();
    let equations = [GL_FUNC_ADD, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX];
    let mut random = fastrand::Rng::with_seed(6);
    for format in [TGL_FORMAT_RGBA8888, TGL_FORMAT_RGBX8888] {
        let _context = context_with(format, &[]);
        glEnable(GL_BLEND);
        for _ in 0..1500 {
            let [source, stored, constant] = [(); 3].map(|()| random.u32(..).to_ne_bytes());
            let equation = equations[random.usize(..equations.len())];
            // Half of the rounds keep to GL_ZERO and GL_ONE, for which the renderer has special cases.
            let choices = if random.bool() { factors.len() } else { 3 };
            let mut pair = || [choices, choices - 1].map(|count| factors[random.usize(..count)]);
            let color_pair = pair();
            let other_pair = pair();
            let alpha_pair = if random.bool() { color_pair } else { other_pair };
            let [red, green, blue, alpha] = unit(constant).into();
            glBlendColor(red, green, blue, alpha);
            glBlendEquation(equation);
            glBlendFuncSeparate(color_pair[0], color_pair[1], alpha_pair[0], alpha_pair[1]);
            let actual = draw_over(source, stored);

            let as_stored =
                |color: Vec4| if format == TGL_FORMAT_RGBX8888 { color.with_w(1.0) } else { color };
            let source = unit(source);
            let destination = as_stored(unit(stored));
            let [from, onto] = [0, 1].map(|side| {
                let factor =
                    |pair: [GLenum; 2]| blend_factor(pair[side], source, destination, unit(constant));
                [source, destination][side] * factor(color_pair).with_w(factor(alpha_pair).w)
            });
            let expected = match equation {
                GL_FUNC_ADD => from + onto,
                GL_FUNC_SUBTRACT => from - onto,
                GL_FUNC_REVERSE_SUBTRACT => onto - from,
                GL_MIN => source.min(destination),
                _ => source.max(destination),
            };
            assert_color(actual, as_stored(expected).into(), 1);
        }
    }
}

#[test]
fn a_logic_operation_takes_the_place_of_blending() {
    let _context = context();
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glEnable(GL_COLOR_LOGIC_OP);
    let s = 0x3c0f_a55a_u32;
    let d = 0x66ff_33c0_u32;
    for (opcode, expected) in [
        (GL_CLEAR, 0),
        (GL_AND, s & d),
        (GL_AND_REVERSE, s & !d),
        (GL_COPY, s),
        (GL_AND_INVERTED, !s & d),
        (GL_NOOP, d),
        (GL_XOR, s ^ d),
        (GL_OR, s | d),
        (GL_NOR, !(s | d)),
        (GL_EQUIV, !(s ^ d)),
        (GL_INVERT, !d),
        (GL_OR_REVERSE, s | !d),
        (GL_COPY_INVERTED, !s),
        (GL_OR_INVERTED, !s | d),
        (GL_NAND, !(s & d)),
        (GL_SET, !0),
    ] {
        glLogicOp(opcode);
        assert_eq!(draw_over(s.to_be_bytes(), d.to_be_bytes()), expected.to_be_bytes(), "{opcode:#x}");
    }
}

#[test]
fn colour_index_and_multisample_state_changes_no_pixel() {
    let _context = context();
    for capability in
        [GL_INDEX_LOGIC_OP, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE]
    {
        glEnable(capability);
    }
    glLogicOp(GL_CLEAR);
    glIndexMask(0);
    glSampleCoverage(0.0, 0);
    assert_eq!(draw_over([1, 2, 3, 4], [9; 4]), [1, 2, 3, 4]);
}
