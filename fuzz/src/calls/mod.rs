//! What a step can do, by topic. Single calls are rows of tables, and what takes several is a function.

/// Calls an entry point with something that makes an [`Argument`] for each parameter.
macro_rules! call {
    ($host:ident, $function:ident($($argument:expr),* $(,)?)) => {{
        $host.trace(format_args!(concat!(stringify!($function), "(")));
        // SAFETY: each kind of argument gives a pointer that is valid for its place in the call.
        let result = unsafe { $function($($crate::arguments::Argument::make(&$argument, $host)),*) };
        $host.end_call(stringify!($function), &result);
        result
    }};
}

/// A table of actions. A row calls one of its entry points, and then usually enables what follows its arrow.
macro_rules! calls {
    ($([$($function:ident)+] $arguments:tt $(=> $capability:expr)?;)*) => {
        &[$(|host| {
            let variants: &[Action] = &[$(|host| _ = call!(host, $function $arguments)),+];
            perform(host, variants);
            $(if !host.dice.one_in(4) {
                call!(host, glEnable($capability));
            })?
        }),*]
    };
}

mod arrays;
mod blits;
mod buffers;
mod evaluators;
mod frames;
mod lists;
mod matrices;
mod pixels;
mod presents;
mod queries;
mod state;
mod texture_images;
mod texture_state;
mod vertices;

pub use frames::{end_frame, look_at_everything, open_frame, set_up};

use tgl::ffi::*;

use crate::arguments::*;
use crate::host::{Host, get_integer};
use crate::memory::*;
use crate::values::*;

type Action = fn(&mut Host);

/// Each table, and how often it is chosen.
const TOPICS: [(usize, &[Action]); 28] = [
    (14, vertices::BLOCKS),
    (14, &[draw_under_new_state]),
    (3, vertices::ATTRIBUTES),
    (2, vertices::LOOSE_CALLS),
    (8, arrays::DRAWS),
    (4, arrays::POINTERS),
    (2, arrays::SEQUENCES),
    (2, buffers::CALLS),
    (1, buffers::SEQUENCES),
    (4, lists::SEQUENCES),
    (2, lists::CALLS),
    (3, evaluators::CALLS),
    (7, matrices::CALLS),
    (12, state::FRAGMENTS),
    (8, state::RASTERIZATION),
    (5, state::LIGHTING),
    (4, state::WHOLE_BUFFERS),
    (3, state::SWITCHES),
    (8, texture_images::SEQUENCES),
    (4, texture_images::CALLS),
    (8, texture_state::CALLS),
    (6, pixels::RECTANGLES),
    (3, pixels::MODES),
    (10, blits::SEQUENCES),
    (2, queries::CALLS),
    (4, queries::SEQUENCES),
    (3, presents::SEQUENCES),
    (1, frames::SEQUENCES),
];

fn perform(host: &mut Host, actions: &[Action]) {
    host.dice.pick(actions)(host);
}

fn perform_from(host: &mut Host, tables: &[&[Action]]) {
    let actions = host.dice.pick(tables);
    perform(host, actions);
}

pub fn any(host: &mut Host) {
    let mut ticket = host.dice.index(TOPICS.iter().map(|(weight, _)| weight).sum());
    for (weight, actions) in TOPICS {
        match ticket.checked_sub(weight) {
            Some(rest) => ticket = rest,
            None => return perform(host, actions),
        }
    }
}

/// Single steps seldom bring several settings and a draw together.
fn draw_under_new_state(host: &mut Host) {
    use {state::*, vertices::BLOCKS};
    let settings = [
        FRAGMENTS,
        RASTERIZATION,
        LIGHTING,
        matrices::CALLS,
        texture_state::CALLS,
        texture_images::SEQUENCES,
    ];
    for _ in 0..host.dice.int(2..=6) {
        perform_from(host, &settings);
    }
    for _ in 0..host.dice.int(1..=3) {
        perform_from(host, &[BLOCKS, BLOCKS, BLOCKS, arrays::DRAWS, pixels::RECTANGLES, blits::SEQUENCES]);
    }
}

pub fn note_error(host: &mut Host) {
    call!(host, glGetError());
}

/// Up to `most` calls of any kind, in the middle of a list, a block, a lock or the like.
fn interrupt(host: &mut Host, most: i32) {
    if host.nesting < 2 {
        host.nesting += 1;
        (0..host.dice.int(0..=most)).for_each(|_| any(host));
        host.nesting -= 1;
    }
}

const MODES: Enums = Enums(GL_POINTS, GL_POLYGON);
const COMPARISONS: Enums = Enums(GL_NEVER, GL_ALWAYS);
const FACES: [GLenum; 3] = [GL_FRONT, GL_BACK, GL_FRONT_AND_BACK];
const UNITS: Enums = Enums(GL_TEXTURE0, GL_TEXTURE3);
const LIGHTS: Enums = Enums(GL_LIGHT0, GL_LIGHT7);
const CLIP_PLANES: Enums = Enums(GL_CLIP_PLANE0, GL_CLIP_PLANE5);
const TEXTURE_TARGETS: [GLenum; 6] =
    [GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP];
const BUFFER_TARGETS: [GLenum; 2] = [GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER];
