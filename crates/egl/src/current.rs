//! Which context each thread has current, and on which surfaces: section 3.7.3.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Weak};

use tgl::host::{self, HostDrawable as _};

use crate::context::EglContext;
use crate::display::DisplayResources;
use crate::error::{EglError, EglResult};
use crate::handles::Handle;
use crate::surface::EglSurface;

/// The arguments of `eglMakeCurrent`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BindingHandles {
    pub display: Handle,
    pub draw: Handle,
    pub read: Handle,
    pub context: Handle,
}

/// What a thread has made current. It keeps alive whatever the program destroys meanwhile.
#[derive(Clone)]
pub struct CurrentBinding {
    pub handles: BindingHandles,
    pub context: Arc<EglContext>,
    /// Both are `None` for a context that is current with no surface.
    draw: Option<Rc<SurfaceClaim>>,
    read: Option<Rc<SurfaceClaim>>,
}

/// Keeps other threads from making a surface current, until the thread that made the claim drops it or ends.
struct SurfaceClaim(Arc<EglSurface>);

thread_local! {
    static CURRENT_BINDING: RefCell<Option<CurrentBinding>> = const { RefCell::new(None) };
}

impl CurrentBinding {
    /// The calling thread's binding, if it has one.
    pub fn get() -> Option<Self> {
        // The thread's storage is gone if the call comes from one of its destructors.
        CURRENT_BINDING.try_with(|current| current.borrow().clone()).ok().flatten()
    }

    /// Makes a context of `display` the calling thread's. A failure keeps the old binding.
    pub fn set(display: &DisplayResources, handles: BindingHandles) -> EglResult {
        let context = display.contexts.get(handles.context)?;
        let draw = display.surfaces.get_optional(handles.draw)?;
        let read = display.surfaces.get_optional(handles.read)?;
        let is_compatible =
            draw.iter().chain(&read).all(|surface| context.is_compatible_with(&surface.config));
        if draw.is_some() != read.is_some() || !is_compatible {
            return Err(EglError::BadMatch);
        }
        let mut claims: Vec<_> =
            Self::get().into_iter().flat_map(|old| [old.draw, old.read]).flatten().collect();
        let draw = draw.map(|surface| SurfaceClaim::acquire(surface, &mut claims)).transpose()?;
        let read = read.map(|surface| SurfaceClaim::acquire(surface, &mut claims)).transpose()?;
        let binding = Self { handles, context, draw, read };

        tgl::ffi::glFlush();
        let bound = binding.follow_server().and_then(|()| binding.bind_context());
        if bound.is_ok() {
            Self::replace(Some(binding));
        } else {
            // The old context may be drawing on a window whose new size has just been learnt.
            host::follow_canvas_size();
        }
        bound
    }

    /// Flushes the calling thread's context, and leaves the thread with none.
    pub fn release() {
        tgl::ffi::glFlush();
        host::release_current();
        Self::replace(None);
    }

    fn replace(binding: Option<Self>) {
        if let Ok(Some(old)) = CURRENT_BINDING.try_with(|current| current.replace(binding.clone())) {
            *old.context.draw_surface.lock() = Weak::new();
        }
        if let Some(new) = binding {
            *new.context.draw_surface.lock() = new.draw_surface().map(Arc::downgrade).unwrap_or_default();
        }
    }

    pub fn draw_surface(&self) -> Option<&Arc<EglSurface>> {
        self.draw.as_ref().map(|claim| &claim.0)
    }

    /// Catches up with what X requests have done to the surfaces.
    pub fn follow_server(&self) -> EglResult {
        let other_read = self.read.iter().filter(|_| self.handles.read != self.handles.draw);
        for claim in self.draw.iter().chain(other_read) {
            claim.0.drawable.follow_server()?;
        }
        Ok(())
    }

    fn bind_context(&self) -> EglResult {
        let gl = &self.context.gl;
        match (&self.draw, &self.read) {
            (Some(draw), Some(read)) => {
                Ok(gl.make_current(draw.0.drawable.clone(), read.0.drawable.canvas())?)
            }
            _ => Ok(gl.make_current_without_surface()?),
        }
    }
}

impl SurfaceClaim {
    /// Finds the claim to `surface` among `own_claims`, which are the calling thread's, or adds one to them.
    fn acquire(surface: Arc<EglSurface>, own_claims: &mut Vec<Rc<Self>>) -> EglResult<Rc<Self>> {
        if let Some(claim) = own_claims.iter().find(|claim| Arc::ptr_eq(&claim.0, &surface)) {
            return Ok(Rc::clone(claim));
        }
        if surface.is_current.swap(true, Acquire) {
            return Err(EglError::BadAccess);
        }
        let claim = Rc::new(Self(surface));
        own_claims.push(Rc::clone(&claim));
        Ok(claim)
    }
}

impl Drop for SurfaceClaim {
    fn drop(&mut self) {
        self.0.is_current.store(false, Release);
    }
}
