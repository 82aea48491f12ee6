//! The table from `TGLContext *` handles to contexts.
//!
//! A handle is a number that is never used twice, passed as a pointer. It is looked up and never
//! dereferenced, so a stale or foreign one is an error and not a crash.

use std::collections::BTreeMap;
use std::ptr;
use std::sync::Arc;

use super::TGLContext;
use crate::base::fresh_handle;
use crate::ffi::current::ContextCell;
use crate::gl::{Context, GlError, GlResult, Shared};
use crate::platform::Mutex;
use crate::surface::Canvas;

/// A context, and the parts of it that any thread may use while another has it current.
#[derive(Clone)]
pub struct RegisteredContext {
    pub cell: Arc<ContextCell>,
    /// The buffers that the context draws on, with their queue of frames.
    pub canvas: Arc<Canvas>,
    /// The textures, display lists, buffer objects and blit images, which other contexts may share.
    pub shared: Arc<Shared>,
}

/// Every context that has been created and not destroyed, under its handle.
static CONTEXTS: Mutex<BTreeMap<usize, RegisteredContext>> = Mutex::new(BTreeMap::new());

/// Adds a new context to the table, and returns its handle.
pub fn register(context: Context) -> *mut TGLContext {
    let canvas = context.draw_canvas().clone();
    let shared = context.shared().clone();
    let registered = RegisteredContext { cell: ContextCell::new(context), canvas, shared };
    let handle = fresh_handle();
    CONTEXTS.lock().insert(handle, registered);
    ptr::without_provenance_mut(handle)
}

/// Looks up `handle`. The error for an unknown one calls it by the name `argument`.
pub fn find(argument: &str, handle: *mut TGLContext) -> GlResult<RegisteredContext> {
    CONTEXTS.lock().get(&handle.addr()).cloned().ok_or_else(|| unknown_handle(argument, handle))
}

/// Takes `handle` out of the table. The context lives on while a thread has it current.
pub fn remove(handle: *mut TGLContext) -> GlResult<RegisteredContext> {
    CONTEXTS.lock().remove(&handle.addr()).ok_or_else(|| unknown_handle("context", handle))
}

/// The handle of the calling thread's context. It is null if the thread has none, or one that has been
/// destroyed.
pub fn current() -> *mut TGLContext {
    let contexts = CONTEXTS.lock();
    let found = contexts.iter().find(|(_, context)| context.cell.is_current_here());
    ptr::without_provenance_mut(found.map_or(0, |(&handle, _)| handle))
}

fn unknown_handle(argument: &str, handle: *mut TGLContext) -> GlError {
    GlError::invalid_value(format_args!("{argument} ({handle:p}) is not a context, or has been destroyed"))
}
