//! Finding an entry point by its name.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

macro_rules! table {
    ($($name:ident),*) => {
        &[$((stringify!($name), super::$name as *const c_void)),*]
    };
}

/// Every exported function, sorted by name. `build.rs` lists them.
const ENTRY_POINTS: &[(&str, *const c_void)] = include!(concat!(env!("OUT_DIR"), "/entry_points.rs"));

/// The `gl*` or `tgl*` function called `name`, which may be the prefixed build's name for it.
pub fn lookup(name: &str) -> Option<*const c_void> {
    let find = |name| ENTRY_POINTS.binary_search_by_key(&name, |entry| entry.0).ok();
    let unprefixed = name.strip_prefix('t').filter(|rest| rest.starts_with("gl"));
    find(name).or_else(|| find(unprefixed?)).map(|index| ENTRY_POINTS[index].1)
}

/// The address of the function called `name`, or NULL if tgl has none. An OpenGL function answers to its name
/// with and without the prefixed build's `t`. Works on any thread, with no current context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tglGetProcAddress(name: *const c_char) -> *mut c_void {
    if name.is_null() {
        return ptr::null_mut();
    }
    // SAFETY: the caller passes a C string.
    let name = unsafe { CStr::from_ptr(name) };
    name.to_str().ok().and_then(lookup).map_or(ptr::null_mut(), <*const c_void>::cast_mut)
}
