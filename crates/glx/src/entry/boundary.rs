//! Where every entry point finds its display, reports its error and stops a panic.

use std::ffi::{c_int, c_ulong};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use x11_dl::xlib::{XExtCodes, XVisualInfo};

use crate::config::FbConfig;
use crate::context::{CurrentBinding, GlxContext};
use crate::display::GlxDisplay;
use crate::error::{GlxError, GlxResult};
pub use crate::x11::xlib::XDisplay;

/// Xlib's type for a resource's id. The protocol's has 29 bits.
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

/// Runs `body`, and returns zero if it fails. The error handler runs last, with no lock held, because it
/// may call GLX or never return.
pub fn with_display<T: Default>(
    x_display: Option<XDisplay>,
    request: GlxOpcode,
    body: impl FnOnce(&Arc<GlxDisplay>) -> GlxResult<T>,
) -> T {
    match guarded(|| GlxDisplay::of(x_display.ok_or(GlxError::BadValue)?, close_display)) {
        Ok(display) => reporting(&display, request, || body(&display)),
        Err(_) => T::default(),
    }
}

/// As [`call`], for the functions that work on the current context and do nothing without one.
pub fn with_current_binding(request: GlxOpcode, body: impl FnOnce(&CurrentBinding) -> GlxResult) {
    if let Some(current) = CurrentBinding::get() {
        reporting(&current.display, request, || body(&current));
    }
}

fn reporting<T: Default>(display: &GlxDisplay, request: GlxOpcode, body: impl FnOnce() -> GlxResult<T>) -> T {
    guarded(body).unwrap_or_else(|error| {
        display.raise(request as u8, error);
        T::default()
    })
}

pub fn guarded<T>(body: impl FnOnce() -> GlxResult<T>) -> GlxResult<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(GlxError::BadImplementation))
}

extern "C" fn close_display(x_display: Option<XDisplay>, _: *mut XExtCodes) -> c_int {
    let _ = guarded(|| {
        GlxContext::destroy_all_of(
            &x_display.and_then(GlxDisplay::close).ok_or(GlxError::BadImplementation)?,
        );
        Ok(())
    });
    0
}

pub fn find_config(handle: *const FbConfig) -> GlxResult<&'static FbConfig> {
    FbConfig::find(handle).ok_or(GlxError::GlxBadFbConfig)
}

pub fn config_of_visual(display: &GlxDisplay, visual: Option<&XVisualInfo>) -> GlxResult<&'static FbConfig> {
    visual.and_then(|visual| display.config_of_visual(visual.visualid as u32)).ok_or(GlxError::BadValue)
}

/// Stores a result, if the caller gave room for it.
pub fn store<T>(place: Option<&mut T>, value: T) {
    if let Some(place) = place {
        *place = value;
    }
}

/// Reads an attribute list one word at a time. Null reads as the end.
///
/// # Safety
/// `list` is null, or has as many words as the result is called for.
pub unsafe fn words(mut list: *const c_int) -> impl FnMut() -> c_int {
    move || {
        if list.is_null() {
            return 0;
        }
        // SAFETY: the caller's promise.
        let word = unsafe { list.read_unaligned() };
        list = list.wrapping_add(1);
        word
    }
}

/// The names and values of an attribute list.
///
/// # Safety
/// `list` is null, or pairs that end with a name of 0.
pub unsafe fn pairs(list: *const c_int) -> impl Iterator<Item = (c_int, c_int)> {
    // SAFETY: reading stops at the first name of 0.
    let mut next = unsafe { words(list) };
    std::iter::from_fn(move || Some(next()).filter(|&name| name != 0).map(|name| (name, next()))).fuse()
}
