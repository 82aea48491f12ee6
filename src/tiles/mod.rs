//! Decides what must be drawn, and draws it tile by tile on all threads.
//!
//! Damage is tracked in cells of 32x32 pixels. `fingerprints` names each piece of a frame by its
//! untransformed input, and `history` chains those names into a key for each cell: a cell whose commands
//! lead to the key that it has is skipped. `shaping` runs the geometry of the draws that are new or reach
//! a dirty cell. `bins` then lists the commands of each tile, which is several cells, and `paint` runs them
//! in order while the tile sits in the cache.

#[allow(unsafe_code)]
mod backdrops;
mod bins;
mod buffers;
mod config;
mod fingerprints;
mod grid;
mod history;
#[allow(unsafe_code)]
mod paint;
mod renderer;
mod shaping;
mod step;

pub use config::{RenderOptions, Statistics, SurfaceConfig};
pub use grid::{CELL, CellGrid};
pub use history::Key;
pub use renderer::Renderer;
pub use step::Outline;
