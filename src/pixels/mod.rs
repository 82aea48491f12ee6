//! Pixels.

mod blend;
pub mod blit;
mod tile;

pub use tile::Tile;
