//! The pixel formats of the host (the program that uses tgl), and surfaces in the host's memory.
//!
//! Inside the library, every colour is `0xAARRGGBB` and every depth has 24 bits. Other formats exist only at
//! the edge, where whole rows are converted on their way in or out.

#[allow(unsafe_code)]
mod host_surface;
mod layout;
mod rows;

pub use host_surface::{HostSurface, SurfaceLayout};
pub use layout::SurfaceFormat;
