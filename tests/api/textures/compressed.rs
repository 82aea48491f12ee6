//! S3TC images: their blocks, the texels that those stand for, and the encoder.

use std::ptr;

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

const OPAQUE_DXT1: GLenum = GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
const DXT1: GLenum = GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
const DXT3: GLenum = GL_COMPRESSED_RGBA_S3TC_DXT3_EXT;
const DXT5: GLenum = GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;

fn upload_blocks(format: GLenum, [width, height]: [i32; 2], bytes: &[u8]) {
    let count = bytes.len() as i32;
    unsafe {
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, count, bytes.as_ptr().cast())
    };
}

fn replace_blocks(format: GLenum, [x, y, width, height]: [i32; 4], bytes: &[u8]) {
    let count = bytes.len() as i32;
    let data = bytes.as_ptr().cast();
    unsafe { glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, format, count, data) };
}

fn blocks(level: i32) -> Vec<u8> {
    let mut bytes = vec![0; level_parameter(GL_TEXTURE_2D, level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE) as usize];
    unsafe { glGetCompressedTexImage(GL_TEXTURE_2D, level, bytes.as_mut_ptr().cast()) };
    bytes
}

fn random_bytes(random: &mut Rng, count: usize) -> Vec<u8> {
    (0..count).map(|_| random.u8(..)).collect()
}

#[test]
fn blocks_stand_for_the_texels_that_the_extension_gives() {
    let _context = TestContext::new(4, 1);
    new_texture(GL_TEXTURE_2D);
    // The first row of each half has the codes 0, 1, 2 and 3, but for DXT5's alphas, which have 0, 1, 2 and 7.
    let red_to_blue = [0x00, 0xf8, 0x1f, 0x00, 0xe4, 0, 0, 0];
    let blue_to_red = [0x1f, 0x00, 0x00, 0xf8, 0xe4, 0, 0, 0];
    let with_alphas = |alphas: [u8; 4]| [&alphas[..], &[0; 4], &blue_to_red].concat();
    let thirds = |[a, b, c, d]: [u8; 4]| [[0, 0, 255, a], [255, 0, 0, b], [85, 0, 170, c], [170, 0, 85, d]];
    for (format, block, expected) in [
        (DXT1, red_to_blue.to_vec(), [RED, BLUE, [170, 0, 85, 255], [85, 0, 170, 255]]),
        (DXT1, blue_to_red.to_vec(), [BLUE, RED, [127, 0, 127, 255], NOTHING]),
        (OPAQUE_DXT1, blue_to_red.to_vec(), [BLUE, RED, [127, 0, 127, 255], [0, 0, 0, 255]]),
        (DXT3, with_alphas([0x10, 0xf8, 0, 0]), thirds([0, 0x11, 0x88, 0xff])),
        (DXT5, with_alphas([80, 10, 0x88, 0x0e]), thirds([80, 10, 70, 20])),
        (DXT5, with_alphas([10, 60, 0x88, 0x0e]), thirds([10, 60, 20, 255])),
    ] {
        upload_blocks(format, [4, 1], &block);
        assert_eq!(texels(GL_TEXTURE_2D, 0), expected, "{format:#x}");
        draw_texture();
        assert_eq!(read_colors(4, 1), expected, "{format:#x}");
    }
}

#[test]
fn blocks_come_back_as_they_went_in_whatever_the_storage_modes() {
    let _context = TestContext::new(1, 1);
    let random = &mut Rng::with_seed(1);
    for (format, block_bytes) in [(OPAQUE_DXT1, 8), (DXT1, 8), (DXT3, 16), (DXT5, 16)] {
        let mut bytes = random_bytes(random, 3 * 2 * block_bytes);
        let patch = random_bytes(random, 2 * block_bytes);
        glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
        glPixelStorei(GL_PACK_SKIP_PIXELS, 5);
        glNewList(1, GL_COMPILE);
        upload_blocks(format, [10, 7], &bytes);
        replace_blocks(format, [4, 4, 6, 3], &patch);
        glEndList();
        glCallList(1);
        bytes[4 * block_bytes..].copy_from_slice(&patch);
        assert_eq!(blocks(0), bytes);
        glPopClientAttrib();

        let patched = texels(GL_TEXTURE_2D, 0);
        upload_blocks(format, [10, 7], &bytes);
        assert_eq!(texels(GL_TEXTURE_2D, 0), patched);
    }
    assert_no_error();
}

