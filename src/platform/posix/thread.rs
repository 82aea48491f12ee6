//! Starting threads that do not disturb the host program.

use std::ffi::CStr;
use std::thread::{Builder, JoinHandle};
use std::{mem, ptr};

/// A thread that tgl has started. The host's signal handlers never run on it, but for those of faults.
pub struct Thread(JoinHandle<()>);

impl Thread {
    /// Runs `body` on a new thread with `stack_size` bytes of stack. Returns `None` if the system refuses.
    pub fn spawn(
        name: &'static CStr,
        stack_size: usize,
        body: impl FnOnce() + Send + 'static,
    ) -> Option<Self> {
        // A new thread inherits its creator's signal mask.
        let _blocked = BlockedSignals::new();
        let builder = Builder::new().name(name.to_string_lossy().into_owned()).stack_size(stack_size);
        builder.spawn(body).ok().map(Self)
    }

    /// Waits for the thread to end.
    pub fn join(self) {
        // The thread has already printed its panic, if it had one.
        drop(self.0.join());
    }
}

/// While it lives, the calling thread receives no signals but those that its own faults raise.
struct BlockedSignals {
    previous_mask: libc::sigset_t,
}

impl BlockedSignals {
    fn new() -> Self {
        // SAFETY: a signal set is plain data, and each pointer is to a live one.
        unsafe {
            let mut blocked = mem::zeroed();
            libc::sigfillset(&mut blocked);
            for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGSYS] {
                libc::sigdelset(&mut blocked, fault);
            }
            let mut previous_mask = mem::zeroed();
            libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut previous_mask);
            Self { previous_mask }
        }
    }
}

impl Drop for BlockedSignals {
    fn drop(&mut self) {
        // SAFETY: the set is live, and the pointer for the old mask may be null.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.previous_mask, ptr::null_mut()) };
    }
}
