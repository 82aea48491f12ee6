//! The failures that GLX and EGL each turn into errors of their own.

use tgl::host::HostError;
use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};

pub type XResult<T = ()> = Result<T, XError>;

/// Why a call on a drawable or a connection failed. A number is the XID that was at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum XError {
    NoSuchWindow(u32),
    NoSuchPixmap(u32),
    /// A window or pixmap is on the wrong screen, or has a format that tgl cannot write.
    Mismatch,
    OutOfMemory,
    /// The connection is gone, or a request failed that should not have.
    RequestFailed,
}

/// A canvas fails only for its size.
impl From<HostError> for XError {
    fn from(_: HostError) -> Self {
        Self::OutOfMemory
    }
}

/// The only I/O that is not on an X connection is the mapping of memory.
impl From<std::io::Error> for XError {
    fn from(_: std::io::Error) -> Self {
        Self::OutOfMemory
    }
}

impl From<ConnectionError> for XError {
    fn from(_: ConnectionError) -> Self {
        Self::RequestFailed
    }
}

impl From<ReplyError> for XError {
    fn from(_: ReplyError) -> Self {
        Self::RequestFailed
    }
}

/// The connection has run out of XIDs.
impl From<ReplyOrIdError> for XError {
    fn from(_: ReplyOrIdError) -> Self {
        Self::OutOfMemory
    }
}
