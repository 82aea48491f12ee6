//! Windows, pixmaps and pbuffers: sections 3.3.4 to 3.3.6, 3.3.8 and 3.4.2.

use std::ffi::{c_int, c_uint, c_ulong};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tgl::host::MAX_SURFACE_SIZE;
use x11_dl::glx::ext::{GLX_MAX_SWAP_INTERVAL_EXT, GLX_SWAP_INTERVAL_EXT};
use x11_dl::glx::*;
use x11_dl::xlib::XVisualInfo;

use super::boundary::{GlxOpcode, XDisplay, Xid, config_of_visual, find_config, pairs, store, with_display};
use crate::config::FbConfig;
use crate::drawable::{DrawableKind, GlxDrawable};
use crate::error::{GlxError, GlxResult};

pub extern "C" fn glXCreateWindow(
    display: Option<XDisplay>,
    config: *const FbConfig,
    window: Xid,
    _attributes: *const c_int,
) -> Xid {
    with_display(display, GlxOpcode::CreateWindow, |display| {
        display.create_window(find_config(config)?, window as u32)
    })
    .into()
}

pub extern "C" fn glXDestroyWindow(display: Option<XDisplay>, window: Xid) {
    with_display(display, GlxOpcode::DestroyWindow, |display| {
        let destroyed = display.destroy(window as u32, |kind| kind == DrawableKind::Window);
        // Destroying the X window has destroyed the GLX window too.
        destroyed.and_then(|it| it.true_bounds().ok()).map(drop).ok_or(GlxError::GlxBadWindow(window as u32))
    });
}

pub extern "C" fn glXCreatePixmap(
    display: Option<XDisplay>,
    config: *const FbConfig,
    pixmap: Xid,
    _attributes: *const c_int,
) -> Xid {
    with_display(display, GlxOpcode::CreatePixmap, |display| {
        display.create_pixmap(find_config(config)?, pixmap as u32)
    })
    .into()
}

pub extern "C" fn glXCreateGLXPixmap(
    display: Option<XDisplay>,
    visual: Option<&XVisualInfo>,
    pixmap: Xid,
) -> Xid {
    with_display(display, GlxOpcode::CreateGlxPixmap, |display| {
        display.create_pixmap(config_of_visual(display, visual)?, pixmap as u32)
    })
    .into()
}

pub extern "C" fn glXDestroyPixmap(display: Option<XDisplay>, pixmap: Xid) {
    destroy_pixmap(display, GlxOpcode::DestroyPixmap, pixmap as u32);
}

pub extern "C" fn glXDestroyGLXPixmap(display: Option<XDisplay>, pixmap: Xid) {
    destroy_pixmap(display, GlxOpcode::DestroyGlxPixmap, pixmap as u32);
}

pub unsafe extern "C" fn glXCreatePbuffer(
    display: Option<XDisplay>,
    config: *const FbConfig,
    attributes: *const c_int,
) -> Xid {
    with_display(display, GlxOpcode::CreatePbuffer, |display| {
        // SAFETY: the caller passes an attribute list.
        display.name(Arc::new(create_pbuffer(find_config(config)?, unsafe { pairs(attributes) })?))
    })
    .into()
}

pub extern "C" fn glXDestroyPbuffer(display: Option<XDisplay>, pbuffer: Xid) {
    with_display(display, GlxOpcode::DestroyPbuffer, |display| {
        let destroyed = display.destroy(pbuffer as u32, |kind| matches!(kind, DrawableKind::Pbuffer { .. }));
        destroyed.map(drop).ok_or(GlxError::GlxBadPbuffer(pbuffer as u32))
    });
}

pub extern "C" fn glXQueryDrawable(
    display: Option<XDisplay>,
    drawable: Xid,
    attribute: c_int,
    value: Option<&mut c_uint>,
) {
    with_display(display, GlxOpcode::GetDrawableAttributes, |display| {
        let drawable = display.drawable_or_window(drawable as u32, None)?;
        let answer = match attribute {
            GLX_WIDTH => drawable.true_bounds()?.width() as c_uint,
            GLX_HEIGHT => drawable.true_bounds()?.height() as c_uint,
            GLX_FBCONFIG_ID => drawable.config.id as c_uint,
            GLX_PRESERVED_CONTENTS => 1,
            GLX_LARGEST_PBUFFER => (drawable.kind == DrawableKind::Pbuffer { largest: true }).into(),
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
        display.drawable_or_window(drawable as u32, None)?.event_mask.store(mask as u32, Relaxed);
        Ok(())
    });
}

pub extern "C" fn glXGetSelectedEvent(display: Option<XDisplay>, drawable: Xid, mask: Option<&mut c_ulong>) {
    with_display(display, GlxOpcode::GetDrawableAttributes, |display| {
        store(mask, display.drawable_or_window(drawable as u32, None)?.event_mask.load(Relaxed).into());
        Ok(())
    });
}

fn destroy_pixmap(display: Option<XDisplay>, request: GlxOpcode, id: u32) {
    with_display(display, request, |display| {
        display.destroy(id, |kind| kind == DrawableKind::Pixmap).map(drop).ok_or(GlxError::GlxBadPixmap(id))
    });
}

fn create_pbuffer(
    config: &'static FbConfig,
    attributes: impl Iterator<Item = (c_int, c_int)>,
) -> GlxResult<GlxDrawable> {
    let (mut size, mut largest) = ([0, 0], false);
    for (name, value) in attributes {
        match name {
            GLX_PBUFFER_WIDTH | GLX_PBUFFER_HEIGHT if value < 0 => return Err(GlxError::BadValue),
            GLX_PBUFFER_WIDTH => size[0] = value,
            GLX_PBUFFER_HEIGHT => size[1] = value,
            GLX_LARGEST_PBUFFER => largest = value != 0,
            _ => {}
        }
    }
    // The default size is 0x0, which programs use when they want only something to be current on.
    let [width, height] = size.map(|side| side.clamp(1, if largest { MAX_SURFACE_SIZE } else { c_int::MAX }));
    GlxDrawable::pbuffer(config, width, height, largest)
}
