//! Formats, types and storage modes, checked against a plain encoder.

use std::ptr;

use fastrand::Rng;
use tgl::ffi::*;

use crate::support::texels::*;
use crate::support::*;

/// Each type that has one number for each element, with that number's size in bytes.
const SCALARS: [(GLenum, usize); 7] = [
    (GL_UNSIGNED_BYTE, 1),
    (GL_BYTE, 1),
    (GL_UNSIGNED_SHORT, 2),
    (GL_SHORT, 2),
    (GL_UNSIGNED_INT, 4),
    (GL_INT, 4),
    (GL_FLOAT, 4),
];

/// Each format, with the channel that each of its elements holds: 0 to 3 for red to alpha, and 4 for
/// luminance.
const FORMATS: [(GLenum, &[usize]); 10] = [
    (GL_RED, &[0]),
    (GL_GREEN, &[1]),
    (GL_BLUE, &[2]),
    (GL_ALPHA, &[3]),
    (GL_LUMINANCE, &[4]),
    (GL_LUMINANCE_ALPHA, &[4, 3]),
    (GL_RGB, &[0, 1, 2]),
    (GL_BGR, &[2, 1, 0]),
    (GL_RGBA, &[0, 1, 2, 3]),
    (GL_BGRA, &[2, 1, 0, 3]),
];

/// Each packed type, with the shift and the width in bits of each of its elements.
const PACKED: [(GLenum, &[(u32, u32)]); 12] = [
    (GL_UNSIGNED_BYTE_3_3_2, &[(5, 3), (2, 3), (0, 2)]),
    (GL_UNSIGNED_BYTE_2_3_3_REV, &[(0, 3), (3, 3), (6, 2)]),
    (GL_UNSIGNED_SHORT_5_6_5, &[(11, 5), (5, 6), (0, 5)]),
    (GL_UNSIGNED_SHORT_5_6_5_REV, &[(0, 5), (5, 6), (11, 5)]),
    (GL_UNSIGNED_SHORT_4_4_4_4, &[(12, 4), (8, 4), (4, 4), (0, 4)]),
    (GL_UNSIGNED_SHORT_4_4_4_4_REV, &[(0, 4), (4, 4), (8, 4), (12, 4)]),
    (GL_UNSIGNED_SHORT_5_5_5_1, &[(11, 5), (6, 5), (1, 5), (0, 1)]),
    (GL_UNSIGNED_SHORT_1_5_5_5_REV, &[(0, 5), (5, 5), (10, 5), (15, 1)]),
    (GL_UNSIGNED_INT_8_8_8_8, &[(24, 8), (16, 8), (8, 8), (0, 8)]),
    (GL_UNSIGNED_INT_8_8_8_8_REV, &[(0, 8), (8, 8), (16, 8), (24, 8)]),
    (GL_UNSIGNED_INT_10_10_10_2, &[(22, 10), (12, 10), (2, 10), (0, 2)]),
    (GL_UNSIGNED_INT_2_10_10_10_REV, &[(0, 10), (10, 10), (20, 10), (30, 2)]),
];

/// The low `size` bytes of `bits` as they lie in memory, reversed if `swap`.
fn unit_bytes(bits: u32, size: usize, swap: bool) -> Vec<u8> {
    let mut bytes = bits.to_le_bytes()[..size].to_vec();
    if swap == cfg!(target_endian = "little") {
        bytes.reverse();
    }
    bytes
}

fn encode_scalar(component: u8, kind: GLenum, size: usize, swap: bool) -> Vec<u8> {
    let unsigned = u32::from(component) * ((u32::MAX >> (32 - 8 * size)) / 255);
    let bits = match kind {
        GL_FLOAT => (f32::from(component) / 255.0).to_bits(),
        GL_BYTE | GL_SHORT | GL_INT => unsigned / 2,
        _ => unsigned,
    };
    unit_bytes(bits, size, swap)
}

/// Sets whether bytes are swapped, for both packing and unpacking.
fn swap_both(swap: bool) {
    glPixelStorei(GL_PACK_SWAP_BYTES, swap.into());
    glPixelStoref(GL_UNPACK_SWAP_BYTES, f32::from(swap));
}

