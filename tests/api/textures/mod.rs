//! Texture objects, their images, and the units that apply them.

mod changes;
mod environments;
mod generation;
mod images;
mod objects;
mod sampling;
