//! Geometry.

mod trace;

pub use trace::{Traced, TracedVertex, Tracer};
