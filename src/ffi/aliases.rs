//! The extensions' suffixed names for functions that later became part of OpenGL.

use std::ffi::c_void;

use crate::gl::types::*;

pub type GLintptrARB = isize;
pub type GLsizeiptrARB = isize;

macro_rules! aliases {
    ($($alias:ident = $core:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, reason = "core functions that take no pointer are safe")]
        pub unsafe extern "C" fn $alias($($argument: $type),*) $(-> $result)? {
            // The casts are for the internal format, which some extensions declare as a GLenum.
            // SAFETY: an alias asks of its caller what the core function asks.
            unsafe { super::$core($($argument as _),*) }
        }
    )*};
}

aliases! {}
