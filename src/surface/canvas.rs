//! Something that contexts draw on.

use std::ops::DerefMut;

use parking_lot::Mutex;

use crate::tiles::Renderer;

/// A renderer that contexts can share, and that may have frames in flight.
pub struct Canvas {
    renderer: Mutex<Renderer>,
}

impl Canvas {
    /// Waits for the frames in flight.
    pub fn renderer(&self) -> impl DerefMut<Target = Renderer> {
        self.renderer.lock()
    }
}