#[test]
fn blocks_travel_through_pixel_buffers() {
    let _context = TestContext::new(1, 1);
    let bytes = random_bytes(&mut Rng::with_seed(4), 40);
    let mut store = [0; 40];
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER_ARB, 1);
    glBindBuffer(GL_PIXEL_PACK_BUFFER_ARB, 1);
    unsafe {
        glBufferData(GL_PIXEL_UNPACK_BUFFER_ARB, 40, bytes.as_ptr().cast(), GL_STATIC_DRAW);
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, DXT3, 4, 4, 0, 16, ptr::without_provenance(3));
        glGetCompressedTexImage(GL_TEXTURE_2D, 0, ptr::without_provenance_mut(24));
        assert_no_error();
        glGetCompressedTexImage(GL_TEXTURE_2D, 0, ptr::without_provenance_mut(25));
        assert_error(GL_INVALID_OPERATION);
        glGetBufferSubData(GL_PIXEL_PACK_BUFFER_ARB, 0, 40, store.as_mut_ptr().cast());
    }
    assert_eq!(store[24..], bytes[3..19]);
}

#[test]
fn encoded_texels_are_near_the_originals_and_are_what_their_blocks_decode_to() {
    let _context = TestContext::new(1, 1);
    let ramp = (0..13 * 6).map(|index| [index % 13 * 9, 255 - index % 13 * 7, 90, 200 - index / 13 * 9]);
    let checks = (0..13 * 6).map(|index| [RED, GREEN][index % 2]);
    let alphas = (0..13 * 6).map(|index| [0, 0, 0, [255, 200, 180, 150, 130][index % 5]]);
    for colors in [ramp.collect::<Vec<Rgba>>(), checks.collect(), alphas.collect()] {
        for format in [OPAQUE_DXT1, DXT1, DXT3, DXT5] {
            define(GL_TEXTURE_2D, 0, format, [13, 6, 1], 0, &colors);
            let stored = texels(GL_TEXTURE_2D, 0);
            for (&stored, &[red, green, blue, alpha]) in stored.iter().zip(&colors) {
                let alpha = if format <= DXT1 { 255 } else { alpha };
                assert_near(stored, to_unit([red, green, blue, alpha]), 10.0, &format!("{format:#x}"));
            }
            upload_blocks(format, [13, 6], &blocks(0));
            assert_eq!(texels(GL_TEXTURE_2D, 0), stored);
        }
    }
    define(GL_TEXTURE_2D, 0, DXT1, [2, 1, 1], 0, &[[255, 0, 0, 128], [255, 0, 0, 127]]);
    assert_eq!(texels(GL_TEXTURE_2D, 0), [RED, NOTHING]);
}

#[test]
fn a_copy_that_is_partly_outside_the_surface_keeps_the_other_texels_of_its_blocks() {
    let _context = TestContext::new(2, 2);
    clear(0xff00_00ff);
    define(GL_TEXTURE_2D, 0, DXT5, [8, 4, 1], 0, &[RED; 32]);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, -3, -1, 8, 4);
    let is_copied = |index: i32| (3..5).contains(&(index % 8)) && (1..3).contains(&(index / 8));
    let expected: Vec<Rgba> = (0..32).map(|index| if is_copied(index) { BLUE } else { RED }).collect();
    assert_eq!(texels(GL_TEXTURE_2D, 0), expected);
}

