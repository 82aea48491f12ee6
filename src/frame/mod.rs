//! The recorded frame: plain data that says what to draw, with no `GLenum` and no context.
//!
//! One state value serves both drawing and comparing, so no field can be left out of the comparison.
//! Each holds only what its commands read, with disabled features absent: otherwise the last actor's
//! matrix would dirty the next frame's clear. A frame is a set of arenas, which `clear` keeps.

mod blit;
mod command;
mod fragment_state;
mod mesh;
mod recording;
mod vertex_state;

pub use blit::*;
pub use command::*;
pub use fragment_state::*;
pub use mesh::*;
pub use recording::*;
pub use vertex_state::*;

pub const TEXTURE_UNITS: usize = 4;
pub const LIGHTS: usize = 8;
pub const CLIP_PLANES: usize = 6;
