//! Selection (section 5.2), feedback (section 5.3), and the transformation of the raster position.
//!
//! Each runs the geometry stage at once, on a frame of its own. Nothing is recorded, so a picking pass between
//! two frames leaves their comparison as it was.

mod feedback;
mod modes;
mod selection;
mod trace;

pub use modes::Tracing;
pub use selection::Selection;
