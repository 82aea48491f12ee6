//! The system's services on Linux and other POSIX systems.

mod thread;
mod thread_exit;

use once_cell::sync::OnceCell;
pub use thread::Thread;
pub use thread_exit::set_thread_exit_hook;

/// Tells a forked child from its parent.
pub fn process_id() -> u32 {
    std::process::id()
}

/// Has every later `fork` call `hook` first. Only the first call has an effect.
pub fn before_fork(hook: fn()) {
    static HOOK: OnceCell<fn()> = OnceCell::new();

    extern "C" fn prepare() {
        if let Some(hook) = HOOK.get() {
            hook();
        }
    }

    if HOOK.set(hook).is_ok() {
        // SAFETY: the C library forgets the handler if this library is unloaded.
        unsafe { libc::pthread_atfork(Some(prepare), None, None) };
    }
}
