//! Creating, querying and destroying windows, pixmaps and pbuffers: sections 3.3.4 to 3.3.6, 3.3.8 and 3.4.2
//! of the GLX 1.4 specification.

use std::ffi::{c_int, c_uint, c_ulong};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tgl::host::MAX_SURFACE_SIZE;
use tgl_winsys::DrawableKind;
use x11_dl::glx::ext::{GLX_MAX_SWAP_INTERVAL_EXT, GLX_SWAP_INTERVAL_EXT};
use x11_dl::glx::*;
use x11_dl::xlib::XVisualInfo;

use super::boundary::{GlxOpcode, XDisplay, Xid, with_display};
use super::parameters::{attribute_pairs, config_of_visual, find_config, store};
use crate::config::FbConfig;
use crate::display::GlxDisplay;
use crate::drawable::GlxDrawable;
use crate::error::{GlxError, GlxResult};

pub extern "C" fn glXCreateWindow(
    display: Option<XDisplay>,
    config: *const FbConfig,
    window: Xid,
    _attributes: *const c_int,
) -> Xid {
    with_display(display, GlxOpcode::CreateWindow, |display| {
        Ok(display.create_window(find_config(config)?, window as u32)?.into())
    })
}

pub extern "C" fn glXDestroyWindow(display: Option<XDisplay>, window: Xid) {
    with_display(display, GlxOpcode::DestroyWindow, |display| display.destroy_window(window as u32));
}

pub extern "C" fn glXCreatePixmap(
    display: Option<XDisplay>,
    config: *const FbConfig,
    pixmap: Xid,
    _attributes: *const c_int,
) -> Xid {
    with_display(display, GlxOpcode::CreatePixmap, |display| {
        create_pixmap(display, find_config(config)?, pixmap)
    })
}

pub extern "C" fn glXCreateGLXPixmap(
    display: Option<XDisplay>,
    visual: Option<&XVisualInfo>,
    pixmap: Xid,
) -> Xid {
    with_display(display, GlxOpcode::CreateGlxPixmap, |display| {
        create_pixmap(display, config_of_visual(display, visual)?, pixmap)
    })
}

pub extern "C" fn glXDestroyPixmap(display: Option<XDisplay>, pixmap: Xid) {
    with_display(display, GlxOpcode::DestroyPixmap, |display| destroy_pixmap(display, pixmap as u32));
}

pub extern "C" fn glXDestroyGLXPixmap(display: Option<XDisplay>, pixmap: Xid) {
    with_display(display, GlxOpcode::DestroyGlxPixmap, |display| destroy_pixmap(display, pixmap as u32));
}

pub unsafe extern "C" fn glXCreatePbuffer(
    display: Option<XDisplay>,
    config: *const FbConfig,
    attributes: *const c_int,
) -> Xid {
    with_display(display, GlxOpcode::CreatePbuffer, |display| {
        // SAFETY: the caller passes an attribute list.
        let pbuffer = create_pbuffer(find_config(config)?, unsafe { attribute_pairs(attributes) })?;
        Ok(display.add_drawable(Arc::new(pbuffer))?.into())
    })
}

pub extern "C" fn glXDestroyPbuffer(display: Option<XDisplay>, pbuffer: Xid) {
    with_display(display, GlxOpcode::DestroyPbuffer, |display| {
        let id = pbuffer as u32;
        let is_pbuffer = |kind: &DrawableKind| matches!(kind, DrawableKind::Pbuffer);
        display.remove_drawable(id, is_pbuffer).ok_or(GlxError::GlxBadPbuffer(id))?;
        Ok(())
    });
}

pub extern "C" fn glXQueryDrawable(
    display: Option<XDisplay>,
    drawable: Xid,
    attribute: c_int,
    value: Option<&mut c_uint>,
) {
    with_display(display, GlxOpcode::GetDrawableAttributes, |display| {
        let drawable = display.drawable_or_window(drawable as u32)?;
        let answer = match attribute {
            GLX_WIDTH => drawable.target.query_bounds()?.width() as c_uint,
            GLX_HEIGHT => drawable.target.query_bounds()?.height() as c_uint,
            GLX_FBCONFIG_ID => drawable.config.id as c_uint,
            GLX_PRESERVED_CONTENTS => 1,
            GLX_LARGEST_PBUFFER => drawable.is_largest_pbuffer.into(),
            GLX_EVENT_MASK => drawable.event_mask.load(Relaxed),
            GLX_SWAP_INTERVAL_EXT => drawable.swap_interval.load(Relaxed),
            GLX_MAX_SWAP_INTERVAL_EXT => c_int::MAX as c_uint,
            _ => return Ok(()),
        };
        store(value, answer);
        Ok(())
    });
}

pub extern "C" fn glXSelectEvent(display: Option<XDisplay>, drawable: Xid, mask: c_ulong) {
    with_display(display, GlxOpcode::ChangeDrawableAttributes, |display| {
        display.drawable_or_window(drawable as u32)?.event_mask.store(mask as u32, Relaxed);
        Ok(())
    });
}

pub extern "C" fn glXGetSelectedEvent(display: Option<XDisplay>, drawable: Xid, mask: Option<&mut c_ulong>) {
    with_display(display, GlxOpcode::GetDrawableAttributes, |display| {
        store(mask, display.drawable_or_window(drawable as u32)?.event_mask.load(Relaxed).into());
        Ok(())
    });
}

fn create_pixmap(display: &GlxDisplay, config: &'static FbConfig, x_pixmap: Xid) -> GlxResult<Xid> {
    let drawable = GlxDrawable::pixmap(&display.connection, config, x_pixmap as u32)?;
    Ok(display.add_drawable(Arc::new(drawable))?.into())
}

fn destroy_pixmap(display: &GlxDisplay, id: u32) -> GlxResult {
    let is_pixmap = |kind: &DrawableKind| matches!(kind, DrawableKind::Pixmap(_));
    display.remove_drawable(id, is_pixmap).ok_or(GlxError::GlxBadPixmap(id))?;
    Ok(())
}

fn create_pbuffer(
    config: &'static FbConfig,
    attributes: impl Iterator<Item = (c_int, c_int)>,
) -> GlxResult<GlxDrawable> {
    let mut width = 0;
    let mut height = 0;
    let mut is_largest = false;
    for (name, value) in attributes {
        match name {
            GLX_PBUFFER_WIDTH | GLX_PBUFFER_HEIGHT if value < 0 => return Err(GlxError::BadValue),
            GLX_PBUFFER_WIDTH => width = value,
            GLX_PBUFFER_HEIGHT => height = value,
            GLX_LARGEST_PBUFFER => is_largest = value != 0,
            _ => {}
        }
    }
    // `GLX_LARGEST_PBUFFER` asks for the largest size that is possible in place of an error.
    if is_largest {
        width = width.min(MAX_SURFACE_SIZE);
        height = height.min(MAX_SURFACE_SIZE);
    }
    // The default size is 0x0, which programs use when they want only something to be current on.
    GlxDrawable::pbuffer(config, width.max(1), height.max(1), is_largest)
}
