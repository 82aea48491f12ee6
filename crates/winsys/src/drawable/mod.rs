//! Windows, pixmaps and pbuffers: tgl's own buffers, and the X drawable, if any, that shows the front one.

mod pixmap;
mod window;

use std::sync::Arc;

use tgl::host::{BufferConfig, Event, HostCanvas, HostDrawable, MAX_SURFACE_SIZE, Rect};
use x11rb::protocol::xproto::GetGeometryReply;

use crate::error::XResult;
use crate::x11::{XConnection, XVisual};
use pixmap::XPixmap;
pub use window::XWindow;

/// What a drawable's front buffer is shown on.
pub enum DrawableKind {
    Window(XWindow),
    Pixmap(XPixmap),
    /// Shown nowhere.
    Pbuffer,
}

/// Something that a context can draw on and read from.
pub struct Drawable {
    pub kind: DrawableKind,
    canvas: HostCanvas,
}

impl Drawable {
    pub fn pbuffer(buffers: BufferConfig, width: i32, height: i32) -> XResult<Self> {
        Self::new(DrawableKind::Pbuffer, buffers, Rect::new(0, 0, width, height))
    }

    /// A drawable for the X window `id`, which has `visual` and must be on `screen`.
    pub fn window(
        connection: &Arc<XConnection>,
        buffers: BufferConfig,
        screen: usize,
        id: u32,
        visual: XVisual,
    ) -> XResult<Self> {
        let window = XWindow::new(connection, screen, id, visual)?;
        let bounds = window.query_bounds()?;
        Self::new(DrawableKind::Window(window), buffers, bounds)
    }

    /// A drawable for the X pixmap `id`, whose front buffer starts with the pixmap's pixels. They are taken to
    /// have the colour masks of `visual`.
    pub fn pixmap(
        connection: &Arc<XConnection>,
        buffers: BufferConfig,
        visual: XVisual,
        id: u32,
    ) -> XResult<Self> {
        let pixmap = XPixmap::new(connection, visual, id)?;
        let bounds = pixmap.bounds;
        let drawable = Self::new(DrawableKind::Pixmap(pixmap), buffers, bounds)?;
        if let DrawableKind::Pixmap(pixmap) = &drawable.kind {
            pixmap.fetch(&drawable.canvas)?;
        }
        Ok(drawable)
    }

    fn new(kind: DrawableKind, buffers: BufferConfig, bounds: Rect) -> XResult<Self> {
        Ok(Self { kind, canvas: HostCanvas::new(bounds.width(), bounds.height(), buffers)? })
    }

    pub fn as_window(&self) -> Option<&XWindow> {
        match &self.kind {
            DrawableKind::Window(window) => Some(window),
            DrawableKind::Pixmap(_) | DrawableKind::Pbuffer => None,
        }
    }

    /// Whether the drawable was made for a window that is known to have been destroyed since.
    pub fn has_lost_window(&self) -> bool {
        self.as_window().is_some_and(XWindow::was_destroyed)
    }

    /// The size, which for a window is asked of the server. Fails if the window has been destroyed.
    pub fn query_bounds(&self) -> XResult<Rect> {
        self.as_window().map_or(Ok(self.canvas.bounds()), XWindow::query_bounds)
    }

    /// Catches up with what X requests have done: takes on a window's size, or a pixmap's pixels.
    pub fn follow_server(&self) -> XResult {
        match &self.kind {
            DrawableKind::Window(window) => window.follow_size(&self.canvas),
            DrawableKind::Pixmap(pixmap) => {
                pixmap.send(&self.canvas)?;
                pixmap.fetch(&self.canvas)
            }
            DrawableKind::Pbuffer => Ok(()),
        }
    }

    /// Renders what this thread has recorded, copies any back buffer to the front, and shows the result.
    pub fn swap(&self) -> XResult {
        match &self.kind {
            DrawableKind::Window(window) => window.show(&self.canvas, || Ok(self.canvas.swap()?)),
            // Neither GLX nor EGL ever swaps a pixmap's buffers.
            DrawableKind::Pixmap(_) => {
                tgl::ffi::glFlush();
                Ok(())
            }
            DrawableKind::Pbuffer => Ok(self.canvas.swap()?),
        }
    }

    /// Sends the changes in the front buffer to the server.
    fn flush(&self) -> XResult {
        match &self.kind {
            DrawableKind::Window(window) => window.show(&self.canvas, || Ok(())),
            DrawableKind::Pixmap(pixmap) => pixmap.send(&self.canvas),
            DrawableKind::Pbuffer => Ok(()),
        }
    }

    /// Sends the changes in the front buffer to the server, and waits until it has drawn them.
    pub fn finish(&self) -> XResult {
        self.flush()?;
        match &self.kind {
            DrawableKind::Window(window) => window.connection.sync(),
            DrawableKind::Pixmap(pixmap) => pixmap.connection.sync(),
            DrawableKind::Pbuffer => Ok(()),
        }
    }
}

impl HostDrawable for Drawable {
    fn takes_outside_pixels(&self) -> bool {
        matches!(self.kind, DrawableKind::Pixmap(_))
    }

    fn canvas(&self) -> &HostCanvas {
        &self.canvas
    }

    fn notify(&self, event: Event) {
        // A GL call has no way to report an X error. The next GLX or EGL call on the drawable meets it again.
        let _ = match (event, self.as_window()) {
            (Event::Clear, Some(window)) => window.before_clear(&self.canvas),
            (Event::Viewport(viewport), Some(window)) => window.after_viewport(&self.canvas, viewport),
            (Event::Flush, _) => self.flush(),
            (Event::Finish, _) => self.finish(),
            (Event::Clear | Event::Viewport(_) | Event::ReadPixels, _) => Ok(()),
        };
    }
}

/// The size of the canvas for an X drawable. One that is larger than any canvas is drawn only in part.
fn canvas_bounds(geometry: &GetGeometryReply) -> Rect {
    let limit = |side: u16| i32::from(side).min(MAX_SURFACE_SIZE);
    Rect::new(0, 0, limit(geometry.width), limit(geometry.height))
}
