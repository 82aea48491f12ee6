//! Synchronisation and double buffering: sections 3.3.9 and 3.3.10 of the GLX 1.4 specification.
//!
//! The calls that set a swap interval are here too. Their extensions are not advertised, since no swap waits
//! for the display, but programs call them without asking.

use std::ffi::{c_int, c_uint};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tgl::ffi::{GL_DRAW_BUFFER, GL_FRONT, GL_FRONT_LEFT, GLenum, glFlush, glGetIntegerv};
use tgl::host;
use tgl_winsys::XError;
use x11_dl::glx::{GLX_BAD_CONTEXT, GLX_BAD_VALUE};

use super::boundary::{GlxOpcode, XDisplay, Xid, with_current_binding, with_display};
use crate::context::CurrentBinding;
use crate::drawable::GlxDrawable;
use crate::error::GlxError;

pub extern "C" fn glXSwapBuffers(display: Option<XDisplay>, drawable: Xid) {
    with_display(display, GlxOpcode::SwapBuffers, |display| {
        let id = drawable as u32;
        let current = CurrentBinding::get();
        // The frame is in the drawable that the thread bound, whatever has become of its XID since.
        let drawable = match &current {
            Some(current) if current.draw_id == id && Arc::ptr_eq(&current.display, display) => {
                Some(Arc::clone(&current.draw))
            }
            _ => display.find_drawable(id),
        };
        let Some(drawable) = drawable else {
            // Nothing has drawn on it, so there is nothing to show. It only has to be a window.
            display.connection.visual_of_window(id)?;
            return Ok(());
        };
        if is_back_buffer_unused(&drawable, current.as_ref()) {
            glFlush();
            return Ok(());
        }
        let swapped = drawable.target.swap();
        host::follow_canvas_size();
        match swapped {
            // A window manager may destroy the window at any time. That is no fault of the program's, and the
            // default error handler would end it.
            Err(XError::NoSuchWindow(_)) => Ok(()),
            other => Ok(other?),
        }
    });
}

/// Whether a single-buffered context draws on the front buffer of a double-buffered drawable. A swap would
/// then cover its picture with a back buffer that nothing has drawn on.
fn is_back_buffer_unused(drawable: &Arc<GlxDrawable>, current: Option<&CurrentBinding>) -> bool {
    if !drawable.config.buffers.double_buffered {
        return false;
    }
    let Some(current) = current.filter(|current| Arc::ptr_eq(&current.draw, drawable)) else {
        return drawable.has_single_buffered_context.load(Relaxed);
    };
    if current.context.config.buffers.double_buffered {
        return false;
    }
    let mut draw_buffer = 0;
    // SAFETY: `GL_DRAW_BUFFER` has one value.
    unsafe { glGetIntegerv(GL_DRAW_BUFFER, &mut draw_buffer) };
    matches!(draw_buffer as GLenum, GL_FRONT | GL_FRONT_LEFT)
}

pub extern "C" fn glXWaitGL() {
    with_current_binding(GlxOpcode::WaitGl, |current| {
        glFlush();
        Ok(current.display.connection.sync()?)
    });
}

pub extern "C" fn glXWaitX() {
    with_current_binding(GlxOpcode::WaitX, |current| {
        glFlush();
        current.display.connection.sync()?;
        // The program calls this because X requests have drawn on the drawables, or resized them.
        if let Some(window) = current.draw.target.as_window() {
            window.invalidate();
        }
        if !Arc::ptr_eq(&current.draw, &current.read) {
            current.read.target.follow_server()?;
        }
        current.draw.target.follow_server()?;
        host::follow_canvas_size();
        Ok(())
    });
}

pub extern "C" fn glXSwapIntervalEXT(display: Option<XDisplay>, drawable: Xid, interval: c_int) {
    with_display(display, GlxOpcode::VendorPrivate, |display| {
        let interval = u32::try_from(interval).map_err(|_| GlxError::BadValue)?;
        display.drawable_or_window(drawable as u32)?.swap_interval.store(interval, Relaxed);
        Ok(())
    });
}

pub extern "C" fn glXSwapIntervalSGI(interval: c_int) -> c_int {
    if interval > 0 { glXSwapIntervalMESA(interval as c_uint) } else { GLX_BAD_VALUE }
}

pub extern "C" fn glXSwapIntervalMESA(interval: c_uint) -> c_int {
    let Some(current) = CurrentBinding::get() else { return GLX_BAD_CONTEXT };
    if c_int::try_from(interval).is_err() {
        return GLX_BAD_VALUE;
    }
    current.draw.swap_interval.store(interval, Relaxed);
    0
}

pub extern "C" fn glXGetSwapIntervalMESA() -> c_int {
    CurrentBinding::get().map_or(0, |current| current.draw.swap_interval.load(Relaxed) as c_int)
}
