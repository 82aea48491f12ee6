//! Learns what happens to the program's windows, without touching the program's events.
//!
//! Each client of a server has its own event mask and queue, so the watcher is a second connection. The
//! server sends an event to all clients before it reads another request. So after a round trip on the
//! program's connection, the watcher has every event that the program may have acted on.

use std::collections::HashMap;
use std::ffi::CStr;
use std::mem;

use parking_lot::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask, Window};
use x11rb::xcb_ffi::XCBConnection;

#[derive(Default)]
struct WindowEvents {
    exposed: bool,
    configured: bool,
    destroyed: bool,
}

pub struct WindowWatcher {
    /// `None` if the server refused another client.
    connection: Option<XCBConnection>,
    windows: Mutex<HashMap<Window, WindowEvents>>,
}

impl WindowWatcher {
    pub fn connect(display_name: &CStr) -> Self {
        let connection = XCBConnection::connect(Some(display_name)).ok().map(|(connection, _)| connection);
        Self { connection, windows: Mutex::default() }
    }

    /// The server must know the window already.
    pub fn watch(&self, window: Window) {
        let Some(connection) = &self.connection else { return };
        let mask =
            ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY);
        if connection.change_window_attributes(window, &mask).is_ok_and(|cookie| cookie.check().is_ok()) {
            self.windows.lock().insert(window, WindowEvents::default());
        }
    }

    /// Whether the window may have lost pixels since the last call.
    pub fn take_exposed(&self, window: Window) -> bool {
        self.read(|windows| windows.get_mut(&window).is_none_or(|news| mem::take(&mut news.exposed)))
    }

    /// Whether the window may have a new size since the last call.
    pub fn take_configured(&self, window: Window) -> bool {
        self.read(|windows| windows.get_mut(&window).is_none_or(|news| mem::take(&mut news.configured)))
    }

    /// The windows that have been destroyed since the last call.
    pub fn take_destroyed(&self) -> Vec<Window> {
        self.read(|windows| windows.extract_if(|_, news| news.destroyed).map(|(window, _)| window).collect())
    }

    /// Takes in the events that have arrived, without waiting for any.
    fn read<T>(&self, ask: impl FnOnce(&mut HashMap<Window, WindowEvents>) -> T) -> T {
        let mut windows = self.windows.lock();
        while let Some(connection) = &self.connection {
            let (window, note): (_, fn(&mut WindowEvents)) = match connection.poll_for_event() {
                Ok(Some(Event::Expose(event))) => (event.window, |news| news.exposed = true),
                Ok(Some(Event::ConfigureNotify(event))) => (event.window, |news| news.configured = true),
                Ok(Some(Event::DestroyNotify(event))) => (event.window, |news| news.destroyed = true),
                Ok(Some(_)) => continue,
                Ok(None) => break,
                Err(_) => {
                    // Of a window that is not watched, the worst is assumed.
                    windows.clear();
                    break;
                }
            };
            if let Some(news) = windows.get_mut(&window) {
                note(news);
            }
        }
        ask(&mut windows)
    }
}
