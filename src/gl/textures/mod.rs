//! Textures.

use super::types::{GLbitfield, GLenum};
use super::{Context, Value};
use crate::frame::{Coordinates, TEXTURE_UNITS, TextureUnit};

#[derive(Default)]
pub struct Objects {}

#[derive(Default)]
pub struct Textures {}

impl Textures {
    pub fn active_unit(&self) -> usize {
        0
    }

    /// Whether [`Context::texture_units`], and whether [`Context::texture_coordinates`], may have changed
    /// since the last call.
    pub fn take_changed(&mut self) -> (bool, bool) {
        (true, true)
    }
}

impl Context {
    /// The units that are enabled and have a complete texture.
    pub fn texture_units(&self) -> [Option<TextureUnit>; TEXTURE_UNITS] {
        Default::default()
    }

    /// A unit's generation, matrix and sprite state, whether or not it is enabled.
    pub fn texture_coordinates(&self, _unit: usize) -> Coordinates {
        Coordinates::default()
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
