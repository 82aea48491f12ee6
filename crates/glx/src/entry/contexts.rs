//! Rendering contexts: section 3.3.7, and `GLX_ARB_create_context`.

use std::ffi::{c_int, c_ulong};
use std::sync::Arc;

use tgl::host::GlVersion;
use x11_dl::glx::arb::*;
use x11_dl::glx::{GLX_COLOR_INDEX_TYPE, GLX_FBCONFIG_ID, GLX_RENDER_TYPE, GLX_RGBA_TYPE, GLX_SCREEN};
use x11_dl::xlib::{Bool, XVisualInfo};

use super::boundary::{
    GlxOpcode, XDisplay, Xid, config_of_visual, find_config, guarded, pairs, with_display,
};
use super::configs::answer;
use crate::config::FbConfig;
use crate::context::{CurrentBinding, GlxContext};
use crate::error::{GlxError, GlxResult};

pub extern "C" fn glXCreateContext(
    display: Option<XDisplay>,
    visual: Option<&XVisualInfo>,
    share: *const GlxContext,
    _direct: Bool,
) -> *const GlxContext {
    with_display(display, GlxOpcode::CreateContext, |display| {
        GlxContext::create(display, config_of_visual(display, visual)?, share)
    })
}

pub extern "C" fn glXCreateNewContext(
    display: Option<XDisplay>,
    config: *const FbConfig,
    render_type: c_int,
    share: *const GlxContext,
    _direct: Bool,
) -> *const GlxContext {
    with_display(display, GlxOpcode::CreateNewContext, |display| {
        check_render_type(render_type)?;
        GlxContext::create(display, find_config(config)?, share)
    })
}

pub unsafe extern "C" fn glXCreateContextAttribsARB(
    display: Option<XDisplay>,
    config: *const FbConfig,
    share: *const GlxContext,
    _direct: Bool,
    attributes: *const c_int,
) -> *const GlxContext {
    with_display(display, GlxOpcode::CreateContextAttribs, |display| {
        let config = find_config(config)?;
        // SAFETY: the caller passes an attribute list.
        check_context_attributes(unsafe { pairs(attributes) })?;
        GlxContext::create(display, config, share)
    })
}

pub extern "C" fn glXDestroyContext(display: Option<XDisplay>, context: *const GlxContext) {
    with_display(display, GlxOpcode::DestroyContext, |_| GlxContext::destroy(context));
}

pub extern "C" fn glXMakeCurrent(
    display: Option<XDisplay>,
    drawable: Xid,
    context: *const GlxContext,
) -> Bool {
    make_current(display, GlxOpcode::MakeCurrent, [drawable; 2], context).into()
}

pub extern "C" fn glXMakeContextCurrent(
    display: Option<XDisplay>,
    draw: Xid,
    read: Xid,
    context: *const GlxContext,
) -> Bool {
    make_current(display, GlxOpcode::MakeContextCurrent, [draw, read], context).into()
}

pub extern "C" fn glXCopyContext(
    display: Option<XDisplay>,
    source: *const GlxContext,
    destination: *const GlxContext,
    mask: c_ulong,
) {
    with_display(display, GlxOpcode::CopyContext, |_| {
        let (source, destination) = (GlxContext::find(source)?, GlxContext::find(destination)?);
        if source.config.screen != destination.config.screen {
            return Err(GlxError::BadMatch);
        }
        if CurrentBinding::get().is_some_and(|current| Arc::ptr_eq(&current.context, &source)) {
            tgl::ffi::glFlush();
        }
        Ok(destination.gl.copy_state_from(&source.gl, mask as u32)?)
    });
}

/// Every context is direct, whatever the program asked for.
pub extern "C" fn glXIsDirect(display: Option<XDisplay>, context: *const GlxContext) -> Bool {
    with_display(display, GlxOpcode::IsDirect, |_| GlxContext::find(context).map(|_| true)).into()
}

pub extern "C" fn glXQueryContext(
    display: Option<XDisplay>,
    context: *const GlxContext,
    attribute: c_int,
    value: Option<&mut c_int>,
) -> c_int {
    let found = with_display(display, GlxOpcode::QueryContext, |_| {
        let config = GlxContext::find(context)?.config;
        Ok(match attribute {
            GLX_FBCONFIG_ID | GLX_SCREEN => config.attribute(attribute),
            GLX_RENDER_TYPE => Some(GLX_RGBA_TYPE),
            _ => None,
        })
    });
    answer(found, value)
}

fn make_current(
    display: Option<XDisplay>,
    request: GlxOpcode,
    ids: [Xid; 2],
    context: *const GlxContext,
) -> bool {
    if context.is_null() {
        // GLVND has checked the ids, and passes no display if another thread has closed it.
        return guarded(|| {
            CurrentBinding::release();
            Ok(())
        })
        .is_ok();
    }
    with_display(display, request, |display| {
        let context = GlxContext::find(context)?;
        if ids.contains(&0) {
            return Err(GlxError::BadMatch);
        }
        let [draw, read] = ids.map(|id| display.drawable_or_window(id as u32, Some(context.config)));
        CurrentBinding { display: Arc::clone(display), context, draw: draw?, read: read? }.install()?;
        Ok(true)
    })
}

fn check_render_type(render_type: c_int) -> GlxResult {
    match render_type {
        GLX_RGBA_TYPE => Ok(()),
        GLX_COLOR_INDEX_TYPE => Err(GlxError::BadMatch),
        _ => Err(GlxError::BadValue),
    }
}

fn check_context_attributes(attributes: impl Iterator<Item = (c_int, c_int)>) -> GlxResult {
    const FLAGS: c_int = GLX_CONTEXT_DEBUG_BIT_ARB | GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB;
    let (mut version, mut flags) = ((1, 0), 0);
    for (name, value) in attributes {
        match (name, value) {
            (GLX_CONTEXT_MAJOR_VERSION_ARB, _) => version.0 = value,
            (GLX_CONTEXT_MINOR_VERSION_ARB, _) => version.1 = value,
            (GLX_CONTEXT_FLAGS_ARB, _) if value & !FLAGS == 0 => flags = value,
            (GLX_RENDER_TYPE, _) => check_render_type(value)?,
            // Before OpenGL 3.2 the profile means nothing, but it must be one.
            (
                GLX_CONTEXT_PROFILE_MASK_ARB,
                GLX_CONTEXT_CORE_PROFILE_BIT_ARB | GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB,
            ) => {}
            (GLX_CONTEXT_PROFILE_MASK_ARB, _) => return Err(GlxError::GlxBadProfile),
            _ => return Err(GlxError::BadValue),
        }
    }
    let forward_compatible = flags & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB != 0;
    match version {
        (1, 0..=5) | (2, 0..=1) if forward_compatible => Err(GlxError::BadMatch),
        (1, 0..) if (GlVersion { major: version.0, minor: version.1 }) <= GlVersion::SUPPORTED => Ok(()),
        // These versions exist, but no config has them.
        (2, 0..=1) | (3, 0..=3) | (4, 0..=6) => Err(GlxError::GlxBadFbConfig),
        _ => Err(GlxError::BadMatch),
    }
}
