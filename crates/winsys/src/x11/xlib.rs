//! The little that must go through Xlib, because the program's `Display` and its error handler are Xlib's.

use std::error::Error;
use std::ffi::{CStr, c_int, c_void};
use std::mem;
use std::ptr::NonNull;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use tgl::platform::OnceCell;
pub use x11_dl::xlib::XExtCodes;
use x11_dl::xlib::{self, XErrorEvent, XVisualInfo, Xlib};
use x11_dl::xlib_xcb::Xlib_xcb;
use x11rb::xcb_ffi::{XCBConnection, load_libxcb};

use super::XVisual;

/// What tgl uses of the X libraries, which it opens at run time.
struct XLibraries {
    xlib: Xlib,
    xlib_xcb: Xlib_xcb,
    /// Xlib's variable that holds the program's error handler.
    error_handler: &'static AtomicPtr<c_void>,
}

static LIBRARIES: OnceCell<XLibraries> = OnceCell::new();

/// Opens libX11, libX11-xcb and libxcb, or says which is missing.
pub fn load() -> Result<(), Box<dyn Error>> {
    load_libxcb()?;
    LIBRARIES.get_or_try_init(|| -> Result<_, Box<dyn Error>> {
        Ok(XLibraries {
            xlib: Xlib::open()?,
            xlib_xcb: Xlib_xcb::open()?,
            error_handler: find_error_handler().ok_or("libX11 has no _XErrorFunction")?,
        })
    })?;
    Ok(())
}

/// Finds `_XErrorFunction`, which `X11/Xlibint.h` declares for extension libraries.
///
/// The only other way to learn the handler is to replace it with `XSetErrorHandler`. The handler belongs to
/// the whole process, so another thread's error could then reach the wrong one.
fn find_error_handler() -> Option<&'static AtomicPtr<c_void>> {
    const NAME: &CStr = c"_XErrorFunction";
    // SAFETY: both names are C strings. The symbol is a pointer variable that Xlib only assigns whole, and
    // its library is never closed.
    unsafe {
        let library = NonNull::new(libc::dlopen(c"libX11.so.6".as_ptr(), libc::RTLD_LAZY))?;
        // A program that names the variable itself has the live copy, so the global scope comes first. A
        // toolkit may have loaded libX11 outside that scope.
        let variable = NonNull::new(libc::dlsym(libc::RTLD_DEFAULT, NAME.as_ptr()))
            .or_else(|| NonNull::new(libc::dlsym(library.as_ptr(), NAME.as_ptr())))?;
        Some(AtomicPtr::from_ptr(variable.as_ptr().cast()))
    }
}

fn libraries() -> &'static XLibraries {
    LIBRARIES.get().expect("`load` comes before any use of a display")
}

/// The program's `Display *`. Only the program makes these, by passing one, and none is used after it closes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct XDisplay(NonNull<xlib::Display>);

// SAFETY: only threads that the program has handed the display to call Xlib with it.
unsafe impl Send for XDisplay {}
// SAFETY: only threads that the program has handed the display to call Xlib with it.
unsafe impl Sync for XDisplay {}

/// A function for `XCloseDisplay` to call while the display still works. Its result is ignored.
pub type CloseDisplayHook = extern "C" fn(Option<XDisplay>, *mut XExtCodes) -> c_int;

/// The numbers that a server has given to its GLX extension.
#[derive(Clone, Copy)]
pub struct GlxExtensionCodes {
    pub major_opcode: u8,
    pub first_error: u8,
}

/// The fields of an `XErrorEvent` that say what went wrong.
pub struct XErrorReport {
    pub error_code: u8,
    pub resource: u32,
    /// The extension of the request that failed.
    pub major_opcode: u8,
    /// The request within that extension.
    pub minor_opcode: u8,
}

impl XDisplay {
    /// # Safety
    /// `display` is null, or one of the program's displays that stays open for as long as this is used.
    pub unsafe fn new(display: *mut c_void) -> Option<Self> {
        NonNull::new(display.cast()).map(Self)
    }

