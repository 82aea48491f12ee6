//! Where frames are rendered and shown.
//!
//! A [`Canvas`] is what contexts draw on. It joins a presenter, which holds the renderer, with a queue of the
//! frames on their way to it.
//!
//! Presenting never compares pixels. The renderer names the contents of each cell (a square of 32x32 pixels)
//! with a 128-bit key. Every copy of the picture, be it a host's target, the context's own converted surface
//! or the debug overlay, remembers the key that each of its cells was last written with, and is given only
//! the cells whose keys differ.

mod canvas;
mod cell_set;
mod copy_tracker;
mod frame_numbers;
mod overlay;
mod own_surface;
mod presenter;
mod queue;
mod report;
mod targets;
mod verifier;

pub use canvas::Canvas;
pub use frame_numbers::{FrameNumber, canvas_of};
pub use queue::QueuedFrameFailure;
pub use report::PresentReport;
pub use targets::overlap;
