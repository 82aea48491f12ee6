//! The thread pool, which all contexts of a process share. A *worker* is one of its threads.
//!
//! It takes two kinds of work. A *parallel job* ([`run`]) is one closure that several threads call at once
//! while its caller waits, such as drawing a frame's tiles. A *task* ([`submit`]) runs on one worker after
//! the call that submitted it has returned, such as a queued frame.
//!
//! The caller of a parallel job works on it too, and never waits for a worker that has not joined it. So a
//! frame is drawn even when the workers are asleep, busy with another context, left behind by a `fork`, or
//! could not be started. Workers start when there is first work for them, and end with the process's last
//! context.
//!
//! A `fork` waits for the jobs and tasks in progress, and runs the tasks that are still queued. So the child
//! inherits no half-done work. It gets a new pool, and never touches the locks of its parent's.

mod event_count;
mod parallel;
mod workers;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use parallel::run;
pub use workers::{Task, announce_progress, dismiss_workers, help_until, submit};

/// The most threads that work on one parallel job, its caller included, whatever it asks for.
pub const MAX_THREADS: usize = 256;

/// Locks `mutex`, even if a thread panicked while holding it. Use this for data that a panic cannot leave
/// half changed, or that the next user overwrites, such as a list of work or a thread's scratch space. The
/// lock does not hold off a `fork`, so outside the pool it suits only data that the threads of one parallel
/// job share.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
