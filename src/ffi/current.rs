//! The calling thread's context.

use std::cell::Cell;
use std::ptr;

use crate::gl::Context;

thread_local! {
    static CURRENT: Cell<*mut Context> = const { Cell::new(ptr::null_mut()) };
}

/// Null, or a live context that no other thread uses.
#[inline(always)]
pub fn get() -> *mut Context {
    CURRENT.get()
}

/// # Safety
/// `context` is null, or stays alive and unused by other threads until this thread sets another.
pub unsafe fn set(context: *mut Context) {
    CURRENT.set(context);
}
