//! OpenGL's state machine, which validates calls and records them into a frame.
//!
//! Each topic of the specification has a file, and related topics a folder. A `GLenum` is parsed once,
//! here. A command validates before it stores, so a failed one changes nothing.

pub mod arguments;
pub mod binding;
pub mod blits;
pub mod constants;
mod context;
mod enum_table;
mod error;
pub mod frames;
pub mod lists;
pub mod names;
pub mod pixel_rects;
pub mod recorder;
pub mod state;
mod state_access;
pub mod textures;
mod tracked;
pub mod types;
mod value;
pub mod vertices;

pub use context::{Context, Shared};
pub use enum_table::EnumTable;
pub use error::{GlError, GlResult, last_message, report};
pub use state_access::StateAccess;
pub use tracked::Tracked;
pub use value::{FromValue, Value};
