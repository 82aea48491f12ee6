//! One piece of work that several threads share.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::signal::lock;
use super::{MAX_THREADS, process};
use crate::platform::FloatMode;

/// Calls `work(0)`, while up to `threads - 1` other threads call it with distinct seats in `1..threads`
/// if they are free in time. `work` shares out its items itself, and any one call must be able to finish
/// them all. Returns when every call has, and passes on a panic from any of them.
pub fn run(threads: usize, work: &(dyn Fn(usize) + Sync)) {
    if threads <= 1 {
        return work(0);
    }
    let pool = process::pool();
    let run = Run { work, guests: AtomicUsize::new(0), panic: Mutex::new(None) };
    let offer = Offer { run: (&raw const run).cast(), next_seat: 1, seats: threads.min(MAX_THREADS) };
    let address = offer.run;
    pool.post(offer);
    run.work_at(0);
    pool.withdraw(|offer| offer.run == address);
    loop {
        let seen = pool.progress.events();
        if run.guests.load(Acquire) == 0 {
            break;
        }
        pool.progress.wait_past(seen);
    }
    let panic = lock(&run.panic).take();
    if let Some(panic) = panic {
        resume_unwind(panic);
    }
}

/// It lives on the stack of [`run`], which outlasts its offer and its guests.
struct Run<'a> {
    work: &'a (dyn Fn(usize) + Sync),
    /// Other threads that hold a seat.
    guests: AtomicUsize,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Run<'_> {
    fn work_at(&self, seat: usize) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (self.work)(seat))) {
            *lock(&self.panic) = Some(panic);
        }
    }
}

/// The free seats of a run in progress.
pub struct Offer {
    run: *const Run<'static>,
    next_seat: usize,
    seats: usize,
}

// SAFETY: a `Run` is `Sync`.
unsafe impl Send for Offer {}

impl Offer {
    pub fn free_seats(&self) -> usize {
        self.seats - self.next_seat
    }

    pub fn take_seat(&mut self) -> Option<Seat> {
        if self.free_seats() == 0 {
            return None;
        }
        // SAFETY: the run drops its offer before it ends.
        unsafe { &*self.run }.guests.fetch_add(1, Relaxed);
        self.next_seat += 1;
        Some(Seat { run: self.run, number: self.next_seat - 1 })
    }
}

/// A place in a run, which cannot end before [`Seat::work`] has.
pub struct Seat {
    run: *const Run<'static>,
    number: usize,
}

impl Seat {
    /// The caller raises the pool's `progress` afterwards.
    pub fn work(self) {
        let _mode = FloatMode::standard();
        // SAFETY: the run waits for its guests, and this one touches nothing of it after leaving.
        unsafe {
            (*self.run).work_at(self.number);
            (*self.run).guests.fetch_sub(1, Release);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    fn sum_to(count: usize, threads: usize) -> usize {
        let (next, sum) = (AtomicUsize::new(1), AtomicUsize::new(0));
        run(threads, &|_| {
            let items = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            sum.fetch_add(items.take_while(|&item| item <= count).sum(), Relaxed);
        });
        sum.into_inner()
    }

    #[test]
    fn one_thread_means_the_caller() {
        let callers = Mutex::new(Vec::new());
        run(1, &|seat| lock(&callers).push((seat, thread::current().id())));
        assert_eq!(*lock(&callers), [(0, thread::current().id())]);
    }

    #[test]
    fn callers_on_several_threads_each_get_all_of_their_work_done() {
        thread::scope(|scope| {
            for threads in 2..5 {
                scope.spawn(move || (0..50).for_each(|_| assert_eq!(sum_to(1000, threads), 500_500)));
            }
        });
    }

    #[test]
    fn seats_are_distinct_and_a_worker_hands_its_panic_to_the_caller() {
        let (all_seated, seats) = (Barrier::new(3), Mutex::new(Vec::new()));
        let outcome = catch_unwind(|| {
            run(3, &|seat| {
                lock(&seats).push(seat);
                all_seated.wait();
                if seat == 2 {
                    resume_unwind(Box::new(seat));
                }
            });
        });
        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&2_usize));
        lock(&seats).sort_unstable();
        assert_eq!(*lock(&seats), [0, 1, 2]);
        assert_eq!(sum_to(1000, 3), 500_500);
    }
}
