//! A global value that a forked child does not inherit.

use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use super::system;

/// Holds one value for each process, made on first use and never dropped. A forked child abandons its
/// parent's value, which may refer to threads that the child does not have, or be locked by one.
pub struct PerProcess<T> {
    /// Null, or a leaked box.
    newest: AtomicPtr<ProcessValue<T>>,
}

/// A value, and the process that made it.
struct ProcessValue<T> {
    process_id: u32,
    value: T,
}

impl<T: Default + Send + Sync + 'static> PerProcess<T> {
    pub const fn new() -> Self {
        Self { newest: AtomicPtr::new(ptr::null_mut()) }
    }

    /// This process's value, if it has made one.
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: the pointer is null or a leaked box.
        unsafe { self.newest.load(Acquire).as_ref() }?.if_ours()
    }

    /// This process's value, which the first call makes. It takes no lock: threads that race each make one,
    /// and all but the winner drop theirs.
    pub fn get_or_default(&self) -> &'static T {
        loop {
            let old = self.newest.load(Acquire);
            // SAFETY: the pointer is null or a leaked box.
            if let Some(value) = unsafe { old.as_ref() }.and_then(ProcessValue::if_ours) {
                return value;
            }
            let new = ProcessValue { process_id: system::process_id(), value: T::default() };
            let new = Box::into_raw(Box::new(new));
            if self.newest.compare_exchange(old, new, AcqRel, Acquire).is_err() {
                // SAFETY: `new` came from a box, and no other thread has seen it.
                drop(unsafe { Box::from_raw(new) });
            }
        }
    }
}

impl<T> ProcessValue<T> {
    /// The value, unless an ancestor of the calling process made it.
    fn if_ours(&self) -> Option<&T> {
        (self.process_id == system::process_id()).then_some(&self.value)
    }
}
