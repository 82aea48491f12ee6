//! What comes before, between and after a program's steps.

use super::*;

pub const SEQUENCES: &[Action] = &[edit_from_sibling, note_planes];

/// Objects and state with which most calls draw something.
pub fn set_up(host: &mut Host) {
    for target in [GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP] {
        texture_images::define_complete(host, target);
    }
    blits::set_up(host);
    evaluators::set_up(host);
    buffers::fill_and_point(host);
    if host.dice.one_in(2) {
        call!(host, glBindBuffer(Is(GL_ARRAY_BUFFER), Is(0)));
        arrays::point_all(host);
    }
    call!(host, glEnable(Is(GL_LIGHT0)));
    call!(host, glEnable([GL_DEPTH_TEST, GL_DITHER]));
    call!(host, glWindowPos2i(0..=120, 0..=60));
    save_state(host);
}

fn save_state(host: &mut Host) {
    call!(host, glPushAttrib(Is(-1)));
    call!(host, glPushClientAttrib(Is(-1)));
}

/// Usually goes back to the state of the last frame's start and clears, so that equal steps draw the same.
pub fn open_frame(host: &mut Host) {
    host.trace(format_args!("-- frame\n"));
    if !host.dice.one_in(5) {
        (0..get_integer(GL_ATTRIB_STACK_DEPTH)).for_each(|_| call!(host, glPopAttrib()));
        (0..get_integer(GL_CLIENT_ATTRIB_STACK_DEPTH)).for_each(|_| call!(host, glPopClientAttrib()));
        for mode in [GL_TEXTURE, GL_PROJECTION, GL_MODELVIEW] {
            glMatrixMode(mode);
            glLoadIdentity();
        }
        save_state(host);
    }
    if !host.dice.one_in(5) {
        call!(host, glClear(Is(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)));
    }
}

pub fn end_frame(host: &mut Host) {
    note_error(host);
    call!(host, glEnd());
    note_error(host);
    presents::present(host);
    // Not always, since a read makes the renderer catch up with what it has put off.
    if host.dice.one_in(4) {
        note_planes(host);
    }
    if host.dice.one_in(2) {
        queries::note_samples(host);
    }
}

pub fn look_at_everything(host: &mut Host) {
    (0..host.pages.len()).for_each(|index| presents::receive(host, index));
    presents::look_at_surface(host);
    queries::note_samples(host);
    note_planes(host);
}

/// Reads colour, depth and stencil without loss.
fn note_planes(host: &mut Host) {
    PACKING.into_iter().flatten().for_each(|&mode| glPixelStorei(mode, 0));
    for name in [GL_MAP_COLOR, GL_MAP_STENCIL, GL_INDEX_SHIFT, GL_DEPTH_BIAS] {
        glPixelTransferi(name, 0);
    }
    glPixelTransferi(GL_DEPTH_SCALE, 1);
    let [width, height] = host.size;
    let planes = [
        (GL_BGRA, GL_UNSIGNED_BYTE),
        (GL_DEPTH_COMPONENT, GL_UNSIGNED_INT),
        (GL_STENCIL_INDEX, GL_UNSIGNED_BYTE),
    ];
    // Four bytes a pixel, and up to eight of alignment a row.
    let room = Output(((4 * width + 8) * height) as usize);
    for (format, kind) in planes {
        call!(host, glReadPixels(Is(0), Is(0), Is(width), Is(height), Is(format), Is(kind), room));
    }
}

/// Another context changes the objects that recorded calls use.
fn edit_from_sibling(host: &mut Host) {
    call!(host, tglMakeCurrent(Exactly(host.sibling)));
    call!(host, glBindTexture(TEXTURE_TARGETS, NAME));
    call!(host, glBindBuffer(BUFFER_TARGETS, NAME));
    perform_from(host, &[texture_images::CALLS, texture_state::CALLS, buffers::CALLS]);
    call!(host, tglMakeCurrent(Exactly(host.context)));
    assert_eq!(tglGetCurrentContext(), host.context);
}
