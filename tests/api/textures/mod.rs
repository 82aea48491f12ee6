//! Texture objects, their images, and the units that apply them.

mod anisotropy;
mod changes;
mod compressed;
mod environments;
mod generation;
mod images;
mod objects;
mod rectangles;
mod sampling;
mod seamless;
mod shadow_maps;
mod srgb;
