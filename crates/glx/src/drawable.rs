//! Windows, pixmaps and pbuffers: a canvas, and the X drawable that shows its front buffer.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use parking_lot::Mutex;
use tgl::host::{self, Event, HostCanvas, MAX_SURFACE_SIZE, Rect};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, GetGeometryReply};

use crate::config::FbConfig;
use crate::error::{GlxError, GlxResult};
use crate::x11::{ClientImage, XConnection, XImageFormat};

/// How many viewports a frame can use before each of them costs a round trip.
const KNOWN_VIEWPORTS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawableKind {
    Window,
    Pixmap,
    Pbuffer { largest: bool },
}

pub struct GlxDrawable {
    pub kind: DrawableKind,
    pub config: &'static FbConfig,
    /// Kept only to be asked for: no event is ever due, because nothing clobbers a canvas.
    pub event_mask: AtomicU32,
    /// Likewise: core X11 has no vertical blank to wait for.
    pub swap_interval: AtomicU32,
    canvas: HostCanvas,
    /// A pbuffer has none.
    output: Option<XOutput>,
}

/// An X window or pixmap.
struct XOutput {
    server: Arc<XConnection>,
    id: u32,
    gc: u32,
    format: XImageFormat,
    /// The whole front buffer, as last sent. Made when first needed.
    image: Mutex<Option<ClientImage>>,
    /// The X drawable may no longer have all that was sent.
    is_spoilt: AtomicBool,
    /// Those set since the size last changed.
    viewports: Mutex<VecDeque<Rect>>,
}

impl GlxDrawable {
    pub fn pbuffer(config: &'static FbConfig, width: i32, height: i32, largest: bool) -> GlxResult<Self> {
        Self::new(DrawableKind::Pbuffer { largest }, config, Rect::new(0, 0, width, height), None)
    }

    /// On the X window or pixmap `id`, whose pixels have their red in `red_mask`.
    pub fn showing_on(
        server: &Arc<XConnection>,
        kind: DrawableKind,
        config: &'static FbConfig,
        id: u32,
        red_mask: u32,
    ) -> GlxResult<Self> {
        let connection = server.xcb()?;
        let geometry = connection.get_geometry(id)?.reply().map_err(|_| GlxError::BadPixmap(id))?;
        if geometry.root != connection.setup().roots.get(config.screen).ok_or(GlxError::BadMatch)?.root {
            return Err(GlxError::BadMatch);
        }
        let output = XOutput {
            server: Arc::clone(server),
            id,
            format: XImageFormat::of(connection.setup(), geometry.depth, red_mask)
                .ok_or(GlxError::BadMatch)?,
            gc: server.create_gc(id)?,
            image: Mutex::default(),
            is_spoilt: AtomicBool::new(false),
            viewports: Mutex::default(),
        };
        Self::new(kind, config, bounds_of(&geometry), Some(output))
    }

    fn new(
        kind: DrawableKind,
        config: &'static FbConfig,
        bounds: Rect,
        output: Option<XOutput>,
    ) -> GlxResult<Self> {
        let canvas = HostCanvas::new(bounds.width(), bounds.height(), config.buffers)?;
        Ok(Self { kind, config, event_mask: 0.into(), swap_interval: 0.into(), canvas, output })
    }

    /// The X window or pixmap.
    pub fn x_id(&self) -> Option<u32> {
        self.output.as_ref().map(|output| output.id)
    }

    /// The size that the server has now. Fails if a window has been destroyed.
    pub fn true_bounds(&self) -> GlxResult<Rect> {
        let Some(window) = self.window() else { return Ok(self.canvas.bounds()) };
        let geometry = window.server.xcb()?.get_geometry(window.id)?.reply();
        Ok(bounds_of(&geometry.map_err(|_| GlxError::GlxBadDrawable(window.id))?))
    }

    /// Catches up with what X requests have done to it: a window's size, or a pixmap's pixels.
    pub fn follow_server(&self) -> GlxResult {
        let Some(output) = &self.output else { return Ok(()) };
        if self.kind == DrawableKind::Window {
            return self.resize(output, self.true_bounds()?);
        }
        self.flush()?;
        self.load()
    }

    /// Makes a pixmap's pixels the front buffer's. A GLX pixmap may outlive its X pixmap, and then keeps
    /// what it has.
    pub fn load(&self) -> GlxResult {
        let Some(pixmap) = &self.output else { return Ok(()) };
        pixmap.with_image(self.canvas.bounds(), |image| {
            if image.get(&*pixmap.server.xcb()?, pixmap.id).is_ok() {
                image.update(|surface, _| {
                    self.canvas.load_front_buffer(&surface, pixmap.format.depth == 32)?;
                    // The pixmap has these pixels, so they are not to be sent back.
                    self.canvas.present(surface, |_| ())
                })?;
            }
            Ok(())
        })
    }

