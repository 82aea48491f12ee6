//! Pixel rectangles.

use super::types::{GLbitfield, GLenum};
use super::{Context, Value};

#[derive(Default)]
pub struct PixelRects {}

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
