//! The `GLenum`s that several topics take.

use crate::frame::{Compare, TEXTURE_UNITS};
use crate::gl::EnumTable;
use crate::gl::constants::*;
use crate::gl::types::GLenum;

pub const COMPARES: EnumTable<Compare> = EnumTable(&[
    (GL_NEVER, Compare::Never),
    (GL_LESS, Compare::Less),
    (GL_EQUAL, Compare::Equal),
    (GL_LEQUAL, Compare::LessOrEqual),
    (GL_GREATER, Compare::Greater),
    (GL_NOTEQUAL, Compare::NotEqual),
    (GL_GEQUAL, Compare::GreaterOrEqual),
    (GL_ALWAYS, Compare::Always),
]);

/// Whether a command applies to the front face, and whether to the back.
pub const FACES: EnumTable<[bool; 2]> =
    EnumTable(&[(GL_FRONT, [true, false]), (GL_BACK, [false, true]), (GL_FRONT_AND_BACK, [true, true])]);

/// The position of `name` among `count` consecutive names, such as the lights'.
#[inline]
pub fn position_among(first: GLenum, count: usize, name: GLenum) -> Option<usize> {
    Some(name.wrapping_sub(first) as usize).filter(|&position| position < count)
}

/// The unit of a `GL_TEXTUREn`.
#[inline]
pub fn texture_unit(name: GLenum) -> Option<usize> {
    position_among(GL_TEXTURE0, TEXTURE_UNITS, name)
}
