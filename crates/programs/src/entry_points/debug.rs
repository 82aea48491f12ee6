//! Random calls of `KHR_debug`.

use std::ptr;

use super::*;

const SOURCES: [GLenum; 4] =
    [GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_SOURCE_API, GL_DONT_CARE];
const TYPES: [GLenum; 4] = [GL_DEBUG_TYPE_MARKER, GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_POP_GROUP, GL_DONT_CARE];
const SEVERITIES: [GLenum; 3] = [GL_DEBUG_SEVERITY_HIGH, GL_DEBUG_SEVERITY_LOW, GL_DONT_CARE];
const OBJECT_KINDS: [GLenum; 6] =
    [GL_TEXTURE, GL_BUFFER, GL_QUERY, GL_DISPLAY_LIST, GL_FRAMEBUFFER, GL_RENDERBUFFER];
/// A text that has more characters than any length here, and ends with a NUL for the negative ones.
const TEXT: Exactly<*const GLchar> = Exactly(c"some words for a label".as_ptr());
/// The texts of errors can hold addresses, which differ from run to run, so they are not read.
const NO_TEXT: Exactly<*mut GLchar> = Exactly(ptr::null_mut());
const NO_LENGTHS: Exactly<*mut GLsizei> = Exactly(ptr::null_mut());

pub const CALLS: &[Action] = calls! {
    [glDebugMessageInsert] (SOURCES, TYPES, NAME, SEVERITIES, UpTo(12), TEXT) => [GL_DEBUG_OUTPUT];
    [glDebugMessageControl] (SOURCES, TYPES, SEVERITIES, UpTo(2), NAME, BOOLEAN) => [GL_DEBUG_OUTPUT];
    [glPushDebugGroup] (SOURCES, NAME, UpTo(12), TEXT) => [GL_DEBUG_OUTPUT];
    [glPopDebugGroup] ();
    [glGetDebugMessageLog] (Is(8), UpTo(99), ANSWER, ANSWER, ANSWER, ANSWER, NO_LENGTHS, NO_TEXT);
    [glObjectLabel] (OBJECT_KINDS, NAME, UpTo(12), TEXT);
    [glGetObjectLabel] (OBJECT_KINDS, NAME, UpTo(12), ANSWER, ANSWER);
};
