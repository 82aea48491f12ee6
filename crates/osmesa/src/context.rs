//! OSMesa's contexts, and the handles by which the program knows them.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tgl::host::{self, HostContext};
use tgl::platform::Mutex;

use crate::buffer::{ColorBuffer, RowLayout};
use crate::drawable::OffscreenDrawable;
use crate::request::ContextRequest;

/// The C type `OSMesaContext`. It is a number that is never used again, so a stale one is refused. Null is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct OsMesaHandle(usize);

impl OsMesaHandle {
    pub fn is_null(self) -> bool {
        self.0 == 0
    }
}

/// An OpenGL context, together with the buffers that it draws on.
pub struct OsMesaContext {
    pub handle: OsMesaHandle,
    /// The format and the buffers that the context was created with.
    pub request: ContextRequest,
    /// The settings of `OSMesaPixelStore`. The context's drawable shares them, and they outlast it.
    pub row_layout: Arc<Mutex<RowLayout>>,
    gl: HostContext,
    /// What the last `OSMesaMakeCurrent` bound, or `None` before the first.
    drawable: Mutex<Option<Arc<OffscreenDrawable>>>,
}

/// Every context that the program has not destroyed.
static CONTEXTS: Mutex<Vec<Arc<OsMesaContext>>> = Mutex::new(Vec::new());
static NEXT_HANDLE: AtomicUsize = AtomicUsize::new(1);

impl OsMesaContext {
    /// Creates a context that shares the objects of `share`, unless that is null. Returns `None` if `share`
    /// is stale or memory runs out.
    pub fn create(request: ContextRequest, share: OsMesaHandle) -> Option<OsMesaHandle> {
        let share = if share.is_null() { None } else { Some(Self::find(share)?) };
        let gl = HostContext::new(request.buffers, share.as_ref().map(|share| &share.gl)).ok()?;
        let handle = OsMesaHandle(NEXT_HANDLE.fetch_add(1, Relaxed));
        let row_layout = Arc::new(Mutex::new(RowLayout { row_length: 0, y_up: true }));
        CONTEXTS.lock().push(Arc::new(Self { handle, request, row_layout, gl, drawable: Mutex::default() }));
        Some(handle)
    }

    pub fn find(handle: OsMesaHandle) -> Option<Arc<Self>> {
        CONTEXTS.lock().iter().find(|context| context.handle == handle).cloned()
    }

    /// The calling thread's context.
    pub fn current() -> Option<Arc<Self>> {
        CONTEXTS.lock().iter().find(|context| context.gl.is_current_here()).cloned()
    }

    /// Destroys the context without writing to the program's buffer, because programs free that first.
    pub fn destroy(&self) {
        CONTEXTS.lock().retain(|context| context.handle != self.handle);
        if self.gl.is_current_here() {
            host::release_current();
        }
    }

    /// Makes this the calling thread's context, drawing into `colors`. A failure returns `None`, and keeps
    /// the old binding.
    pub fn make_current(&self, colors: ColorBuffer, width: i32, height: i32) -> Option<()> {
        let drawable = Arc::new(match self.drawable() {
            Some(old) if old.width() == width && old.height() == height => old.with_color_buffer(colors),
            _ => OffscreenDrawable::new(self.request, colors, width, height, self.row_layout.clone())?,
        });
        // A context that only moves to another buffer leaves the old one alone, which may have been freed.
        if !self.gl.is_current_here() {
            flush_new_drawing();
        }
        self.gl.make_current(drawable.clone(), &drawable.canvas).ok()?;
        *self.drawable.lock() = Some(drawable);
        Some(())
    }

    /// Leaves the calling thread with no current context.
    pub fn release() {
        flush_new_drawing();
        host::release_current();
    }

    /// What the last `OSMesaMakeCurrent` of this context bound.
    pub fn drawable(&self) -> Option<Arc<OffscreenDrawable>> {
        self.drawable.lock().clone()
    }

    /// The drawable, after a flush if the context is this thread's. Any other context was flushed when it was
    /// released, or is its own thread's to flush.
    pub fn flushed_drawable(&self) -> Option<Arc<OffscreenDrawable>> {
        if self.gl.is_current_here() {
            tgl::ffi::glFlush();
        }
        self.drawable()
    }
}

/// Flushes the current context only if it has drawn since its last flush. A flush writes to the program's
/// buffer, which a program that has finished drawing may have freed.
fn flush_new_drawing() {
    if OsMesaContext::current().is_some_and(|context| context.gl.has_unflushed_drawing()) {
        tgl::ffi::glFlush();
    }
}
