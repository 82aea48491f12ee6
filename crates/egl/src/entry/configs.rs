//! Listing, choosing and querying configs: section 3.4.

use tgl::host;

use super::boundary::with_display;
use super::parameters::{attribute_pairs, store};
use crate::config::{ConfigCriteria, EglConfig};
use crate::constants::*;
use crate::error::{EglError, EglResult};
use crate::handles::Handle;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglGetConfigs(
    display: Handle,
    list: *mut Handle,
    capacity: EGLint,
    count: Option<&mut EGLint>,
) -> EGLBoolean {
    // SAFETY: the caller passes a list of that capacity.
    with_display(display, |display| unsafe { store_configs(&display.configs, list, capacity, count) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn eglChooseConfig(
    display: Handle,
    attributes: *const EGLint,
    list: *mut Handle,
    capacity: EGLint,
    count: Option<&mut EGLint>,
) -> EGLBoolean {
    with_display(display, |display| {
        // SAFETY: the caller passes an attribute list.
        let criteria = ConfigCriteria::parse(unsafe { attribute_pairs(attributes) })?;
        let mut chosen = criteria.choose(&display.configs);
        if let Some(pixmap) = criteria.native_pixmap() {
            let x_screen = display.x_screen.as_ref().ok_or(EglError::BadNativePixmap)?;
            let depth = x_screen.connection.depth_of_pixmap(pixmap)?;
            chosen.retain(|config| config.visual.is_some_and(|visual| visual.depth == depth));
        }
        if chosen.is_empty() {
            let unmet = criteria.describe_unmet(&display.configs);
            host::report_refusal(format_args!("eglChooseConfig: tgl has no config with {unmet}"));
        }
        // SAFETY: the caller passes a list of that capacity.
        unsafe { store_configs(&chosen, list, capacity, count) }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn eglGetConfigAttrib(
    display: Handle,
    config: Handle,
    name: EGLint,
    value: Option<&mut EGLint>,
) -> EGLBoolean {
    with_display(display, |display| {
        store(value, display.config(config)?.attribute(name).ok_or(EglError::BadAttribute)?)
    })
}

/// Stores as many of `configs` as fit in `list`, and their number in `count`. With no list, it counts them all.
///
/// # Safety
/// `list` is null, or has room for `capacity` handles.
unsafe fn store_configs(
    configs: &[EglConfig],
    list: *mut Handle,
    capacity: EGLint,
    count: Option<&mut EGLint>,
) -> EglResult {
    if list.is_null() {
        return store(count, configs.len() as EGLint);
    }
    let stored = &configs[..configs.len().min(capacity.max(0) as usize)];
    store(count, stored.len() as EGLint)?;
    for (index, config) in stored.iter().enumerate() {
        // SAFETY: the index is less than the capacity.
        unsafe { list.add(index).write_unaligned(config.handle()) };
    }
    Ok(())
}
