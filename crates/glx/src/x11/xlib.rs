//! The little that must go through Xlib, because the program's `Display` is Xlib's.

use std::ffi::{CStr, c_int};
use std::mem;

use once_cell::sync::OnceCell;
use x11_dl::xlib::{self, XErrorEvent, XExtCodes, XVisualInfo, Xlib};
use x11_dl::xlib_xcb::Xlib_xcb;
use x11rb::xcb_ffi::{XCBConnection, load_libxcb};

struct XLibraries {
    xlib: Xlib,
    bridge: Xlib_xcb,
}

static LIBRARIES: OnceCell<XLibraries> = OnceCell::new();

/// Opens libX11, libX11-xcb and libxcb, or says which is missing.
pub fn load() -> Result<(), Box<dyn std::error::Error>> {
    load_libxcb()?;
    LIBRARIES.get_or_try_init(|| {
        Ok::<_, x11_dl::error::OpenError>(XLibraries { xlib: Xlib::open()?, bridge: Xlib_xcb::open()? })
    })?;
    Ok(())
}

fn libraries() -> &'static XLibraries {
    LIBRARIES.get().expect("GLVND calls nothing before the handshake has succeeded")
}

/// The program's `Display *`. Only the program makes these, by passing one, and none is used after it closes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct XDisplay(std::ptr::NonNull<xlib::Display>);

// SAFETY: only threads that the program has handed the display to call Xlib with it.
unsafe impl Send for XDisplay {}
// SAFETY: as for `Send`.
unsafe impl Sync for XDisplay {}

pub type CloseHook = extern "C" fn(Option<XDisplay>, *mut XExtCodes) -> c_int;

impl XDisplay {
    pub fn name(&self) -> &CStr {
        // SAFETY: the display is open, and owns the string.
        unsafe { CStr::from_ptr((libraries().xlib.XDisplayString)(self.0.as_ptr())) }
    }

    /// The connection under the display. `on_close` must drop it.
    pub fn borrow_connection(self, on_close: CloseHook) -> Option<XCBConnection> {
        let XLibraries { xlib, bridge } = libraries();
        let display = self.0.as_ptr();
        // SAFETY: the display is open, and its connection lives until the hook has run. The hook's first
        // argument has the layout of a pointer.
        unsafe {
            let codes = (xlib.XAddExtension)(display).as_ref()?;
            let hook: unsafe extern "C" fn(*mut xlib::Display, *mut XExtCodes) -> c_int =
                mem::transmute(on_close);
            (xlib.XESetCloseDisplay)(display, codes.extension, Some(hook));
            XCBConnection::from_raw_xcb_connection((bridge.XGetXCBConnection)(display), false).ok()
        }
    }

    /// For the program to free with `XFree`. Null if the screen has no such visual.
    pub fn visual_info(self, screen: usize, visual: u32) -> *mut XVisualInfo {
        let mask = xlib::VisualScreenMask | xlib::VisualIDMask;
        // SAFETY: the display is open, and zeros are a valid `XVisualInfo`.
        unsafe {
            let mut wanted =
                XVisualInfo { screen: screen as c_int, visualid: visual.into(), ..mem::zeroed() };
            (libraries().xlib.XGetVisualInfo)(self.0.as_ptr(), mask, &mut wanted, &mut 0)
        }
    }

    /// Calls the program's error handler, as if the server had refused the last request.
    pub fn raise(self, error_code: u8, resource: u32, request_code: u8, minor_code: u8) {
        let (xlib, display) = (&libraries().xlib, self.0.as_ptr());
        // SAFETY: the display is open, and a handler takes a display and an event of it.
        unsafe {
            // Xlib's only public way to learn the handler is to replace it.
            let handler = (xlib.XSetErrorHandler)(None);
            (xlib.XSetErrorHandler)(handler);
            let mut event = XErrorEvent {
                type_: 0,
                display,
                resourceid: resource.into(),
                serial: (xlib.XNextRequest)(display).wrapping_sub(1),
                error_code,
                request_code,
                minor_code,
            };
            if let Some(handler) = handler {
                handler(display, &mut event);
            }
        }
    }
}
