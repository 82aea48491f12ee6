//! Packed depth and stencil pixels, and float depths, in buffers and in textures.

use tgl::ffi::*;

use crate::support::texels::{draw, get_image, level_parameter, new_texture, read, set_parameter};
use crate::support::*;

/// An image of 2x2 pixels of type `GL_UNSIGNED_INT_24_8`.
const PACKED: [u32; 4] = [0x0000_01ff, 0x1234_5678, 0x8000_0000, 0xffff_ff01];

/// Depths that 24 bits cannot hold.
const FLOATS: [f32; 4] = [1e-30, 3e-9, 0.1, 1.0];

fn read_packed(corner: [i32; 2]) -> Vec<u32> {
    read(corner, [2, 2], GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8)
}

fn draw_packed() {
    draw([2, 2], GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &PACKED);
}

fn define<T>(internal_format: GLenum, format: GLenum, kind: GLenum, pixels: &[T; 4]) {
    unsafe {
        glTexImage2D(
            GL_TEXTURE_2D,
            0,
            internal_format as GLint,
            2,
            2,
            0,
            format,
            kind,
            pixels.as_ptr().cast(),
        )
    };
}

fn packed_texels() -> Vec<u32> {
    get_image(GL_TEXTURE_2D, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8)
}

/// [`PACKED`] as pixels of type `GL_FLOAT_32_UNSIGNED_INT_24_8_REV`.
fn packed_with_floats() -> [[u32; 2]; 4] {
    PACKED.map(|pixel| [((f64::from(pixel >> 8) / f64::from(FAR)) as f32).to_bits(), pixel & 0xff])
}

#[test]
fn packed_pixels_reach_both_buffers_past_every_test() {
    let context = TestContext::new(2, 2);
    for capability in [GL_DEPTH_TEST, GL_STENCIL_TEST, GL_ALPHA_TEST] {
        glEnable(capability);
    }
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    glAlphaFunc(GL_NEVER, 0.0);
    glWindowPos2i(0, 0);
    draw_packed();
    assert_eq!(read_packed([0, 0]), PACKED);
    assert_eq!(context.depths(), [0x80_0000, FAR, 1, 0x12_3456]);
    assert_eq!(context.stencils(), [0, 1, 0xff, 0x78]);
    assert_eq!(context.colors(), [0; 4]);
}

