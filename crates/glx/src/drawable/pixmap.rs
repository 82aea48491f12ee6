//! The X pixmap behind a GLX pixmap. X and OpenGL both draw on it, so its pixels are copied both ways.

use std::sync::Arc;

use tgl::host::{self, HostCanvas, Rect};
use tgl::platform::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt as _;

use super::canvas_bounds;
use crate::config::FbConfig;
use crate::error::{GlxError, GlxResult};
use crate::x11::{XConnection, XImageFormat, XOutput};

pub struct XPixmap {
    pub connection: Arc<XConnection>,
    /// The size of the pixmap's canvas. A pixmap is never resized.
    pub bounds: Rect,
    output: Mutex<XOutput>,
}

impl XPixmap {
    /// A pixmap has no visual, so its pixels are taken to have the colour masks of the visual of `config`.
    pub fn new(connection: &Arc<XConnection>, config: &FbConfig, id: u32) -> GlxResult<Self> {
        let xcb = connection.xcb()?;
        let geometry = xcb.get_geometry(id)?.reply().map_err(|_| GlxError::BadPixmap(id))?;
        if xcb.setup().roots.get(config.visual.screen).is_none_or(|screen| screen.root != geometry.root) {
            return Err(GlxError::BadMatch);
        }
        let Some(format) = XImageFormat::of(xcb.setup(), geometry.depth, config.visual.red_mask) else {
            host::report_refusal(format_args!(
                "a GLX config of depth {} cannot draw on a pixmap of depth {}",
                config.visual.depth, geometry.depth
            ));
            return Err(GlxError::BadMatch);
        };
        Ok(Self {
            connection: Arc::clone(connection),
            bounds: canvas_bounds(&geometry),
            output: Mutex::new(XOutput::to_pixmap(connection, id, format)?),
        })
    }

    /// Sends the changes in the front buffer of `canvas` to the pixmap.
    pub fn send(&self, canvas: &HostCanvas) -> GlxResult {
        // The server must have read the last changes out of shared memory before they are overwritten.
        self.connection.sync()?;
        self.output.lock().send(canvas)
    }

    /// Copies the pixmap's pixels into the front buffer of `canvas`.
    pub fn fetch(&self, canvas: &HostCanvas) -> GlxResult {
        self.output.lock().fetch(canvas)
    }
}
