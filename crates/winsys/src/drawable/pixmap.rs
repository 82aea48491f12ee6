//! The X pixmap behind a drawable. X and OpenGL both draw on it, so its pixels are copied both ways.

use std::sync::Arc;

use tgl::host::{self, HostCanvas, Rect};
use tgl::platform::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt as _;

use super::canvas_bounds;
use crate::error::{XError, XResult};
use crate::x11::{XConnection, XImageFormat, XOutput, XVisual};

pub struct XPixmap {
    pub connection: Arc<XConnection>,
    /// The size of the pixmap's canvas. A pixmap is never resized.
    pub bounds: Rect,
    output: Mutex<XOutput>,
}

impl XPixmap {
    /// A pixmap has no visual, so its pixels are taken to have the colour masks of `visual`, a config's.
    pub fn new(connection: &Arc<XConnection>, visual: XVisual, id: u32) -> XResult<Self> {
        let xcb = connection.xcb()?;
        let geometry = xcb.get_geometry(id)?.reply().map_err(|_| XError::NoSuchPixmap(id))?;
        if xcb.setup().roots.get(visual.screen).is_none_or(|screen| screen.root != geometry.root) {
            return Err(XError::Mismatch);
        }
        let Some(format) = XImageFormat::of(xcb.setup(), geometry.depth, visual.red_mask) else {
            host::report_refusal(format_args!(
                "a config of depth {} cannot draw on a pixmap of depth {}",
                visual.depth, geometry.depth
            ));
            return Err(XError::Mismatch);
        };
        Ok(Self {
            connection: Arc::clone(connection),
            bounds: canvas_bounds(&geometry),
            output: Mutex::new(XOutput::new(connection, id, format)?),
        })
    }

    /// Sends the changes in the front buffer of `canvas` to the pixmap.
    pub fn send(&self, canvas: &HostCanvas) -> XResult {
        // The server must have read the last changes out of shared memory before they are overwritten.
        self.connection.sync()?;
        self.output.lock().send(canvas)
    }

    /// Copies the pixmap's pixels into the front buffer of `canvas`.
    pub fn fetch(&self, canvas: &HostCanvas) -> XResult {
        self.output.lock().fetch(canvas)
    }
}
