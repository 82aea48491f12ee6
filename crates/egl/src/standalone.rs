//! The EGL functions that GLVND implements by itself, for the standalone library that takes its place.

#![allow(non_snake_case)]

use std::ffi::{CStr, c_char, c_void};

use tgl::host;

use crate::constants::*;
use crate::current::{BindingHandles, CurrentBinding};
use crate::entry::boundary::call;
use crate::entry::contexts::BOUND_API;
use crate::entry::devices::the_device;
use crate::entry::displays::{find_display, get_platform_display};
use crate::entry::{attribute_pairs, find_among, find_function};
use crate::error::EglError;
use crate::handles::Handle;

/// Any native display but the default and the device is taken to be Xlib's.
#[unsafe(no_mangle)]
unsafe extern "C" fn eglGetDisplay(native_display: *mut c_void) -> Handle {
    let platform = match Handle(native_display.addr()) {
        Handle::NONE => EGL_NONE,
        handle if handle == the_device() => EGL_PLATFORM_DEVICE_EXT,
        _ => EGL_PLATFORM_X11_KHR,
    };
    // SAFETY: the caller passes a native display.
    unsafe { get_platform_display(platform, native_display, std::ptr::null()) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglGetPlatformDisplay(
    platform: EGLint,
    native_display: *mut c_void,
    attributes: *const EGLAttrib,
) -> Handle {
    match platform {
        EGL_NONE => call(|| Err::<Handle, _>(EglError::BadParameter)),
        // SAFETY: the caller passes a native display of the platform, and an attribute list.
        _ => unsafe { get_platform_display(platform, native_display, attributes) },
    }
}

unsafe extern "C" fn eglGetPlatformDisplayEXT(
    platform: EGLint,
    native_display: *mut c_void,
    attributes: *const EGLint,
) -> Handle {
    call(|| match platform {
        EGL_NONE => Err(EglError::BadParameter),
        // SAFETY: the caller passes a native display of the platform, and an attribute list.
        _ => unsafe { find_display(platform, native_display, attribute_pairs(attributes)) },
    })
}

#[unsafe(no_mangle)]
extern "C" fn eglBindAPI(api: EGLint) -> EGLBoolean {
    call(|| {
        if api == EGL_OPENGL_ES_API {
            host::report_refusal(format_args!("eglBindAPI: tgl has no OpenGL ES"));
        }
        if api != EGL_OPENGL_API {
            return Err(EglError::BadParameter);
        }
        BOUND_API.set(api);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn eglQueryAPI() -> EGLint {
    call(|| Ok(BOUND_API.get()))
}

#[unsafe(no_mangle)]
extern "C" fn eglGetCurrentDisplay() -> Handle {
    call(|| Ok(current_handles().display))
}

#[unsafe(no_mangle)]
extern "C" fn eglGetCurrentContext() -> Handle {
    call(|| Ok(current_handles().context))
}

#[unsafe(no_mangle)]
extern "C" fn eglGetCurrentSurface(role: EGLint) -> Handle {
    call(|| match role {
        EGL_DRAW => Ok(current_handles().draw),
        EGL_READ => Ok(current_handles().read),
        _ => Err(EglError::BadParameter),
    })
}

/// Unlike GLVND's, this returns null for an OpenGL function that tgl lacks.
#[unsafe(no_mangle)]
unsafe extern "C" fn eglGetProcAddress(name: *const c_char) -> *const c_void {
    call(|| {
        // SAFETY: the caller passes a string, or null.
        let name = if name.is_null() { "" } else { unsafe { CStr::from_ptr(name) }.to_str().unwrap_or("") };
        let own_function = find_among!(name;
            eglGetDisplay eglGetPlatformDisplay eglGetPlatformDisplayEXT eglBindAPI eglQueryAPI
            eglGetCurrentDisplay eglGetCurrentContext eglGetCurrentSurface eglGetProcAddress
        );
        Ok(own_function
            .or_else(|| find_function(name))
            .or_else(|| tgl::ffi::lookup(name))
            .unwrap_or_default())
    })
}

fn current_handles() -> BindingHandles {
    CurrentBinding::get().map(|current| current.handles).unwrap_or_default()
}
