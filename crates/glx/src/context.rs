//! Contexts, and which of them is current on what.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tgl::host::{self, HostDrawable as _};

use crate::config::Config;
use crate::display::Display;
use crate::drawable::Drawable;
use crate::error::{Error, Result};

/// A `GLXContext` is the address of one.
pub struct Context {
    pub config: &'static Config,
    pub gl: host::HostContext,
    /// The display whose closing destroys it.
    creator: Weak<Display>,
}

/// What a thread has made current. It keeps alive what the program destroys meanwhile.
#[derive(Clone)]
pub struct Current {
    pub display: Arc<Display>,
    pub context: Arc<Context>,
    pub draw: Arc<Drawable>,
    pub read: Arc<Drawable>,
}

static CONTEXTS: Mutex<Vec<Arc<Context>>> = Mutex::new(Vec::new());

thread_local! {
    static CURRENT: RefCell<Option<Current>> = const { RefCell::new(None) };
}

impl Context {
    pub fn create(
        display: &Arc<Display>,
        config: &'static Config,
        share: *const Self,
    ) -> Result<*const Self> {
        let share = (!share.is_null()).then(|| Self::find(share)).transpose()?;
        let gl = host::HostContext::new(config.buffers, share.as_ref().map(|share| &share.gl))?;
        let context = Arc::new(Self { config, gl, creator: Arc::downgrade(display) });
        let handle = Arc::as_ptr(&context);
        CONTEXTS.lock().push(context);
        Ok(handle)
    }

    /// Checks a handle without reading through it. A destroyed context serves until its thread lets go.
    pub fn find(handle: *const Self) -> Result<Arc<Self>> {
        let is_it = |context: &Arc<Self>| Arc::as_ptr(context) == handle;
        let listed = CONTEXTS.lock().iter().find(|context| is_it(context)).cloned();
        listed
            .or_else(|| Current::get().map(|current| current.context).filter(is_it))
            .ok_or(Error::GlxContext)
    }

    pub fn destroy(handle: *const Self) -> Result {
        let context = Self::find(handle)?;
        CONTEXTS.lock().retain(|other| !Arc::ptr_eq(other, &context));
        Ok(())
    }

    /// Destroys the contexts of a display that is closing, and releases the one that is current on it.
    pub fn destroy_all_of(display: &Arc<Display>) {
        CONTEXTS.lock().retain(|context| context.creator.as_ptr() != Arc::as_ptr(display));
        if Current::get().is_some_and(|current| Arc::ptr_eq(&current.display, display)) {
            Current::release();
        }
    }
}

impl Current {
    pub fn get() -> Option<Self> {
        // The thread's storage is gone if the call comes from one of its destructors.
        CURRENT.try_with(|current| current.borrow().clone()).ok().flatten()
    }

    /// A failure keeps the old binding.
    pub fn install(self) -> Result {
        if [&self.draw, &self.read].iter().any(|it| it.config.screen != self.context.config.screen) {
            return Err(Error::Match);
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
    pub fn follow_server(&self) -> Result {
        if !Arc::ptr_eq(&self.draw, &self.read) {
            self.read.follow_server()?;
        }
        self.draw.follow_server()
    }
}
