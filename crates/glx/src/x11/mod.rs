//! The X server, as far as showing pictures needs it.
//!
//! Requests go through XCB on the program's own connection. That keeps them in order with the program's,
//! lets a reply be collected later than it was asked for, and keeps their errors from its handler.

#[allow(unsafe_code)]
mod image;
mod server;
mod watcher;
#[allow(unsafe_code)]
pub mod xlib;

pub use image::ClientImage;
pub use server::{XConnection, XImageFormat};
pub use watcher::WindowWatcher;
