//! What commands do to the pixels of one tile.
//!
//! Triangles are cut into 4x4 blocks, one SIMD vector each. Blocks gather across triangles, so that
//! small ones fill a batch too. The depth test goes first where it can, and the survivors then pass
//! through a list of stages, each a short loop over the batch. Choosing the stages costs little at that
//! size, so one pipeline covers all of OpenGL 1.5 with no code generation.
//!
//! Every value derives from a pixel's absolute position and its own triangle, never from where a block
//! or tile starts. That is why tiles, threads and dirty rectangles cannot change a byte.

mod batch;
mod blend;
pub mod blit;
mod colors;
mod combine;
mod coverage;
mod depth_stencil;
mod fills;
mod gradients;
mod image;
mod output;
mod pipeline;
mod raster;
mod sampling;
mod tile;

pub use fills::{accumulate, clear, fill, swap};
pub use image::PlacedImage;
pub use pipeline::{PixelPipeline, RasterJob};
pub use tile::Tile;
