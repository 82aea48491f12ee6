//! Waiting for OpenGL and for X, and posting the colour buffer: sections 3.8 and 3.10.

use std::sync::Arc;

use tgl::ffi::{glFinish, glFlush};
use tgl::host;

use super::boundary::{call, with_display};
use super::surfaces::{Xid, find_native};
use crate::constants::*;
use crate::current::CurrentBinding;
use crate::display::DisplayResources;
use crate::error::{EglError, EglResult};
use crate::handles::Handle;
use crate::surface::EglSurface;

#[unsafe(no_mangle)]
pub extern "C" fn eglWaitClient() -> EGLBoolean {
    call(|| {
        let Some(current) = CurrentBinding::get() else { return Ok(()) };
        glFinish();
        if current.draw_surface().is_some_and(|surface| surface.drawable.query_bounds().is_err()) {
            return Err(EglError::BadCurrentSurface);
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglWaitGL() -> EGLBoolean {
    eglWaitClient()
}

#[unsafe(no_mangle)]
pub extern "C" fn eglWaitNative(engine: EGLint) -> EGLBoolean {
    call(|| {
        if engine != EGL_CORE_NATIVE_ENGINE {
            return Err(EglError::BadParameter);
        }
        let Some(current) = CurrentBinding::get() else { return Ok(()) };
        glFlush();
        // The program calls this because X requests have drawn on the surfaces, or resized them.
        if let Some(window) = current.draw_surface().and_then(|surface| surface.drawable.as_window()) {
            window.invalidate();
        }
        let followed = current.follow_server();
        host::follow_canvas_size();
        followed.map_err(|_| EglError::BadCurrentSurface)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglSwapBuffers(display: Handle, surface: Handle) -> EGLBoolean {
    with_display(display, |display| swap(display, surface))
}

/// The rectangles are a hint, and the extension still has the whole back buffer posted. tgl knows exactly which
/// pixels have changed and sends only those, so it has no need to read the hint.
pub extern "C" fn eglSwapBuffersWithDamageKHR(
    display: Handle,
    surface: Handle,
    rectangles: *const EGLint,
    count: EGLint,
) -> EGLBoolean {
    with_display(display, |display| {
        if count < 0 || (count > 0 && rectangles.is_null()) {
            return Err(EglError::BadParameter);
        }
        swap(display, surface)
    })
}

pub use eglSwapBuffersWithDamageKHR as eglSwapBuffersWithDamageEXT;

#[unsafe(no_mangle)]
pub extern "C" fn eglCopyBuffers(display: Handle, surface: Handle, pixmap: Xid) -> EGLBoolean {
    with_display(display, |display| {
        let surface = find_current_surface(display, surface)?;
        let (connection, id) = find_native(display, Some(&pixmap)).ok_or(EglError::BadNativePixmap)?;
        glFlush();
        surface.copy_to_pixmap(connection, id)
    })
}

/// The interval is clamped to the config's range, which is only 0.
#[unsafe(no_mangle)]
pub extern "C" fn eglSwapInterval(display: Handle, _interval: EGLint) -> EGLBoolean {
    with_display(display, |_| {
        let current = CurrentBinding::get().filter(|current| current.handles.display == display);
        current.ok_or(EglError::BadContext)?.draw_surface().map(drop).ok_or(EglError::BadSurface)
    })
}

fn swap(display: &DisplayResources, surface: Handle) -> EglResult {
    let swapped = find_current_surface(display, surface)?.drawable.swap();
    host::follow_canvas_size();
    Ok(swapped?)
}

/// The surface that `handle` names, which the calling thread must be drawing on.
fn find_current_surface(display: &DisplayResources, handle: Handle) -> EglResult<Arc<EglSurface>> {
    if CurrentBinding::get().is_none_or(|current| current.handles.draw != handle) {
        return Err(EglError::BadSurface);
    }
    display.surfaces.get(handle)
}
