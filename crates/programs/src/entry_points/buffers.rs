//! Random calls for buffer objects.

use std::ptr;

use super::*;

const USAGES: EnumRange = EnumRange(GL_STREAM_DRAW, GL_DYNAMIC_COPY);
const OFFSET: std::ops::Range<f64> = 0.0..600.0;
const MAX_PART: i32 = 256;

pub const CALLS: &[Action] = calls! {
    [glBindBuffer] (BUFFER_TARGETS, NAME);
    [glBufferData] (BUFFER_TARGETS, UpTo(8000), SampleArgument(GL_FLOAT), USAGES);
    [glBufferData] (BUFFER_TARGETS, Either(UpTo(8000), Is(f64::MAX)), Exactly(ptr::null()), USAGES);
    [glBufferSubData] (BUFFER_TARGETS, OFFSET, UpTo(MAX_PART), SampleArgument(GL_FLOAT));
    [glGetBufferSubData] (BUFFER_TARGETS, OFFSET, UpTo(MAX_PART), OutputRoom(MAX_PART as usize));
    [glDeleteBuffers] (UpTo(2), NAME);
    [glUnmapBuffer] (BUFFER_TARGETS);
    [glFlushMappedBufferRange] (BUFFER_TARGETS, UpTo(MAX_PART), UpTo(MAX_PART));
};

pub const SEQUENCES: &[Action] =
    &[fill_and_point, write_through_mapping, write_through_mapped_range, use_pixel_buffer, use_pixel_buffer];

/// Fills a buffer object with plausible floats, and points the vertex arrays into it.
pub fn fill_and_point(run: &mut Runner) {
    call!(run, glBindBuffer(Is(GL_ARRAY_BUFFER), 1..=3));
    call!(run, glBufferData(Is(GL_ARRAY_BUFFER), Is(16000), SampleArgument(GL_FLOAT), Is(GL_STATIC_DRAW)));
    arrays::point_all(run);
}

fn write_through_mapping(run: &mut Runner) {
    let target = run.random.pick(&BUFFER_TARGETS);
    let access = run.random.pick(&[GL_READ_WRITE, GL_WRITE_ONLY]);
    let mut size = 0;
    let mut pointer = ptr::null_mut();
    let mapping = glMapBuffer(target, access);
    if !mapping.is_null() {
        // SAFETY: each query has one value, and the mapping has `size` bytes.
        let bytes = unsafe {
            glGetBufferParameteriv(target, GL_BUFFER_SIZE, &mut size);
            glGetBufferPointerv(target, GL_BUFFER_MAP_POINTER, &mut pointer);
            std::slice::from_raw_parts_mut(mapping.cast::<u8>(), size as usize)
        };
        assert_eq!(pointer, mapping);
        bytes.rotate_left(bytes.len().min(4));
    }
    interrupt(run, 1);
    call!(run, glUnmapBuffer(Is(target)));
}

fn write_through_mapped_range(run: &mut Runner) {
    let target = run.random.pick(&BUFFER_TARGETS);
    let offset = run.random.int(-1..=MAX_PART) as isize;
    let length = run.random.int(-1..=MAX_PART) as isize;
    let any_bits = run.random.among(0..=0x7f);
    let access = run.random.pick(&[GL_MAP_WRITE_BIT, GL_MAP_WRITE_BIT | any_bits, any_bits]);
    let mapping = glMapBufferRange(target, offset, length, access);
    if !mapping.is_null() && access & GL_MAP_WRITE_BIT != 0 {
        // SAFETY: the mapping has `length` bytes.
        unsafe { mapping.cast::<u8>().write_bytes(0x3e, length as usize) };
    }
    call!(run, glFlushMappedBufferRange(Is(target), UpTo(4), UpTo(MAX_PART)));
    interrupt(run, 1);
    call!(run, glUnmapBuffer(Is(target)));
}

/// Makes a few calls with a pixel buffer bound. It may be one that holds vertices too.
fn use_pixel_buffer(run: &mut Runner) {
    let target = run.random.pick(&[GL_PIXEL_PACK_BUFFER_ARB, GL_PIXEL_UNPACK_BUFFER_ARB]);
    call!(run, glBindBuffer(Is(target), 1..=3));
    if run.random.one_in(2) {
        call!(run, glBufferData(Is(target), Is(16000), SampleArgument(GL_UNSIGNED_BYTE), USAGES));
    }
    for _ in 0..run.random.int(1..=4) {
        perform_from(
            run,
            &[pixels::RECTANGLES, pixels::RECTANGLES, texture_images::CALLS, texture_images::SEQUENCES],
        );
    }
    interrupt(run, 1);
    call!(run, glGetBufferSubData(Is(target), Is(0), Is(MAX_PART), OutputRoom(MAX_PART as usize)));
    call!(run, glBindBuffer(Is(target), Is(0)));
}
