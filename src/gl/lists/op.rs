//! The steps that a display list is made of.

use crate::gl::types::{GLbitfield, GLuint};
use crate::gl::vertices::{StoredDraws, VertexCall};
use crate::gl::{Context, GlError, GlResult};

/// A command, together with copies of its arguments.
type ListCommand = dyn Fn(&mut Context) -> GlResult + Send + Sync;

/// One step of a list. In each variant, `call` is the name of the entry point, for error messages.
pub enum ListOp {
    /// Any command that is not allowed between `glBegin` and `glEnd`.
    Command {
        call: &'static str,
        command: Box<ListCommand>,
    },
    /// A call whose arguments were too wrong to copy. Its error is raised each time the list runs.
    Fail {
        call: &'static str,
        error: GlError,
    },
    /// `glBegin`, `glEnd`, or a call that is allowed between them.
    Vertex(VertexCall),
    /// A mesh made from whole `glBegin` blocks, or from a draw call.
    Draw(StoredDraws),
    /// `glListBase`. This and the next two are no closures, because they decide which lists `glCallLists`
    /// calls, and a call is planned before it runs.
    ListBase(GLuint),
    /// `glPushAttrib`, with its mask.
    PushAttrib(GLbitfield),
    PopAttrib,
    CallList(GLuint),
    /// The offsets of `glCallLists`, to which the list base is added when the step runs.
    CallLists(Vec<GLuint>),
}

impl ListOp {
    /// The entry point under whose name an error in this step is reported.
    pub fn call(&self) -> &'static str {
        match self {
            Self::Command { call, .. } | Self::Fail { call, .. } => call,
            Self::Vertex(call) => call.name(),
            Self::ListBase(_) => "glListBase",
            Self::PushAttrib(_) => "glPushAttrib",
            Self::PopAttrib => "glPopAttrib",
            Self::Draw(_) | Self::CallList(_) => "glCallList",
            Self::CallLists(_) => "glCallLists",
        }
    }
}
