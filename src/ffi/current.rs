//! The calling thread's context.

use std::cell::UnsafeCell;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::thread_exit;
use crate::gl::{Context, GlError, GlResult};
use crate::platform::thread_slot;
use crate::pool;

static LIVE_CONTEXTS: AtomicUsize = AtomicUsize::new(0);

/// A context that one thread at a time can claim. The thread that has it current holds a reference, so
/// a context that is destroyed meanwhile lives until its release.
#[repr(C)]
pub struct ContextCell {
    /// First, so that a pointer to the cell is one to the context.
    context: UnsafeCell<Context>,
    claimed: AtomicBool,
}

// SAFETY: only the thread that has set `claimed` touches the context.
unsafe impl Sync for ContextCell {}
// SAFETY: a context is tied to no thread. The client's pointers in it are the host's to keep valid.
unsafe impl Send for ContextCell {}

impl ContextCell {
    pub fn new(context: Context) -> Arc<Self> {
        LIVE_CONTEXTS.fetch_add(1, Relaxed);
        Arc::new(Self { context: UnsafeCell::new(context), claimed: AtomicBool::new(false) })
    }

    pub fn is_current_here(&self) -> bool {
        ptr::eq(current_cell(), self)
    }

    /// Runs `body` on the context, unless another thread has it.
    ///
    /// # Safety
    /// Nothing borrows the context that is current, and `body` calls no entry point.
    pub unsafe fn borrow<T>(&self, body: impl FnOnce(&mut Context) -> T) -> Option<T> {
        let claims = !self.is_current_here();
        if claims && self.claimed.swap(true, Acquire) {
            return None;
        }
        // SAFETY: this thread has set `claimed`, and the caller's promise covers the rest.
        let result = body(unsafe { &mut *self.context.get() });
        if claims {
            self.claimed.store(false, Release);
        }
        Some(result)
    }
}

impl Drop for ContextCell {
    fn drop(&mut self) {
        self.context.get_mut().binding.draw.end_series();
        // A host that has destroyed its contexts may unload the library, or look for leaks.
        if LIVE_CONTEXTS.fetch_sub(1, AcqRel) == 1 {
            pool::dismiss_workers();
        }
    }
}

/// Null, or from `Arc::into_raw`.
#[inline(always)]
fn current_cell() -> *const ContextCell {
    thread_slot::get().cast()
}

/// Null, or a live context that no other thread uses.
#[inline(always)]
pub fn get() -> *mut Context {
    current_cell().cast::<Context>().cast_mut()
}

/// Makes `cell` this thread's context, until another call or the thread's end. A failure keeps the old one.
///
/// # Safety
/// Nothing borrows the context that is current.
pub unsafe fn set(cell: Option<Arc<ContextCell>>) -> GlResult {
    if let Some(cell) = &cell {
        if cell.is_current_here() {
            return Ok(());
        }
        if cell.claimed.swap(true, Acquire) {
            return Err(GlError::invalid_operation("the context is current on another thread"));
        }
    }
    thread_exit::release_context(cell.is_some());
    let previous = current_cell();
    thread_slot::set(cell.map_or(ptr::null(), Arc::into_raw).cast());
    if !previous.is_null() {
        // SAFETY: it came from `Arc::into_raw`, and the slot no longer has it.
        unsafe { Arc::from_raw(previous) }.claimed.store(false, Release);
    }
    Ok(())
}