/// Reads a row of the framebuffer, to an odd address.
fn read_bytes(width: i32, format: GLenum, kind: GLenum, length: usize) -> Vec<u8> {
    let mut bytes = vec![0xcd; length + 2];
    unsafe { glReadPixels(0, 0, width, 1, format, kind, bytes[1..].as_mut_ptr().cast()) };
    assert_eq!([bytes[0], bytes[length + 1]], [0xcd; 2]);
    bytes[1..=length].to_vec()
}

#[test]
fn every_format_and_scalar_type_is_read_and_written() {
    let _context = TestContext::new(37, 1);
    let colors = random_colors(&mut Rng::with_seed(1), 37);
    for ((format, channels), swap) in FORMATS.into_iter().flat_map(|f| [(f, false), (f, true)]) {
        for (kind, size) in SCALARS {
            let case = format!("format {format:#x}, type {kind:#x}, swap {swap}");
            let element = |color: &Rgba, channel: usize| match channel {
                4 => color[0].saturating_add(color[1]).saturating_add(color[2]),
                _ => color[channel],
            };
            let encode = |color| {
                channels.iter().flat_map(move |&c| encode_scalar(element(color, c), kind, size, swap))
            };
            let encoded: Vec<u8> = colors.iter().flat_map(encode).collect();

            swap_both(swap);
            draw_colors(37, &colors);
            let written = read_bytes(37, format, kind, encoded.len());
            assert!(written == encoded, "{case}");

            draw([37, 1], format, kind, &encoded);
            for (color, drawn) in colors.iter().zip(read_colors(37, 1)) {
                let mut expected = [0, 0, 0, 255];
                for &channel in channels {
                    expected[if channel == 4 { 0..3 } else { channel..channel + 1 }]
                        .fill(element(color, channel));
                }
                assert_near(drawn, to_unit(expected), if kind == GL_BYTE { 1.01 } else { 0.01 }, &case);
            }
        }
    }
    assert_no_error();
}

#[test]
fn every_packed_type_is_read_and_written() {
    let _context = TestContext::new(37, 1);
    let colors = random_colors(&mut Rng::with_seed(2), 37);
    for ((kind, fields), swap) in PACKED.into_iter().flat_map(|p| [(p, false), (p, true)]) {
        let size = fields.iter().map(|field| field.1 as usize).sum::<usize>() / 8;
        for (format, channels) in FORMATS.into_iter().filter(|f| f.1.len() == fields.len() && f.0 != GL_BGR) {
            let case = format!("format {format:#x}, type {kind:#x}, swap {swap}");
            let mut encoded = Vec::new();
            let mut rounded = Vec::new();
            for color in &colors {
                let mut bits = 0;
                let mut kept = [1.0; 4];
                for (&channel, &(shift, width)) in channels.iter().zip(fields) {
                    let max = (1 << width) - 1;
                    let value = (u32::from(color[channel]) * max + 127) / 255;
                    bits |= value << shift;
                    kept[channel] = value as f32 / max as f32;
                }
                encoded.extend(unit_bytes(bits, size, swap));
                rounded.push(kept);
            }
            swap_both(swap);
            draw_colors(37, &colors);
            assert!(read_bytes(37, format, kind, encoded.len()) == encoded, "{case}");
            draw([37, 1], format, kind, &encoded);
            for (drawn, expected) in read_colors(37, 1).into_iter().zip(rounded) {
                assert_near(drawn, expected, 0.8, &case);
            }
        }
    }
    assert_no_error();
}

