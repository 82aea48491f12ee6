//! The worker threads, and the queue from which they take tasks and parallel jobs.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::event_count::EventCount;
use super::lock;
use super::parallel::{JoinedJob, OpenJob};
use crate::platform::{self, ForkGuard, PerProcess, ProcessHooks, Thread};

/// The bytes of stack that a worker gets.
const STACK_SIZE: usize = 1 << 20;

/// A forked child has none of its parent's workers, so it gets a pool of its own.
static POOL: PerProcess<Pool> = PerProcess::new();

static PROCESS_HOOKS: ProcessHooks =
    ProcessHooks { before_fork: run_queued_tasks, before_unload: dismiss_workers };

/// Work that goes on after the call that submitted it has returned.
pub trait Task: Send + Sync {
    /// Does the work, with the `argument` that was given to [`submit`]. It must not panic.
    fn run(&self, argument: u64);
}

/// A task that no thread has started yet.
struct QueuedTask {
    task: Arc<dyn Task>,
    argument: u64,
}

/// One process's workers, and the work that waits for them.
#[derive(Default)]
pub struct Pool {
    queue: Mutex<WorkQueue>,
    /// Idle workers wait on this. It is notified when there is a new task or job, and when they must end.
    work_added: EventCount,
    /// Threads that need others to finish something wait on this. It is notified when a task or a helper's
    /// part of a job ends, and when there is a new job that they could help with meanwhile.
    pub progress: EventCount,
}

/// The part of the pool that its lock guards. No work runs under that lock.
#[derive(Default)]
struct WorkQueue {
    /// The parallel jobs in progress, oldest first.
    jobs: Vec<OpenJob>,
    /// The tasks that wait for a worker, oldest first.
    tasks: VecDeque<QueuedTask>,
    workers: Vec<Thread>,
    /// Counts the calls of [`dismiss_workers`]. A worker that started in an earlier generation ends.
    generation: u64,
}

impl WorkQueue {
    /// Joins the oldest parallel job that wants another thread.
    fn join_job(&mut self) -> Option<JoinedJob> {
        self.jobs.iter_mut().find_map(OpenJob::join)
    }
}

impl Pool {
    /// This process's pool, which the first call makes.
    pub fn get() -> &'static Self {
        POOL.get_or_default()
    }

    /// Lets other threads join `job`, and starts or wakes as many workers as it wants.
    pub fn add_job(&'static self, job: OpenJob) {
        let helpers = job.helpers_wanted();
        let mut queue = lock(&self.queue);
        self.start_workers(&mut queue, helpers);
        queue.jobs.push(job);
        drop(queue);
        self.work_added.notify(helpers);
        self.progress.notify_all();
    }

    /// Lets no more threads join the job that `matches` picks.
    pub fn remove_job(&self, matches: impl Fn(&OpenJob) -> bool) {
        lock(&self.queue).jobs.retain(|job| !matches(job));
    }

    /// Starts workers until there are `count`, or the system refuses one.
    fn start_workers(&'static self, queue: &mut WorkQueue, count: usize) {
        let generation = queue.generation;
        while queue.workers.len() < count {
            platform::set_process_hooks(&PROCESS_HOOKS);
            let body = move || self.worker_loop(generation);
            let Some(worker) = Thread::spawn(c"tgl", STACK_SIZE, body) else { return };
            queue.workers.push(worker);
        }
    }

    /// The life of a worker that started in `generation`. It leaves no task behind when it ends.
    fn worker_loop(&self, generation: u64) {
        loop {
            let seen = self.work_added.current();
            let mut queue = lock(&self.queue);
            if !queue.tasks.is_empty() {
                drop(queue);
                self.run_next_task();
            } else if queue.generation != generation {
                return;
            } else if let Some(job) = queue.join_job() {
                drop(queue);
                job.work(self);
            } else {
                drop(queue);
                self.work_added.wait_for_change(seen);
            }
        }
    }

    /// Runs the oldest queued task. Returns false if there is none.
    fn run_next_task(&self) -> bool {
        // The guard comes first, so that a `fork` finds each task either queued or finished.
        let _fork_guard = ForkGuard::acquire();
        let Some(QueuedTask { task, argument }) = lock(&self.queue).tasks.pop_front() else { return false };
        task.run(argument);
        drop(task);
        self.progress.notify_all();
        true
    }
}

/// Has a worker call `task.run(argument)`. Returns false, and drops the task, if no worker can be started.
pub fn submit(task: Arc<dyn Task>, argument: u64) -> bool {
    let _fork_guard = ForkGuard::acquire();
    let pool = Pool::get();
    let mut queue = lock(&pool.queue);
    pool.start_workers(&mut queue, 1);
    if queue.workers.is_empty() {
        return false;
    }
    queue.tasks.push_back(QueuedTask { task, argument });
    drop(queue);
    pool.work_added.notify(1);
    true
}

/// Waits until `is_done` returns true, and meanwhile helps with other threads' parallel jobs. The thread that
/// makes `is_done` true must then call [`announce_progress`].
pub fn help_until(mut is_done: impl FnMut() -> bool) {
    // `is_done` may itself start work that other threads then wait for.
    let _fork_guard = ForkGuard::acquire();
    let pool = Pool::get();
    loop {
        let seen = pool.progress.current();
        if is_done() {
            return;
        }
        let job = lock(&pool.queue).join_job();
        match job {
            Some(job) => job.work(pool),
            None => pool.progress.wait_for_change(seen),
        }
    }
}

/// Makes the threads that wait in [`help_until`] check their condition again.
pub fn announce_progress() {
    Pool::get().progress.notify_all();
}

/// Ends the workers once they have finished the queued tasks, and waits for that. Later work starts new ones.
pub fn dismiss_workers() {
    let Some(pool) = POOL.get() else { return };
    let mut queue = lock(&pool.queue);
    queue.generation += 1;
    let workers = std::mem::take(&mut queue.workers);
    drop(queue);
    pool.work_added.notify_all();
    for worker in workers {
        worker.join();
    }
}

/// Runs the queued tasks on the calling thread, which is about to fork. No worker would run them in the
/// child.
fn run_queued_tasks() {
    if let Some(pool) = POOL.get() {
        while pool.run_next_task() {}
    }
}
