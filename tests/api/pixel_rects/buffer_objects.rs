//! Pixel buffer objects, and mappings of part of a buffer.

use std::ptr::{self, without_provenance_mut as offset};

use tgl::ffi::*;

use crate::support::texels::{Rgba, read_colors, texels};
use crate::support::*;

const PACK: GLenum = GL_PIXEL_PACK_BUFFER_ARB;
const UNPACK: GLenum = GL_PIXEL_UNPACK_BUFFER_ARB;
const SIZE: usize = 160;

/// Binds a buffer of [`SIZE`] bytes, each of which holds its own offset.
fn bind_counting_buffer(target: GLenum, name: GLuint) {
    glBindBuffer(target, name);
    let bytes = Vec::from_iter(0..SIZE as u8);
    unsafe { glBufferData(target, SIZE as isize, bytes.as_ptr().cast(), GL_STREAM_COPY) };
}

fn contents(target: GLenum) -> Vec<u8> {
    let mut bytes = vec![0; SIZE];
    unsafe { glGetBufferSubData(target, 0, SIZE as isize, bytes.as_mut_ptr().cast()) };
    bytes
}

fn buffer_parameter(target: GLenum, name: GLenum) -> i32 {
    let mut value = -1;
    unsafe { glGetBufferParameteriv(target, name, &mut value) };
    value
}

/// The colour at a byte of a counting buffer.
fn color_at(start: u8) -> Rgba {
    [start, start + 1, start + 2, start + 3]
}

/// A call that is given an offset, and how many bytes it reaches from there.
struct Transfer {
    call: fn(usize),
    extent: usize,
}

/// Each kind of call that reads from an unpack buffer, in an order in which each is allowed.
fn unpacking_calls() -> [Transfer; 6] {
    let row = |call, extent| Transfer { call, extent };
    unsafe {
        [
            row(|at| glTexImage2D(GL_TEXTURE_2D, 0, 4, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, offset(at)), 8),
            row(|at| glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, offset(at)), 4),
            row(|at| glDrawPixels(2, 2, GL_RGBA, GL_UNSIGNED_BYTE, offset(at)), 16),
            row(|at| glBitmap(32, 2, 0.0, 0.0, 0.0, 0.0, offset(at)), 8),
            row(|at| glPolygonStipple(offset(at)), 128),
            row(|at| glPixelMapusv(GL_PIXEL_MAP_I_TO_I, 4, offset(at)), 8),
        ]
    }
}

/// Each kind of call that writes to a pack buffer. Each writes back what the unpacking call of the same
/// extent has read.
fn packing_calls() -> [Transfer; 4] {
    let row = |call, extent| Transfer { call, extent };
    unsafe {
        [
            row(|at| glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, offset(at)), 8),
            row(|at| glReadPixels(0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, offset(at)), 16),
            row(|at| glGetPolygonStipple(offset(at)), 128),
            row(|at| glGetPixelMapusv(GL_PIXEL_MAP_I_TO_I, offset(at)), 8),
        ]
    }
}

#[test]
fn what_is_unpacked_from_one_offset_is_packed_at_another() {
    let _context = TestContext::new(2, 2);
    let [image, _, pixels, _, stipple, map] = unpacking_calls();
    bind_counting_buffer(UNPACK, 1);
    for (unpack, pack) in [image, pixels, stipple, map].into_iter().zip(packing_calls()) {
        bind_counting_buffer(PACK, 2);
        (unpack.call)(0);
        (pack.call)(12);
        let mut expected = Vec::from_iter(0..SIZE as u8);
        expected.copy_within(..pack.extent, 12);
        assert_eq!(contents(PACK), expected);
    }
    assert_no_error();
}

