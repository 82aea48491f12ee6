//! Configuration management: sections 3.3.3 and 3.4.1.

use std::ffi::c_int;
use std::ptr;

use x11_dl::glx::{GLX_BAD_ATTRIBUTE, GLX_BAD_VISUAL, GLX_USE_GL};
use x11_dl::xlib::XVisualInfo;

use super::boundary::{
    GlxOpcode, XDisplay, config_of_visual, find_config, pairs, store, with_display, words,
};
use crate::config::{ConfigCriteria, FbConfig};
use crate::error::{GlxError, GlxResult};

pub extern "C" fn glXGetFBConfigs(
    display: Option<XDisplay>,
    screen: c_int,
    count: Option<&mut c_int>,
) -> *mut *const FbConfig {
    with_display(display, GlxOpcode::GetFbConfigs, |display| hand_over(display.configs(screen), count))
}

pub unsafe extern "C" fn glXChooseFBConfig(
    display: Option<XDisplay>,
    screen: c_int,
    attributes: *const c_int,
    count: Option<&mut c_int>,
) -> *mut *const FbConfig {
    with_display(display, GlxOpcode::GetFbConfigs, |display| {
        // SAFETY: the caller passes an attribute list.
        let wish = ConfigCriteria::from_pairs(unsafe { pairs(attributes) });
        hand_over(&wish.choose(display.configs(screen)), count)
    })
}

pub extern "C" fn glXGetFBConfigAttrib(
    _: Option<XDisplay>,
    config: *const FbConfig,
    attribute: c_int,
    value: Option<&mut c_int>,
) -> c_int {
    FbConfig::find(config).map_or(GLX_BAD_VISUAL, |config| answer(config.attribute(attribute), value))
}

pub extern "C" fn glXGetVisualFromFBConfig(
    display: Option<XDisplay>,
    config: *const FbConfig,
) -> *mut XVisualInfo {
    with_display(display, GlxOpcode::GetFbConfigs, |_| Ok(visual_info(display, Some(find_config(config)?))))
}

pub unsafe extern "C" fn glXChooseVisual(
    x_display: Option<XDisplay>,
    screen: c_int,
    attributes: *const c_int,
) -> *mut XVisualInfo {
    with_display(x_display, GlxOpcode::GetVisualConfigs, |display| {
        // SAFETY: the caller passes an attribute list, and `Wish` reads no further than its end.
        let chosen =
            ConfigCriteria::from_visual_list(unsafe { words(attributes) }).choose(display.configs(screen));
        Ok(visual_info(x_display, chosen.into_iter().find(|config| config.owns_visual)))
    })
}

pub extern "C" fn glXGetConfig(
    display: Option<XDisplay>,
    visual: Option<&XVisualInfo>,
    attribute: c_int,
    value: Option<&mut c_int>,
) -> c_int {
    match with_display(display, GlxOpcode::GetVisualConfigs, |display| {
        Ok(config_of_visual(display, visual).ok())
    }) {
        Some(config) => answer(config.attribute(attribute), value),
        None if attribute == GLX_USE_GL => answer(Some(0), value),
        None => GLX_BAD_VISUAL,
    }
}

/// Stores an attribute's value if it has one, and returns the call's status.
pub(super) fn answer(value: Option<c_int>, place: Option<&mut c_int>) -> c_int {
    let Some(value) = value else { return GLX_BAD_ATTRIBUTE };
    store(place, value);
    0
}

fn visual_info(display: Option<XDisplay>, config: Option<&FbConfig>) -> *mut XVisualInfo {
    display
        .zip(config)
        .map_or(ptr::null_mut(), |(it, config)| it.visual_info(config.screen, config.visual.id))
}

/// An array for the program to free with `XFree`, or null for no configs.
fn hand_over(configs: &[&'static FbConfig], count: Option<&mut c_int>) -> GlxResult<*mut *const FbConfig> {
    store(count, configs.len() as c_int);
    if configs.is_empty() {
        return Ok(ptr::null_mut());
    }
    // SAFETY: the new block has room for the references, which have the layout of pointers.
    unsafe {
        let array =
            ptr::NonNull::new(libc::malloc(size_of_val(configs))).ok_or(GlxError::BadAlloc)?.cast().as_ptr();
        ptr::copy_nonoverlapping(configs.as_ptr().cast(), array, configs.len());
        Ok(array)
    }
}
