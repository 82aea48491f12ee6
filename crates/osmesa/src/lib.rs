//! Mesa's off-screen interface, `GL/osmesa.h`, on tgl.
//!
//! A context draws into tgl's own buffers, and the picture is copied to the program's buffer when OpenGL says
//! that drawing is complete. Where the header leaves room, this does what Mesa's last OSMesa did.

#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

#[allow(unsafe_code)]
mod buffer;
mod constants;
mod context;
mod drawable;
#[allow(unsafe_code)]
mod entry;
#[allow(unsafe_code)]
mod link_only;
mod request;

pub use entry::*;