#[test]
fn a_call_must_stay_within_an_unmapped_buffer() {
    let _context = TestContext::new(2, 2);
    let unpacking = unpacking_calls().map(|transfer| (UNPACK, transfer));
    for (target, Transfer { call, extent }) in
        unpacking.into_iter().chain(packing_calls().map(|transfer| (PACK, transfer)))
    {
        bind_counting_buffer(target, 1);
        for start in [SIZE - extent + 2, usize::MAX - 1] {
            call(start);
            assert_refused(GL_INVALID_OPERATION, "not within the pixel buffer");
        }
        glMapBuffer(target, GL_READ_ONLY);
        call(0);
        assert_refused(GL_INVALID_OPERATION, "mapped");
        glUnmapBuffer(target);
        assert_eq!(contents(target), Vec::from_iter(0..SIZE as u8));
        call(SIZE - extent);
        assert_no_error();
    }
    unsafe { glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, offset(2)) };
    assert_refused(GL_INVALID_OPERATION, "no multiple");
}

#[test]
fn compressed_blocks_go_through_buffers_too() {
    let _context = TestContext::new(1, 1);
    let format = GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
    bind_counting_buffer(UNPACK, 1);
    bind_counting_buffer(PACK, 2);
    unsafe {
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 8, 4, 0, 16, offset(0));
        glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 4, 0, 4, 4, format, 8, offset(101));
        glGetCompressedTexImage(GL_TEXTURE_2D, 0, offset(1));
    }
    assert_eq!(contents(PACK)[1..18], Vec::from_iter((0..8).chain(101..109).chain([17])));
    unsafe { glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 8, 4, 0, 16, offset(SIZE - 15)) };
    assert_refused(GL_INVALID_OPERATION, "not within the pixel buffer");
    unsafe { glGetCompressedTexImage(GL_TEXTURE_2D, 0, offset(SIZE - 15)) };
    assert_refused(GL_INVALID_OPERATION, "not within the pixel buffer");
}

#[test]
fn storage_modes_count_from_the_offset() {
    let _context = TestContext::new(1, 2);
    bind_counting_buffer(UNPACK, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 5);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    unsafe { glDrawPixels(1, 2, GL_RGBA, GL_UNSIGNED_BYTE, offset(3)) };
    assert_eq!(read_colors(1, 2), [color_at(23), color_at(43)]);
}

#[test]
fn a_list_keeps_what_the_buffer_held_when_it_was_compiled() {
    let _context = TestContext::new(1, 1);
    let [image, sub_image, ..] = unpacking_calls();
    bind_counting_buffer(UNPACK, 1);
    glNewList(1, GL_COMPILE);
    (image.call)(0);
    (sub_image.call)(40);
    (sub_image.call)(SIZE);
    glEndList();
    assert_no_error();
    unsafe { glBufferData(UNPACK, 1, ptr::null(), GL_STREAM_COPY) };
    glCallList(1);
    assert_refused(GL_INVALID_OPERATION, "glTexSubImage2D");
    assert_eq!(texels(GL_TEXTURE_2D, 0), [color_at(0), color_at(40)]);
}

#[test]
fn bindings_are_pushed_with_the_storage_modes_and_end_with_their_buffer() {
    let _context = TestContext::new(1, 1);
    let bindings = || [GL_PIXEL_PACK_BUFFER_BINDING_ARB, GL_PIXEL_UNPACK_BUFFER_BINDING_ARB].map(get_integer);
    glBindBuffer(PACK, 3);
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    glBindBuffer(PACK, 0);
    glBindBuffer(UNPACK, 4);
    glPopClientAttrib();
    assert_eq!(bindings(), [0, 4]);
    glPopClientAttrib();
    assert_eq!(bindings(), [3, 0]);
    unsafe { glDeleteBuffers(1, &3) };
    assert_eq!(bindings(), [0, 0]);
}

