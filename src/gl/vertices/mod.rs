//! Vertices.

use super::types::{GLbitfield, GLenum};
use super::{Context, Value};
use crate::frame::{Attributes, SampleCounter, Slot};
use crate::geometry::TracedVertex;

#[derive(Default)]
pub struct BufferObjects {}

#[derive(Default)]
pub struct Vertices {
    current: [Slot; Attributes::COUNT],
}

impl Vertices {
    /// Whether a `glBegin` awaits its `glEnd`.
    #[inline]
    pub fn in_block(&self) -> bool {
        false
    }

    /// The current value of one attribute.
    pub fn current(&self, attribute: Attributes) -> Slot {
        self.current[attribute.index()]
    }

    pub fn set_current(&mut self, attribute: Attributes, value: Slot) {
        self.current[attribute.index()] = value;
    }

    /// False in feedback and selection modes, when nothing reaches the buffers.
    pub fn is_rendering(&self) -> bool {
        true
    }

    /// The active occlusion query's.
    pub fn sample_counter(&self) -> Option<SampleCounter> {
        None
    }
}

impl Context {
    /// Transforms, lights and clips a point with the current attributes, for the raster position.
    /// In selection mode, one that is not clipped is a hit.
    pub fn trace_point(&mut self, _position: Slot) -> Option<TracedVertex> {
        None
    }

    /// In feedback or selection mode, reports a pixel rectangle and returns true: it is not to be drawn.
    pub fn divert_pixel_rect(&mut self, _token: GLenum, _raster_position: &TracedVertex) -> bool {
        false
    }
}

/// Answers `glGet*` for this folder's state. Capabilities are answered through [`is_enabled`].
pub fn get(_context: &Context, _name: GLenum) -> Option<Value> {
    None
}

pub fn is_enabled(_context: &Context, _capability: GLenum) -> Option<bool> {
    None
}

/// Returns whether `capability` is one of this folder's.
pub fn set_enabled(_context: &mut Context, _capability: GLenum, _enabled: bool) -> bool {
    false
}

/// This folder's share of an entry on the attribute stack, its part of `GL_ENABLE_BIT` included.
pub struct Saved {}

pub fn save(_context: &Context, _mask: GLbitfield) -> Saved {
    Saved {}
}

pub fn restore(_context: &mut Context, _saved: Saved) {}

/// This folder's share of an entry on the client attribute stack.
pub struct SavedClient {}

pub fn save_client(_context: &Context, _mask: GLbitfield) -> SavedClient {
    SavedClient {}
}

pub fn restore_client(_context: &mut Context, _saved: SavedClient) {}
