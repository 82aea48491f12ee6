//! Synchronisation and double buffering: sections 3.3.9 and 3.3.10, and the calls that set a swap interval.
//!
//! Those extensions are not advertised, since no swap waits for the display. But programs call them unasked.

use std::ffi::{c_int, c_uint};
use std::sync::atomic::Ordering::Relaxed;

use tgl::host;
use x11_dl::glx::{GLX_BAD_CONTEXT, GLX_BAD_VALUE};

use super::boundary::{GlxOpcode, XDisplay, Xid, with_current_binding, with_display};
use crate::context::CurrentBinding;
use crate::error::GlxError;

pub extern "C" fn glXSwapBuffers(display: Option<XDisplay>, drawable: Xid) {
    with_display(display, GlxOpcode::SwapBuffers, |display| {
        let Some(drawable) = display.drawable(drawable as u32) else {
            // Nothing has drawn on it, so there is nothing to show.
            return display.visual_of_window(drawable as u32).map(drop);
        };
        let swapped = drawable.swap();
        host::follow_canvas_size();
        // A window manager may destroy the window at any time. That is no fault of the program's, and the
        // default handler would end it.
        swapped
            .or_else(|error| if matches!(error, GlxError::GlxBadDrawable(_)) { Ok(()) } else { Err(error) })
    });
}

pub extern "C" fn glXWaitGL() {
    with_current_binding(GlxOpcode::WaitGl, |current| {
        tgl::ffi::glFlush();
        current.display.connection.sync()
    });
}

pub extern "C" fn glXWaitX() {
    with_current_binding(GlxOpcode::WaitX, |current| {
        tgl::ffi::glFlush();
        current.display.connection.sync()?;
        current.draw.note_x_drawing();
        current.follow_server()?;
        host::follow_canvas_size();
        Ok(())
    });
}

pub extern "C" fn glXSwapIntervalEXT(display: Option<XDisplay>, drawable: Xid, interval: c_int) {
    with_display(display, GlxOpcode::VendorPrivate, |display| {
        let interval = u32::try_from(interval).map_err(|_| GlxError::BadValue)?;
        display.drawable_or_window(drawable as u32, None)?.swap_interval.store(interval, Relaxed);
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
