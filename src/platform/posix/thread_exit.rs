//! Calling a function when one of the host's threads ends.
//!
//! This uses the destructor of a POSIX thread-specific key, not that of a `thread_local!`. A key's destructor
//! runs after those of the host's C++ `thread_local` objects, and not at all in `exit`. So those destructors,
//! and `atexit` handlers, can still use what the function would release.

use std::ffi::c_void;
use std::{mem, ptr};

use super::lifetime;
use crate::platform::Mutex;

/// The key whose value, in each thread, is null or that thread's hook. The first hook makes it.
static KEY: Mutex<Option<libc::pthread_key_t>> = Mutex::new(None);

/// Sets or clears the one function that is called when the calling thread ends. Nothing is called if the
/// process has used up its keys, or if the library has been unloaded by then.
pub fn set_thread_exit_hook(hook: Option<fn()>) {
    let mut key = KEY.lock();
    if key.is_none() && hook.is_some() && lifetime::may_acquire_resource() {
        *key = create_key();
    }
    if let Some(key) = *key {
        let value = hook.map_or(ptr::null(), |hook| hook as *const c_void);
        // SAFETY: the key exists, and the value is what its destructor expects.
        unsafe { libc::pthread_setspecific(key, value) };
    }
}

/// Gives the key back to the system, which forgets every thread's hook.
pub fn delete_key() {
    if let Some(key) = KEY.lock().take() {
        // SAFETY: the key exists, and nothing can use it after this.
        unsafe { libc::pthread_key_delete(key) };
    }
}

fn create_key() -> Option<libc::pthread_key_t> {
    let mut key = 0;
    // SAFETY: `key` can be written, and the key's values are all hooks.
    let status = unsafe { libc::pthread_key_create(&mut key, Some(call_hook)) };
    (status == 0).then_some(key)
}

/// The key's destructor.
///
/// # Safety
/// `hook` is a `fn()`.
unsafe extern "C" fn call_hook(hook: *mut c_void) {
    // SAFETY: the caller promises the type.
    let hook = unsafe { mem::transmute::<*mut c_void, fn()>(hook) };
    hook();
}