    /// Makes the next frame go out whole.
    pub fn note_x_drawing(&self) {
        if let Some(window) = self.window() {
            window.is_spoilt.store(true, Relaxed);
        }
    }

    pub fn swap(&self) -> GlxResult {
        match (self.window(), self.kind) {
            (Some(window), _) => self.show(window, || Ok(self.canvas.swap()?)),
            // Section 3.3.10: a pixmap's buffers are never swapped.
            (_, DrawableKind::Pixmap) => {
                tgl::ffi::glFlush();
                Ok(())
            }
            _ => Ok(self.canvas.swap()?),
        }
    }

    fn window(&self) -> Option<&XOutput> {
        self.output.as_ref().filter(|_| self.kind == DrawableKind::Window)
    }

    fn flush(&self) -> GlxResult {
        match &self.output {
            Some(window) if self.kind == DrawableKind::Window => self.show(window, || Ok(())),
            Some(pixmap) => pixmap.server.sync().and_then(|()| self.send_changes(pixmap)),
            None => Ok(()),
        }
    }

    /// One round trip does three jobs: it shows that the server has read the last frame out of the image,
    /// that the watcher has the latest exposures, and what size the window has. It overlaps `render`, so
    /// the reply is seldom waited for.
    fn show(&self, window: &XOutput, render: impl FnOnce() -> GlxResult) -> GlxResult {
        let connection = window.server.xcb()?;
        let geometry = connection.get_geometry(window.id)?;
        connection.flush()?;
        let rendered = render();
        let geometry = geometry.reply().map_err(|_| GlxError::GlxBadDrawable(window.id))?;
        rendered?;
        if window.server.watcher().take_exposed(window.id) {
            self.note_x_drawing();
        }
        self.send_changes(window)?;
        self.resize(window, bounds_of(&geometry))
    }

    fn send_changes(&self, output: &XOutput) -> GlxResult {
        let connection = output.server.xcb()?;
        output.with_image(self.canvas.bounds(), |image| {
            image.update(|surface, rects| self.canvas.present(surface, |stale| rects.extend(stale)))?;
            image.put(&connection, output.id, output.gc, output.is_spoilt.swap(false, Relaxed))
        })?;
        Ok(connection.flush()?)
    }

    fn resize(&self, window: &XOutput, bounds: Rect) -> GlxResult {
        if bounds != self.canvas.bounds() {
            self.canvas.resize(bounds.width(), bounds.height())?;
            window.viewports.lock().clear();
        }
        Ok(())
    }

    /// Asking for the size would wait for the server to copy the last frame, so it takes a reason: the
    /// watcher has news, or the program sets a viewport that it has not used at this size.
    fn may_have_resized(&self, event: Event) -> bool {
        let Some(window) = self.window() else { return false };
        if let Event::Viewport(viewport) = event {
            let mut known = window.viewports.lock();
            if known.contains(&viewport) {
                return false;
            }
            known.truncate(KNOWN_VIEWPORTS - 1);
            known.push_front(viewport);
            return true;
        }
        window.server.watcher().take_configured(window.id)
    }
}

impl host::HostDrawable for GlxDrawable {
    fn canvas(&self) -> &HostCanvas {
        &self.canvas
    }

    fn notify(&self, event: Event) {
        // A GL call has no way to report an X error. The next GLX call on the drawable meets it again.
        let _ = match event {
            Event::Clear | Event::Viewport(_) if self.may_have_resized(event) => self.follow_server(),
            Event::Flush => self.flush(),
            Event::Finish => {
                self.flush().and_then(|()| self.output.as_ref().map_or(Ok(()), |output| output.server.sync()))
            }
            Event::Clear | Event::Viewport(_) | Event::ReadPixels => Ok(()),
        };
    }
}

impl XOutput {
    fn with_image(&self, bounds: Rect, body: impl FnOnce(&mut ClientImage) -> GlxResult) -> GlxResult {
        let mut slot = self.image.lock();
        let image = slot.take().filter(|image| image.bounds() == bounds);
        body(slot.insert(image.map_or_else(|| ClientImage::new(&self.server, self.format, bounds), Ok)?))
    }
}

impl Drop for XOutput {
    fn drop(&mut self) {
        self.server.free_gc(self.gc);
    }
}

/// A window may be larger than any canvas, and is then drawn only in part.
fn bounds_of(geometry: &GetGeometryReply) -> Rect {
    let limit = |side: u16| i32::from(side).min(MAX_SURFACE_SIZE);
    Rect::new(0, 0, limit(geometry.width), limit(geometry.height))
}
