//! Decides what must be drawn, and draws it tile by tile on all threads.
//!
//! A *cell* is a square of 32x32 pixels, the unit in which damage is tracked. A *tile* is 128x64 pixels, the
//! unit that one thread draws while it stays in the cache. `renderer` takes each frame through these stages:
//!
//! 1. `command_info` notes which planes (colour, depth and so on) each command reads and writes.
//! 2. `fingerprints` hashes each command's untransformed input, and `history` chains those hashes into a key
//!    for each cell. A cell that already has the key that its commands lead to is skipped.
//! 3. `geometry_jobs` makes the triangles of the draws that are new, or that reach a cell which is not skipped.
//! 4. `bins` lists the commands of each tile.
//! 5. `scheduler` shares the tiles among threads. In each tile, `background` may copy a first opaque blit,
//!    `occlusion` culls the blits that later ones hide, and `execute` runs the remaining commands in order.

#[allow(unsafe_code)]
mod background;
mod bins;
mod command_info;
mod config;
mod execute;
mod fingerprints;
mod framebuffer;
mod geometry_jobs;
mod grid;
mod history;
mod occlusion;
mod pass;
mod renderer;
#[allow(unsafe_code)]
mod scheduler;

pub use command_info::OutlineKind;
pub use config::{RenderOptions, RenderStatistics, SurfaceConfig};
pub use grid::{CELL_SIZE, CellGrid};
pub use history::CellKey;
pub use renderer::Renderer;
