//! The render mode: selection (section 5.2) and feedback (section 5.3). The raster position is transformed
//! here too.
//!
//! To trace a draw is to transform, light and clip it at once, and report the primitives that remain instead
//! of rasterising them. Nothing is recorded, so a picking pass between two frames does not make the second
//! redraw anything.

mod feedback;
mod modes;
// The caller's buffer is written through a raw pointer.
#[allow(unsafe_code)]
mod output;
mod selection;
mod trace;

pub use modes::RenderModeState;
pub use output::ClientOutput;
pub use selection::Selection;
pub use trace::TracedState;
