//! Fence sync objects: section 3.8.1.
//!
//! No other processor is at work, so there would be nothing to gain from waiting later. Creating a fence
//! completes the commands before it, and it is signalled from the start.

use tgl::ffi::glFinish;

use super::boundary::with_display;
use super::parameters::{attribute_pairs, store};
use crate::constants::*;
use crate::current::CurrentBinding;
use crate::display::SignaledFence;
use crate::error::{EglError, EglResult};
use crate::handles::Handle;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglCreateSync(
    display: Handle,
    kind: EGLint,
    attributes: *const EGLAttrib,
) -> Handle {
    with_display(display, |resources| {
        // SAFETY: the caller passes an attribute list.
        let has_attributes = unsafe { attribute_pairs(attributes) }.next().is_some();
        match kind {
            EGL_SYNC_FENCE if !has_attributes => {}
            // No OpenCL event can be valid, since tgl works with no OpenCL.
            EGL_SYNC_FENCE | EGL_SYNC_CL_EVENT => return Err(EglError::BadAttribute),
            _ => return Err(EglError::BadParameter),
        }
        check_has_context(display)?;
        glFinish();
        Ok(resources.fences.add(SignaledFence))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglDestroySync(display: Handle, sync: Handle) -> EGLBoolean {
    with_display(display, |display| display.fences.remove(sync))
}

#[unsafe(no_mangle)]
pub extern "C" fn eglClientWaitSync(display: Handle, sync: Handle, _flags: EGLint, _timeout: u64) -> EGLint {
    with_display(display, |display| display.fences.get(sync).map(|_| EGL_CONDITION_SATISFIED))
}

#[unsafe(no_mangle)]
pub extern "C" fn eglWaitSync(display: Handle, sync: Handle, flags: EGLint) -> EGLBoolean {
    with_display(display, |resources| {
        resources.fences.get(sync)?;
        check_has_context(display)?;
        if flags == 0 { Ok(()) } else { Err(EglError::BadParameter) }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglGetSyncAttrib(
    display: Handle,
    sync: Handle,
    name: EGLint,
    value: Option<&mut EGLAttrib>,
) -> EGLBoolean {
    with_display(display, |display| {
        display.fences.get(sync)?;
        let answer = match name {
            EGL_SYNC_TYPE => EGL_SYNC_FENCE,
            EGL_SYNC_STATUS => EGL_SIGNALED,
            EGL_SYNC_CONDITION => EGL_SYNC_PRIOR_COMMANDS_COMPLETE,
            _ => return Err(EglError::BadAttribute),
        };
        store(value, answer as EGLAttrib)
    })
}

/// Fails unless the calling thread has a context of `display` current.
fn check_has_context(display: Handle) -> EglResult {
    CurrentBinding::get()
        .filter(|current| current.handles.display == display)
        .map(drop)
        .ok_or(EglError::BadMatch)
}
