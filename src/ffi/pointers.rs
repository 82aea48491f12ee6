//! Reading and writing the caller's values, which may be unaligned, through pointers that may be null.

use crate::gl::{FromValue, GlError, GlResult, Value};

pub fn null_error() -> GlError {
    GlError::invalid_value("a pointer is NULL")
}

/// # Safety
/// `pointer` is null, or `N` values can be read from it.
#[inline(always)]
pub unsafe fn read<T: Copy, const N: usize>(pointer: *const T) -> GlResult<[T; N]> {
    if pointer.is_null() {
        return Err(null_error());
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { pointer.cast::<[T; N]>().read_unaligned() })
}

/// The `count` values at `pointer`, which may be null when `count` is 0.
///
/// # Safety
/// `pointer` is null, or `count` values can be read from it for as long as the iterator is used.
pub unsafe fn read_many<T: Copy>(
    pointer: *const T,
    count: usize,
) -> GlResult<impl Iterator<Item = T> + Clone> {
    if pointer.is_null() && count > 0 {
        return Err(null_error());
    }
    // SAFETY: the caller's promise.
    Ok((0..count).map(move |i| unsafe { pointer.add(i).read_unaligned() }))
}

/// The `count` bytes at `pointer`, which may be null when `count` is 0.
///
/// # Safety
/// `pointer` is null, or `count` bytes can be read from it, and do not change, for as long as the slice is used.
pub unsafe fn read_bytes<'a>(pointer: *const std::ffi::c_void, count: usize) -> GlResult<&'a [u8]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null_error()),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer.cast(), count) }),
    }
}

/// # Safety
/// `pointer` is null, or has room for all of `values`.
pub unsafe fn write<T>(pointer: *mut T, values: impl IntoIterator<Item = T>) -> GlResult {
    for (i, value) in values.into_iter().enumerate() {
        if pointer.is_null() {
            return Err(null_error());
        }
        // SAFETY: the caller's promise.
        unsafe { pointer.add(i).write_unaligned(value) };
    }
    Ok(())
}

/// Writes the answer to a query.
///
/// # Safety
/// As for [`write`].
pub unsafe fn answer<T: FromValue>(pointer: *mut T, value: &Value) -> GlResult {
    // SAFETY: the caller's promise.
    unsafe { write(pointer, value.converted()) }
}
