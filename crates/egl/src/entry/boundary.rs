//! Where every entry point finds its display, sets its error and stops a panic.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::constants::*;
use crate::display::{DisplayResources, EglDisplay};
use crate::error::{EglError, EglResult};
use crate::handles::Handle;

thread_local! {
    /// The outcome of the thread's last call.
    static LAST_ERROR: Cell<EGLint> = const { Cell::new(EGL_SUCCESS) };
}

/// The result of a function's body, and the form in which C gets it.
pub trait Success {
    /// The C function's type of result, whose default stands for a failure.
    type Returned: Default;

    fn into_returned(self) -> Self::Returned;
}

impl Success for () {
    type Returned = EGLBoolean;

    fn into_returned(self) -> EGLBoolean {
        EGL_TRUE
    }
}

macro_rules! return_unchanged {
    ($($type:ty),*) => {$(
        impl Success for $type {
            type Returned = Self;

            fn into_returned(self) -> Self {
                self
            }
        }
    )*};
}
return_unchanged!(Handle, EGLint, *const std::ffi::c_char, *const std::ffi::c_void);

/// Runs `body`, and keeps its outcome for `eglGetError`. A failure returns zero.
pub fn call<T: Success>(body: impl FnOnce() -> EglResult<T>) -> T::Returned {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(EglError::BadAlloc));
    LAST_ERROR.set(result.as_ref().map_or_else(|&error| error as EGLint, |_| EGL_SUCCESS));
    result.map(T::into_returned).unwrap_or_default()
}

/// As [`call`], for a function that needs `display` to be initialised.
pub fn with_display<T: Success>(
    display: Handle,
    body: impl FnOnce(&DisplayResources) -> EglResult<T>,
) -> T::Returned {
    call(|| body(&*EglDisplay::find(display)?.resources()?))
}

#[unsafe(no_mangle)]
pub extern "C" fn eglGetError() -> EGLint {
    LAST_ERROR.replace(EGL_SUCCESS)
}
