//! GLX's contexts, and which of them each thread has current on which drawables.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use tgl::host::{self, HostContext, HostDrawable as _};
use tgl::platform::Mutex;

use crate::config::FbConfig;
use crate::display::GlxDisplay;
use crate::drawable::GlxDrawable;
use crate::error::{GlxError, GlxResult};

/// An OpenGL context and its config. A `GLXContext` is the address of one.
pub struct GlxContext {
    pub config: &'static FbConfig,
    pub gl: HostContext,
    /// The display that it was created on, and whose closing destroys it.
    display: Weak<GlxDisplay>,
}

/// What a thread has made current. It keeps alive whatever the program destroys meanwhile.
#[derive(Clone)]
pub struct CurrentBinding {
    pub display: Arc<GlxDisplay>,
    pub context: Arc<GlxContext>,
    pub draw: Arc<GlxDrawable>,
    /// The XID by which the program named `draw`. The display may have given that XID another drawable since.
    pub draw_id: u32,
    pub read: Arc<GlxDrawable>,
}

/// Every context that the program has not destroyed.
static CONTEXTS: Mutex<Vec<Arc<GlxContext>>> = Mutex::new(Vec::new());

thread_local! {
    static CURRENT_BINDING: RefCell<Option<CurrentBinding>> = const { RefCell::new(None) };
}

impl GlxContext {
    /// Creates a context that shares the objects of `share`, unless that is null, and returns its handle.
    pub fn create(
        display: &Arc<GlxDisplay>,
        config: &'static FbConfig,
        share: *const Self,
    ) -> GlxResult<*const Self> {
        let share = if share.is_null() { None } else { Some(Self::find(share)?) };
        let gl = HostContext::new(config.buffers, share.as_ref().map(|share| &share.gl))?;
        let context = Arc::new(Self { config, gl, display: Arc::downgrade(display) });
        let handle = Arc::as_ptr(&context);
        CONTEXTS.lock().push(context);
        Ok(handle)
    }

    /// The context that a program's `GLXContext` names. The pointer is compared, and never read through. A
    /// destroyed context can still be found by the thread that has it current.
    pub fn find(handle: *const Self) -> GlxResult<Arc<Self>> {
        if let Some(context) = CONTEXTS.lock().iter().find(|context| Arc::as_ptr(context) == handle) {
            return Ok(Arc::clone(context));
        }
        match CurrentBinding::get() {
            Some(current) if Arc::as_ptr(&current.context) == handle => Ok(current.context),
            _ => Err(GlxError::GlxBadContext),
        }
    }

    pub fn destroy(handle: *const Self) -> GlxResult {
        let context = Self::find(handle)?;
        CONTEXTS.lock().retain(|other| !Arc::ptr_eq(other, &context));
        Ok(())
    }

    /// Destroys the contexts of a display that is closing, and releases this thread's if it is current there.
    pub fn destroy_all_of(display: &Arc<GlxDisplay>) {
        CONTEXTS.lock().retain(|context| context.display.as_ptr() != Arc::as_ptr(display));
        if CurrentBinding::get().is_some_and(|current| Arc::ptr_eq(&current.display, display)) {
            CurrentBinding::release();
        }
    }

    /// Makes this the calling thread's context, on the drawables with these XIDs. A failure keeps the old
    /// binding.
    ///
    /// The drawables need only be on the context's screen. GLX asks for matching buffers too, but programs
    /// that break that rule work on other drivers.
    pub fn make_current(self: Arc<Self>, display: &Arc<GlxDisplay>, draw_id: u32, read_id: u32) -> GlxResult {
        tgl::ffi::glFlush();
        let draw = display.drawable_to_bind(draw_id)?;
        let read = if read_id == draw_id { Arc::clone(&draw) } else { display.drawable_to_bind(read_id)? };
        let screen = self.config.visual.screen;
        if draw.config.visual.screen != screen || read.config.visual.screen != screen {
            return Err(GlxError::BadMatch);
        }
        self.gl.make_current(draw.target.clone(), read.target.canvas())?;
        draw.has_single_buffered_context.store(!self.config.buffers.double_buffered, Relaxed);
        let binding = CurrentBinding { display: Arc::clone(display), context: self, draw, draw_id, read };
        let _ = CURRENT_BINDING.try_with(|current| current.replace(Some(binding)));
        Ok(())
    }
}

impl CurrentBinding {
    /// The calling thread's binding, if it has one.
    pub fn get() -> Option<Self> {
        // The thread's storage is gone if the call comes from one of its destructors.
        CURRENT_BINDING.try_with(|current| current.borrow().clone()).ok().flatten()
    }

    /// Flushes the calling thread's context, and leaves the thread with none.
    pub fn release() {
        tgl::ffi::glFlush();
        host::release_current();
        let _ = CURRENT_BINDING.try_with(RefCell::take);
    }
}
