//! Texture sampling (sections 3.8.6 to 3.8.9).
//!
//! `unit` runs two steps for each batch of pixels. First `coordinates` interpolates and wraps each pixel's
//! coordinates, and picks its mipmap level and filter. Then `planar` fetches and filters texels of 1D, 2D and
//! cube textures. Volumes, depth textures and images with borders go through `general`, which is slower.

mod coordinates;
mod depths;
mod general;
mod planar;
mod unit;

pub use unit::{TextureLookups, UnitSampler};
