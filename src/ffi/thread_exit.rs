//! Releases the context of a thread that ends without doing so, for another thread to use or destroy.

use super::{boundary, current};

fn release() {
    // SAFETY: the thread is ending, outside every entry point.
    boundary::guarded("thread exit", || unsafe { current::set(None) });
}

/// Says whether this thread has a context to release.
///
/// A POSIX key's destructor runs after those of the host's thread-local objects, and not at all in `exit`.
/// So those destructors, and `atexit` handlers, still have their context.
#[cfg(unix)]
pub fn release_context(wanted: bool) {
    use std::ffi::c_void;
    use std::ptr;

    use once_cell::sync::Lazy;

    extern "C" fn destructor(_: *mut c_void) {
        release();
    }

    static KEY: Lazy<Option<libc::pthread_key_t>> = Lazy::new(|| {
        let mut key = 0;
        // SAFETY: `key` can be written.
        (unsafe { libc::pthread_key_create(&mut key, Some(destructor)) } == 0).then_some(key)
    });
    if let Some(key) = *KEY {
        // SAFETY: the key exists, and its value is only ever compared with null.
        unsafe { libc::pthread_setspecific(key, if wanted { ptr::dangling() } else { ptr::null() }) };
    }
}

/// Says whether this thread has a context to release.
#[cfg(not(unix))]
pub fn release_context(wanted: bool) {
    struct Guard;

    impl Drop for Guard {
        fn drop(&mut self) {
            release();
        }
    }

    thread_local!(static GUARD: Guard = const { Guard });
    if wanted {
        // It fails only in a destructor that runs after the guard's.
        let _ = GUARD.try_with(|_| ());
    }
}
