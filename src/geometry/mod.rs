//! From recorded vertices to triangles on the screen.
//!
//! Vertices are transformed and lit 16 at a time, and filled triangles that need no clipping are culled
//! and bounded 16 at a time. Everything else goes one primitive at a time through `clip`. Points, lines
//! and pixel rectangles become triangles too, so the pixel stages know only one shape.

mod assembly;
mod clip;
mod coordinates;
mod inputs;
mod lighting;
mod outlines;
mod pixel_rect;
mod projection;
mod rounding;
mod shapes;
mod sight;
mod stage;
mod trace;
mod triangles;
mod vector;
mod vertices;

pub use pixel_rect::pixel_rect_bounds;
pub use projection::SUBPIXELS;
pub use shapes::{Triangle, TriangleBuffer, TriangleFlags, TriangleGroup, Varyings};
pub use stage::GeometryStage;
pub use trace::{Traced, TracedVertex, Tracer};
