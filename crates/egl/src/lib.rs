//! EGL 1.5 on tgl, for desktop OpenGL. Section numbers are those of the EGL 1.5 specification.
//!
//! CMake links this crate twice. `libEGL_tgl` is a vendor library that GLVND's `libEGL` loads, and exports
//! only the handshake. The standalone `libEGL` exports EGL and OpenGL themselves, for a machine with no GLVND.
//!
//! The X libraries are opened when a display of the X11 platform is initialised, and not before.
//!
//! Each module imports only from those after it:
//!
//! ```text
//! vendor, standalone -> entry -> current -> display -> image -> context -> surface -> config -> platform
//! ```

#![cfg(any(target_os = "linux", target_os = "freebsd"))]
#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod config;
mod constants;
mod context;
mod current;
mod display;
#[allow(unsafe_code)]
mod entry;
mod error;
mod handles;
#[allow(unsafe_code)]
mod image;
mod platform;
#[allow(unsafe_code)]
mod standalone;
mod surface;
#[allow(unsafe_code)]
mod vendor;
