//! The errors that GLX calls report through Xlib's handler.

use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};

pub type GlxResult<T = ()> = std::result::Result<T, GlxError>;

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

impl GlxError {
    /// The protocol's error code and resource. GLX's own codes count from `first_glx_error`.
    pub fn encode(self, first_glx_error: u8) -> (u8, u32) {
        use x11rb::protocol::xproto as core;
        match self {
            Self::BadValue => (core::VALUE_ERROR, 0),
            Self::BadWindow(id) => (core::WINDOW_ERROR, id),
            Self::BadPixmap(id) => (core::PIXMAP_ERROR, id),
            Self::BadFont(id) => (core::FONT_ERROR, id),
            Self::BadMatch => (core::MATCH_ERROR, 0),
            Self::BadAccess => (core::ACCESS_ERROR, 0),
            Self::BadAlloc => (core::ALLOC_ERROR, 0),
            Self::BadImplementation => (core::IMPLEMENTATION_ERROR, 0),
            Self::GlxBadContext => (first_glx_error, 0),
            Self::GlxBadContextState => (first_glx_error + 1, 0),
            Self::GlxBadDrawable(id) => (first_glx_error + 2, id),
            Self::GlxBadPixmap(id) => (first_glx_error + 3, id),
            Self::GlxBadFbConfig => (first_glx_error + 9, 0),
            Self::GlxBadPbuffer(id) => (first_glx_error + 10, id),
            Self::GlxBadWindow(id) => (first_glx_error + 12, id),
            Self::GlxBadProfile => (first_glx_error + 13, 0),
        }
    }
}

impl From<tgl::host::HostError> for GlxError {
    fn from(error: tgl::host::HostError) -> Self {
        match error {
            tgl::host::HostError::ContextBusy => Self::BadAccess,
            tgl::host::HostError::InvalidSize | tgl::host::HostError::OutOfMemory => Self::BadAlloc,
        }
    }
}

impl From<std::io::Error> for GlxError {
    fn from(_: std::io::Error) -> Self {
        Self::BadAlloc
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

impl From<ReplyOrIdError> for GlxError {
    fn from(_: ReplyOrIdError) -> Self {
        Self::BadAlloc
    }
}
