//! Vertex arrays. Elements stay below 2^16 unless every array is in a buffer object.

use std::ptr;

use super::*;

const ARRAYS: [GLenum; 8] = [
    GL_VERTEX_ARRAY,
    GL_NORMAL_ARRAY,
    GL_COLOR_ARRAY,
    GL_SECONDARY_COLOR_ARRAY,
    GL_FOG_COORD_ARRAY,
    GL_TEXTURE_COORD_ARRAY,
    GL_INDEX_ARRAY,
    GL_EDGE_FLAG_ARRAY,
];
const TYPES: Either<[GLenum; 3], Enums> = Either([GL_FLOAT, GL_FLOAT, GL_DOUBLE], Enums(GL_BYTE, GL_FLOAT));
const INDEX_TYPES: [GLenum; 3] = [GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT];
const STRIDE: Either<Either<Is<i32>, Is<i32>>, UpTo> = Either(Either(Is(0), Is(32)), UpTo(MAX_STRIDE));
const LAYOUTS: Enums = Enums(GL_V2F, GL_T4F_C4F_N3F_V4F);
const COUNT: UpTo = UpTo(24);

pub const POINTERS: &[Action] = calls! {
    [glVertexPointer glTexCoordPointer] (1..=4, TYPES, STRIDE, Array(Typed(1)));
    [glColorPointer glSecondaryColorPointer] (3..=4, TYPES, STRIDE, Array(Typed(1)));
    [glNormalPointer glFogCoordPointer glIndexPointer] (TYPES, STRIDE, Array(Typed(0)));
    [glEdgeFlagPointer] (STRIDE, Array(Samples(GL_UNSIGNED_BYTE)));
    [glInterleavedArrays] (LAYOUTS, STRIDE, Array(Samples(GL_FLOAT)));
    [glEnableClientState glEnableClientState glDisableClientState] (ARRAYS);
    [glClientActiveTexture] (UNITS);
    [glLockArraysEXT] (UpTo(4), COUNT);
    [glUnlockArraysEXT glPopClientAttrib] ();
    [glPushClientAttrib] (BITS);
};

pub const DRAWS: &[Action] = calls! {
    [glDrawArrays] (MODES, UpTo(100), COUNT);
    [glDrawElements] (MODES, COUNT, INDEX_TYPES, Indices);
    [glDrawRangeElements] (MODES, 0..=4, 3..=30, COUNT, INDEX_TYPES, Indices);
    [glMultiDrawArrays] (MODES, UpTo(100), UpTo(8), UpTo(4));
};

pub const SEQUENCES: &[Action] = &[draw_many_lists, draw_long, draw_beyond_buffers, point_all];

/// Gives most attributes an array.
pub fn point_all(host: &mut Host) {
    call!(host, glInterleavedArrays(LAYOUTS, Is(0), Array(Samples(GL_FLOAT))));
    call!(host, glSecondaryColorPointer(Is(3), TYPES, STRIDE, Array(Typed(1))));
    call!(host, glFogCoordPointer([GL_FLOAT, GL_DOUBLE], STRIDE, Array(Typed(0))));
    call!(host, glEdgeFlagPointer(STRIDE, Array(Samples(GL_UNSIGNED_BYTE))));
    call!(host, glEnableClientState([GL_SECONDARY_COLOR_ARRAY, GL_FOG_COORD_ARRAY, GL_EDGE_FLAG_ARRAY]));
}

fn draw_many_lists(host: &mut Host) {
    let lists: [*const u8; 3] = [(); 3].map(|()| Indices.make(host));
    call!(
        host,
        glMultiDrawElements(MODES, UpTo(8), Is(host.dice.pick(&INDEX_TYPES[..2])), At(lists), UpTo(3))
    );
}

/// Enough vertices to be split into parts, cached and shared among threads. They are scaled down to stay cheap.
fn draw_long(host: &mut Host) {
    if host.open_list.is_some() {
        return;
    }
    let count = Is(host.dice.pick(&[70, 70, 300, 300, 1100, 4200]));
    call!(host, glPushAttrib(Is(GL_VIEWPORT_BIT | GL_POINT_BIT | GL_LINE_BIT)));
    call!(host, glViewport(COLUMN, ROW, UpTo(8), UpTo(8)));
    call!(host, glPointSize(Is(1)));
    call!(host, glLineWidth(Is(1)));
    if host.dice.one_in(2) {
        call!(host, glDrawArrays(MODES, UpTo(9), count));
    } else {
        call!(host, glDrawElements(MODES, count, INDEX_TYPES, Indices));
    }
    call!(host, glPopAttrib());
}

/// Any offset, stride, range and index, since tgl knows where a buffer object ends.
fn draw_beyond_buffers(host: &mut Host) {
    for unit in (GL_TEXTURE0..=GL_TEXTURE3).rev() {
        glClientActiveTexture(unit);
        ARRAYS.into_iter().for_each(|array| glDisableClientState(array));
    }
    for target in BUFFER_TARGETS {
        call!(host, glBindBuffer(Is(target), Is(host.dice.int(1..=3))));
    }
    // An open block refuses all of that, and leaves the host's own arrays in place.
    if get_integer(GL_ARRAY_BUFFER_BINDING) == 0 {
        return;
    }
    let [vertices, indices] = [(); 2].map(|()| {
        let offset = host.dice.pick(&[0, 0, 0, 3, usize::MAX, usize::MAX - 11, usize::MAX / 2, 1 << 31]);
        Exactly(ptr::without_provenance(offset))
    });
    call!(host, glInterleavedArrays(LAYOUTS, Either(Is(0), Wild(BITS)), vertices));
    match host.dice.index(3) {
        0 => call!(host, glDrawArrays(MODES, Either(COUNT, Wild(BITS)), Either(COUNT, Wild(BITS)))),
        1 => call!(host, glDrawElements(MODES, Either(COUNT, Wild(BITS)), INDEX_TYPES, indices)),
        _ => call!(host, glArrayElement(Wild(BITS))),
    }
    // The offsets would become addresses if the buffer were deleted.
    BUFFER_TARGETS.into_iter().for_each(|target| glBindBuffer(target, 0));
    call!(host, glInterleavedArrays(Is(GL_T2F_C4F_N3F_V3F), Is(0), Samples(GL_FLOAT)));
}
