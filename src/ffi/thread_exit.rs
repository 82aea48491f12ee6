//! Releases the context of a thread that ends with one current, so that another thread can use or destroy it.

use super::{boundary, current};
use crate::platform;

/// Records whether the calling thread has a current context, which its end must then release.
pub fn set_has_context(has_context: bool) {
    platform::set_thread_exit_hook(if has_context { Some(release_context) } else { None });
}

fn release_context() {
    // SAFETY: the thread is ending, so it is in no entry point and nothing borrows its context.
    boundary::guarded("thread exit", || unsafe { current::set(None) });
}
