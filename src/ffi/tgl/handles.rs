//! The handles of contexts, which are looked up and never dereferenced.

use std::collections::BTreeMap;
use std::ptr;
use std::sync::Arc;

use parking_lot::Mutex;

use super::TGLContext;
use crate::base::fresh_handle;
use crate::ffi::current::ContextCell;
use crate::gl::{Context, GlError, GlResult, Shared};
use crate::surface::Canvas;

/// A context, and the parts of it that any thread may use while another has it current.
#[derive(Clone)]
pub struct Entry {
    pub cell: Arc<ContextCell>,
    pub canvas: Arc<Canvas>,
    pub shared: Arc<Shared>,
}

static CONTEXTS: Mutex<BTreeMap<usize, Entry>> = Mutex::new(BTreeMap::new());

pub fn register(context: Context) -> *mut TGLContext {
    let (canvas, shared) = (context.binding.draw.clone(), context.shared.clone());
    let entry = Entry { cell: ContextCell::new(context), canvas, shared };
    let handle = fresh_handle();
    CONTEXTS.lock().insert(handle, entry);
    ptr::without_provenance_mut(handle)
}

pub fn find(argument: &str, handle: *mut TGLContext) -> GlResult<Entry> {
    CONTEXTS.lock().get(&handle.addr()).cloned().ok_or_else(|| unknown(argument, handle))
}

pub fn remove(handle: *mut TGLContext) -> GlResult<Entry> {
    CONTEXTS.lock().remove(&handle.addr()).ok_or_else(|| unknown("context", handle))
}

/// Null if this thread has no context, or one that has been destroyed.
pub fn current() -> *mut TGLContext {
    let contexts = CONTEXTS.lock();
    let found = contexts.iter().find(|(_, entry)| entry.cell.is_current_here());
    ptr::without_provenance_mut(found.map_or(0, |(&handle, _)| handle))
}

fn unknown(argument: &str, handle: *mut TGLContext) -> GlError {
    GlError::invalid_value(format_args!("{argument} ({handle:p}) is not a context, or has been destroyed"))
}
