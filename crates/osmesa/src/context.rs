//! Contexts, and the handles by which the program knows them.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use tgl::host;

use crate::buffer::{ColorBuffer, Packing};
use crate::frame::Frame;
use crate::request::Request;

/// An `OSMesaContext`. It is a number that is never used again, so a stale one is refused. Null is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Handle(usize);

impl Handle {
    pub fn is_null(self) -> bool {
        self.0 == 0
    }
}

pub struct Context {
    pub handle: Handle,
    pub request: Request,
    pub packing: Arc<Mutex<Packing>>,
    gl: host::HostContext,
    frame: Mutex<Option<Arc<Frame>>>,
}

static CONTEXTS: Mutex<Vec<Arc<Context>>> = Mutex::new(Vec::new());
static NEXT_HANDLE: AtomicUsize = AtomicUsize::new(1);

impl Context {
    pub fn create(request: Request, share: Handle) -> Option<Handle> {
        let share = if share.is_null() { None } else { Some(Self::find(share)?) };
        let gl = host::HostContext::new(request.buffers, share.as_ref().map(|share| &share.gl)).ok()?;
        let handle = Handle(NEXT_HANDLE.fetch_add(1, Relaxed));
        let packing = Arc::new(Mutex::new(Packing { row_length: 0, y_up: true }));
        CONTEXTS.lock().push(Arc::new(Self { handle, request, packing, gl, frame: Mutex::default() }));
        Some(handle)
    }

    pub fn find(handle: Handle) -> Option<Arc<Self>> {
        CONTEXTS.lock().iter().find(|context| context.handle == handle).cloned()
    }

    pub fn current() -> Option<Arc<Self>> {
        CONTEXTS.lock().iter().find(|context| context.gl.is_current_here()).cloned()
    }

    /// Nothing is delivered: programs free their buffer first.
    pub fn destroy(&self) {
        CONTEXTS.lock().retain(|context| context.handle != self.handle);
        if self.gl.is_current_here() {
            host::release_current();
        }
    }

    /// A failure keeps the old binding.
    pub fn make_current(&self, colors: ColorBuffer, size: (i32, i32)) -> Option<()> {
        let frame = Arc::new(Frame::new(self.request, colors, size, &self.packing, self.frame().as_deref())?);
        // A context that only moves to another buffer leaves the old one alone, which may have been freed.
        if !self.gl.is_current_here() {
            leave_current();
        }
        self.gl.make_current(frame.clone(), &frame.canvas).ok()?;
        *self.frame.lock() = Some(frame);
        Some(())
    }

    pub fn release() {
        leave_current();
        host::release_current();
    }

    /// The last one bound.
    pub fn frame(&self) -> Option<Arc<Frame>> {
        self.frame.lock().clone()
    }

    /// As [`Self::frame`], with every call so far in it if the context is this thread's. Another has been
    /// flushed when it was left, or is its own thread's to flush.
    pub fn flushed_frame(&self) -> Option<Arc<Frame>> {
        if self.gl.is_current_here() {
            tgl::ffi::glFlush();
        }
        self.frame()
    }
}

/// Delivers only if there is something new, since a program that has finished may have freed its buffer.
fn leave_current() {
    if Context::current().is_some_and(|context| context.gl.has_unflushed_drawing()) {
        tgl::ffi::glFlush();
    }
}
