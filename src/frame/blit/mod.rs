//! A recorded blit.
//!
//! Recording reduces a blit to the simplest mapping and paint that give the general ones' bytes. That
//! chooses its kernel once for all tiles, and leaves little to hash.

mod arenas;
mod command;
mod mapping;
mod paint;

pub use arenas::{BlitArenas, ImageId, RecordedBlit};
pub use command::Blit;
pub use mapping::{AffineMapping, BlitMapping, BlitTransform, Gradient, ShiftMapping};
pub use paint::{BlitDepth, BlitFragments, BlitPaint};
