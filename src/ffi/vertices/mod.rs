//! The entry points that make vertices, and those of display lists, queries, selection and feedback.

mod arrays;
mod attributes;
mod blocks;
mod buffers;
mod draws;
mod evaluators;
mod lists;
mod queries;
mod render_modes;

pub use arrays::*;
pub use attributes::*;
pub use blocks::*;
pub use buffers::*;
pub use draws::*;
pub use evaluators::*;
pub use lists::*;
pub use queries::*;
pub use render_modes::*;
