//! Evaluators (section 5.1): Bézier curves and surfaces that feed immediate mode.

mod evaluate;
mod map;
mod state;

pub use map::{Axis, Map, Target};
pub use state::{Enables, Evaluators, Grid, Grids};
