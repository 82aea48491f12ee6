//! The GLX functions, as GLVND calls them. None is exported: GLVND asks the `vendor` module for them by name.
//!
//! One that can fail runs inside [`boundary::with_display`] or [`boundary::with_current_binding`], which stop
//! a panic and raise the X error. An `unsafe` one asks of its pointers what GLX asks, except that they may be
//! null. A parameter of type `Option<&T>` or `Option<&mut T>` is a C pointer that may be null too.

#![allow(non_snake_case)]

pub mod boundary;
pub mod configs;
pub mod contexts;
pub mod drawables;
pub mod fonts;
mod parameters;
pub mod strings;
pub mod swaps;
