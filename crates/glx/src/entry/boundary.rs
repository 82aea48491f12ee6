//! Where every entry point finds its display, reports its error and stops a panic.

use std::ffi::{c_int, c_ulong};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub use tgl_winsys::x11::xlib::XDisplay;
use x11_dl::xlib::XExtCodes;

use crate::context::{CurrentBinding, GlxContext};
use crate::display::GlxDisplay;
use crate::error::{GlxError, GlxResult};

/// Xlib's type for the ID of a resource, such as a window. The protocol's has only 29 bits.
pub type Xid = c_ulong;

/// The minor opcodes of GLX's protocol, by which an error names the call that caused it.
#[derive(Clone, Copy)]
pub enum GlxOpcode {
    CreateContext = 3,
    DestroyContext = 4,
    MakeCurrent = 5,
    IsDirect = 6,
    WaitGl = 8,
    WaitX = 9,
    CopyContext = 10,
    SwapBuffers = 11,
    UseXFont = 12,
    CreateGlxPixmap = 13,
    GetVisualConfigs = 14,
    DestroyGlxPixmap = 15,
    VendorPrivate = 16,
    GetFbConfigs = 21,
    CreatePixmap = 22,
    DestroyPixmap = 23,
    CreateNewContext = 24,
    QueryContext = 25,
    MakeContextCurrent = 26,
    CreatePbuffer = 27,
    DestroyPbuffer = 28,
    GetDrawableAttributes = 29,
    ChangeDrawableAttributes = 30,
    CreateWindow = 31,
    DestroyWindow = 32,
    CreateContextAttribs = 34,
}

/// Runs `body` on GLX's state for a display. If `body` fails, this raises its error against the request
/// `opcode`, and returns zero.
pub fn with_display<T: Default>(
    x_display: Option<XDisplay>,
    opcode: GlxOpcode,
    body: impl FnOnce(&Arc<GlxDisplay>) -> GlxResult<T>,
) -> T {
    match find_display(x_display) {
        Some(display) => raise_if_failed(&display, opcode, || body(&display)),
        None => T::default(),
    }
}

/// Runs `body` on what the calling thread has made current, and does nothing if it has no context. If `body`
/// fails, this raises its error against the request `opcode`.
pub fn with_current_binding(opcode: GlxOpcode, body: impl FnOnce(&CurrentBinding) -> GlxResult) {
    if let Some(current) = CurrentBinding::get() {
        raise_if_failed(&current.display, opcode, || body(&current));
    }
}

/// GLX's state for a display, or `None` if the display is null or cannot be used.
pub fn find_display(x_display: Option<XDisplay>) -> Option<Arc<GlxDisplay>> {
    let x_display = x_display?;
    catch_panic(|| GlxDisplay::of(x_display, on_close_display)).ok()
}

/// Runs `body`, and turns a panic into `BadImplementation`.
pub fn catch_panic<T>(body: impl FnOnce() -> GlxResult<T>) -> GlxResult<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(GlxError::BadImplementation))
}

/// The program's handler runs after `body` has let go of tgl's locks, because it may call GLX or never
/// return.
fn raise_if_failed<T: Default>(
    display: &GlxDisplay,
    opcode: GlxOpcode,
    body: impl FnOnce() -> GlxResult<T>,
) -> T {
    catch_panic(body).unwrap_or_else(|error| {
        display.raise(opcode as u8, error.code(), error.resource());
        T::default()
    })
}

extern "C" fn on_close_display(x_display: Option<XDisplay>, _: *mut XExtCodes) -> c_int {
    let _ = catch_panic(|| {
        if let Some(display) = x_display.and_then(GlxDisplay::close) {
            GlxContext::destroy_all_of(&display);
        }
        Ok(())
    });
    0
}
