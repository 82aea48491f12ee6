//! The host's pixel formats, and its surfaces.
//!
//! Everything inside the library is `0xAARRGGBB` or a 24-bit depth. Formats exist only at the edge, where
//! whole rows are converted on their way in or out.

#[allow(unsafe_code)]
mod host_surface;
mod layout;
mod rows;

pub use host_surface::{HostSurface, SurfaceLayout};
pub use layout::SurfaceFormat;
