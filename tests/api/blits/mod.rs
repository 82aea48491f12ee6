//! Blit images, their formats, and blits.

mod formats;
mod images;
mod model;
mod state;
mod transforms;
