//! The threads, and the board from which they take work.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use super::process;
use super::run::{Offer, Seat};
use super::signal::{Signal, lock};

/// Work that goes on after the call that submitted it has returned.
pub trait Task: Send + Sync {
    /// Must not panic.
    fn run(&self, argument: u64);
}

#[derive(Default)]
pub struct Pool {
    board: Mutex<Board>,
    /// Idle workers wait for this.
    posted: Signal,
    /// Threads that need others to finish something wait for this.
    pub progress: Signal,
    tasks_submitted: AtomicU64,
    tasks_finished: AtomicU64,
}

#[derive(Default)]
struct Board {
    offers: Vec<Offer>,
    tasks: VecDeque<(Arc<dyn Task>, u64)>,
    workers: Vec<JoinHandle<()>>,
    /// Counts dismissals. Workers of an earlier crew leave.
    crew: u64,
}

impl Board {
    fn take_seat(&mut self) -> Option<Seat> {
        self.offers.iter_mut().find_map(Offer::take_seat)
    }
}

impl Pool {
    pub fn post(&'static self, offer: Offer) {
        let wanted = offer.free_seats();
        let mut board = lock(&self.board);
        self.hire(&mut board, wanted);
        board.offers.push(offer);
        drop(board);
        self.posted.raise(wanted);
        self.progress.raise_for_all();
    }

    pub fn withdraw(&self, is_mine: impl Fn(&Offer) -> bool) {
        lock(&self.board).offers.retain(|offer| !is_mine(offer));
    }

    /// Waits for as many tasks to finish as have been submitted so far.
    #[cfg(unix)]
    pub fn finish_tasks(&self) {
        let submitted = self.tasks_submitted.load(SeqCst);
        help_until(|| self.tasks_finished.load(SeqCst) >= submitted);
    }

    /// Starts workers until there are `wanted`, or the system refuses one.
    fn hire(&'static self, board: &mut Board, wanted: usize) {
        let crew = board.crew;
        while board.workers.len() < wanted {
            let Ok(worker) = process::start_thread(move || self.serve(crew)) else { return };
            board.workers.push(worker);
        }
    }

    fn serve(&self, crew: u64) {
        loop {
            let seen = self.posted.events();
            let mut board = lock(&self.board);
            if let Some((task, argument)) = board.tasks.pop_front() {
                drop(board);
                task.run(argument);
                drop(task);
                self.tasks_finished.fetch_add(1, SeqCst);
                self.progress.raise_for_all();
            } else if board.crew != crew {
                return;
            } else if let Some(seat) = board.take_seat() {
                drop(board);
                self.work(seat);
            } else {
                drop(board);
                self.posted.wait_past(seen);
            }
        }
    }

    fn work(&self, seat: Seat) {
        seat.work();
        self.progress.raise_for_all();
    }
}

/// Has a worker call `task.run(argument)`. Returns false, and drops the task, if no worker can be started.
pub fn submit(task: Arc<dyn Task>, argument: u64) -> bool {
    let pool = process::pool();
    let mut board = lock(&pool.board);
    pool.hire(&mut board, 1);
    if board.workers.is_empty() {
        return false;
    }
    board.tasks.push_back((task, argument));
    pool.tasks_submitted.fetch_add(1, SeqCst);
    drop(board);
    pool.posted.raise(1);
    true
}

/// Joins other threads' runs until `done` says so. Whoever makes it true calls [`announce_progress`].
pub fn help_until(mut done: impl FnMut() -> bool) {
    let pool = process::pool();
    loop {
        let seen = pool.progress.events();
        if done() {
            return;
        }
        let seat = lock(&pool.board).take_seat();
        match seat {
            Some(seat) => pool.work(seat),
            None => pool.progress.wait_past(seen),
        }
    }
}

/// Makes the callers of [`help_until`] look again.
pub fn announce_progress() {
    process::pool().progress.raise_for_all();
}

/// Ends the workers once they have finished their tasks. Later work starts new ones.
pub fn dismiss_workers() {
    let Some(pool) = process::existing_pool() else { return };
    let mut board = lock(&pool.board);
    board.crew += 1;
    let workers = std::mem::take(&mut board.workers);
    drop(board);
    pool.posted.raise_for_all();
    // Windows may be holding its loader's lock, which a thread needs in order to end.
    if !cfg!(windows) {
        // A worker catches the panics of its work, so it has none to report.
        workers.into_iter().for_each(|worker| drop(worker.join()));
    }
}
