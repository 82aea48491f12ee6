//! Reads the arguments that several EGL functions share, and stores their results.

use crate::constants::*;
use crate::error::{EglError, EglResult};

/// The names and values of an attribute list of `EGLint`s or `EGLAttrib`s. Each pair is read only when it is
/// asked for, so a list that has an unknown name is read no further.
///
/// # Safety
/// `list` is null, or pairs of a name and a value that end with the name `EGL_NONE`.
pub unsafe fn attribute_pairs<T: Copy + TryInto<EGLint>>(mut list: *const T) -> impl Iterator<Item = (T, T)> {
    std::iter::from_fn(move || {
        if list.is_null() {
            return None;
        }
        // SAFETY: `list` never moves past the name that ends it.
        let name = unsafe { list.read_unaligned() };
        if matches!(name.try_into(), Ok(EGL_NONE)) {
            return None;
        }
        // SAFETY: any other name has a value after it.
        let value = unsafe { list.add(1).read_unaligned() };
        list = list.wrapping_add(2);
        Some((name, value))
    })
}

/// As [`attribute_pairs`], for a list of `EGLAttrib`s whose valid names and values all fit an `EGLint`. A word
/// that does not fit becomes one that is valid nowhere.
///
/// # Safety
/// As for [`attribute_pairs`].
pub unsafe fn narrowed_attribute_pairs(list: *const EGLAttrib) -> impl Iterator<Item = (EGLint, EGLint)> {
    let narrow = |word| EGLint::try_from(word).unwrap_or(EGLint::MIN);
    // SAFETY: the caller makes the same promise.
    unsafe { attribute_pairs(list) }.map(move |(name, value)| (narrow(name), narrow(value)))
}

/// Stores a result that the caller must give room for.
pub fn store<T>(place: Option<&mut T>, value: T) -> EglResult {
    *place.ok_or(EglError::BadParameter)? = value;
    Ok(())
}
