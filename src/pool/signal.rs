//! Waiting for news from another thread.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Longer than the gaps between the runs of one frame, and far shorter than those between frames.
const SPIN: Duration = Duration::from_micros(100);

/// Counts events. Raising it makes no system call unless a thread is asleep.
#[derive(Default)]
pub struct Signal {
    events: AtomicUsize,
    sleepers: AtomicUsize,
    gate: Mutex<()>,
    wake: Condvar,
}

impl Signal {
    /// Read this before looking for work, so that an event in between is not missed.
    pub fn events(&self) -> usize {
        self.events.load(SeqCst)
    }

    /// Returns once there has been an event since `seen`.
    pub fn wait_past(&self, seen: usize) {
        let start = Instant::now();
        while start.elapsed() < SPIN {
            for _ in 0..32 {
                if self.events() != seen {
                    return;
                }
                std::hint::spin_loop();
            }
        }
        let gate = lock(&self.gate);
        self.sleepers.fetch_add(1, SeqCst);
        drop(self.wake.wait_while(gate, |()| self.events() == seen));
        self.sleepers.fetch_sub(1, SeqCst);
    }

    /// Tells every spinning thread, and wakes up to `wanted` sleeping ones.
    pub fn raise(&self, wanted: usize) {
        self.events.fetch_add(1, SeqCst);
        let sleepers = self.sleepers.load(SeqCst);
        if sleepers == 0 {
            return;
        }
        // A sleeper holds the gate from its last look at `events` until it can be notified.
        drop(lock(&self.gate));
        if wanted >= sleepers {
            self.wake.notify_all();
        } else {
            (0..wanted).for_each(|_| self.wake.notify_one());
        }
    }

    pub fn raise_for_all(&self) {
        self.raise(usize::MAX);
    }
}

/// No work runs under the pool's locks, so a panic cannot leave their data half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
