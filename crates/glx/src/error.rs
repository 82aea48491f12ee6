//! The errors that GLX calls report through the program's Xlib error handler.

use tgl::host::HostError;
use tgl_winsys::XError;
use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::xproto;

pub type GlxResult<T = ()> = Result<T, GlxError>;

/// An error of the core protocol or of GLX, by the protocol's name. A number is the XID that was at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlxError {
    BadValue,
    BadWindow(u32),
    BadPixmap(u32),
    BadFont(u32),
    BadMatch,
    BadAccess,
    BadAlloc,
    /// The connection is gone, or a request failed that should not have.
    BadImplementation,
    GlxBadContext,
    GlxBadContextState,
    GlxBadDrawable(u32),
    GlxBadPixmap(u32),
    GlxBadFbConfig,
    GlxBadPbuffer(u32),
    GlxBadWindow(u32),
    GlxBadProfile,
}

/// The number of an error in the X protocol.
#[derive(Clone, Copy)]
pub enum XErrorCode {
    Core(u8),
    /// Counted from the first code that the server has given to its GLX extension, as in `GL/glxproto.h`.
    Glx(u8),
}

impl GlxError {
    pub fn code(self) -> XErrorCode {
        use XErrorCode::{Core, Glx};
        match self {
            Self::BadValue => Core(xproto::VALUE_ERROR),
            Self::BadWindow(_) => Core(xproto::WINDOW_ERROR),
            Self::BadPixmap(_) => Core(xproto::PIXMAP_ERROR),
            Self::BadFont(_) => Core(xproto::FONT_ERROR),
            Self::BadMatch => Core(xproto::MATCH_ERROR),
            Self::BadAccess => Core(xproto::ACCESS_ERROR),
            Self::BadAlloc => Core(xproto::ALLOC_ERROR),
            Self::BadImplementation => Core(xproto::IMPLEMENTATION_ERROR),
            Self::GlxBadContext => Glx(0),
            Self::GlxBadContextState => Glx(1),
            Self::GlxBadDrawable(_) => Glx(2),
            Self::GlxBadPixmap(_) => Glx(3),
            Self::GlxBadFbConfig => Glx(9),
            Self::GlxBadPbuffer(_) => Glx(10),
            Self::GlxBadWindow(_) => Glx(12),
            Self::GlxBadProfile => Glx(13),
        }
    }

    /// The XID that was at fault, or 0 if the error is not about one.
    pub fn resource(self) -> u32 {
        match self {
            Self::BadWindow(id)
            | Self::BadPixmap(id)
            | Self::BadFont(id)
            | Self::GlxBadDrawable(id)
            | Self::GlxBadPixmap(id)
            | Self::GlxBadPbuffer(id)
            | Self::GlxBadWindow(id) => id,
            _ => 0,
        }
    }
}

impl From<HostError> for GlxError {
    fn from(error: HostError) -> Self {
        match error {
            HostError::ContextBusy => Self::BadAccess,
            HostError::InvalidSize | HostError::OutOfMemory => Self::BadAlloc,
        }
    }
}

impl From<XError> for GlxError {
    fn from(error: XError) -> Self {
        match error {
            XError::NoSuchWindow(id) => Self::GlxBadDrawable(id),
            XError::NoSuchPixmap(id) => Self::BadPixmap(id),
            XError::Mismatch => Self::BadMatch,
            XError::OutOfMemory => Self::BadAlloc,
            XError::RequestFailed => Self::BadImplementation,
        }
    }
}

impl From<ConnectionError> for GlxError {
    fn from(_: ConnectionError) -> Self {
        Self::BadImplementation
    }
}

impl From<ReplyError> for GlxError {
    fn from(_: ReplyError) -> Self {
        Self::BadImplementation
    }
}

/// The connection has run out of XIDs.
impl From<ReplyOrIdError> for GlxError {
    fn from(_: ReplyOrIdError) -> Self {
        Self::BadAlloc
    }
}
