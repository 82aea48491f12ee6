//! Windows, pixmaps and pbuffers: tgl's own buffers, and the X drawable, if any, that shows the front one.

mod pixmap;
mod window;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32};

use tgl::host::{Event, HostCanvas, HostDrawable, MAX_SURFACE_SIZE, Rect};
use x11rb::protocol::xproto::GetGeometryReply;

use crate::config::FbConfig;
use crate::error::GlxResult;
use crate::x11::{XConnection, XVisual};
use pixmap::XPixmap;
use window::XWindow;

/// What a drawable's front buffer is shown on.
pub enum DrawableKind {
    Window(XWindow),
    Pixmap(XPixmap),
    /// Shown nowhere. `is_largest` is the `GLX_LARGEST_PBUFFER` that it was created with.
    Pbuffer {
        is_largest: bool,
    },
}

/// Something that a GLX context can draw on and read from.
pub struct GlxDrawable {
    pub kind: DrawableKind,
    /// The config that says which buffers the drawable has.
    pub config: &'static FbConfig,
    /// The value from `glXSelectEvent`. It is only kept to be asked for: nothing ever clobbers tgl's buffers.
    pub event_mask: AtomicU32,
    /// The value from `glXSwapInterval*`. It is only kept to be asked for: core X11 has no vertical blank.
    pub swap_interval: AtomicU32,
    /// Whether the last context to be bound to the drawable for drawing had a single-buffered config.
    pub has_single_buffered_context: AtomicBool,
    canvas: HostCanvas,
}

impl GlxDrawable {
    pub fn pbuffer(config: &'static FbConfig, width: i32, height: i32, is_largest: bool) -> GlxResult<Self> {
        Self::new(DrawableKind::Pbuffer { is_largest }, config, Rect::new(0, 0, width, height))
    }

    /// A drawable for the X window `id`, which has `visual`.
    pub fn window(
        connection: &Arc<XConnection>,
        config: &'static FbConfig,
        id: u32,
        visual: XVisual,
    ) -> GlxResult<Self> {
        let window = XWindow::new(connection, config, id, visual)?;
        let bounds = window.query_bounds()?;
        Self::new(DrawableKind::Window(window), config, bounds)
    }

    /// A drawable for the X pixmap `id`, whose front buffer starts with the pixmap's pixels.
    pub fn pixmap(connection: &Arc<XConnection>, config: &'static FbConfig, id: u32) -> GlxResult<Self> {
        let pixmap = XPixmap::new(connection, config, id)?;
        let bounds = pixmap.bounds;
        let drawable = Self::new(DrawableKind::Pixmap(pixmap), config, bounds)?;
        if let DrawableKind::Pixmap(pixmap) = &drawable.kind {
            pixmap.fetch(&drawable.canvas)?;
        }
        Ok(drawable)
    }

    fn new(kind: DrawableKind, config: &'static FbConfig, bounds: Rect) -> GlxResult<Self> {
        Ok(Self {
            kind,
            config,
            event_mask: AtomicU32::new(0),
            swap_interval: AtomicU32::new(0),
            has_single_buffered_context: AtomicBool::new(false),
            canvas: HostCanvas::new(bounds.width(), bounds.height(), config.buffers)?,
        })
    }

    pub fn as_window(&self) -> Option<&XWindow> {
        match &self.kind {
            DrawableKind::Window(window) => Some(window),
            DrawableKind::Pixmap(_) | DrawableKind::Pbuffer { .. } => None,
        }
    }

    /// Whether this is a drawable of the X window `id`.
    pub fn is_on_window(&self, id: u32) -> bool {
        self.as_window().is_some_and(|window| window.id == id)
    }

    /// Whether the drawable was made for a window that is known to have been destroyed since.
    pub fn has_lost_window(&self) -> bool {
        self.as_window().is_some_and(XWindow::was_destroyed)
    }

    /// The size, which for a window is asked of the server. Fails if the window has been destroyed.
    pub fn query_bounds(&self) -> GlxResult<Rect> {
        self.as_window().map_or(Ok(self.canvas.bounds()), XWindow::query_bounds)
    }

    /// Catches up with what X requests have done: takes on a window's size, or a pixmap's pixels.
    pub fn follow_server(&self) -> GlxResult {
        match &self.kind {
            DrawableKind::Window(window) => window.follow_size(&self.canvas),
            DrawableKind::Pixmap(pixmap) => {
                pixmap.send(&self.canvas)?;
                pixmap.fetch(&self.canvas)
            }
            DrawableKind::Pbuffer { .. } => Ok(()),
        }
    }

    /// Renders what this thread has recorded, copies any back buffer to the front, and shows the result.
    pub fn swap(&self) -> GlxResult {
        match &self.kind {
            DrawableKind::Window(window) => window.show(&self.canvas, || Ok(self.canvas.swap()?)),
            // By section 3.3.10 of the GLX 1.4 specification, a pixmap's buffers are never swapped.
            DrawableKind::Pixmap(_) => {
                tgl::ffi::glFlush();
                Ok(())
            }
            DrawableKind::Pbuffer { .. } => Ok(self.canvas.swap()?),
        }
    }

    /// Sends the changes in the front buffer to the server.
    fn flush(&self) -> GlxResult {
        match &self.kind {
            DrawableKind::Window(window) => window.show(&self.canvas, || Ok(())),
            DrawableKind::Pixmap(pixmap) => pixmap.send(&self.canvas),
            DrawableKind::Pbuffer { .. } => Ok(()),
        }
    }

    /// Sends the changes in the front buffer to the server, and waits until it has drawn them.
    fn finish(&self) -> GlxResult {
        self.flush()?;
        match &self.kind {
            DrawableKind::Window(window) => window.connection.sync(),
            DrawableKind::Pixmap(pixmap) => pixmap.connection.sync(),
            DrawableKind::Pbuffer { .. } => Ok(()),
        }
    }
}

impl HostDrawable for GlxDrawable {
    fn takes_outside_pixels(&self) -> bool {
        matches!(self.kind, DrawableKind::Pixmap(_))
    }

    fn canvas(&self) -> &HostCanvas {
        &self.canvas
    }

    fn notify(&self, event: Event) {
        // A GL call has no way to report an X error. The next GLX call on the drawable meets it again.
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