/// Converted draw calls are cached, so a write of pixels must count as a change of the buffer.
#[test]
fn pixels_that_are_read_into_a_buffer_can_be_drawn_as_an_array() {
    let context = TestContext::new(1, 1);
    let points = [[0.0f32; 2]; 32];
    glBindBuffer(GL_ARRAY_BUFFER, 2);
    unsafe {
        glBufferData(GL_ARRAY_BUFFER, size_of_val(&points) as isize, points.as_ptr().cast(), GL_STATIC_DRAW);
        glVertexPointer(2, GL_FLOAT, 0, ptr::null());
        bind_counting_buffer(GL_ARRAY_BUFFER, 1);
        glColorPointer(4, GL_UNSIGNED_BYTE, 0, ptr::null());
    }
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glBindBuffer(PACK, 1);
    for color in [0x1122_3344, 0x1122_3344, 0x1122_3344, 0x5566_7788] {
        clear(color);
        unsafe { glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, offset(4 * 31)) };
        clear(0);
        for _ in 0..3 {
            glDrawArrays(GL_POINTS, 0, 32);
        }
        assert_eq!(context.colors(), [color]);
    }
}

#[test]
fn a_mapped_range_is_that_part_of_the_store() {
    const GL_BUFFER_MAP_LENGTH: GLenum = 0x9120;
    const GL_BUFFER_MAP_OFFSET: GLenum = 0x9121;
    let _context = TestContext::new(1, 1);
    let state = || {
        [GL_BUFFER_MAPPED, GL_BUFFER_MAP_OFFSET, GL_BUFFER_MAP_LENGTH]
            .map(|name| buffer_parameter(UNPACK, name))
    };
    bind_counting_buffer(UNPACK, 1);
    let mapping = glMapBufferRange(UNPACK, 10, 4, GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    let mut pointer = ptr::null_mut();
    unsafe {
        glGetBufferPointerv(UNPACK, GL_BUFFER_MAP_POINTER, &mut pointer);
        mapping.cast::<[u8; 4]>().write([9; 4]);
    }
    assert_eq!(pointer, mapping);
    assert_eq!(state(), [1, 10, 4]);
    assert_eq!(buffer_parameter(UNPACK, GL_BUFFER_ACCESS), GL_WRITE_ONLY as i32);
    glFlushMappedBufferRange(UNPACK, 1, 4);
    assert_refused(GL_INVALID_VALUE, "not within 4");
    glFlushMappedBufferRange(UNPACK, 0, 4);
    glUnmapBuffer(UNPACK);
    assert_eq!(state(), [0; 3]);
    assert_eq!(contents(UNPACK)[8..16], [8, 9, 9, 9, 9, 9, 14, 15]);
    assert_no_error();
}

#[test]
fn wrong_ranges_and_access_bits_map_nothing() {
    let _context = TestContext::new(1, 1);
    bind_counting_buffer(PACK, 1);
    for (start, length, access, error) in [
        (-1, 4, GL_MAP_READ_BIT, GL_INVALID_VALUE),
        (4, -1, GL_MAP_READ_BIT, GL_INVALID_VALUE),
        (isize::MAX, isize::MAX, GL_MAP_READ_BIT, GL_INVALID_VALUE),
        (0, 4, GL_MAP_READ_BIT | 0x40, GL_INVALID_VALUE),
        (0, 0, GL_MAP_READ_BIT, GL_INVALID_OPERATION),
        (0, 4, GL_MAP_UNSYNCHRONIZED_BIT, GL_INVALID_OPERATION),
        (0, 4, GL_MAP_READ_BIT | GL_MAP_INVALIDATE_RANGE_BIT, GL_INVALID_OPERATION),
        (0, 4, GL_MAP_READ_BIT | GL_MAP_FLUSH_EXPLICIT_BIT, GL_INVALID_OPERATION),
    ] {
        assert!(glMapBufferRange(PACK, start, length, access).is_null());
        assert_error(error);
    }
    glFlushMappedBufferRange(PACK, 0, 1);
    assert_refused(GL_INVALID_OPERATION, "not mapped");
    glMapBuffer(PACK, GL_WRITE_ONLY);
    glFlushMappedBufferRange(PACK, 0, 1);
    assert_refused(GL_INVALID_OPERATION, "GL_MAP_FLUSH_EXPLICIT_BIT");
    assert!(glMapBufferRange(PACK, 0, 4, GL_MAP_READ_BIT).is_null());
    assert_refused(GL_INVALID_OPERATION, "is mapped");
}
