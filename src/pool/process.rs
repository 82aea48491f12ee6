//! How the pool lives in a process that is not its own: forks and signals.

use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};
use std::thread::{Builder, JoinHandle};

use super::workers::Pool;

struct Home {
    process: u32,
    pool: Pool,
}

/// Null, or a `Home` that is never freed. A forked child abandons its parent's, whose locks may be held
/// by threads that it does not have.
static HOME: AtomicPtr<Home> = AtomicPtr::new(ptr::null_mut());

fn pool_of(home: *mut Home) -> Option<&'static Pool> {
    // SAFETY: `home` was read from `HOME`.
    let home = unsafe { home.as_ref() }?;
    (home.process == std::process::id()).then_some(&home.pool)
}

pub fn existing_pool() -> Option<&'static Pool> {
    pool_of(HOME.load(Acquire))
}

pub fn pool() -> &'static Pool {
    loop {
        let old = HOME.load(Acquire);
        if let Some(pool) = pool_of(old) {
            return pool;
        }
        let new = Box::into_raw(Box::new(Home { process: std::process::id(), pool: Pool::default() }));
        if HOME.compare_exchange(old, new, AcqRel, Acquire).is_err() {
            // SAFETY: `new` came from a box, and no other thread has seen it.
            drop(unsafe { Box::from_raw(new) });
        } else if old.is_null() {
            #[cfg(all(unix, not(miri)))]
            unix::finish_tasks_before_forks();
        }
    }
}

pub fn start_thread(body: impl FnOnce() + Send + 'static) -> std::io::Result<JoinHandle<()>> {
    #[cfg(all(unix, not(miri)))]
    let _blocked = unix::BlockedSignals::new();
    Builder::new().name("tgl".into()).stack_size(1 << 20).spawn(body)
}

#[cfg(all(unix, not(miri)))]
mod unix {
    use std::{mem, ptr};

    /// A child would otherwise inherit a half-drawn frame, locked by a worker that it does not have.
    pub fn finish_tasks_before_forks() {
        extern "C" fn prepare() {
            if let Some(pool) = super::existing_pool() {
                pool.finish_tasks();
            }
        }
        // SAFETY: the C library forgets the handler if this library is unloaded.
        unsafe { libc::pthread_atfork(Some(prepare), None, None) };
    }

    /// A new thread inherits the signal mask, and the host's handlers do not expect to run on ours.
    pub struct BlockedSignals(libc::sigset_t);

    impl BlockedSignals {
        pub fn new() -> Self {
            // SAFETY: a signal set is plain data, and each pointer is to a live one.
            unsafe {
                let (mut blocked, mut previous) = (mem::zeroed(), mem::zeroed());
                libc::sigfillset(&mut blocked);
                for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGSYS] {
                    libc::sigdelset(&mut blocked, fault);
                }
                libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut previous);
                Self(previous)
            }
        }
    }

    impl Drop for BlockedSignals {
        fn drop(&mut self) {
            // SAFETY: the set is live.
            unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, ptr::null_mut()) };
        }
    }
}
