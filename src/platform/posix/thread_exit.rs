//! Calling a function when one of the host's threads ends.
//!
//! This uses the destructor of a POSIX thread-specific key, not that of a `thread_local!`. A key's destructor runs
//! after those of the host's C++ `thread_local` objects, and not at all in `exit`. So those destructors, and
//! `atexit` handlers, can still use what the function would release.

use std::ffi::c_void;
use std::{mem, ptr};

use once_cell::sync::Lazy;

/// The key whose value, in each thread, is null or that thread's hook. It is `None` if the process has used up
/// its keys.
static KEY: Lazy<Option<libc::pthread_key_t>> = Lazy::new(|| {
    let mut key = 0;
    // SAFETY: `key` can be written, and the key's values are all hooks.
    let status = unsafe { libc::pthread_key_create(&mut key, Some(call_hook)) };
    (status == 0).then_some(key)
});

/// The key's destructor.
///
/// # Safety
/// `hook` is a `fn()`.
unsafe extern "C" fn call_hook(hook: *mut c_void) {
    // SAFETY: the caller promises the type.
    let hook = unsafe { mem::transmute::<*mut c_void, fn()>(hook) };
    hook();
}

/// Sets or clears the one function that is called when the calling thread ends.
pub fn set_thread_exit_hook(hook: Option<fn()>) {
    if let Some(key) = *KEY {
        let value = hook.map_or(ptr::null(), |hook| hook as *const c_void);
        // SAFETY: the key exists, and the value is what its destructor expects.
        unsafe { libc::pthread_setspecific(key, value) };
    }
}
