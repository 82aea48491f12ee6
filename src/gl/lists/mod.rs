//! Display lists (section 5.4).
//!
//! A list is a sequence of `Op`s. Most commands are closures that own their arguments, so recording is one
//! mechanism and not a branch in each function. Vertex calls are plain data, and `glEndList` bakes them into
//! meshes, which a frame then knows by version and neither copies nor hashes.

mod bake;
mod compile;
mod objects;
mod replay;

pub use compile::Lists;
pub use objects::Objects;
pub use replay::{Op, list_offsets, offset_size};
