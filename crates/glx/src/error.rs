//! The errors that GLX calls report through Xlib's handler.

use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Value,
    Window(u32),
    Pixmap(u32),
    Font(u32),
    Match,
    Access,
    Alloc,
    /// The connection is gone, or a request failed that should not have.
    Implementation,
    GlxContext,
    GlxContextState,
    GlxDrawable(u32),
    GlxPixmap(u32),
    GlxConfig,
    GlxPbuffer(u32),
    GlxWindow(u32),
    GlxProfile,
}

impl Error {
    /// The protocol's error code and resource. GLX's own codes count from `first_glx_error`.
    pub fn encode(self, first_glx_error: u8) -> (u8, u32) {
        use x11rb::protocol::xproto as core;
        match self {
            Self::Value => (core::VALUE_ERROR, 0),
            Self::Window(id) => (core::WINDOW_ERROR, id),
            Self::Pixmap(id) => (core::PIXMAP_ERROR, id),
            Self::Font(id) => (core::FONT_ERROR, id),
            Self::Match => (core::MATCH_ERROR, 0),
            Self::Access => (core::ACCESS_ERROR, 0),
            Self::Alloc => (core::ALLOC_ERROR, 0),
            Self::Implementation => (core::IMPLEMENTATION_ERROR, 0),
            Self::GlxContext => (first_glx_error, 0),
            Self::GlxContextState => (first_glx_error + 1, 0),
            Self::GlxDrawable(id) => (first_glx_error + 2, id),
            Self::GlxPixmap(id) => (first_glx_error + 3, id),
            Self::GlxConfig => (first_glx_error + 9, 0),
            Self::GlxPbuffer(id) => (first_glx_error + 10, id),
            Self::GlxWindow(id) => (first_glx_error + 12, id),
            Self::GlxProfile => (first_glx_error + 13, 0),
        }
    }
}

impl From<tgl::host::HostError> for Error {
    fn from(error: tgl::host::HostError) -> Self {
        match error {
            tgl::host::HostError::ContextBusy => Self::Access,
            tgl::host::HostError::InvalidSize | tgl::host::HostError::OutOfMemory => Self::Alloc,
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(_: std::io::Error) -> Self {
        Self::Alloc
    }
}

impl From<ConnectionError> for Error {
    fn from(_: ConnectionError) -> Self {
        Self::Implementation
    }
}

impl From<ReplyError> for Error {
    fn from(_: ReplyError) -> Self {
        Self::Implementation
    }
}

impl From<ReplyOrIdError> for Error {
    fn from(_: ReplyOrIdError) -> Self {
        Self::Alloc
    }
}
