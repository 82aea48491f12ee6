//! Buffer objects.

use std::ptr;

use super::*;

const USAGES: Enums = Enums(GL_STREAM_DRAW, GL_DYNAMIC_COPY);
const OFFSET: std::ops::Range<f64> = 0.0..600.0;
const MAX_PART: i32 = 256;

pub const CALLS: &[Action] = calls! {
    [glBindBuffer] (BUFFER_TARGETS, NAME);
    [glBufferData] (BUFFER_TARGETS, UpTo(8000), Samples(GL_FLOAT), USAGES);
    [glBufferData] (BUFFER_TARGETS, Either(UpTo(8000), Is(f64::MAX)), Exactly(ptr::null()), USAGES);
    [glBufferSubData] (BUFFER_TARGETS, OFFSET, UpTo(MAX_PART), Samples(GL_FLOAT));
    [glGetBufferSubData] (BUFFER_TARGETS, OFFSET, UpTo(MAX_PART), Output(MAX_PART as usize));
    [glDeleteBuffers] (UpTo(2), NAME);
    [glUnmapBuffer] (BUFFER_TARGETS);
};

pub const SEQUENCES: &[Action] = &[fill_and_point, write_through_mapping];

pub fn fill_and_point(host: &mut Host) {
    call!(host, glBindBuffer(Is(GL_ARRAY_BUFFER), 1..=3));
    call!(host, glBufferData(Is(GL_ARRAY_BUFFER), Is(16000), Samples(GL_FLOAT), Is(GL_STATIC_DRAW)));
    arrays::point_all(host);
}

fn write_through_mapping(host: &mut Host) {
    let (target, access) = (host.dice.pick(&BUFFER_TARGETS), host.dice.pick(&[GL_READ_WRITE, GL_WRITE_ONLY]));
    let (mut size, mut pointer) = (0, ptr::null_mut());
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
    interrupt(host, 1);
    call!(host, glUnmapBuffer(Is(target)));
}
