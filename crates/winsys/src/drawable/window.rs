//! The X window behind a drawable: shows frames on it, and keeps the canvas at its size.
//!
//! Asking the server for the size would wait until it has copied the last frame. So outside a swap or a
//! flush, the size is asked for only when there is a reason to think that it has changed.

use std::collections::VecDeque;
use std::sync::Arc;

use tgl::host::{self, HostCanvas, Rect};
use tgl::platform::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt as _;

use super::canvas_bounds;
use crate::error::{XError, XResult};
use crate::x11::{WatchedWindow, XConnection, XImageFormat, XOutput, XVisual};

/// How many viewports a frame can use before each `glViewport` costs a round trip.
const MAX_KNOWN_VIEWPORTS: usize = 16;

pub struct XWindow {
    pub connection: Arc<XConnection>,
    /// The window's XID.
    pub id: u32,
    output: Mutex<XOutput>,
    events: WatchedWindow,
    /// The viewports that the program has set since the size last changed, the newest first.
    known_viewports: Mutex<VecDeque<Rect>>,
}

impl XWindow {
    /// Prepares to draw on the window `id`, which has `visual` and must be on `screen`.
    pub fn new(connection: &Arc<XConnection>, screen: usize, id: u32, visual: XVisual) -> XResult<Self> {
        let geometry = connection.xcb()?.get_geometry(id)?.reply().map_err(|_| XError::NoSuchWindow(id))?;
        // An `InputOnly` window has a visual, but a depth of 0.
        if visual.screen != screen || geometry.depth != visual.depth {
            return Err(XError::Mismatch);
        }
        Ok(Self {
            connection: Arc::clone(connection),
            id,
            output: Mutex::new(open_output(connection, id, visual)?),
            events: connection.watch(id),
            known_viewports: Mutex::default(),
        })
    }

    /// Whether the window that this was made for is known to have been destroyed.
    pub fn was_destroyed(&self) -> bool {
        self.events.was_destroyed()
    }

    /// Asks the server for the window's size. Fails if the window has been destroyed.
    pub fn query_bounds(&self) -> XResult<Rect> {
        let geometry = self.connection.xcb()?.get_geometry(self.id)?.reply();
        Ok(canvas_bounds(&geometry.map_err(|_| XError::NoSuchWindow(self.id))?))
    }

    /// Gives `canvas` the size that the window has now.
    pub fn follow_size(&self, canvas: &HostCanvas) -> XResult {
        self.resize(canvas, self.query_bounds()?)
    }

    /// Makes the next frame go out whole, because X requests may have drawn on the window.
    pub fn invalidate(&self) {
        self.output.lock().invalidate();
    }

    /// Calls `render`, sends the changes in the front buffer of `canvas`, and then gives it the window's
    /// size.
    ///
    /// One round trip does three jobs: it shows that the server has read the last frame out of shared memory,
    /// that the latest events have arrived, and what size the window has. It overlaps `render`, so the reply
    /// is seldom waited for.
    pub fn show(&self, canvas: &HostCanvas, render: impl FnOnce() -> XResult) -> XResult {
        let xcb = self.connection.xcb()?;
        let geometry_cookie = xcb.get_geometry(self.id)?;
        xcb.flush()?;
        let rendered = render();
        let geometry = geometry_cookie.reply().map_err(|_| XError::NoSuchWindow(self.id))?;
        rendered?;
        let mut output = self.output.lock();
        if self.events.take_exposed() | self.events.take_over(&xcb)? {
            output.invalidate();
        }
        // GLVND drops a `glXMakeCurrent` that repeats the current XIDs. So when a program replaces its
        // current window with one of the same XID, this drawable has to serve the new window.
        if self.events.follow_reused_xid() {
            *output = open_output(&self.connection, self.id, self.connection.visual_of_window(self.id)?)?;
        }
        output.send(canvas)?;
        drop(output);
        self.resize(canvas, canvas_bounds(&geometry))
    }

    /// `glClear` starts most frames, so it is the place to act on a `ConfigureNotify` event.
    pub fn before_clear(&self, canvas: &HostCanvas) -> XResult {
        if self.events.take_configured() { self.follow_size(canvas) } else { Ok(()) }
    }

    /// A viewport that the program has not used at this size suggests that it has resized the window.
    pub fn after_viewport(&self, canvas: &HostCanvas, viewport: Rect) -> XResult {
        let mut known_viewports = self.known_viewports.lock();
        if known_viewports.contains(&viewport) {
            return Ok(());
        }
        known_viewports.truncate(MAX_KNOWN_VIEWPORTS - 1);
        known_viewports.push_front(viewport);
        drop(known_viewports);
        self.follow_size(canvas)
    }

    fn resize(&self, canvas: &HostCanvas, bounds: Rect) -> XResult {
        if bounds != canvas.bounds() {
            canvas.resize(bounds.width(), bounds.height())?;
            self.known_viewports.lock().clear();
        }
        Ok(())
    }
}

fn open_output(connection: &Arc<XConnection>, window: u32, visual: XVisual) -> XResult<XOutput> {
    let Some(format) = XImageFormat::of(connection.xcb()?.setup(), visual.depth, visual.red_mask) else {
        host::report_refusal(format_args!("tgl cannot draw on a window of {visual}"));
        return Err(XError::Mismatch);
    };
    XOutput::new(connection, window, format)
}
