//! The GLX functions, as GLVND calls them.
//!
//! An entry point copies its arguments, and runs inside [`boundary::call`]. An `unsafe` one asks of its
//! pointers what GLX asks, except that they may be null. None is exported: GLVND asks `vendor` for them.

#![allow(non_snake_case)]

mod boundary;
pub mod configs;
pub mod contexts;
pub mod drawables;
pub mod fonts;
pub mod strings;
pub mod swaps;
