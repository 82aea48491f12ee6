//! The entry points of the fixed-function state.

mod fragments;
mod framebuffer;
mod lighting;
mod matrices;
mod queries;
mod rasterization;
mod switches;

pub use fragments::*;
pub use framebuffer::*;
pub use lighting::*;
pub use matrices::*;
pub use queries::*;
pub use rasterization::*;
pub use switches::*;
