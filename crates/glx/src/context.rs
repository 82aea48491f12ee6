//! Contexts, and which of them is current on what.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tgl::host::{self, HostDrawable as _};

use crate::config::FbConfig;
use crate::display::GlxDisplay;
use crate::drawable::GlxDrawable;
use crate::error::{GlxError, GlxResult};

/// A `GLXContext` is the address of one.
pub struct GlxContext {
    pub config: &'static FbConfig,
    pub gl: host::HostContext,
    /// The display whose closing destroys it.
    creator: Weak<GlxDisplay>,
}

/// What a thread has made current. It keeps alive what the program destroys meanwhile.
#[derive(Clone)]
pub struct CurrentBinding {
    pub display: Arc<GlxDisplay>,
    pub context: Arc<GlxContext>,
    pub draw: Arc<GlxDrawable>,
    pub read: Arc<GlxDrawable>,
}

static CONTEXTS: Mutex<Vec<Arc<GlxContext>>> = Mutex::new(Vec::new());

thread_local! {
    static CURRENT: RefCell<Option<CurrentBinding>> = const { RefCell::new(None) };
}

impl GlxContext {
    pub fn create(
        display: &Arc<GlxDisplay>,
        config: &'static FbConfig,
        share: *const Self,
    ) -> GlxResult<*const Self> {
        let share = (!share.is_null()).then(|| Self::find(share)).transpose()?;
        let gl = host::HostContext::new(config.buffers, share.as_ref().map(|share| &share.gl))?;
        let context = Arc::new(Self { config, gl, creator: Arc::downgrade(display) });
        let handle = Arc::as_ptr(&context);
        CONTEXTS.lock().push(context);
        Ok(handle)
    }

    /// Checks a handle without reading through it. A destroyed context serves until its thread lets go.
    pub fn find(handle: *const Self) -> GlxResult<Arc<Self>> {
        let is_it = |context: &Arc<Self>| Arc::as_ptr(context) == handle;
        let listed = CONTEXTS.lock().iter().find(|context| is_it(context)).cloned();
        listed
            .or_else(|| CurrentBinding::get().map(|current| current.context).filter(is_it))
            .ok_or(GlxError::GlxBadContext)
    }

    pub fn destroy(handle: *const Self) -> GlxResult {
        let context = Self::find(handle)?;
        CONTEXTS.lock().retain(|other| !Arc::ptr_eq(other, &context));
        Ok(())
    }

    /// Destroys the contexts of a display that is closing, and releases the one that is current on it.
    pub fn destroy_all_of(display: &Arc<GlxDisplay>) {
        CONTEXTS.lock().retain(|context| context.creator.as_ptr() != Arc::as_ptr(display));
        if CurrentBinding::get().is_some_and(|current| Arc::ptr_eq(&current.display, display)) {
            CurrentBinding::release();
        }
    }
}

impl CurrentBinding {
    pub fn get() -> Option<Self> {
        // The thread's storage is gone if the call comes from one of its destructors.
        CURRENT.try_with(|current| current.borrow().clone()).ok().flatten()
    }

    /// A failure keeps the old binding.
    pub fn install(self) -> GlxResult {
        if [&self.draw, &self.read].iter().any(|it| it.config.screen != self.context.config.screen) {
            return Err(GlxError::BadMatch);
        }
        tgl::ffi::glFlush();
        self.follow_server()?;
        self.context.gl.make_current(self.draw.clone(), self.read.canvas())?;
        let _ = CURRENT.try_with(|current| current.replace(Some(self)));
        Ok(())
    }

    pub fn release() {
        tgl::ffi::glFlush();
        host::release_current();
        let _ = CURRENT.try_with(RefCell::take);
    }

    /// Catches up with what X requests have done to the drawables.
    pub fn follow_server(&self) -> GlxResult {
        if !Arc::ptr_eq(&self.draw, &self.read) {
            self.read.follow_server()?;
        }
        self.draw.follow_server()
    }
}
