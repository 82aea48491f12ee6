//! The rule of the interface, on random programs: wherever the host looks, it sees what running every call
//! at once would give, with any setting of dirty rectangles, threads and SIMD level.
//!
//! A program is a list of frames, and a call in it is a few seeds. So a frame can repeat the last with one
//! small change, which is when skipping goes wrong, and a failing program can be cut down to its cause.
//! `TGL_TEST_SEEDS=1000..2000` runs other programs than the usual few.

mod dice;
mod draws;
mod host;
mod objects;
mod pixel_actions;
mod program;
mod run;
mod state;
mod texture_state;

use std::ops::Range;

use program::Program;
use run::{Mode, Transcript, run};

/// A function that makes calls, and its name for the report of a failure.
type Entry<F> = (&'static str, F);

macro_rules! table {
    ($($function:path),* $(,)?) => { &[$((stringify!($function), $function)),*] };
}
use table;

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("TGL_TEST_SEEDS") else { return 0..40 };
    let (first, end) = text.split_once("..").expect("TGL_TEST_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Cuts `program` down to what it takes to fail in `mode`, and says how it fails.
fn report(mut program: Program, mode: Mode) -> String {
    let fault = |program: &Program| run(program, mode).check(&run(program, Mode::REFERENCE)).err();
    program.shrink(|smaller| fault(smaller).is_some());
    format!(
        "{}, in {mode:?}, from:\n{program}",
        fault(&program).as_deref().unwrap_or("it fails only sometimes")
    )
}

#[test]
fn every_mode_shows_the_host_what_running_each_call_at_once_would() {
    let (modes, mut skipped, mut drawn) = (Mode::all(), 0, 0);
    for seed in seeds() {
        let program = Program::generate(seed);
        let reference = run(&program, Mode::REFERENCE);
        for &mode in &modes {
            let transcript: Transcript = run(&program, mode);
            if let Err(fault) = transcript.check(&reference) {
                panic!("seed {seed}: {fault}\ncut down: {}", report(program, mode));
            }
            if mode.dirty_rects {
                skipped += transcript.tiles_skipped;
                drawn += transcript.tiles_drawn;
            }
        }
    }
    assert!(4 * skipped > drawn, "the programs hardly test skipping: {skipped} tiles skipped, {drawn} drawn");
}
