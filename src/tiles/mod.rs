//! Tiles.

mod renderer;

pub use renderer::{Buffers, CELL, Config, Key, Options, Renderer, Statistics};