#[test]
fn a_volume_is_the_same_under_any_storage_modes_and_its_gaps_are_untouched() {
    let _context = TestContext::new(1, 1);
    let mut random = Rng::with_seed(3);
    new_texture(GL_TEXTURE_3D);
    for _ in 0..200 {
        let [width, height, depth] = [(); 3].map(|()| random.i32(1..6));
        let [pixels, rows, images] = [(); 3].map(|()| random.i32(0..3));
        let [length, image_height] = [width + pixels, height + rows].map(|least| least + random.i32(0..3));
        let alignment = 1 << random.i32(0..4);
        let pitch = (3 * length + alignment - 1) / alignment * alignment;
        let mut colors = random_colors(&mut random, width * height * depth);
        let mut bytes = Vec::new();
        for (i, color) in (0..).zip(&mut colors) {
            let x = i % width;
            let y = i / width % height;
            let z = i / width / height;
            bytes
                .resize((((z + images) * image_height + y + rows) * pitch + 3 * (x + pixels)) as usize, 0xcd);
            bytes.extend(&color[..3]);
            color[3] = 255;
        }
        let modes = [
            (GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, alignment),
            (GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, length),
            (GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT, image_height),
            (GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS, pixels),
            (GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS, rows),
            (GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES, images),
        ];

        glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
        for (unpack, pack, value) in modes {
            glPixelStorei(unpack, value);
            glPixelStorei(pack, value);
            assert_eq!([get_integer(unpack), get_integer(pack)], [value; 2]);
        }
        let target = GL_TEXTURE_3D;
        let kind = GL_UNSIGNED_BYTE;
        let mut returned = vec![0xcd_u8; bytes.len() + 8];
        glNewList(1, if random.bool() { GL_COMPILE_AND_EXECUTE } else { GL_COMPILE });
        unsafe { glTexImage3D(target, 0, 3, width, height, depth, 0, GL_RGB, kind, bytes.as_ptr().cast()) };
        glEndList();
        unsafe {
            glTexImage3D(target, 0, 3, width, height, depth, 0, GL_RGB, kind, bytes.as_ptr().cast());
            glGetTexImage(target, 0, GL_RGB, kind, returned.as_mut_ptr().cast());
        }
        glPopClientAttrib();

        bytes.resize(returned.len(), 0xcd);
        assert_eq!(returned, bytes);
        assert_eq!(texels(target, 0), colors);
        define(target, 0, GL_RGB, [1; 3], 0, &[RED]);
        glCallList(1);
        assert_eq!(texels(target, 0), colors);
    }
    assert_no_error();
}

#[cfg(unix)]
#[test]
fn no_byte_after_the_last_pixel_is_touched() {
    let _context = TestContext::new(3, 2);
    unsafe {
        let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        let pages = libc::mmap(ptr::null_mut(), 2 * page, access, flags, -1, 0);
        let guard = pages.add(page);
        assert_eq!(libc::mprotect(guard, page, libc::PROT_NONE), 0);

        // Two rows of three pixels, of which only the first is padded.
        let image = guard.sub(12 + 9);
        clear(0xff10_2030);
        glReadPixels(0, 0, 3, 2, GL_RGB, GL_UNSIGNED_BYTE, image);
        glDrawPixels(3, 2, GL_RGB, GL_UNSIGNED_BYTE, image);
        glTexImage2D(GL_TEXTURE_2D, 0, 3, 3, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, image);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, image);
        glBitmap(3, 2, 0.0, 0.0, 0.0, 0.0, guard.sub(5).cast());
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, guard.sub(4).cast());
        glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, guard.sub(4).cast());
        // A bad call is refused before any pixel is read, even when a list compiles it.
        glNewList(1, GL_COMPILE);
        glTexImage2D(GL_TEXTURE_2D, 0, 3, 1 << 20, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, image);
        glEndList();
        libc::munmap(pages, 2 * page);
    }
    assert_eq!(texels(GL_TEXTURE_2D, 0), [[0x10, 0x20, 0x30, 0xff]; 6]);
    assert_no_error();
    glCallList(1);
    assert_refused(GL_INVALID_VALUE, "limit");
}

