//! Blit images and blits. They are no part of OpenGL, but they obey some of its state.

mod draw;
mod handles;
mod upload;

pub use handles::{Handle, Objects, RecentImages, delete};
