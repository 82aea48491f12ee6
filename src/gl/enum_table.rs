//! Translation between a `GLenum` and the Rust value that stands for it.

use super::types::GLenum;
use super::{GlError, GlResult};

/// The values that one argument can take. Commands look up the value for a `GLenum`, and queries look up the
/// `GLenum` for a value.
pub struct EnumTable<T: 'static>(pub &'static [(GLenum, T)]);

impl<T: Copy + PartialEq> EnumTable<T> {
    /// The value that `name` stands for, or `GL_INVALID_ENUM` with `argument` in its message.
    #[inline]
    pub fn parse(&self, argument: &str, name: GLenum) -> GlResult<T> {
        self.find(name).ok_or_else(|| GlError::invalid_enum(argument, name))
    }

    /// The value that `name` stands for, if it is in the table.
    #[inline]
    pub fn find(&self, name: GLenum) -> Option<T> {
        self.0.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// The first name for `value`, or 0 if the table has none.
    pub fn name(&self, value: T) -> GLenum {
        self.0.iter().find(|(_, known)| *known == value).map_or(0, |&(name, _)| name)
    }
}
