//! A recorded blit: the copy of a 2D image to the surface that `tglBlit` and its relatives ask for.
//!
//! A blit has a *mapping*, which says which texel each pixel takes, and a *paint*, which says what is done
//! with it. Recording reduces both to the simplest form that gives the same bytes. That chooses the blit's
//! kernel once for the whole surface, and leaves little to hash.

mod arenas;
mod command;
mod mapping;
mod paint;

pub use arenas::{BlitArenas, ImageId, RecordedBlit};
pub use command::Blit;
pub use mapping::{AffineMapping, BlitMapping, BlitTransform, Gradient, ShiftMapping};
pub use paint::{BlitDepth, BlitFragments, BlitPaint};
