//! Texture lookups (sections 3.8.6 to 3.8.9).
//!
//! `locate` works out where each pixel looks, and at which level of detail. `planar` then fetches from
//! 1D, 2D and cube textures. Volumes, depth textures and images with borders go through `general`, which
//! takes more steps.

mod general;
mod locate;
mod planar;
mod texturing;

pub use texturing::{Lookups, Texturing};
