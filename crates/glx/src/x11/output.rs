//! Keeps an X window or pixmap in step with a canvas, by sending it only the pixels that it lacks.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use tgl::host::HostCanvas;
use tgl::platform::Mutex;
use x11rb::connection::Connection;

use super::image::ClientImage;
use super::{XConnection, XImageFormat};
use crate::error::GlxResult;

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
    /// A number that no other output in the process has.
    number: usize,
    /// For a window, the `number` of the output that last sent to it. All outputs to one window share this.
    last_sender: Option<Arc<AtomicUsize>>,
}

impl XOutput {
    /// An output to a window. Another of the program's connections may have its own output to the same
    /// window.
    pub fn to_window(connection: &Arc<XConnection>, window: u32, format: XImageFormat) -> GlxResult<Self> {
        Self::new(connection, window, format, Some(last_sender_to(window)))
    }

    /// An output to a pixmap. What others draw there is kept, and reaches the canvas through [`Self::fetch`].
    pub fn to_pixmap(connection: &Arc<XConnection>, pixmap: u32, format: XImageFormat) -> GlxResult<Self> {
        Self::new(connection, pixmap, format, None)
    }

    fn new(
        connection: &Arc<XConnection>,
        drawable: u32,
        format: XImageFormat,
        last_sender: Option<Arc<AtomicUsize>>,
    ) -> GlxResult<Self> {
        static NEXT_NUMBER: AtomicUsize = AtomicUsize::new(1);
        Ok(Self {
            connection: Arc::clone(connection),
            drawable,
            gc: connection.create_gc(drawable)?,
            format,
            image: None,
            needs_whole_image: false,
            number: NEXT_NUMBER.fetch_add(1, Relaxed),
            last_sender,
        })
    }

    /// Makes the next [`Self::send`] send every pixel, because something else has drawn on the X drawable.
    pub fn invalidate(&mut self) {
        self.needs_whole_image = true;
    }

    /// Sends the parts of the front buffer of `canvas` that the X drawable lacks, without waiting for the
    /// server. There must have been a round trip since the last call, or the server may still be reading.
    pub fn send(&mut self, canvas: &HostCanvas) -> GlxResult {
        if let Some(last_sender) = &self.last_sender
            && last_sender.swap(self.number, Relaxed) != self.number
        {
            self.invalidate();
        }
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
    /// which a pixmap may be before its GLX pixmap, the canvas keeps what it has.
    pub fn fetch(&mut self, canvas: &HostCanvas) -> GlxResult {
        let drawable = self.drawable;
        let image = self.image_for(canvas)?;
        if image.fetch(drawable).is_ok() {
            image.copy_to_canvas(canvas)?;
        }
        Ok(())
    }

    /// The image, which is replaced if its size is not that of `canvas`.
    fn image_for(&mut self, canvas: &HostCanvas) -> GlxResult<&mut ClientImage> {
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

/// Finds or makes the record of which output last sent to `window`.
///
/// Windows are told apart by XID alone, because one server has many names. Two servers' windows with the same
/// XID only cost some whole frames.
fn last_sender_to(window: u32) -> Arc<AtomicUsize> {
    static LAST_SENDERS: Mutex<BTreeMap<u32, Weak<AtomicUsize>>> = Mutex::new(BTreeMap::new());
    let mut last_senders = LAST_SENDERS.lock();
    last_senders.retain(|_, last_sender| last_sender.strong_count() > 0);
    let last_sender = last_senders.get(&window).and_then(Weak::upgrade).unwrap_or_default();
    last_senders.insert(window, Arc::downgrade(&last_sender));
    last_sender
}
