//! Reading and writing the caller's values, which may be unaligned, through pointers that may be null.

use crate::gl::{FromQueryValue, GlError, GlResult, QueryValue};

/// The error for a null pointer where values are needed.
pub fn null_error() -> GlError {
    GlError::invalid_value("a pointer is NULL")
}

/// The `N` values at `pointer`.
///
/// # Safety
/// `pointer` is null, or `N` values can be read from it.
#[inline(always)]
pub unsafe fn read<T: Copy, const N: usize>(pointer: *const T) -> GlResult<[T; N]> {
    if pointer.is_null() {
        return Err(null_error());
    }
    // SAFETY: `pointer` is not null, so the caller vouches for `N` values.
    Ok(unsafe { pointer.cast::<[T; N]>().read_unaligned() })
}

/// The `count` values at `pointer`, which may be null when `count` is 0.
///
/// # Safety
/// `pointer` is null, or `count` values can be read from it for as long as the iterator is used.
pub unsafe fn read_many<T: Copy>(
    pointer: *const T,
    count: usize,
) -> GlResult<impl ExactSizeIterator<Item = T> + Clone> {
    if pointer.is_null() && count > 0 {
        return Err(null_error());
    }
    // SAFETY: `pointer` is not null if any value is read, and the caller vouches for `count` of them.
    Ok((0..count).map(move |i| unsafe { pointer.add(i).read_unaligned() }))
}

/// The `count` bytes at `pointer`, which may be null when `count` is 0.
///
/// # Safety
/// `pointer` is null, or `count` bytes can be read from it, and do not change, for as long as the slice is
/// used.
pub unsafe fn read_bytes<'a>(pointer: *const std::ffi::c_void, count: usize) -> GlResult<&'a [u8]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null_error()),
        // SAFETY: `pointer` is not null, so the caller vouches for `count` bytes that do not change.
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer.cast(), count) }),
    }
}

/// Stores `values` one after another at `pointer`, which may be null if there are none.
///
/// # Safety
/// `pointer` is null, or has room for all of `values`.
pub unsafe fn write<T>(pointer: *mut T, values: impl IntoIterator<Item = T>) -> GlResult {
    for (i, value) in values.into_iter().enumerate() {
        if pointer.is_null() {
            return Err(null_error());
        }
        // SAFETY: `pointer` is not null, so the caller vouches for room for each of `values`.
        unsafe { pointer.add(i).write_unaligned(value) };
    }
    Ok(())
}

/// Writes the answer to a query, converted to the caller's type.
///
/// # Safety
/// `pointer` is null, or has room for all the numbers of `value`.
pub unsafe fn answer<T: FromQueryValue>(pointer: *mut T, value: &QueryValue) -> GlResult {
    // SAFETY: `pointer` is null, or the caller vouches for room for each number of `value`.
    unsafe { write(pointer, value.converted()) }
}
