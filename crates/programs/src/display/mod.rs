//! How a program's pictures reach the application: contexts, presents, reads, locks and resizes.
//!
//! Most programs use a context of the `tgl*` calls. The rest draw in a `window` of `tgl::host`, which is
//! usually double-buffered. Both kinds present to *pages*, which are surfaces in the application's memory.

mod actions;
mod pages;
mod presents;
mod screen;
mod window;

pub use actions::*;
pub use pages::{MemoryLayout, SurfaceCopy, random_color_format};
pub use presents::present;
pub use screen::{LARGEST_SCENE, LARGEST_SMALL_SURFACE, Screen};
