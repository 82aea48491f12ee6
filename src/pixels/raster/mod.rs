//! Finds the pixels whose centres a triangle covers.
//!
//! Vertices are on a grid of 1/256 pixel, and all arithmetic is exact. A centre on an edge belongs to the
//! triangle on its right or, if the edge is level, above it. So triangles that share an edge leave no gap
//! and cover nothing twice.
//!
//! Setting up a triangle alone costs more than shading a few blocks, so `small` sets up 16 at once and
//! tests their blocks in one loop with no branch. `large` takes the rest, and covers the same pixels.

mod hits;
mod large;
mod queue;
mod small;

pub use hits::Hits;
pub use large::{Edges, STRIP};
pub use queue::Queue;
pub use small::SmallTriangles;
