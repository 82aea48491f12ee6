//! Vertex arrays (section 2.8).
//!
//! A draw call converts the elements that it refers to, of the enabled arrays that the state reads, into
//! blocks. One that reads only buffer objects is converted once, and then found in a cache.

mod cache;
mod convert;
mod draw;
mod format;
mod interleaved;
pub mod kinds;
mod pointers;

pub use cache::MeshCache;
pub use convert::Converter;
pub use pointers::{Arrays, PointerArguments};
