//! Translation between a `GLenum` and the Rust value that stands for it.

use super::types::GLenum;
use super::{GlError, GlResult};

/// The values that one argument can take. Commands read it one way, and queries the other.
pub struct EnumTable<T: 'static>(pub &'static [(GLenum, T)]);

impl<T: Copy + PartialEq> EnumTable<T> {
    /// `argument` names the argument in the error's message.
    #[inline]
    pub fn parse(&self, argument: &str, name: GLenum) -> GlResult<T> {
        self.find(name).ok_or_else(|| GlError::invalid_enum(argument, name))
    }

    #[inline]
    pub fn find(&self, name: GLenum) -> Option<T> {
        self.0.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// The first name for `value`, or 0 if the table has none.
    pub fn name(&self, value: T) -> GLenum {
        self.0.iter().find(|entry| entry.1 == value).map_or(0, |entry| entry.0)
    }
}
