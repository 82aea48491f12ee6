//! Pixels on their way between the client's memory and the buffers or textures.
//!
//! A [`Layout`] says where an image's pixels are, and is checked before any is touched. Images are then
//! converted a row at a time, to or from the values that the buffers hold. The common formats have a
//! vectorised loop. The others, and any pixel transfer, go through floating point.

mod client_image;
mod draw;
mod layout;
mod maps;
mod pack;
mod pixel_format;
mod raster_position;
mod reach;
mod read;
mod state_access;
mod stipple;
mod store;
mod transfer;
mod unpack;

pub use client_image::{Image, ImageMut, KeptImage, Memory, MemoryMut};
pub use layout::{Layout, parse_size, rows};
pub use maps::Map;
pub use pixel_format::{Channel, Group, PixelFormat};
pub use read::{Buffer, Capture};
pub use stipple::STIPPLE_SIDE;
pub use store::{Store, Stores};
pub use transfer::{NO_TRANSFER, Transfer};

pub struct PixelRects {
    pub stores: Stores,
    pub transfer: Transfer,
    pub zoom: [f32; 2],
    /// What was last read from the framebuffer. It is kept for its memory.
    pub capture: Capture,
    raster: raster_position::RasterPosition,
}

impl Default for PixelRects {
    fn default() -> Self {
        Self {
            stores: Stores::default(),
            transfer: Transfer::INITIAL,
            zoom: [1.0; 2],
            capture: Capture::default(),
            raster: raster_position::RasterPosition::INITIAL,
        }
    }
}
