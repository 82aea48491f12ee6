//! The caller's array that feedback or selection fills, after the call that named it has returned.

use std::ffi::c_void;
use std::ptr;

/// An array of 32-bit values in the caller's memory, and a position in it.
#[derive(Debug)]
pub struct ClientOutput {
    address: usize,
    /// How many values the array has room for.
    capacity: usize,
    /// How many values have been pushed, with those that did not fit.
    count: usize,
}

impl ClientOutput {
    /// Returns `None` if `pointer` is null and `capacity` is not 0.
    ///
    /// # Safety
    /// The value becomes a context's feedback or selection buffer. Whenever that context is in the buffer's
    /// render mode, `capacity` values can be written to `pointer`.
    pub unsafe fn new(pointer: *mut c_void, capacity: usize) -> Option<Self> {
        if pointer.is_null() && capacity != 0 {
            return None;
        }
        Some(Self { address: pointer.expose_provenance(), capacity, count: 0 })
    }

    pub(super) fn pointer(&self) -> *mut c_void {
        ptr::with_exposed_provenance_mut(self.address)
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// Writes the next value, or only counts it if the array is full.
    pub(super) fn push(&mut self, bits: u32) {
        if self.count < self.capacity {
            // SAFETY: `new` was promised room for `capacity` values in this buffer's render mode, and the
            // context lends the buffer mutably only in that mode.
            unsafe { self.pointer().cast::<u32>().add(self.count).write_unaligned(bits) };
        }
        self.count = self.count.saturating_add(1);
    }

    /// Goes back to the start. Returns how many values were written, or `None` if some did not fit.
    pub(super) fn rewind(&mut self) -> Option<usize> {
        let count = std::mem::take(&mut self.count);
        (count <= self.capacity).then_some(count)
    }
}