#[test]
fn the_scissor_box_and_the_write_masks_apply() {
    let _context = TestContext::new(2, 2);
    glWindowPos2i(0, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glStencilMask(0x0f);
    draw_packed();
    glScissor(1, 0, 1, 1);
    glDepthMask(0);
    draw_packed();
    assert_eq!(read_packed([0, 0]), [0x0000_010f, 0xffff_ff08, 0xffff_ff00, 0xffff_ff00]);
}

#[test]
fn both_types_convert_swap_and_transfer() {
    let _context = TestContext::new(2, 2);
    let read_floats =
        || read::<[u32; 2]>([0, 0], [2, 2], GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV);
    glWindowPos2i(0, 0);
    let with_unused_bits = packed_with_floats().map(|[depth, stencil]| [depth, stencil | 0xabcd_ef00]);
    draw([2, 2], GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, &with_unused_bits);
    assert_eq!(read_packed([0, 0]), PACKED);
    assert_eq!(read_floats(), packed_with_floats());

    glPixelStorei(GL_PACK_SWAP_BYTES, 1);
    assert_eq!(read_packed([0, 0]), PACKED.map(u32::swap_bytes));
    assert_eq!(read_floats(), packed_with_floats().map(|words| words.map(u32::swap_bytes)));
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
    draw_packed();
    assert_eq!(read_packed([0, 0]), PACKED);

    glPixelStorei(GL_PACK_SWAP_BYTES, 0);
    glPixelTransferf(GL_DEPTH_BIAS, 1.0);
    glPixelTransferi(GL_INDEX_OFFSET, 2);
    assert_eq!(read_packed([0, 0]), [0xffff_ff02, 0xffff_ff14, 0xffff_ff82, 0xffff_ff01]);
}

#[test]
fn a_copy_takes_both_buffers() {
    let _context = TestContext::new(3, 2);
    glWindowPos2i(0, 0);
    draw_packed();
    glWindowPos2i(1, 0);
    glCopyPixels(0, 0, 2, 2, GL_DEPTH_STENCIL);
    assert_eq!(read_packed([1, 0]), PACKED);
}

#[test]
fn textures_keep_stencil_values_beside_their_depths() {
    for (format, depth_bits) in
        [(GL_DEPTH_STENCIL, 24), (GL_DEPTH24_STENCIL8, 24), (GL_DEPTH32F_STENCIL8, 32)]
    {
        let _context = TestContext::new(2, 2);
        define(format, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &PACKED);
        assert_eq!(packed_texels(), PACKED);
        assert_eq!(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_DEPTH_SIZE), depth_bits);
        assert_eq!(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_STENCIL_SIZE), 8);

        // Depths alone leave the stencil value.
        for (x, format, kind) in
            [(0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT), (1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8)]
        {
            unsafe { glTexSubImage2D(GL_TEXTURE_2D, 0, x, 0, 1, 1, format, kind, [7u32].as_ptr().cast()) };
        }
        glClearStencil(9);
        glClear(GL_STENCIL_BUFFER_BIT);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 1, 0, 0, 1, 1);
        assert_eq!(packed_texels(), [0xff, 7, 0xffff_ff09, PACKED[3]]);

        glWindowPos2i(0, 0);
        draw_packed();
        glCopyTexImage2D(GL_TEXTURE_2D, 0, format, 0, 0, 2, 2, 0);
        assert_eq!(packed_texels(), PACKED);
        assert_no_error();
    }
}

#[test]
fn float_textures_lose_no_bit_and_average_as_floats() {
    let _context = TestContext::new(2, 2);
    new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
    define(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, &FLOATS);
    assert_eq!(get_image::<f32>(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_FLOAT), FLOATS);
    assert_eq!(get_image::<f32>(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT, GL_FLOAT), [0.275]);
    assert_eq!(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_STENCIL_SIZE), 0);
    define(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, &[-1.0, 2.0, f32::NAN, -0.0]);
    assert_eq!(get_image::<u32>(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_FLOAT), [0, 1f32.to_bits(), 0, 0]);
}

#[test]
fn what_does_not_suit_a_packed_format_is_refused() {
    let _context = TestContext::with(2, 2, TGL_FORMAT_BGRA8888, &[(GL_STENCIL_BITS, 0)]);
    draw([2, 2], GL_DEPTH_STENCIL, GL_UNSIGNED_INT, &PACKED);
    assert_refused(GL_INVALID_ENUM, "GL_DEPTH_STENCIL");
    draw([2, 2], GL_DEPTH_COMPONENT, GL_UNSIGNED_INT_24_8, &PACKED);
    assert_refused(GL_INVALID_OPERATION, "does not suit");
    let calls: [fn(); 4] = [
        draw_packed,
        || assert_eq!(read_packed([0, 0]), [0; 4]),
        || glCopyPixels(0, 0, 1, 1, GL_DEPTH_STENCIL),
        || glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 0, 0, 1, 1, 0),
    ];
    for call in calls {
        call();
        assert_refused(GL_INVALID_OPERATION, "no stencil buffer");
    }
    assert_eq!(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH), 0);
    define(GL_RGBA, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &PACKED);
    assert_refused(GL_INVALID_OPERATION, "of depths");
    define(GL_DEPTH_COMPONENT, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &PACKED);
    assert_no_error();
    assert_eq!(packed_texels(), [0; 4]);
    assert_refused(GL_INVALID_OPERATION, "no stencil values");
}
