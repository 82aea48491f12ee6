//! Turns bytes into a sequence of calls, with hostile values and valid pointers, and runs it twice: with
//! dirty rectangles off, and then on. The host must see the same in both runs.
//!
//! tgl catches panics at its boundary, but libfuzzer-sys's panic hook aborts before that. A hang runs into
//! libFuzzer's time limit.

#![no_main]
#![allow(unused_unsafe, reason = "one macro calls both safe and unsafe entry points")]

mod arguments;
mod calls;
mod dice;
mod host;
mod memory;
mod mutation;
mod program;
mod screen;
mod transcript;
mod values;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};

use host::Host;
use program::Program;
use transcript::Transcript;

fuzz_target!(|bytes: &[u8]| {
    if let Some(program) = Program::parse(bytes) {
        let reference = Host::run(&program, Transcript::default());
        Host::run(&program, reference.into_expected());
    }
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutation::mutate(bytes, size, limit, seed)
});
