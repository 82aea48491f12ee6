//! `EGL_EXT_device_base`. There is one device, which is the processor, and every display is on it.

use std::ffi::c_char;

use super::boundary::{call, with_display};
use super::parameters::store;
use crate::constants::*;
use crate::error::{EglError, EglResult};
use crate::handles::Handle;

/// The program's `EGLDeviceEXT`.
pub fn the_device() -> Handle {
    static DEVICE: u8 = 0;
    Handle::of(&DEVICE)
}

fn check_device(device: Handle) -> EglResult {
    if device == the_device() { Ok(()) } else { Err(EglError::BadDevice) }
}

pub extern "C" fn eglQueryDevicesEXT(
    capacity: EGLint,
    first_device: Option<&mut Handle>,
    count: Option<&mut EGLint>,
) -> EGLBoolean {
    call(|| {
        if first_device.is_some() && capacity <= 0 {
            return Err(EglError::BadParameter);
        }
        store(count, 1)?;
        if let Some(first_device) = first_device {
            *first_device = the_device();
        }
        Ok(())
    })
}

/// The device has no attributes.
pub extern "C" fn eglQueryDeviceAttribEXT(
    device: Handle,
    _name: EGLint,
    _value: *mut EGLAttrib,
) -> EGLBoolean {
    call(|| check_device(device).and(Err::<(), _>(EglError::BadAttribute)))
}

pub extern "C" fn eglQueryDeviceStringEXT(device: Handle, name: EGLint) -> *const c_char {
    call(|| {
        check_device(device)?;
        match name {
            EGL_EXTENSIONS => Ok(c"EGL_MESA_device_software".as_ptr()),
            _ => Err(EglError::BadParameter),
        }
    })
}

pub extern "C" fn eglQueryDisplayAttribEXT(
    display: Handle,
    name: EGLint,
    value: Option<&mut EGLAttrib>,
) -> EGLBoolean {
    with_display(display, |_| match name {
        EGL_DEVICE_EXT => store(value, the_device().0.cast_signed()),
        _ => Err(EglError::BadAttribute),
    })
}
