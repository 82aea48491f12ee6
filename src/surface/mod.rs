//! Where frames are rendered and shown.
//!
//! A [`Canvas`] is what contexts draw on: an easel, which holds the renderer, and a queue of the frames on
//! their way to it. Presenting never looks at pixels. Each place that shows the picture keeps the key of
//! each cell as it was last written there, and gets the cells whose keys differ.

mod canvas;
mod cells;
mod easel;
mod frame_numbers;
mod mirror;
mod overlay;
mod own_surface;
mod queue;
mod report;
mod targets;
mod verifier;

pub use canvas::Canvas;
pub use frame_numbers::{FrameNumber, canvas_of};
pub use queue::Failure;
pub use report::Report;
pub use targets::overlap;
