//! The program's connection to the X server, which may close while drawables still refer to it.

use std::error::Error;
use std::ffi::{CStr, CString};
use std::sync::Arc;

use rustix::net::{AddressFamily, getsockname};
use tgl::platform::{Mutex, OnceCell};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux};
use x11rb::xcb_ffi::{XCBConnection, load_libxcb};

use super::watcher::WindowWatcher;
use super::{WatchedWindow, XVisual, usable_visuals};
use crate::error::{XError, XResult};

/// The XCB connection under one of the program's Xlib displays, or one that tgl has opened for the program.
pub struct XConnection {
    /// `None` once the program has closed the display.
    xcb: Mutex<Option<Arc<XCBConnection>>>,
    /// The server's address, such as ":0".
    pub display_name: CString,
    /// It connects when the first window is watched, which a program that draws off screen never does.
    watcher: OnceCell<Arc<WindowWatcher>>,
    /// Whether images can go through MIT-SHM.
    pub can_share_memory: bool,
}

impl XConnection {
    pub fn new(xcb: XCBConnection, display_name: &CStr) -> Self {
        Self {
            can_share_memory: accepts_memory_descriptors(&xcb).unwrap_or(false),
            xcb: Mutex::new(Some(Arc::new(xcb))),
            display_name: display_name.to_owned(),
            watcher: OnceCell::new(),
        }
    }

    /// Connects to the server that `DISPLAY` names, and returns the number of its default screen too.
    pub fn open_default() -> Result<(Self, usize), Box<dyn Error>> {
        let display_name = CString::new(std::env::var("DISPLAY").map_err(|_| "DISPLAY is not set")?)?;
        load_libxcb()?;
        let (xcb, default_screen) = XCBConnection::connect(Some(&display_name))?;
        Ok((Self::new(xcb, &display_name), default_screen))
    }

    /// The connection, unless the program has closed it.
    ///
    /// Keep the result no longer than the program's call lasts, during which it may not close the display.
    /// Consume every cookie from it: x11rb keeps a dropped cookie's number until someone reads events.
    pub fn xcb(&self) -> XResult<Arc<XCBConnection>> {
        self.xcb.lock().clone().ok_or(XError::RequestFailed)
    }

    /// Lets go of the connection, which Xlib is about to free.
    pub fn close(&self) {
        self.xcb.lock().take();
    }

    /// Starts to follow the exposures, resizes and destruction of a window that the server already knows.
    pub fn watch(&self, window: u32) -> WatchedWindow {
        let watcher = self.watcher.get_or_init(|| Arc::new(WindowWatcher::connect(&self.display_name)));
        WatchedWindow::new(watcher, window)
    }

    /// Makes a round trip, so that the server has carried out every request so far.
    pub fn sync(&self) -> XResult {
        self.xcb()?.get_input_focus()?.reply()?;
        Ok(())
    }

    /// Asks the server for a window's visual. Fails with `NoSuchWindow` if there is no such window.
    pub fn visual_of_window(&self, window: u32) -> XResult<XVisual> {
        let xcb = self.xcb()?;
        let attributes = xcb.get_window_attributes(window)?.reply();
        let id = attributes.map_err(|_| XError::NoSuchWindow(window))?.visual;
        XVisual::all(xcb.setup()).find(|visual| visual.id == id).ok_or(XError::Mismatch)
    }

    /// The [`usable_visuals`] of a screen, or `None` if there is no such screen.
    pub fn usable_visuals(&self, screen: usize) -> Option<Vec<XVisual>> {
        let xcb = self.xcb().ok()?;
        (screen < xcb.setup().roots.len()).then(|| usable_visuals(xcb.setup(), screen))
    }

    /// Asks the server for a pixmap's depth.
    pub fn depth_of_pixmap(&self, pixmap: u32) -> XResult<u8> {
        Ok(self.xcb()?.get_geometry(pixmap)?.reply().map_err(|_| XError::NoSuchPixmap(pixmap))?.depth)
    }

    /// Creates a graphics context for the drawables that have the screen and the depth of `drawable`.
    pub fn create_gc(&self, drawable: u32) -> XResult<u32> {
        let xcb = self.xcb()?;
        let gc = xcb.generate_id()?;
        xcb.create_gc(gc, drawable, &CreateGCAux::new().graphics_exposures(0))?.ignore_error();
        Ok(gc)
    }

    /// Frees a graphics context, unless closing the connection has done so.
    pub fn free_gc(&self, gc: u32) {
        if let Ok(xcb) = self.xcb()
            && let Ok(cookie) = xcb.free_gc(gc)
        {
            cookie.ignore_error();
        }
    }
}

/// Whether the server has MIT-SHM 1.2, which takes memory as a file descriptor over a local socket. The older
/// System V IDs are not used, because in a container or over SSH the same ID may name someone else's memory.
fn accepts_memory_descriptors(xcb: &XCBConnection) -> XResult<bool> {
    let is_local = getsockname(xcb).is_ok_and(|name| name.address_family() == AddressFamily::UNIX);
    if !is_local || xcb.extension_information(shm::X11_EXTENSION_NAME)?.is_none() {
        return Ok(false);
    }
    let version = xcb.shm_query_version()?.reply()?;
    Ok((version.major_version, version.minor_version) >= (1, 2))
}
