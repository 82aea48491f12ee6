//! Display lists.
//!
//! A list of heavy calls that calls itself may honestly run for minutes. So a list calls only those with
//! lower names, and recursion has a step of its own.

use super::*;

const LAST_LIST: i32 = 3;
const LIST_MODES: [GLenum; 2] = [GL_COMPILE, GL_COMPILE_AND_EXECUTE];

pub const CALLS: &[Action] = calls! {
    [glGenLists] (0..=3);
    [glDeleteLists] (NAME, 0..=2);
    [glListBase] (Either(-1..=0, Is(0)));
    [glNewList] (Is(0), LIST_MODES);
    [glEndList] ();
};

pub const SEQUENCES: &[Action] =
    &[compile, compile, compile, call_one, call_one, call_one, call_many, recurse];

pub fn compile(host: &mut Host) {
    if host.open_list.is_some() {
        return;
    }
    let name = host.dice.int(1..=LAST_LIST);
    call!(host, glNewList(Is(name), LIST_MODES));
    host.open_list = Some(name);
    for _ in 0..host.dice.int(0..=2) {
        perform(host, vertices::BLOCKS);
    }
    interrupt(host, 4);
    end_list(host);
    call_one(host);
}

fn end_list(host: &mut Host) {
    call!(host, glEndList());
    // That is refused while a block is open.
    call!(host, glEnd());
    call!(host, glEndList());
    host.open_list = None;
}

fn callable(host: &Host) -> UpTo {
    UpTo(host.open_list.map_or(LAST_LIST, |name| name - 1))
}

fn call_one(host: &mut Host) {
    call!(host, glCallList(callable(host)));
}

fn call_many(host: &mut Host) {
    let names: [u32; 3] = [(); 3].map(|()| callable(host).plausible(&mut host.dice) as u32);
    if host.open_list.is_some() {
        call!(host, glCallLists(UpTo(3), Is(GL_UNSIGNED_INT), At(names)));
    } else {
        call!(host, glCallLists(UpTo(3), Enums(GL_BYTE, GL_4_BYTES), At(names)));
    }
}

fn recurse(host: &mut Host) {
    if host.open_list.is_some() {
        return;
    }
    let name = Is(LAST_LIST + 1);
    call!(host, glNewList(name, Is(GL_COMPILE)));
    perform_from(host, &[vertices::ATTRIBUTES, matrices::CALLS]);
    (0..host.dice.pick(&[1, 1, 1, 2])).for_each(|_| call!(host, glCallList(name)));
    end_list(host);
    call!(host, glCallList(name));
    call!(host, glDeleteLists(name, Is(1)));
}
