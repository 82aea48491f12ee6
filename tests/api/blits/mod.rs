//! Blit images, their formats, and blits.

mod backgrounds;
mod formats;
mod heaps;
mod images;
mod model;
mod state;
mod transforms;
