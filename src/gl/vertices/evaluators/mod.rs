//! Evaluators (section 5.1): Bézier curves and surfaces that feed immediate mode.

mod evaluate;
mod map;
mod state;

pub use evaluate::Evaluation;
pub use map::{EvaluatorMap, MapAxis};
pub use state::{Evaluators, MapGrid, SavedEvaluatorState};