    /// The number of the screen that the display was opened for.
    pub fn default_screen(self) -> usize {
        // SAFETY: the display is open.
        unsafe { (libraries().xlib.XDefaultScreen)(self.0.as_ptr()) as usize }
    }

    /// The address of the display's server, such as ":0".
    pub fn name(&self) -> &CStr {
        // SAFETY: the display is open, and owns the string.
        unsafe { CStr::from_ptr((libraries().xlib.XDisplayString)(self.0.as_ptr())) }
    }

    /// The XCB connection under the display. `on_close` must drop it.
    pub fn borrow_connection(self, on_close: CloseDisplayHook) -> Option<XCBConnection> {
        let XLibraries { xlib, xlib_xcb, .. } = libraries();
        let display = self.0.as_ptr();
        // SAFETY: the display is open, and its connection lives until the hook has run. The hook's first
        // argument has the layout of a pointer.
        unsafe {
            let codes = (xlib.XAddExtension)(display).as_ref()?;
            let hook: unsafe extern "C" fn(*mut xlib::Display, *mut XExtCodes) -> c_int =
                mem::transmute(on_close);
            (xlib.XESetCloseDisplay)(display, codes.extension, Some(hook));
            XCBConnection::from_raw_xcb_connection((xlib_xcb.XGetXCBConnection)(display), false).ok()
        }
    }

    /// Tells Xlib that the display uses GLX, after which `XGetErrorText` and the default handler know the
    /// names of GLX's errors and requests. Returns `None` if the server lacks the extension.
    pub fn register_glx(self) -> Option<GlxExtensionCodes> {
        // SAFETY: the display is open, and owns the codes.
        let codes = unsafe { (libraries().xlib.XInitExtension)(self.0.as_ptr(), c"GLX".as_ptr()).as_ref() }?;
        Some(GlxExtensionCodes {
            major_opcode: codes.major_opcode as u8,
            first_error: codes.first_error as u8,
        })
    }

    /// Xlib's description of a visual, for the program to free with `XFree`. Null if this display lacks it.
    pub fn visual_info(self, visual: XVisual) -> *mut XVisualInfo {
        let mask = xlib::VisualScreenMask | xlib::VisualIDMask;
        let mut count = 0;
        // SAFETY: the display is open, and zeros are a valid `XVisualInfo`.
        unsafe {
            let mut wanted =
                XVisualInfo { screen: visual.screen as c_int, visualid: visual.id.into(), ..mem::zeroed() };
            (libraries().xlib.XGetVisualInfo)(self.0.as_ptr(), mask, &mut wanted, &mut count)
        }
    }

    /// Calls the program's error handler, as if the server had just refused a request.
    ///
    /// Toolkits match an error to a call by its serial number, which must therefore be that of a request made
    /// during the call. `XSync` makes one, and first delivers the errors of all earlier requests.
    pub fn raise(self, report: XErrorReport) {
        type ErrorHandler = unsafe extern "C" fn(*mut xlib::Display, *mut XErrorEvent) -> c_int;
        let XLibraries { xlib, error_handler, .. } = libraries();
        let display = self.0.as_ptr();
        // SAFETY: the display is open. Xlib's variable holds null or an `ErrorHandler`, which takes a display
        // and an event of that display.
        unsafe {
            // Xlib too holds this lock while a handler runs.
            (xlib.XLockDisplay)(display);
            (xlib.XSync)(display, xlib::False);
            let mut event = XErrorEvent {
                type_: 0,
                display,
                resourceid: report.resource.into(),
                serial: (xlib.XLastKnownRequestProcessed)(display),
                error_code: report.error_code,
                request_code: report.major_opcode,
                minor_code: report.minor_opcode,
            };
            let handler: Option<ErrorHandler> = mem::transmute(error_handler.load(Relaxed));
            if let Some(handler) = handler {
                handler(display, &mut event);
            }
            (xlib.XUnlockDisplay)(display);
        }
    }
}
