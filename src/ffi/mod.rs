//! The C entry points: the only code that touches the caller's pointers.
//!
//! An entry point copies its arguments into Rust values, and hands the work to `gl` through one of the
//! functions of `boundary`. The folders mirror those of `gl`. An `unsafe` entry point asks of its
//! pointers what OpenGL asks, except that they may be null or unaligned.
//!
//! The entry points are plain Rust functions. The table in `exports` gives each its C symbol.

#![allow(non_snake_case, clippy::missing_safety_doc, clippy::too_many_arguments)]

pub(crate) mod boundary;
pub(crate) mod current;
mod exports;
mod parameters;
mod pixel_rects;
mod pointers;
mod state;
mod textures;
mod tgl;
mod thread_exit;
mod vertices;

pub use exports::*;
pub use pixel_rects::*;
pub use state::*;
pub use textures::*;
pub use tgl::*;
pub use vertices::*;

pub use crate::gl::constants::*;
pub use crate::gl::types::*;
