//! Texture objects, their images, and the units that apply them (section 3.8).
//!
//! An object may be shared by contexts on several threads, so its contents are behind a lock. It keeps the
//! frozen [`Sampler`](crate::texture::Sampler) that draws record, until something in it really changes:
//! setting a parameter to its value, or uploading the same texels, leaves the frame's fingerprints alone.

mod combiners;
mod compressed;
mod description;
mod environment;
mod generation;
mod image_queries;
mod images;
mod internal_format;
mod mipmaps;
mod names;
mod object;
mod parameters;
mod sampling;
mod state_access;
mod target;
mod units;
mod waste;

pub use compressed::{refuse_compressed, refuse_compressed_read};
pub use images::{Definition, Part};
pub use names::Objects;
pub use target::is_proxy;
pub use units::Textures;
