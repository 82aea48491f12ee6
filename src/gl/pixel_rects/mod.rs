//! Pixels on their way between the client's memory and the framebuffer or a texture.
//!
//! An [`ImageLayout`] says where an image's pixels are, and is checked before any is touched. Images are then
//! converted a row at a time, to or from the `u32`s that buffers and textures hold: `0xAARRGGBB` colours,
//! encoded depths or 8-bit stencil values. The common formats have a vectorised loop. The others, and any
//! pixel transfer, go through floating point.

mod buffer_kind;
mod buffers;
mod client_image;
mod depth_stencil;
mod draw;
mod layout;
mod maps;
mod pack;
mod pixel_format;
mod raster_position;
mod read;
mod reader;
mod state;
mod stipple;
mod store;
mod transfer;
mod unpack;
mod visible_axis;

pub use buffer_kind::BufferKind;
pub use buffers::{PixelBuffers, Reach};
pub use client_image::{ImageMemory, ImageMemoryMut, ListImage, PackImage, UnpackImage};
pub use layout::{ImageLayout, parse_size, rows};
pub use maps::PixelMapName;
pub use pixel_format::{PixelChannel, PixelGroup};
pub use reader::{FramebufferReader, ReadRow};
pub use state::{PixelRects, SavedPixelState};
pub use stipple::{STIPPLE_SIDE, pack_stipple, unpack_stipple};
pub use store::{PixelStore, PixelStores};
pub use transfer::{NO_TRANSFER, PixelTransfer};
