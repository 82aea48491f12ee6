//! Display lists (section 5.4).
//!
//! A list is a sequence of `Op`s. Most commands are closures that own their arguments, so recording is one
//! mechanism and not a branch in each function. Vertex calls are plain data, and `glEndList` bakes them into
//! meshes, which a frame then knows by version and neither copies nor hashes.

mod bake;
mod compile;
mod objects;
mod offsets;
mod replay;
mod state_access;

pub use compile::Lists;
pub use objects::Objects;
pub use offsets::OffsetType;
pub use replay::Op;
