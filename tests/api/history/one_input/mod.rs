//! Changes one input at a time between two frames, and expects the bytes of a full redraw.
//!
//! tgl skips a command whose fingerprint, a hash of its inputs, is the same as in the last frame. An input
//! that the hash leaves out therefore shows as a stale picture here. Every change must also alter the
//! picture, so that no row of these tables can pass by doing nothing.

/// Makes a table of [`InputChange`]s from expressions, each named by its own source text. With a leading
/// `name: Type =>`, the expressions can use `name` to edit the scene's inputs, which are of that type.
macro_rules! changes {
    ($inputs:ident: $type:ty => $($change:expr),+ $(,)?) => {
        [$($crate::history::one_input::experiment::InputChange::new(stringify!($change), |$inputs: &mut $type| {
            let _ = &$inputs;
            $change
        })),+]
    };
    ($($change:expr),+ $(,)?) => { changes![no_inputs: () => $($change),+] };
}

mod experiment;

mod blits;
mod pixel_rects;
mod state;
mod texels;
mod vertices;
