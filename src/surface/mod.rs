//! Surfaces.

mod canvas;

pub use canvas::Canvas;
