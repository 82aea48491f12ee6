//! Vertices on their way into the frame (sections 2.6 to 2.9, 4.1.7, and 5.1 to 5.3).
//!
//! Immediate mode, arrays, buffer objects and evaluators all end as blocks of a mesh, which the recorder
//! draws, or which `tracing` reports in feedback and selection modes. Only the attributes that the state
//! reads are stored, and the caller's memory is copied before a call returns.

pub mod arrays;
mod buffers;
mod call;
mod current;
pub mod evaluators;
mod immediate;
#[allow(unsafe_code)]
mod memory;
mod primitives;
mod queries;
mod state_access;
mod stored;
mod tracing;

pub use buffers::BufferObjects;
pub use call::VertexCall;
pub use current::{COLOR_INDEX, Current, MATERIALS};
pub use memory::{ClientOutput, ClientPointer};
pub use primitives::{parse_mode, part_ranges, splits_into_ranges};
pub use stored::StoredDraws;
pub use tracing::Selection;

#[derive(Default)]
pub struct Vertices {
    current: Current,
    immediate: immediate::Immediate,
    pub arrays: arrays::Arrays,
    converter: arrays::Converter,
    cache: arrays::MeshCache,
    pub evaluators: evaluators::Evaluators,
    pub queries: queries::Queries,
    pub tracing: tracing::Tracing,
}
