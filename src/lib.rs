//! Software OpenGL 1.5 and 2D blits, behind a C interface.
//!
//! The modules read as the way of a call, and each imports only from those after it:
//!
//! ```text
//! host -> ffi -> gl -> surface -> tiles -> pixels -> geometry -> frame
//!      -> texture, image, format -> settings -> simd, pool, base
//! ```

#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

#[allow(unsafe_code)]
pub mod ffi;
#[doc(hidden)]
pub mod host;

mod base;
mod format;
mod frame;
mod geometry;
mod gl;
mod image;
mod pixels;
#[allow(unsafe_code)]
mod platform;
#[allow(unsafe_code)]
mod pool;
mod settings;
#[allow(unsafe_code)]
mod simd;
mod surface;
mod texture;
mod tiles;
