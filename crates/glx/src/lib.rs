//! GLX 1.4 on tgl, as a vendor library that GLVND's `libGLX` loads.
//!
//! Drawables and the X connection are `tgl_winsys`'s. The server's own GLX extension lends its opcode and error
//! codes, but tgl never asks it for a config, a context or a drawable.
//!
//! Each module imports only from those after it:
//!
//! ```text
//! vendor -> entry -> context, font -> display -> drawable -> config -> error
//! ```

#![cfg(any(target_os = "linux", target_os = "freebsd"))]
#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod config;
mod context;
mod display;
mod drawable;
#[allow(unsafe_code)]
mod entry;
mod error;
mod font;
#[allow(unsafe_code)]
mod vendor;
