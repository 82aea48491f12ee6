//! What a window system needs of the library, for the GLX and OSMesa crates. It is not a stable interface.
//!
//! The `tgl*` calls give each context a surface of its own. A window system has [`Canvas`]es apart from its
//! [`Context`]s, and hears through [`Drawable`] of the calls after which its users expect to see a picture.
//! Calls that name no context work on the calling thread's, and their failures become its GL errors.

mod canvas;
#[allow(unsafe_code)]
mod context;
mod drawable;

pub use canvas::{Buffers, Canvas};
pub use context::{Context, follow_canvas, release_current};
pub use drawable::Drawable;

pub use crate::base::{MAX_SURFACE_SIZE, Rect};
pub use crate::format::{HostSurface, SurfaceFormat, SurfaceLayout};
pub use crate::gl::binding::Event;

/// The major and minor version of OpenGL that every context has.
pub const GL_VERSION_NUMBER: (i32, i32) = (1, 5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// A side is less than 1, or more than [`MAX_SURFACE_SIZE`].
    Size,
    OutOfMemory,
    /// The context is current on another thread, or between `glBegin` and `glEnd`.
    Busy,
}

impl From<crate::base::OutOfMemory> for Error {
    fn from(_: crate::base::OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
