//! The process's worker threads.
//!
//! The caller always works too, and never waits for a worker that has not joined it. So a frame is drawn
//! even when the workers are asleep, busy with another context, left behind by a `fork`, or could not be
//! started. The pool is built on `std::sync`, whose locks have no global table for a `fork` to break.

mod process;
mod run;
mod signal;
mod workers;

pub use run::run;
pub use signal::lock;
pub use workers::{Task, announce_progress, dismiss_workers, help_until, submit};

/// The most threads that one run uses, whatever it asks for.
pub const MAX_THREADS: usize = 256;
