//! The handshake with GLVND, as `glvnd/libglxabi.h` defines it.
//!
//! GLVND dispatches GLX 1.4 and `glXCreateContextAttribsARB` by itself. For any other GLX function it uses
//! a stub from the first vendor that has one, so a stub must find the vendor that the call is meant for.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::io::Write;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::{mem, ptr};

use once_cell::sync::OnceCell;
use x11_dl::glx::GLX_BAD_CONTEXT;
use x11_dl::xlib::{Bool, XID};

use crate::entry::{configs::*, contexts::*, drawables::*, fonts::*, strings::*, swaps::*};
use crate::x11::xlib::{self, XDisplay};

const ABI_MAJOR_VERSION: u32 = 1;

type VendorHandle = *mut c_void;
type FunctionAddress = *const c_void;

/// `__GLXapiExports`.
#[repr(C)]
pub struct GlvndExports {
    _get_dyn_dispatch: extern "C" fn(),
    get_current_dyn_dispatch: extern "C" fn() -> VendorHandle,
    fetch_dispatch_entry: unsafe extern "C" fn(VendorHandle, c_int) -> FunctionAddress,
    _contexts_and_configs: [extern "C" fn(); 9],
    vendor_from_drawable: extern "C" fn(Option<XDisplay>, XID) -> VendorHandle,
}

/// The start of `__GLXapiImports`. The optional members that follow stay null.
#[repr(C)]
pub struct GlvndImports {
    is_screen_supported: extern "C" fn(Option<XDisplay>, c_int) -> Bool,
    get_proc_address: unsafe extern "C" fn(*const c_char) -> FunctionAddress,
    get_dispatch_address: unsafe extern "C" fn(*const c_char) -> FunctionAddress,
    set_dispatch_index: unsafe extern "C" fn(*const c_char, c_int),
}

static EXPORTS: OnceCell<&'static GlvndExports> = OnceCell::new();

/// # Safety
/// `imports` can be written.
#[allow(non_snake_case)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn __glx_Main(
    version: u32,
    exports: &'static GlvndExports,
    _vendor: VendorHandle,
    imports: *mut GlvndImports,
) -> Bool {
    let ready = match version >> 16 {
        ABI_MAJOR_VERSION => xlib::load(),
        other => Err(format!("GLVND's vendor interface has version {other}").into()),
    };
    if let Err(cause) = ready {
        // GLVND will fall back to another vendor without a word.
        let _ = writeln!(std::io::stderr(), "tgl: cannot serve GLX: {cause}");
        return 0;
    }
    EXPORTS.get_or_init(|| exports);
    let functions =
        GlvndImports { is_screen_supported, get_proc_address, get_dispatch_address, set_dispatch_index };
    // SAFETY: the caller's promise.
    unsafe { imports.write(functions) };
    1
}

/// A screen that tgl cannot show on has no configs, which tells the program more than another vendor would.
extern "C" fn is_screen_supported(_: Option<XDisplay>, _screen: c_int) -> Bool {
    1
}

unsafe extern "C" fn get_proc_address(name: *const c_char) -> FunctionAddress {
    macro_rules! find {
        ($text:expr; $($function:ident)*) => {
            match $text {
                $(Ok(stringify!($function)) => $function as FunctionAddress,)*
                other => other.ok().and_then(tgl::ffi::lookup).unwrap_or_default(),
            }
        };
    }
    // SAFETY: GLVND passes a string.
    let name = unsafe { CStr::from_ptr(name) };
    find!(name.to_str();
        glXGetClientString glXQueryServerString glXQueryExtensionsString
        glXGetFBConfigs glXChooseFBConfig glXGetFBConfigAttrib glXGetVisualFromFBConfig
        glXChooseVisual glXGetConfig
        glXCreateWindow glXDestroyWindow glXCreatePbuffer glXDestroyPbuffer
        glXCreatePixmap glXDestroyPixmap glXCreateGLXPixmap glXDestroyGLXPixmap
        glXQueryDrawable glXSelectEvent glXGetSelectedEvent
        glXCreateContext glXCreateNewContext glXCreateContextAttribsARB glXDestroyContext
        glXMakeCurrent glXMakeContextCurrent glXCopyContext glXIsDirect glXQueryContext
        glXSwapBuffers glXWaitGL glXWaitX glXUseXFont
        glXSwapIntervalEXT glXSwapIntervalSGI glXSwapIntervalMESA glXGetSwapIntervalMESA
    )
}

unsafe extern "C" fn get_dispatch_address(name: *const c_char) -> FunctionAddress {
    // SAFETY: GLVND passes a string.
    find_stub(unsafe { CStr::from_ptr(name) }).map_or(ptr::null(), |(stub, _)| stub)
}

unsafe extern "C" fn set_dispatch_index(name: *const c_char, index: c_int) {
    // SAFETY: GLVND passes a string.
    if let Some((_, slot)) = find_stub(unsafe { CStr::from_ptr(name) }) {
        slot.store(index, Relaxed);
    }
}

/// Defines `find_stub`, from each function's signature, the way to its vendor, and its result without one.
macro_rules! stubs {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty, $locate:expr, $otherwise:expr;)*) => {
        /// The stub for `name`, and the place for its index in GLVND's tables.
        fn find_stub(name: &CStr) -> Option<(FunctionAddress, &'static AtomicI32)> {
            $(if name.to_bytes() == stringify!($name).as_bytes() {
                static INDEX: AtomicI32 = AtomicI32::new(-1);
                extern "C" fn stub($($argument: $type),*) -> $result {
                    let Some(function) = dispatch(&INDEX, $locate) else { return $otherwise };
                    // SAFETY: every vendor's function of this name has this signature.
                    let function: extern "C" fn($($type),*) -> $result = unsafe { mem::transmute(function) };
                    function($($argument),*)
                }
                return Some((stub as FunctionAddress, &INDEX));
            })*
            None
        }
    };
}

stubs! {
    glXSwapIntervalEXT(display: Option<XDisplay>, drawable: XID, interval: c_int) -> (),
        |exports| (exports.vendor_from_drawable)(display, drawable), Default::default();
    glXSwapIntervalSGI(interval: c_int) -> c_int, current_vendor, GLX_BAD_CONTEXT;
    glXSwapIntervalMESA(interval: c_uint) -> c_int, current_vendor, GLX_BAD_CONTEXT;
    glXGetSwapIntervalMESA() -> c_int, current_vendor, 0;
}

fn current_vendor(exports: &GlvndExports) -> VendorHandle {
    (exports.get_current_dyn_dispatch)()
}

fn dispatch(
    index: &AtomicI32,
    locate: impl FnOnce(&GlvndExports) -> VendorHandle,
) -> Option<FunctionAddress> {
    let exports = EXPORTS.get()?;
    let vendor = Some(locate(exports)).filter(|vendor| !vendor.is_null())?;
    // SAFETY: both the vendor and the index came from GLVND.
    Some(unsafe { (exports.fetch_dispatch_entry)(vendor, index.load(Relaxed)) }).filter(|it| !it.is_null())
}
