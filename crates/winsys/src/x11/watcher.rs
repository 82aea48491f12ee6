//! Learns what happens to the program's windows, without touching the program's events.
//!
//! Each client of a server has its own event masks and queue, so the watcher is a second connection. The
//! server sends an event to all clients before it reads another request. So after a round trip on the
//! program's connection, the watcher has every event that the program may have acted on.
//!
//! Several drawables may take turns on one window: through two connections, through GLX and EGL, or from two
//! processes. Each sends only what differs from its own last frame, so it must learn of the others' turns. A
//! drawable that takes over therefore sends a message to the window, which every watcher receives.

use std::ffi::CStr;
use std::mem;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use tgl::platform::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask, Window,
};
use x11rb::xcb_ffi::XCBConnection;

use crate::error::XResult;

/// A message goes to the clients that have selected its mask. Programs seldom select this one, and selecting
/// it changes nothing for other clients.
const TAKEOVER_MASK: EventMask = EventMask::COLOR_MAP_CHANGE;

/// What has happened to a window that one [`WatchedWindow`] has yet to act on.
#[derive(Default)]
struct WindowEvents {
    window: Window,
    /// Whether the server is sending the window's events. Without them, the worst is assumed.
    is_selected: bool,
    was_exposed: bool,
    was_configured: bool,
    /// This stays set, even if another window takes the XID.
    was_destroyed: bool,
    /// The type and the data of this record's takeover message, which no other record on the server has.
    takeover_type: Atom,
    takeover_data: [u32; 5],
    /// Whether the window's latest takeover message was this record's.
    is_last_sender: bool,
}

/// The second connection, and the records that its events go to.
pub struct WindowWatcher {
    /// `None` if the server refused another client.
    xcb: Option<XCBConnection>,
    /// The atom that marks a takeover message.
    takeover_type: Atom,
    /// Several may be for one window. This lock is taken before a record's.
    records: Mutex<Vec<Weak<Mutex<WindowEvents>>>>,
}

impl WindowWatcher {
    pub fn connect(display_name: &CStr) -> Self {
        let xcb = XCBConnection::connect(Some(display_name)).ok().map(|(xcb, _screen)| xcb);
        let takeover_type =
            xcb.as_ref().and_then(|xcb| xcb.intern_atom(false, b"_TGL_TAKEOVER").ok()?.reply().ok());
        Self {
            xcb,
            takeover_type: takeover_type.map_or(x11rb::NONE, |reply| reply.atom),
            records: Mutex::default(),
        }
    }

    /// Asks the server for a window's events, waits for its answer, and returns whether it agreed.
    fn select_events(&self, window: Window) -> bool {
        let Some(xcb) = &self.xcb else { return false };
        let mask = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY | TAKEOVER_MASK;
        let request =
            xcb.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(mask));
        request.is_ok_and(|cookie| cookie.check().is_ok())
    }

    /// Enters the events that have arrived in the records, without waiting for any.
    fn poll(&self) {
        let Some(xcb) = &self.xcb else { return };
        let records = self.records.lock();
        let live_records = || records.iter().filter_map(Weak::upgrade);
        loop {
            match xcb.poll_for_event() {
                Ok(Some(event)) => live_records().for_each(|record| record.lock().note(&event)),
                Ok(None) => return,
                Err(_) => return live_records().for_each(|record| record.lock().is_selected = false),
            }
        }
    }
}

impl WindowEvents {
    fn note(&mut self, event: &Event) {
        match event {
            Event::Expose(event) if event.window == self.window => self.was_exposed = true,
            Event::ConfigureNotify(event) if event.window == self.window => self.was_configured = true,
            Event::DestroyNotify(event) if event.window == self.window => {
                self.was_destroyed = true;
                self.is_selected = false;
            }
            Event::ClientMessage(event)
                if event.window == self.window && event.type_ == self.takeover_type =>
            {
                self.is_last_sender = event.data.as_data32() == self.takeover_data;
            }
            _ => {}
        }
    }
}

/// One drawable's view of a window's events. Asking about them does not wait for the server.
pub struct WatchedWindow {
    watcher: Arc<WindowWatcher>,
    events: Arc<Mutex<WindowEvents>>,
}

impl WatchedWindow {
    pub(super) fn new(watcher: &Arc<WindowWatcher>, window: Window) -> Self {
        let is_selected = watcher.select_events(window);
        // The events so far may be those of an earlier window with the same XID, so the record starts after
        // them.
        watcher.poll();
        static NEXT_NUMBER: AtomicU32 = AtomicU32::new(0);
        let client = watcher.xcb.as_ref().map_or(0, |xcb| xcb.setup().resource_id_base);
        let events = Arc::new(Mutex::new(WindowEvents {
            window,
            is_selected,
            takeover_type: watcher.takeover_type,
            // Careless programs take any message whose first word is some atom for a request to close.
            takeover_data: [x11rb::NONE, client, NEXT_NUMBER.fetch_add(1, Relaxed), 0, 0],
            ..WindowEvents::default()
        }));
        let mut records = watcher.records.lock();
        records.retain(|record| record.strong_count() > 0);
        records.push(Arc::downgrade(&events));
        Self { watcher: Arc::clone(watcher), events }
    }

    /// Whether the window may have lost pixels since the last call.
    pub fn take_exposed(&self) -> bool {
        self.with_events(|events| mem::take(&mut events.was_exposed) || !events.is_selected)
    }

    /// Unless this drawable was the last to send pixels to the window, tells the others through `xcb` that it
    /// is about to, and returns true.
    pub fn take_over(&self, xcb: &XCBConnection) -> XResult<bool> {
        let message = self.with_events(|events| {
            (events.is_selected && !events.is_last_sender).then(|| {
                ClientMessageEvent::new(32, events.window, events.takeover_type, events.takeover_data)
            })
        });
        let Some(message) = message else { return Ok(false) };
        // Waiting puts the message before any later request on another connection. It fails only if the window
        // has just been destroyed, which the next swap reports.
        let _ = xcb.send_event(false, message.window, TAKEOVER_MASK, message)?.check();
        Ok(true)
    }

    /// Whether the window may have a new size since the last call.
    pub fn take_configured(&self) -> bool {
        self.with_events(|events| mem::take(&mut events.was_configured) || !events.is_selected)
    }

    /// Whether the window that was first watched has been destroyed. Its XID may name another window by now.
    pub fn was_destroyed(&self) -> bool {
        self.with_events(|events| events.was_destroyed)
    }

    /// If the window has been destroyed and another has its XID, watches that one, and returns true.
    pub fn follow_reused_xid(&self) -> bool {
        let destroyed_window = {
            let events = self.events.lock();
            (events.was_destroyed && !events.is_selected).then_some(events.window)
        };
        let is_reused = destroyed_window.is_some_and(|window| self.watcher.select_events(window));
        if is_reused {
            self.with_events(|events| events.is_selected = true);
        }
        is_reused
    }

    fn with_events<T>(&self, body: impl FnOnce(&mut WindowEvents) -> T) -> T {
        self.watcher.poll();
        body(&mut self.events.lock())
    }
}