#[test]
fn depths_and_stencil_values_travel_in_every_type() {
    let _context = TestContext::new(4, 1);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    for ((kind, size), swap) in SCALARS.into_iter().flat_map(|s| [(s, false), (s, true)]) {
        swap_both(swap);
        let depths = [1, 85, 171, 255].map(|depth| encode_scalar(depth, kind, size, swap)).concat();
        let index = |value: u8| if kind == GL_FLOAT { f32::from(value).to_bits() } else { value.into() };
        let indices = [0, 1, 77, 127].map(|value| unit_bytes(index(value), size, swap)).concat();
        draw([4, 1], GL_DEPTH_COMPONENT, kind, &depths);
        draw([4, 1], GL_STENCIL_INDEX, kind, &indices);
        assert_eq!(read_bytes(4, GL_STENCIL_INDEX, kind, 4 * size), indices, "type {kind:#x}");
        assert_eq!(read_bytes(4, GL_DEPTH_COMPONENT, kind, 4 * size), depths, "type {kind:#x}");
        assert_eq!(read_bytes(4, GL_DEPTH_COMPONENT, GL_UNSIGNED_BYTE, 4), [1, 85, 171, 255]);
        assert_eq!(read_bytes(4, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, 4), [0, 1, 77, 127]);
    }
    assert_no_error();
}

#[test]
fn bitmaps_of_indices_obey_the_bit_order_and_skip_single_bits() {
    let _context = TestContext::new(8, 1);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    draw([8, 1], GL_STENCIL_INDEX, GL_BITMAP, &[0b1111_0010_u8, 0b1101_1111]);
    assert_eq!(read_bytes(8, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, 8), [1, 0, 0, 1, 0, 1, 1, 0]);

    glPixelStorei(GL_PACK_LSB_FIRST, 1);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 2);
    assert_eq!(read_bytes(8, GL_STENCIL_INDEX, GL_BITMAP, 2), [0b1010_0101, 0b1100_1101]);
}

#[test]
fn bad_layouts_are_refused() {
    let _context = TestContext::with(2, 2, TGL_FORMAT_BGRA8888, &[(GL_DEPTH_BITS, 0), (GL_STENCIL_BITS, 0)]);
    let mut bytes = [7_u8; 64];
    for (format, kind, error) in [
        (GL_INTENSITY, GL_UNSIGNED_BYTE, GL_INVALID_ENUM),
        (GL_RGBA, GL_DOUBLE, GL_INVALID_ENUM),
        (GL_RGBA, GL_BITMAP, GL_INVALID_ENUM),
        (GL_RGBA, GL_UNSIGNED_SHORT_5_6_5, GL_INVALID_OPERATION),
        (GL_INTENSITY, GL_UNSIGNED_SHORT_5_6_5, GL_INVALID_OPERATION),
        (GL_BGR, GL_UNSIGNED_SHORT_5_6_5, GL_INVALID_OPERATION),
        (GL_RGB, GL_UNSIGNED_INT_8_8_8_8, GL_INVALID_OPERATION),
        (GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, GL_INVALID_OPERATION),
        (GL_DEPTH_COMPONENT, GL_FLOAT, GL_INVALID_OPERATION),
    ] {
        unsafe { glReadPixels(0, 0, 1, 1, format, kind, bytes.as_mut_ptr().cast()) };
        assert_error(error);
        draw([1, 1], format, kind, &bytes);
        assert_error(error);
    }
    unsafe { glReadPixels(0, 0, 1, 1, GL_COLOR_INDEX, GL_UNSIGNED_BYTE, bytes.as_mut_ptr().cast()) };
    assert_error(GL_INVALID_OPERATION);
    unsafe { glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, ptr::null_mut()) };
    assert_refused(GL_INVALID_VALUE, "NULL");
    draw([1, -1], GL_RGBA, GL_UNSIGNED_BYTE, &bytes);
    assert_refused(GL_INVALID_VALUE, "height");

    for (name, value, error) in [
        (GL_PACK_ALIGNMENT, 3, GL_INVALID_VALUE),
        (GL_UNPACK_SKIP_ROWS, -1, GL_INVALID_VALUE),
        (GL_RED, 1, GL_INVALID_ENUM),
    ] {
        glPixelStorei(name, value);
        assert_error(error);
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, i32::MAX);
    glPixelStorei(GL_PACK_SKIP_ROWS, i32::MAX);
    unsafe { glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, bytes.as_mut_ptr().cast()) };
    assert_refused(GL_INVALID_VALUE, "larger than memory");
    assert_eq!(bytes, [7; 64]);
}
