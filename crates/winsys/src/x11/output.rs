//! Keeps an X window or pixmap in step with a canvas, by sending it only the pixels that it lacks.

use std::sync::Arc;

use tgl::host::HostCanvas;
use x11rb::connection::Connection;

use super::image::ClientImage;
use super::{XConnection, XImageFormat};
use crate::error::XResult;

/// An X window or pixmap that shows the front buffer of a canvas.
pub struct XOutput {
    connection: Arc<XConnection>,
    /// The XID of the window or pixmap.
    drawable: u32,
    /// The graphics context that images are drawn through.
    gc: u32,
    format: XImageFormat,
    /// The whole front buffer, as last sent. It is made when first needed, and again after a resize.
    image: Option<ClientImage>,
    /// Whether the X drawable may no longer have all that was sent to it.
    needs_whole_image: bool,
}

impl XOutput {
    pub fn new(connection: &Arc<XConnection>, drawable: u32, format: XImageFormat) -> XResult<Self> {
        Ok(Self {
            connection: Arc::clone(connection),
            drawable,
            gc: connection.create_gc(drawable)?,
            format,
            image: None,
            needs_whole_image: false,
        })
    }

    /// Makes the next [`Self::send`] send every pixel, because something else has drawn on the X drawable.
    pub fn invalidate(&mut self) {
        self.needs_whole_image = true;
    }

    /// Sends the parts of the front buffer of `canvas` that the X drawable lacks, without waiting for the
    /// server. There must have been a round trip since the last call, or the server may still be reading.
    pub fn send(&mut self, canvas: &HostCanvas) -> XResult {
        let Self { drawable, gc, needs_whole_image, .. } = *self;
        let image = self.image_for(canvas)?;
        image.copy_from_canvas(canvas)?;
        if needs_whole_image {
            image.mark_all_unsent();
        }
        image.send(drawable, gc)?;
        self.needs_whole_image = false;
        Ok(self.connection.xcb()?.flush()?)
    }

    /// Copies the X drawable's pixels into the front buffer of `canvas`. If the X drawable has been freed,
    /// which a pixmap may be before its drawable, the canvas keeps what it has.
    pub fn fetch(&mut self, canvas: &HostCanvas) -> XResult {
        let drawable = self.drawable;
        let image = self.image_for(canvas)?;
        if image.fetch(drawable).is_ok() {
            image.copy_to_canvas(canvas)?;
        }
        Ok(())
    }

    /// The image, which is replaced if its size is not that of `canvas`.
    fn image_for(&mut self, canvas: &HostCanvas) -> XResult<&mut ClientImage> {
        let bounds = canvas.bounds();
        let image = match self.image.take().filter(|image| image.bounds() == bounds) {
            Some(image) => image,
            None => ClientImage::new(&self.connection, self.format, bounds)?,
        };
        Ok(self.image.insert(image))
    }
}

impl Drop for XOutput {
    fn drop(&mut self) {
        self.connection.free_gc(self.gc);
    }
}
