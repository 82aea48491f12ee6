//! Blit images and blits, which copy rectangles of pixels to the surface. They are tgl's own and no part of
//! OpenGL, but they obey its scissor box, masks, blending and alpha test.

mod cache;
mod draw;
mod handles;
mod upload;

pub use handles::{BlitImageHandle, BlitImageObjects, delete};

use super::binding::Binding;
use super::recorder::Recorder;
use super::state::FixedFunctionState;

/// What one context keeps to make blits and their uploads quick.
#[derive(Default)]
pub struct BlitState {
    cache: cache::BlitImageCache,
    /// Scratch memory for comparing an upload, a row at a time, with the image that it replaces.
    row: Vec<u32>,
}

/// The parts of a context that blits and their uploads need, borrowed for one command.
pub struct BlitRecorder<'a> {
    pub blits: &'a mut BlitState,
    pub images: &'a BlitImageObjects,
    pub state: &'a FixedFunctionState,
    pub recorder: &'a mut Recorder,
    pub binding: &'a Binding,
}
