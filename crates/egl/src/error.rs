//! The errors that `eglGetError` returns: section 3.1.

use tgl::host::HostError;
use tgl_winsys::XError;

pub type EglResult<T = ()> = Result<T, EglError>;

/// An error, with its number in `EGL/egl.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EglError {
    NotInitialized = 0x3001,
    BadAccess = 0x3002,
    BadAlloc = 0x3003,
    BadAttribute = 0x3004,
    BadConfig = 0x3005,
    BadContext = 0x3006,
    BadCurrentSurface = 0x3007,
    BadDisplay = 0x3008,
    BadMatch = 0x3009,
    BadNativePixmap = 0x300a,
    BadNativeWindow = 0x300b,
    BadParameter = 0x300c,
    BadSurface = 0x300d,
    BadDevice = 0x322b,
}

impl From<HostError> for EglError {
    fn from(error: HostError) -> Self {
        match error {
            HostError::ContextBusy => Self::BadAccess,
            HostError::InvalidSize | HostError::OutOfMemory => Self::BadAlloc,
        }
    }
}

impl From<XError> for EglError {
    fn from(error: XError) -> Self {
        match error {
            // A window does not outlive the connection.
            XError::NoSuchWindow(_) | XError::RequestFailed => Self::BadNativeWindow,
            XError::NoSuchPixmap(_) => Self::BadNativePixmap,
            XError::Mismatch => Self::BadMatch,
            XError::OutOfMemory => Self::BadAlloc,
        }
    }
}
