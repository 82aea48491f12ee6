//! A drawable's picture in the server's format, and the ways to send it there.

use std::fs::File;
use std::sync::Arc;

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use tgl::host::{self, HostSurface, Rect, SurfaceLayout};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat as Layout};
use x11rb::xcb_ffi::XCBConnection;

use super::{XConnection, XImageFormat};
use crate::error::{GlxError, GlxResult};

/// The bytes of a `PutImage` request before its pixels, with the length of BIG-REQUESTS.
const PUT_IMAGE_HEADER: usize = 28;

pub struct ClientImage {
    server: Arc<XConnection>,
    format: XImageFormat,
    bounds: Rect,
    memory: MmapMut,
    /// The server's name for `memory`, if it has mapped it too.
    segment: Option<Seg>,
    /// Where the pixels have changed since the last `put`.
    changed: Vec<Rect>,
    /// A rectangle's rows, gathered for `PutImage`.
    request: Vec<u8>,
}

impl ClientImage {
    pub fn new(server: &Arc<XConnection>, format: XImageFormat, bounds: Rect) -> GlxResult<Self> {
        let length = format.pitch(bounds.width()) * bounds.height() as usize;
        let (memory, segment) = match server.shares_memory.then(|| share(server, length)) {
            Some(Ok((memory, segment))) => (memory, Some(segment)),
            _ => (MmapMut::map_anon(length)?, None),
        };
        Ok(Self {
            server: Arc::clone(server),
            format,
            bounds,
            memory,
            segment,
            changed: Vec::new(),
            request: Vec::new(),
        })
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Lends the pixels to `write`, which lists what it changes. The server reads shared pixels when it comes
    /// to a request, so there must have been a round trip since the last `put`.
    pub fn update(
        &mut self,
        write: impl FnOnce(HostSurface, &mut Vec<Rect>) -> std::result::Result<(), host::HostError>,
    ) -> GlxResult {
        let layout = SurfaceLayout {
            pixels: self.memory.as_mut_ptr(),
            width: self.bounds.width(),
            height: self.bounds.height(),
            pitch: self.pitch() as isize,
            format: self.format.format,
        };
        // SAFETY: `memory` has this layout and stays borrowed, and no caller keeps the surface.
        let surface = unsafe { HostSurface::new(layout) }.map_err(|_| GlxError::BadImplementation)?;
        Ok(write(surface, &mut self.changed)?)
    }

    /// Queues the requests that copy what has changed, or the `whole` image, to `drawable`.
    pub fn put(&mut self, connection: &XCBConnection, drawable: u32, gc: u32, whole: bool) -> GlxResult {
        if whole {
            self.changed.splice(.., [self.bounds]);
        }
        while let Some(rect) = self.changed.pop() {
            // Another thread may have resized the canvas.
            if self.bounds.contains(rect) {
                self.put_rect(connection, drawable, gc, rect)?;
            }
        }
        Ok(())
    }

    fn put_rect(&mut self, connection: &XCBConnection, drawable: u32, gc: u32, rect: Rect) -> GlxResult {
        let Some(segment) = self.segment else {
            return self.put_inline(connection, drawable, gc, rect);
        };
        let cookie = connection.shm_put_image(
            drawable,
            gc,
            self.bounds.width() as u16,
            self.bounds.height() as u16,
            rect.x0 as u16,
            rect.y0 as u16,
            rect.width() as u16,
            rect.height() as u16,
            rect.x0 as i16,
            rect.y0 as i16,
            self.format.depth,
            Layout::Z_PIXMAP.into(),
            false,
            segment,
            0,
        )?;
        cookie.ignore_error();
        Ok(())
    }

    /// Replaces the pixels with those of `drawable`.
    pub fn get(&mut self, connection: &XCBConnection, drawable: u32) -> GlxResult {
        let (width, height) = (self.bounds.width() as u16, self.bounds.height() as u16);
        let reply = connection.get_image(Layout::Z_PIXMAP, drawable, 0, 0, width, height, !0)?.reply()?;
        let pixels = reply.data.get(..self.memory.len()).ok_or(GlxError::BadMatch)?;
        self.memory.copy_from_slice(pixels);
        Ok(())
    }

    fn pitch(&self) -> usize {
        self.format.pitch(self.bounds.width())
    }

    /// Sends the pixels down the connection, in bands that fit a request.
    fn put_inline(&mut self, connection: &XCBConnection, drawable: u32, gc: u32, rect: Rect) -> GlxResult {
        let size = self.format.format.bytes_per_pixel();
        let columns = rect.x0 as usize * size..rect.x1 as usize * size;
        let (pitch, sent_pitch) = (self.pitch(), self.format.pitch(rect.width()));
        let band_height = ((connection.maximum_request_bytes() - PUT_IMAGE_HEADER) / sent_pitch).max(1);
        for top in (rect.y0 as usize..rect.y1 as usize).step_by(band_height) {
            let height = band_height.min(rect.y1 as usize - top);
            self.request.resize(height * sent_pitch, 0);
            let rows = self.memory[top * pitch..].chunks_exact(pitch);
            for (sent, row) in self.request.chunks_exact_mut(sent_pitch).zip(rows) {
                sent[..columns.len()].copy_from_slice(&row[columns.clone()]);
            }
            let cookie = connection.put_image(
                Layout::Z_PIXMAP,
                drawable,
                gc,
                rect.width() as u16,
                height as u16,
                rect.x0 as i16,
                top as i16,
                0,
                self.format.depth,
                &self.request,
            )?;
            cookie.ignore_error();
        }
        Ok(())
    }
}

impl Drop for ClientImage {
    fn drop(&mut self) {
        if let (Some(segment), Ok(connection)) = (self.segment, self.server.xcb())
            && let Ok(cookie) = connection.shm_detach(segment)
        {
            cookie.ignore_error();
        }
    }
}

/// Memory that the server has mapped too.
fn share(server: &XConnection, length: usize) -> GlxResult<(MmapMut, Seg)> {
    let file = File::from(memfd_create(c"tgl-image", MemfdFlags::CLOEXEC).map_err(std::io::Error::from)?);
    file.set_len(length as u64)?;
    // SAFETY: the file has no name, and the server only reads it.
    let memory = unsafe { MmapMut::map_mut(&file) }?;
    let connection = server.xcb()?;
    let segment = connection.generate_id()?;
    connection.shm_attach_fd(segment, file, true)?.check()?;
    Ok((memory, segment))
}
