//! Random calls for display lists.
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

pub fn compile(run: &mut Runner) {
    if run.objects.open_list.is_some() {
        return;
    }
    let name = run.random.int(1..=LAST_LIST);
    call!(run, glNewList(Is(name), LIST_MODES));
    run.objects.open_list = Some(name);
    for _ in 0..run.random.int(0..=2) {
        perform(run, vertices::BLOCKS);
    }
    interrupt(run, 4);
    end_list(run);
    call_one(run);
}

fn end_list(run: &mut Runner) {
    call!(run, glEndList());
    // The first `glEndList` is refused if a `glBegin` block is open.
    call!(run, glEnd());
    call!(run, glEndList());
    run.objects.open_list = None;
}

/// The names of the lists that may be called now.
fn callable(run: &Runner) -> UpTo {
    UpTo(run.objects.open_list.map_or(LAST_LIST, |name| name - 1))
}

fn call_one(run: &mut Runner) {
    call!(run, glCallList(callable(run)));
}

fn call_many(run: &mut Runner) {
    let names: [u32; 3] = std::array::from_fn(|_| callable(run).plausible(&mut run.random) as u32);
    if run.objects.open_list.is_some() {
        call!(run, glCallLists(UpTo(3), Is(GL_UNSIGNED_INT), AddressOf(names)));
    } else {
        call!(run, glCallLists(UpTo(3), EnumRange(GL_BYTE, GL_4_BYTES), AddressOf(names)));
    }
}

fn recurse(run: &mut Runner) {
    if run.objects.open_list.is_some() {
        return;
    }
    let name = Is(LAST_LIST + 1);
    call!(run, glNewList(name, Is(GL_COMPILE)));
    perform_from(run, &[vertices::ATTRIBUTES, matrices::CALLS]);
    for _ in 0..run.random.pick(&[1, 1, 1, 2]) {
        call!(run, glCallList(name));
    }
    end_list(run);
    call!(run, glCallList(name));
    call!(run, glDeleteLists(name, Is(1)));
}
