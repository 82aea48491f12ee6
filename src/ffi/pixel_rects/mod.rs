//! Entry points for pixel rectangles, and the passing of images that the texture calls share.

pub(super) mod client_memory;
mod modes;
mod raster_position;
mod rectangles;

pub use modes::*;
pub use raster_position::*;
pub use rectangles::*;
