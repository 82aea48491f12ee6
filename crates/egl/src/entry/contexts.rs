//! Rendering contexts, and the state of a thread: sections 3.7 and 3.12.

use std::cell::Cell;

use tgl::host;

use super::boundary::{call, with_display};
use super::parameters::{attribute_pairs, store};
use crate::constants::*;
use crate::context::EglContext;
use crate::current::{BindingHandles, CurrentBinding};
use crate::display::EglDisplay;
use crate::error::EglError;
use crate::handles::Handle;

thread_local! {
    /// The value of `eglBindAPI`. Section 3.7 has it start as none where there is no OpenGL ES.
    pub static BOUND_API: Cell<EGLint> = const { Cell::new(EGL_NONE) };
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglCreateContext(
    display: Handle,
    config: Handle,
    share: Handle,
    attributes: *const EGLint,
) -> Handle {
    with_display(display, |display| {
        let config = (config != Handle::NONE).then(|| display.config(config)).transpose()?;
        let share = display.contexts.get_optional(share)?;
        if BOUND_API.get() != EGL_OPENGL_API {
            host::report_refusal(format_args!(
                "eglCreateContext: tgl has no OpenGL ES, and the program has not called eglBindAPI(EGL_OPENGL_API)"
            ));
            return Err(EglError::BadMatch);
        }
        // SAFETY: the caller passes an attribute list.
        let context = EglContext::new(config, share.as_deref(), unsafe { attribute_pairs(attributes) })?;
        Ok(display.contexts.add(context))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglDestroyContext(display: Handle, context: Handle) -> EGLBoolean {
    with_display(display, |display| display.contexts.remove(context))
}

#[unsafe(no_mangle)]
pub extern "C" fn eglMakeCurrent(display: Handle, draw: Handle, read: Handle, context: Handle) -> EGLBoolean {
    let handles = BindingHandles { display, draw, read, context };
    call(|| {
        let display = EglDisplay::find(display)?;
        match (context, draw, read) {
            // A context can be released after its display has been terminated.
            (Handle::NONE, Handle::NONE, Handle::NONE) => CurrentBinding::release(),
            (Handle::NONE, _, _) => return Err(EglError::BadMatch),
            // GLVND drops such a call, and programs that make one for each picture need no flush from it.
            _ if CurrentBinding::get().is_some_and(|current| current.handles == handles) => {}
            _ => CurrentBinding::set(&*display.resources()?, handles)?,
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglQueryContext(
    display: Handle,
    context: Handle,
    name: EGLint,
    value: Option<&mut EGLint>,
) -> EGLBoolean {
    with_display(display, |display| {
        let context = display.contexts.get(context)?;
        let answer = match name {
            EGL_CONFIG_ID => context.config.map_or(0, |config| config.id),
            EGL_CONTEXT_CLIENT_TYPE => EGL_OPENGL_API,
            EGL_CONTEXT_CLIENT_VERSION => context.requested_major_version,
            EGL_RENDER_BUFFER => context.render_buffer(),
            _ => return Err(EglError::BadAttribute),
        };
        store(value, answer)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglReleaseThread() -> EGLBoolean {
    call(|| {
        CurrentBinding::release();
        BOUND_API.set(EGL_NONE);
        Ok(())
    })
}
