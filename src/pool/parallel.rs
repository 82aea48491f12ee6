//! Parallel jobs: one closure that several threads call at once, while its caller waits.
//!
//! The closure borrows from the caller's stack, so the job lives there too and the pool holds raw pointers to
//! it. The caller first takes the job off the pool's list, and then waits for the *helpers* (the other
//! threads that joined it) to leave. After that no pointer to the job is left.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::workers::Pool;
use super::{MAX_THREADS, lock};
use crate::platform::{FloatMode, ForkGuard};

/// Calls `work(0)`, while up to `threads - 1` other threads call it with distinct indices in `1..threads` if
/// they are free in time. `work` shares out its items itself, and any one call must be able to finish them
/// all. Returns when every call has, and passes on a panic from any of them.
pub fn run(threads: usize, work: &(dyn Fn(usize) + Sync)) {
    if threads <= 1 {
        return work(0);
    }
    let _fork_guard = ForkGuard::acquire();
    let pool = Pool::get();
    let job = ParallelJob { work, active_helpers: AtomicUsize::new(0), panic: Mutex::new(None) };
    let address = (&raw const job).cast();
    pool.add_job(OpenJob { job: address, next_index: 1, max_threads: threads.min(MAX_THREADS) });
    job.call(0);
    pool.remove_job(|open| ptr::eq(open.job, address));
    loop {
        let seen = pool.progress.current();
        if job.active_helpers.load(Acquire) == 0 {
            break;
        }
        pool.progress.wait_for_change(seen);
    }
    let panic = lock(&job.panic).take();
    if let Some(panic) = panic {
        resume_unwind(panic);
    }
}

/// What the threads of one call of [`run`] share.
struct ParallelJob<'a> {
    work: &'a (dyn Fn(usize) + Sync),
    /// The number of threads besides the caller that have joined the job and not yet left it.
    active_helpers: AtomicUsize,
    /// The payload of the last panic in `work`, which the caller raises again.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl ParallelJob<'_> {
    /// Calls the job's closure, and keeps its panic for later.
    fn call(&self, thread_index: usize) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (self.work)(thread_index))) {
            *lock(&self.panic) = Some(panic);
        }
    }
}

/// An entry in the pool's list of the jobs in progress, through which other threads join one.
pub struct OpenJob {
    job: *const ParallelJob<'static>,
    /// The thread index that the next helper gets, from 1 to `max_threads`.
    next_index: usize,
    /// The most threads that may work on the job, its caller included.
    max_threads: usize,
}

// SAFETY: the pointer stands for a shared reference, and a `ParallelJob` is `Sync`.
unsafe impl Send for OpenJob {}

impl OpenJob {
    /// How many more threads may join.
    pub fn helpers_wanted(&self) -> usize {
        self.max_threads - self.next_index
    }

    /// Makes the calling thread a helper, unless the job has had all the helpers that it wants.
    pub fn join(&mut self) -> Option<JoinedJob> {
        if self.helpers_wanted() == 0 {
            return None;
        }
        // SAFETY: `run` removes this entry from the pool, which drops it, before the job ends.
        unsafe { &*self.job }.active_helpers.fetch_add(1, Relaxed);
        let thread_index = self.next_index;
        self.next_index += 1;
        Some(JoinedJob { job: self.job, thread_index })
    }
}

/// One helper's part in a job. The job's caller waits until [`Self::work`] has returned.
#[must_use]
pub struct JoinedJob {
    job: *const ParallelJob<'static>,
    thread_index: usize,
}

impl JoinedJob {
    /// Calls the job's closure, leaves the job, and wakes its caller, who waits on `pool`.
    pub fn work(self, pool: &Pool) {
        let _fork_guard = ForkGuard::inherit();
        let _float_mode = FloatMode::standard();
        // SAFETY: `run` keeps the job alive while it counts this helper, which touches nothing of the job
        // after lowering that count.
        unsafe {
            (*self.job).call(self.thread_index);
            (*self.job).active_helpers.fetch_sub(1, Release);
        }
        pool.progress.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    /// Adds up the numbers from 1 to `last` in a parallel job.
    fn sum_to(last: usize, threads: usize) -> usize {
        let next = AtomicUsize::new(1);
        let sum = AtomicUsize::new(0);
        run(threads, &|_| {
            let items = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            sum.fetch_add(items.take_while(|&item| item <= last).sum(), Relaxed);
        });
        sum.into_inner()
    }

    #[test]
    fn one_thread_means_the_caller() {
        let calls = Mutex::new(Vec::new());
        run(1, &|thread_index| lock(&calls).push((thread_index, thread::current().id())));
        assert_eq!(*lock(&calls), [(0, thread::current().id())]);
    }

    #[test]
    fn callers_on_several_threads_each_get_all_of_their_work_done() {
        thread::scope(|scope| {
            for threads in 2..5 {
                scope.spawn(move || {
                    for _ in 0..50 {
                        assert_eq!(sum_to(1000, threads), 500_500);
                    }
                });
            }
        });
    }

    #[test]
    fn thread_indices_are_distinct_and_a_worker_hands_its_panic_to_the_caller() {
        let all_joined = Barrier::new(3);
        let indices = Mutex::new(Vec::new());
        let outcome = catch_unwind(|| {
            run(3, &|thread_index| {
                lock(&indices).push(thread_index);
                all_joined.wait();
                if thread_index == 2 {
                    resume_unwind(Box::new(thread_index));
                }
            });
        });
        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&2_usize));
        lock(&indices).sort_unstable();
        assert_eq!(*lock(&indices), [0, 1, 2]);
        assert_eq!(sum_to(1000, 3), 500_500);
    }
}
