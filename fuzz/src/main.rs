//! Turns libFuzzer's bytes into a random program of `tgl-programs`, and runs it twice: in the reference mode,
//! and with dirty rectangles on. The application must see the same in both runs.
//!
//! tgl catches panics at its boundary, but libfuzzer-sys's panic hook aborts before that. A hang runs into
//! libFuzzer's time limit.

#![no_main]

mod mutation;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tgl_programs::{Program, RunMode};

fuzz_target!(|bytes: &[u8]| {
    let Some(program) = Program::from_bytes(bytes) else { return };
    // The first mode has dirty rectangles on, at the best SIMD level. Threads slow a run down and blur its
    // coverage, so only one input in eight has them.
    let mut mode = RunMode::all()[0];
    if bytes[1].is_multiple_of(8) {
        mode.threads = 3;
    }
    let reference = program.run(RunMode::REFERENCE);
    if let Err(fault) = program.run(mode).check(&reference) {
        panic!("{fault}, in {mode:?}, from:\n{program}");
    }
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutation::mutate(bytes, size, limit, seed)
});
