//! The vendor, version and extension strings: section 3.3.2 of the GLX 1.4 specification.
//!
//! tgl does the work of both GLX's client and its server, so all three calls give the same answers.

use std::ffi::{CStr, c_char, c_int};
use std::ptr;

use x11_dl::glx::{GLX_EXTENSIONS, GLX_VENDOR, GLX_VERSION};

use super::boundary::XDisplay;

const EXTENSIONS: &CStr = c"GLX_ARB_create_context GLX_ARB_create_context_profile GLX_ARB_get_proc_address \
    GLX_ARB_multisample GLX_EXT_visual_info GLX_EXT_visual_rating";

pub extern "C" fn glXGetClientString(_: Option<XDisplay>, name: c_int) -> *const c_char {
    match name {
        GLX_VENDOR => c"tgl".as_ptr(),
        GLX_VERSION => c"1.4".as_ptr(),
        GLX_EXTENSIONS => EXTENSIONS.as_ptr(),
        _ => ptr::null(),
    }
}

pub extern "C" fn glXQueryServerString(
    display: Option<XDisplay>,
    _screen: c_int,
    name: c_int,
) -> *const c_char {
    glXGetClientString(display, name)
}

pub extern "C" fn glXQueryExtensionsString(_: Option<XDisplay>, _screen: c_int) -> *const c_char {
    EXTENSIONS.as_ptr()
}
