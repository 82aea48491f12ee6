//! The X server, as far as showing pictures and reporting errors needs it.
//!
//! Requests go through XCB on the program's own connection. That keeps them in order with the program's,
//! lets a reply be collected later than it was asked for, and keeps their errors from the program's handler.
//! Only the watcher, which listens for events, has a connection of its own.

mod connection;
#[allow(unsafe_code)]
mod image;
mod output;
mod visuals;
mod watcher;
#[allow(unsafe_code)]
pub mod xlib;

pub use connection::XConnection;
pub use output::XOutput;
pub use visuals::{XImageFormat, XVisual, usable_visuals};
pub use watcher::WatchedWindow;
