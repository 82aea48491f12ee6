//! Creating, querying and destroying surfaces: sections 3.5 and 3.6.
//!
//! `eglCreateWindowSurface` takes an XID, and the functions with `Platform` in their names a pointer to one.

use std::ffi::{c_ulong, c_void};
use std::sync::Arc;

use tgl_winsys::x11::XConnection;

use super::boundary::with_display;
use super::parameters::{attribute_pairs, narrowed_attribute_pairs};
use crate::constants::*;
use crate::display::DisplayResources;
use crate::error::{EglError, EglResult};
use crate::handles::Handle;
use crate::surface::{EglSurface, SurfaceKind};

/// Xlib's type for the ID of a window or a pixmap. The protocol's has only 29 bits.
pub type Xid = c_ulong;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglCreateWindowSurface(
    display: Handle,
    config: Handle,
    window: Xid,
    attributes: *const EGLint,
) -> Handle {
    // SAFETY: the caller passes an attribute list.
    create_window(display, config, Some(&window), unsafe { attribute_pairs(attributes) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglCreatePlatformWindowSurface(
    display: Handle,
    config: Handle,
    window: Option<&Xid>,
    attributes: *const EGLAttrib,
) -> Handle {
    // SAFETY: the caller passes an attribute list.
    create_window(display, config, window, unsafe { narrowed_attribute_pairs(attributes) })
}

pub unsafe extern "C" fn eglCreatePlatformWindowSurfaceEXT(
    display: Handle,
    config: Handle,
    window: Option<&Xid>,
    attributes: *const EGLint,
) -> Handle {
    // SAFETY: the caller passes an attribute list.
    create_window(display, config, window, unsafe { attribute_pairs(attributes) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglCreatePixmapSurface(
    display: Handle,
    config: Handle,
    pixmap: Xid,
    attributes: *const EGLint,
) -> Handle {
    // SAFETY: the caller passes an attribute list.
    create_pixmap(display, config, Some(&pixmap), unsafe { attribute_pairs(attributes) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglCreatePlatformPixmapSurface(
    display: Handle,
    config: Handle,
    pixmap: Option<&Xid>,
    attributes: *const EGLAttrib,
) -> Handle {
    // SAFETY: the caller passes an attribute list.
    create_pixmap(display, config, pixmap, unsafe { narrowed_attribute_pairs(attributes) })
}

pub unsafe extern "C" fn eglCreatePlatformPixmapSurfaceEXT(
    display: Handle,
    config: Handle,
    pixmap: Option<&Xid>,
    attributes: *const EGLint,
) -> Handle {
    // SAFETY: the caller passes an attribute list.
    create_pixmap(display, config, pixmap, unsafe { attribute_pairs(attributes) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglCreatePbufferSurface(
    display: Handle,
    config: Handle,
    attributes: *const EGLint,
) -> Handle {
    with_display(display, |display| {
        // SAFETY: the caller passes an attribute list.
        let pbuffer = EglSurface::pbuffer(display.config(config)?, unsafe { attribute_pairs(attributes) })?;
        Ok(display.surfaces.add(pbuffer))
    })
}

/// The only type of client buffer is OpenVG's image, so no type is valid here.
#[unsafe(no_mangle)]
pub extern "C" fn eglCreatePbufferFromClientBuffer(
    display: Handle,
    _buffer_type: EGLint,
    _buffer: *mut c_void,
    config: Handle,
    _attributes: *const EGLint,
) -> Handle {
    with_display(display, |display| display.config(config).and(Err::<Handle, _>(EglError::BadParameter)))
}

#[unsafe(no_mangle)]
pub extern "C" fn eglDestroySurface(display: Handle, surface: Handle) -> EGLBoolean {
    with_display(display, |display| display.surfaces.remove(surface))
}

#[unsafe(no_mangle)]
pub extern "C" fn eglQuerySurface(
    display: Handle,
    surface: Handle,
    name: EGLint,
    value: Option<&mut EGLint>,
) -> EGLBoolean {
    with_display(display, |display| {
        let answer = display.surfaces.get(surface)?.attribute(name)?;
        let value = value.ok_or(EglError::BadParameter)?;
        if let Some(answer) = answer {
            *value = answer;
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglSurfaceAttrib(
    display: Handle,
    surface: Handle,
    name: EGLint,
    value: EGLint,
) -> EGLBoolean {
    with_display(display, |display| display.surfaces.get(surface)?.set_attribute(name, value))
}

/// Section 3.6 is for OpenGL ES alone, so every pbuffer has the format `EGL_NO_TEXTURE`.
#[unsafe(no_mangle)]
pub extern "C" fn eglBindTexImage(display: Handle, surface: Handle, buffer: EGLint) -> EGLBoolean {
    with_display(display, |display| -> EglResult {
        Err(match display.surfaces.get(surface)?.kind {
            _ if buffer != EGL_BACK_BUFFER => EglError::BadParameter,
            SurfaceKind::Pbuffer { .. } => EglError::BadMatch,
            SurfaceKind::Window { .. } | SurfaceKind::Pixmap { .. } => EglError::BadSurface,
        })
    })
}

/// It fails just as `eglBindTexImage` does.
#[unsafe(no_mangle)]
pub extern "C" fn eglReleaseTexImage(display: Handle, surface: Handle, buffer: EGLint) -> EGLBoolean {
    eglBindTexImage(display, surface, buffer)
}

fn create_window(
    display: Handle,
    config: Handle,
    window: Option<&Xid>,
    attributes: impl Iterator<Item = (EGLint, EGLint)>,
) -> Handle {
    with_display(display, |display| {
        let (connection, id) = find_native(display, window).ok_or(EglError::BadNativeWindow)?;
        add_native_surface(
            display,
            id,
            EglSurface::window(connection, display.config(config)?, id, attributes)?,
        )
    })
}

fn create_pixmap(
    display: Handle,
    config: Handle,
    pixmap: Option<&Xid>,
    attributes: impl Iterator<Item = (EGLint, EGLint)>,
) -> Handle {
    with_display(display, |display| {
        let (connection, id) = find_native(display, pixmap).ok_or(EglError::BadNativePixmap)?;
        add_native_surface(
            display,
            id,
            EglSurface::pixmap(connection, display.config(config)?, id, attributes)?,
        )
    })
}

/// The connection and the XID of a window or pixmap, unless the platform has none or it cannot be an XID.
pub fn find_native<'a>(
    display: &'a DisplayResources,
    xid: Option<&Xid>,
) -> Option<(&'a Arc<XConnection>, u32)> {
    let connection = &display.x_screen.as_ref()?.connection;
    let xid = *xid?;
    (xid < 1 << 29).then_some((connection, xid as u32))
}

/// Adds the surface of the window or pixmap `id`, which may have only one. Creating the surface has made the
/// round trip that reveals whether an earlier window of that XID is gone.
fn add_native_surface(display: &DisplayResources, id: u32, surface: EglSurface) -> EglResult<Handle> {
    if display.surfaces.any(|other| other.is_on(id)) {
        return Err(EglError::BadAlloc);
    }
    Ok(display.surfaces.add(surface))
}
