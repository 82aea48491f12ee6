//! The program's connection, which may close while drawables still refer to it.

use std::ffi::{CStr, CString};
use std::sync::Arc;

use once_cell::sync::OnceCell;
use parking_lot::Mutex;
use rustix::net::{AddressFamily, getsockname};
use tgl::host::SurfaceFormat;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, ImageOrder, Setup};
use x11rb::xcb_ffi::XCBConnection;

use super::WindowWatcher;
use crate::error::{GlxError, GlxResult};

/// How the server lays out the pixels of a drawable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XImageFormat {
    pub depth: u8,
    pub format: SurfaceFormat,
    /// Rows are padded to a multiple of this many bytes.
    pub padding: usize,
}

impl XImageFormat {
    /// `None` if tgl has no such format.
    pub fn of(setup: &Setup, depth: u8, red_mask: u32) -> Option<Self> {
        let layout = setup.pixmap_formats.iter().find(|layout| layout.depth == depth)?;
        let low_first = setup.image_byte_order == ImageOrder::LSB_FIRST;
        let native = low_first == cfg!(target_endian = "little");
        let format = match (layout.bits_per_pixel, red_mask, low_first) {
            (32, 0xff_0000, true) => SurfaceFormat::Bgra8888,
            (32, 0xff_0000, false) => SurfaceFormat::Argb8888,
            (32, 0xff, true) => SurfaceFormat::Rgba8888,
            (32, 0xff, false) => SurfaceFormat::Abgr8888,
            (24, 0xff_0000, true) | (24, 0xff, false) => SurfaceFormat::Bgr888,
            (24, 0xff_0000, false) | (24, 0xff, true) => SurfaceFormat::Rgb888,
            (16, 0xf800, _) if native => SurfaceFormat::Rgb565,
            (16, 0x7c00, _) if native => SurfaceFormat::Xrgb1555,
            _ => return None,
        };
        Some(Self { depth, format, padding: usize::from(layout.scanline_pad / 8) })
    }

    pub fn pitch(self, width: i32) -> usize {
        (width as usize * self.format.bytes_per_pixel()).next_multiple_of(self.padding)
    }
}

pub struct XConnection {
    connection: Mutex<Option<Arc<XCBConnection>>>,
    pub name: CString,
    watcher: OnceCell<WindowWatcher>,
    /// Whether to try MIT-SHM.
    pub shares_memory: bool,
}

impl XConnection {
    pub fn new(connection: XCBConnection, name: &CStr) -> Self {
        Self {
            shares_memory: takes_descriptors(&connection).unwrap_or(false),
            connection: Mutex::new(Some(Arc::new(connection))),
            name: name.to_owned(),
            watcher: OnceCell::new(),
        }
    }

    /// Keep it no longer than the program's call lasts, during which it may not close the display. Every cookie
    /// from it must be consumed: x11rb keeps a dropped one's number until someone reads events.
    pub fn xcb(&self) -> GlxResult<Arc<XCBConnection>> {
        self.connection.lock().clone().ok_or(GlxError::BadImplementation)
    }

    pub fn close(&self) {
        self.connection.lock().take();
    }

    /// Connects on first use, which a program with no window never makes.
    pub fn watcher(&self) -> &WindowWatcher {
        self.watcher.get_or_init(|| WindowWatcher::connect(&self.name))
    }

    /// Returns once the server has carried out every request so far.
    pub fn sync(&self) -> GlxResult {
        self.xcb()?.get_input_focus()?.reply()?;
        Ok(())
    }

    /// A graphics context for drawables of the depth of `drawable`.
    pub fn create_gc(&self, drawable: u32) -> GlxResult<u32> {
        let connection = self.xcb()?;
        let gc = connection.generate_id()?;
        connection.create_gc(gc, drawable, &CreateGCAux::new().graphics_exposures(0))?.ignore_error();
        Ok(gc)
    }

    pub fn free_gc(&self, gc: u32) {
        // Closing the connection has freed it.
        let Ok(connection) = self.xcb() else { return };
        if let Ok(cookie) = connection.free_gc(gc) {
            cookie.ignore_error();
        }
    }
}

/// MIT-SHM 1.2 takes memory as a file descriptor. The older System V ids are not used, because in a
/// container or over SSH the same id may name someone else's memory.
fn takes_descriptors(connection: &XCBConnection) -> GlxResult<bool> {
    let local = getsockname(connection).is_ok_and(|name| name.address_family() == AddressFamily::UNIX);
    if !local || connection.extension_information(shm::X11_EXTENSION_NAME)?.is_none() {
        return Ok(false);
    }
    let version = connection.shm_query_version()?.reply()?;
    Ok((version.major_version, version.minor_version) >= (1, 2))
}
