//! tgl's central rule, on random programs: wherever the application looks, it sees what running every call at
//! once would give, with any setting of dirty rectangles, threads and SIMD level.
//!
//! `TGL_TEST_SEEDS=1000..2000` runs other programs than the usual ones.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use tgl_programs::{Program, RarePath, Reach, RunMode};

const USUAL_SEEDS: Range<u64> = 0..120;

fn seeds_from_environment() -> Option<Range<u64>> {
    let text = std::env::var("TGL_TEST_SEEDS").ok()?;
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    Some(range.expect("TGL_TEST_SEEDS has the form FIRST..END"))
}

/// Cuts `program` down to what it takes to fail in `mode`, and says how that fails.
fn describe_smallest_failure(mut program: Program, mode: RunMode) -> String {
    let fault = |program: &Program| program.run(mode).check(&program.run(RunMode::REFERENCE)).err();
    program.shrink(|smaller| fault(smaller).is_some());
    let fault = fault(&program).unwrap_or("it fails only sometimes".into());
    format!("{fault}, in {mode:?}, from:\n{program}")
}

/// Checks one program in every mode, and returns what it reached with dirty rectangles on.
fn check_program(seed: u64) -> Reach {
    let program = Program::from_number(seed);
    let reference = program.run(RunMode::REFERENCE);
    let [first, ..] = RunMode::all().map(|mode| {
        let transcript = program.run(mode);
        if let Err(fault) = transcript.check(&reference) {
            panic!("{fault}\ncut down: {}", describe_smallest_failure(program.clone(), mode));
        }
        transcript.reach
    });
    first
}

/// Checks programs on all cores, until `seeds` runs out or one fails.
fn check_programs(seeds: Range<u64>) -> Reach {
    let remaining_seeds = Mutex::new(seeds);
    let next_seed = || remaining_seeds.lock().unwrap().next();
    let total = Mutex::new(Reach::default());
    let work = || {
        while let Some(seed) = next_seed() {
            // Each program has a thread of its own, whose name puts the seed into the message of any panic.
            let thread = thread::Builder::new().name(format!("seed {seed}"));
            match thread.spawn(move || check_program(seed)).unwrap().join() {
                Ok(reach) => total.lock().unwrap().add(&reach),
                Err(panic) => {
                    *remaining_seeds.lock().unwrap() = 0..0;
                    std::panic::resume_unwind(panic);
                }
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    total.into_inner().unwrap()
}

#[test]
fn every_mode_shows_what_running_each_call_at_once_would() {
    let chosen_seeds = seeds_from_environment();
    let reach = check_programs(chosen_seeds.clone().unwrap_or(USUAL_SEEDS));
    println!("{reach:#?}");
    if chosen_seeds.is_none() {
        assert!(4 * reach.cells_skipped > reach.cells_drawn, "the programs hardly test skipping");
        for path in RarePath::ALL {
            assert!(reach.count(path) > 0, "no usual program reaches {path:?}");
        }
    }
}
