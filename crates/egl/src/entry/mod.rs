//! The EGL functions that a vendor implements. GLVND asks for them by name, through [`find_function`], and the
//! standalone library exports them.
//!
//! Each runs inside [`boundary::call`], which stops a panic and sets the thread's error. An `unsafe` one asks
//! of its pointers what EGL asks, except that they may be null. A parameter of type `Option<&T>` or
//! `Option<&mut T>` is a C pointer that may be null too.

#![allow(non_snake_case)]

pub mod boundary;
mod configs;
pub mod contexts;
pub mod devices;
pub mod displays;
mod images;
mod parameters;
mod surfaces;
mod swaps;
mod syncs;

use std::ffi::c_void;

pub use parameters::attribute_pairs;

/// Gives the address of the function called `$wanted`, if it is among those listed.
macro_rules! find_among {
    ($wanted:expr; $($function:ident)*) => {
        match $wanted {
            $(stringify!($function) => Some($function as *const std::ffi::c_void),)*
            _ => None,
        }
    };
}
pub(crate) use find_among;

/// The address of the EGL function `name`, unless it is one that GLVND implements by itself.
pub fn find_function(name: &str) -> Option<*const c_void> {
    use {
        boundary::*, configs::*, contexts::*, devices::*, displays::*, images::*, surfaces::*, swaps::*,
        syncs::*,
    };
    find_among!(name;
        eglGetError eglInitialize eglTerminate eglQueryString
        eglQueryDevicesEXT eglQueryDeviceAttribEXT eglQueryDeviceStringEXT eglQueryDisplayAttribEXT
        eglGetConfigs eglChooseConfig eglGetConfigAttrib
        eglCreateWindowSurface eglCreatePlatformWindowSurface eglCreatePlatformWindowSurfaceEXT
        eglCreatePixmapSurface eglCreatePlatformPixmapSurface eglCreatePlatformPixmapSurfaceEXT
        eglCreatePbufferSurface eglCreatePbufferFromClientBuffer eglDestroySurface
        eglQuerySurface eglSurfaceAttrib eglBindTexImage eglReleaseTexImage
        eglCreateContext eglDestroyContext eglMakeCurrent eglQueryContext eglReleaseThread
        eglWaitClient eglWaitGL eglWaitNative eglCopyBuffers eglSwapInterval
        eglSwapBuffers eglSwapBuffersWithDamageKHR eglSwapBuffersWithDamageEXT
        eglCreateSync eglDestroySync eglClientWaitSync eglWaitSync eglGetSyncAttrib
        eglCreateImage eglDestroyImage
    )
}
