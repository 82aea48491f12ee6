//! Getting, initialising and describing displays: sections 3.2 and 3.3.

use std::ffi::{CStr, c_char, c_void};

use tgl::host;
use tgl_winsys::x11::xlib::XDisplay;

use super::boundary::{call, with_display};
use super::devices::the_device;
use super::parameters::narrowed_attribute_pairs;
use crate::constants::*;
use crate::display::EglDisplay;
use crate::error::{EglError, EglResult};
use crate::handles::Handle;
use crate::platform::Platform;

const VERSION: &CStr = c"1.5 tgl";

/// The extensions that need no display. GLVND asks for those that add platforms separately, and takes only the
/// others from the answer for `EGL_NO_DISPLAY`, so this list serves both questions.
pub const CLIENT_EXTENSIONS: &CStr =
    c"EGL_EXT_client_extensions EGL_EXT_device_base EGL_EXT_device_enumeration \
    EGL_EXT_device_query EGL_EXT_platform_base EGL_EXT_platform_device EGL_EXT_platform_x11 \
    EGL_KHR_client_get_all_proc_addresses EGL_KHR_platform_x11 EGL_MESA_platform_surfaceless";

const DISPLAY_EXTENSIONS: &CStr = c"EGL_EXT_swap_buffers_with_damage EGL_KHR_create_context \
    EGL_KHR_get_all_proc_addresses EGL_KHR_no_config_context EGL_KHR_surfaceless_context \
    EGL_KHR_swap_buffers_with_damage EGL_MESA_configless_context";

/// Serves `eglGetPlatformDisplay`, and with a `platform` of `EGL_NONE` also `eglGetDisplay` for the default
/// display.
pub unsafe extern "C" fn get_platform_display(
    platform: EGLint,
    native_display: *mut c_void,
    attributes: *const EGLAttrib,
) -> Handle {
    // SAFETY: the caller passes a native display of the platform, and an attribute list.
    call(|| unsafe { find_display(platform, native_display, narrowed_attribute_pairs(attributes)) })
}

/// The body of [`get_platform_display`].
///
/// # Safety
/// On the X11 platform, `native_display` is null or an Xlib display.
pub unsafe fn find_display(
    platform: EGLint,
    native_display: *mut c_void,
    attributes: impl Iterator<Item = (EGLint, EGLint)>,
) -> EglResult<Handle> {
    let is_default = native_display.is_null();
    let mut platform = match platform {
        // Older versions of GLVND do not know this name.
        EGL_NONE if std::env::var_os("EGL_PLATFORM").is_some_and(|name| name == "surfaceless") => {
            Platform::Surfaceless
        }
        EGL_NONE => Platform::Default,
        EGL_PLATFORM_DEVICE_EXT if is_default || Handle(native_display.addr()) == the_device() => {
            Platform::Device
        }
        EGL_PLATFORM_SURFACELESS_MESA if is_default => Platform::Surfaceless,
        EGL_PLATFORM_DEVICE_EXT | EGL_PLATFORM_SURFACELESS_MESA => return Err(EglError::BadParameter),
        EGL_PLATFORM_X11_KHR => {
            // SAFETY: the caller promises that this is an Xlib display.
            let x_display = unsafe { XDisplay::new(native_display) };
            Platform::X11 { x_display, screen: None }
        }
        _ => {
            let hint = match platform {
                EGL_PLATFORM_WAYLAND_KHR => " (Wayland)",
                EGL_PLATFORM_GBM_KHR => " (GBM)",
                _ => "",
            };
            host::report_refusal(format_args!(
                "eglGetPlatformDisplay: tgl lacks the platform {platform:#x}{hint}"
            ));
            return Err(EglError::BadParameter);
        }
    };
    for attribute in attributes {
        match (&mut platform, attribute) {
            (Platform::X11 { screen, .. }, (EGL_PLATFORM_X11_SCREEN_KHR, number @ 0..)) => {
                *screen = Some(number as usize);
            }
            _ => return Err(EglError::BadAttribute),
        }
    }
    Ok(EglDisplay::handle_for(platform))
}

#[unsafe(no_mangle)]
pub extern "C" fn eglInitialize(
    display: Handle,
    major: Option<&mut EGLint>,
    minor: Option<&mut EGLint>,
) -> EGLBoolean {
    call(|| {
        EglDisplay::find(display)?.initialize()?;
        if let Some(major) = major {
            *major = 1;
        }
        if let Some(minor) = minor {
            *minor = 5;
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglTerminate(display: Handle) -> EGLBoolean {
    call(|| EglDisplay::find(display).map(EglDisplay::terminate))
}

#[unsafe(no_mangle)]
pub extern "C" fn eglQueryString(display: Handle, name: EGLint) -> *const c_char {
    match (display, name) {
        (Handle::NONE, EGL_EXTENSIONS) => call(|| Ok(CLIENT_EXTENSIONS.as_ptr())),
        (Handle::NONE, EGL_VERSION) => call(|| Ok(VERSION.as_ptr())),
        _ => with_display(display, |_| match name {
            EGL_VENDOR => Ok(c"tgl".as_ptr()),
            EGL_VERSION => Ok(VERSION.as_ptr()),
            EGL_CLIENT_APIS => Ok(c"OpenGL".as_ptr()),
            EGL_EXTENSIONS => Ok(DISPLAY_EXTENSIONS.as_ptr()),
            _ => Err(EglError::BadParameter),
        }),
    }
}
