//! GLX 1.4 on tgl, as a vendor library that GLVND's `libGLX` loads.
//!
//! Everything renders in the program's own process. The X server sees only core requests and MIT-SHM, and
//! its own GLX is never asked for a config, a context or a drawable.
//!
//! ```text
//! vendor -> entry -> context, font -> display -> drawable -> config -> x11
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
mod x11;
