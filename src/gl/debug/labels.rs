//! The labels that `glObjectLabel` gives to objects.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::gl::GlResult;
use crate::gl::types::GLuint;

/// The most bytes in a label, with a NUL.
pub const MAX_LABEL_LENGTH: usize = 256;

/// The labels of one kind of object, by name. They are kept beside the names, so an object with no label has
/// no memory for one.
#[derive(Default)]
pub struct Labels(FxHashMap<GLuint, Vec<u8>>);

impl Labels {
    /// The label of the object `name`, without a NUL. It is empty if none was set.
    pub fn get(&self, name: GLuint) -> &[u8] {
        self.0.get(&name).map_or(&[], Vec::as_slice)
    }

    pub fn set(&mut self, name: GLuint, label: &[u8]) -> GlResult {
        self.0.try_reserve(1)?;
        self.0.insert(name, label.to_vec());
        Ok(())
    }

    /// Forgets the label of an object that has been deleted.
    pub fn remove(&mut self, name: GLuint) {
        self.0.remove(&name);
    }

    /// Forgets the labels of a run of display lists.
    pub fn remove_all(&mut self, names: Range<u64>) {
        self.0.retain(|&name, _| !names.contains(&name.into()));
    }
}