#[test]
fn generated_mipmaps_are_compressed_and_follow_a_change_to_one_block() {
    let _context = TestContext::new(1, 1);
    let random = &mut Rng::with_seed(2);
    let levels = || [0, 1, 2, 3, 4, 5].map(blocks);
    set_parameter(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
    upload_blocks(DXT5, [44, 36], &random_bytes(random, 11 * 9 * 16));
    replace_blocks(DXT5, [20, 12, 4, 4], &random_bytes(random, 16));
    let patched = levels();
    new_texture(GL_TEXTURE_2D);
    set_parameter(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1);
    upload_blocks(DXT5, [44, 36], &patched[0]);
    assert_eq!(levels(), patched);
    assert_no_error();
}

#[test]
fn a_bad_call_changes_no_block() {
    let _context = TestContext::new(1, 1);
    let bytes = random_bytes(&mut Rng::with_seed(3), 32);
    upload_blocks(DXT1, [8, 8], &bytes);
    let data = bytes.as_ptr().cast();
    let cases: [(&dyn Fn(), GLenum, &str); 11] = [
        (&|| upload_blocks(GL_COMPRESSED_RGB, [4, 4], &[0; 8]), GL_INVALID_ENUM, "specific"),
        (&|| upload_blocks(DXT3, [4, 4], &[0; 8]), GL_INVALID_VALUE, "imageSize"),
        (&|| replace_blocks(DXT1, [0, 0, 4, 4], &[0; 16]), GL_INVALID_VALUE, "imageSize"),
        (&|| replace_blocks(OPAQUE_DXT1, [0, 0, 4, 4], &[0; 8]), GL_INVALID_OPERATION, "format"),
        (&|| replace_blocks(DXT1, [2, 0, 4, 4], &[0; 8]), GL_INVALID_OPERATION, "blocks"),
        (&|| replace_blocks(DXT1, [0, 0, 4, 3], &[0; 8]), GL_INVALID_OPERATION, "blocks"),
        (&|| replace_blocks(DXT1, [8, 0, 4, 4], &[0; 8]), GL_INVALID_VALUE, "outside"),
        (&|| replace_texel(0, 0, 0, RED), GL_INVALID_OPERATION, "blocks"),
        (&|| define(GL_TEXTURE_2D, 0, DXT1, [3, 3, 1], 1, &[RED; 9]), GL_INVALID_OPERATION, "border"),
        (&|| unsafe { glCompressedTexImage1D(GL_TEXTURE_1D, 0, DXT1, 4, 0, 8, data) }, GL_INVALID_ENUM, "2D"),
        (
            &|| unsafe { glCompressedTexImage3D(GL_TEXTURE_3D, 0, DXT1, 4, 4, 1, 0, 8, data) },
            GL_INVALID_ENUM,
            "2D",
        ),
    ];
    for (call, error, words) in cases {
        call();
        assert_refused(error, words);
        assert_eq!(blocks(0), bytes);
    }
}

#[test]
fn only_a_real_compressed_image_has_blocks_to_ask_for() {
    let _context = TestContext::new(1, 1);
    define(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB, [1; 3], 0, &[RED]);
    unsafe { glGetCompressedTexImage(GL_TEXTURE_2D, 0, [0_u8; 8].as_mut_ptr().cast()) };
    assert_refused(GL_INVALID_OPERATION, "not compressed");
    unsafe { glCompressedTexImage2D(GL_PROXY_TEXTURE_2D, 0, DXT1, 4, 4, 0, 8, ptr::null()) };
    assert_eq!(level_parameter(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_COMPRESSED), 1);
    for target in [GL_TEXTURE_2D, GL_PROXY_TEXTURE_2D] {
        level_parameter(target, 0, GL_TEXTURE_COMPRESSED_IMAGE_SIZE);
        assert_error(GL_INVALID_OPERATION);
    }
}
