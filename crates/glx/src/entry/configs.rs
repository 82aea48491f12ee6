//! Listing, choosing and querying configs and visuals: sections 3.3.3 and 3.4.1 of the GLX 1.4 specification.

use std::ffi::c_int;
use std::ptr::{self, NonNull};

use tgl::host;
use x11_dl::glx::{GLX_BAD_VISUAL, GLX_USE_GL};
use x11_dl::xlib::XVisualInfo;

use super::boundary::{GlxOpcode, XDisplay, with_display};
use super::parameters::{attribute_pairs, attribute_words, find_config, store, store_attribute};
use crate::config::{ConfigCriteria, FbConfig};
use crate::display::GlxDisplay;
use crate::error::{GlxError, GlxResult};

pub extern "C" fn glXGetFBConfigs(
    display: Option<XDisplay>,
    screen: c_int,
    count: Option<&mut c_int>,
) -> *mut *const FbConfig {
    with_display(display, GlxOpcode::GetFbConfigs, |display| {
        to_c_array(configs_or_report(display, screen), count)
    })
}

pub unsafe extern "C" fn glXChooseFBConfig(
    display: Option<XDisplay>,
    screen: c_int,
    attributes: *const c_int,
    count: Option<&mut c_int>,
) -> *mut *const FbConfig {
    with_display(display, GlxOpcode::GetFbConfigs, |display| {
        // SAFETY: the caller passes an attribute list.
        let criteria = ConfigCriteria::from_config_attributes(unsafe { attribute_pairs(attributes) });
        let configs = configs_or_report(display, screen);
        let chosen = criteria.choose(configs);
        if chosen.is_empty() && !configs.is_empty() {
            let unmet = criteria.describe_unmet(configs);
            host::report_refusal(format_args!("glXChooseFBConfig: tgl has no config with {unmet}"));
        }
        to_c_array(&chosen, count)
    })
}

pub extern "C" fn glXGetFBConfigAttrib(
    _: Option<XDisplay>,
    config: *const FbConfig,
    attribute: c_int,
    value: Option<&mut c_int>,
) -> c_int {
    FbConfig::find(config)
        .map_or(GLX_BAD_VISUAL, |config| store_attribute(value, config.attribute(attribute)))
}

pub extern "C" fn glXGetVisualFromFBConfig(
    display: Option<XDisplay>,
    config: *const FbConfig,
) -> *mut XVisualInfo {
    with_display(display, GlxOpcode::GetFbConfigs, |display| {
        Ok(display.x_display.visual_info(find_config(config)?.visual))
    })
}

pub unsafe extern "C" fn glXChooseVisual(
    display: Option<XDisplay>,
    screen: c_int,
    attributes: *const c_int,
) -> *mut XVisualInfo {
    with_display(display, GlxOpcode::GetVisualConfigs, |display| {
        // SAFETY: the caller passes an attribute list, which is read no further than its end.
        let criteria = ConfigCriteria::from_visual_attributes(unsafe { attribute_words(attributes) });
        let mut configs = configs_or_report(display, screen).to_vec();
        configs.retain(|config| config.owns_visual);
        // A translucent window shows the desktop wherever alpha is below 1, which few programs expect. So any
        // opaque visual that matches is better, even one with buffers to spare.
        let best = criteria.choose(&configs).into_iter().min_by_key(|config| config.visual.is_translucent());
        if best.is_none() && !configs.is_empty() {
            let unmet = criteria.describe_unmet(&configs);
            host::report_refusal(format_args!("glXChooseVisual: tgl has no visual with {unmet}"));
        }
        Ok(best.map_or(ptr::null_mut(), |config| display.x_display.visual_info(config.visual)))
    })
}

pub extern "C" fn glXGetConfig(
    display: Option<XDisplay>,
    visual: Option<&XVisualInfo>,
    attribute: c_int,
    value: Option<&mut c_int>,
) -> c_int {
    let config = with_display(display, GlxOpcode::GetVisualConfigs, |display| {
        Ok(visual.and_then(|visual| display.config_of_visual(visual.visualid as u32)))
    });
    match config {
        Some(config) => store_attribute(value, config.attribute(attribute)),
        None if attribute == GLX_USE_GL => store_attribute(value, Some(0)),
        None => GLX_BAD_VISUAL,
    }
}

/// The configs of a screen. If it has none, the user is told why.
fn configs_or_report(display: &GlxDisplay, screen: c_int) -> &[&'static FbConfig] {
    let configs = display.configs(screen);
    if configs.is_empty() {
        host::report_refusal(format_args!(
            "screen {screen} has no TrueColor or DirectColor visual of depth 15, 16, 24, 30 or 32"
        ));
    }
    configs
}

/// Stores the number of configs in `count`, and returns them in an array for the program to free with
/// `XFree`, or null if there are none.
fn to_c_array(configs: &[&'static FbConfig], count: Option<&mut c_int>) -> GlxResult<*mut *const FbConfig> {
    store(count, configs.len() as c_int);
    if configs.is_empty() {
        return Ok(ptr::null_mut());
    }
    // SAFETY: the new block has room for the references, which have the layout of pointers.
    unsafe {
        let block = NonNull::new(libc::malloc(size_of_val(configs))).ok_or(GlxError::BadAlloc)?;
        let array = block.cast::<*const FbConfig>().as_ptr();
        ptr::copy_nonoverlapping(configs.as_ptr().cast(), array, configs.len());
        Ok(array)
    }
}
