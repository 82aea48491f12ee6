//! A copy of a drawable's picture in the server's format, and the ways to move it to the server and back.

use std::fs::File;
use std::sync::Arc;

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use tgl::host::{HostCanvas, HostSurface, Rect, SurfaceLayout};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat};

use super::{XConnection, XImageFormat};
use crate::error::{XError, XResult};

/// The bytes of a `PutImage` request before its pixels, with the longer length field of BIG-REQUESTS.
const PUT_IMAGE_HEADER_BYTES: usize = 28;

/// A whole picture in the program's memory, as the server wants it, and which parts the server has yet to
/// get.
pub struct ClientImage {
    connection: Arc<XConnection>,
    format: XImageFormat,
    bounds: Rect,
    pixels: MmapMut,
    /// The server's MIT-SHM name for `pixels`, if it has mapped them too.
    segment: Option<Seg>,
    /// For an image with ten bits a channel, which tgl cannot write directly: the same picture with eight.
    eight_bit_pixels: Option<MmapMut>,
    /// Whether the image is new, and has never held the canvas's picture.
    is_blank: bool,
    /// Where the pixels have changed since they were last sent.
    unsent: Vec<Rect>,
    /// Scratch memory in which a rectangle's rows are gathered for `PutImage`.
    request_rows: Vec<u8>,
}

impl ClientImage {
    pub fn new(connection: &Arc<XConnection>, format: XImageFormat, bounds: Rect) -> XResult<Self> {
        let length = format.pitch(bounds.width()) * bounds.height() as usize;
        let eight_bit_pixels = format.ten_bit_layout.map(|_| MmapMut::map_anon(length)).transpose()?;
        let shared = if connection.can_share_memory { share_memory(connection, length).ok() } else { None };
        let segment = shared.as_ref().map(|shared| shared.segment);
        let pixels = match shared {
            Some(shared) => shared.memory,
            None => MmapMut::map_anon(length)?,
        };
        Ok(Self {
            connection: Arc::clone(connection),
            format,
            bounds,
            pixels,
            segment,
            eight_bit_pixels,
            is_blank: true,
            unsent: Vec::new(),
            request_rows: Vec::new(),
        })
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Brings the image up to date with the front buffer of `canvas`, and notes the changed parts as unsent.
    ///
    /// The server reads shared pixels only when it comes to the request, so there must have been a round trip
    /// since the last [`Self::send`].
    pub fn copy_from_canvas(&mut self, canvas: &HostCanvas) -> XResult {
        let bounds = self.bounds;
        let first_new = self.unsent.len();
        let target = self.eight_bit_pixels.as_mut().unwrap_or(&mut self.pixels);
        let surface = as_surface(target, self.format, bounds)?;
        if self.is_blank {
            // A canvas knows its targets by their addresses, and this image may have that of an earlier one.
            canvas.present_whole(surface)?;
            self.unsent.push(bounds);
            self.is_blank = false;
        } else {
            canvas.present(surface, |changed| {
                // Another thread may have resized the canvas.
                self.unsent.extend(changed.iter().filter(|&&rect| bounds.contains(rect)));
            })?;
        }
        if let Some(layout) = self.format.ten_bit_layout
            && let Some(eight_bit_pixels) = &self.eight_bit_pixels
        {
            let pitch = self.format.pitch(bounds.width());
            for rect in &self.unsent[first_new..] {
                for y in rect.y0 as usize..rect.y1 as usize {
                    let bytes = y * pitch + rect.x0 as usize * 4..y * pitch + rect.x1 as usize * 4;
                    let source = &eight_bit_pixels[bytes.clone()];
                    convert_pixels(source, &mut self.pixels[bytes], |pixel| layout.widen(pixel));
                }
            }
        }
        Ok(())
    }

    /// Makes the image's pixels those of the front buffer of `canvas`, with none left to send back.
    pub fn copy_to_canvas(&mut self, canvas: &HostCanvas) -> XResult {
        if let Some(layout) = self.format.ten_bit_layout
            && let Some(eight_bit_pixels) = &mut self.eight_bit_pixels
        {
            convert_pixels(&self.pixels, eight_bit_pixels, |pixel| layout.narrow(pixel));
        }
        let source = self.eight_bit_pixels.as_mut().unwrap_or(&mut self.pixels);
        let surface = as_surface(source, self.format, self.bounds)?;
        let has_alpha = self.format.depth == 32;
        canvas.load_front_buffer(&surface, has_alpha)?;
        // The canvas counts the loaded pixels as changed until they have been presented once.
        canvas.present(surface, |_| ())?;
        self.is_blank = false;
        Ok(())
    }

    /// Makes the next [`Self::send`] send every pixel.
    pub fn mark_all_unsent(&mut self) {
        self.unsent.clear();
        self.unsent.push(self.bounds);
    }

    /// Queues the requests that copy the unsent parts to `drawable`, through the graphics context `gc`.
    pub fn send(&mut self, drawable: u32, gc: u32) -> XResult {
        while let Some(rect) = self.unsent.pop() {
            match self.segment {
                Some(segment) => self.send_shared(drawable, gc, rect, segment)?,
                None => self.send_inline(drawable, gc, rect)?,
            }
        }
        Ok(())
    }

    /// Replaces the pixels with those of `drawable`.
    pub fn fetch(&mut self, drawable: u32) -> XResult {
        let width = self.bounds.width() as u16;
        let height = self.bounds.height() as u16;
        let xcb = self.connection.xcb()?;
        let reply = xcb.get_image(ImageFormat::Z_PIXMAP, drawable, 0, 0, width, height, !0)?.reply()?;
        let pixels = reply.data.get(..self.pixels.len()).ok_or(XError::Mismatch)?;
        self.pixels.copy_from_slice(pixels);
        Ok(())
    }

    /// Tells the server to copy a rectangle out of the memory that it shares.
    fn send_shared(&self, drawable: u32, gc: u32, rect: Rect, segment: Seg) -> XResult {
        let xcb = self.connection.xcb()?;
        let sends_completion_event = false;
        let cookie = xcb.shm_put_image(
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
            ImageFormat::Z_PIXMAP.into(),
            sends_completion_event,
            segment,
            0,
        )?;
        cookie.ignore_error();
        Ok(())
    }

    /// Sends a rectangle's pixels down the connection, in bands of rows that each fit a request.
    fn send_inline(&mut self, drawable: u32, gc: u32, rect: Rect) -> XResult {
        let xcb = self.connection.xcb()?;
        let pixel_size = self.format.bytes_per_pixel();
        let row_bytes = rect.x0 as usize * pixel_size..rect.x1 as usize * pixel_size;
        let image_pitch = self.format.pitch(self.bounds.width());
        let request_pitch = self.format.pitch(rect.width());
        let band_height = ((xcb.maximum_request_bytes() - PUT_IMAGE_HEADER_BYTES) / request_pitch).max(1);
        for top in (rect.y0 as usize..rect.y1 as usize).step_by(band_height) {
            let height = band_height.min(rect.y1 as usize - top);
            self.request_rows.resize(height * request_pitch, 0);
            let image_rows = self.pixels[top * image_pitch..].chunks_exact(image_pitch);
            for (request_row, image_row) in self.request_rows.chunks_exact_mut(request_pitch).zip(image_rows)
            {
                request_row[..row_bytes.len()].copy_from_slice(&image_row[row_bytes.clone()]);
            }
            let cookie = xcb.put_image(
                ImageFormat::Z_PIXMAP,
                drawable,
                gc,
                rect.width() as u16,
                height as u16,
                rect.x0 as i16,
                top as i16,
                0,
                self.format.depth,
                &self.request_rows,
            )?;
            cookie.ignore_error();
        }
        Ok(())
    }
}

impl Drop for ClientImage {
    fn drop(&mut self) {
        if let Some(segment) = self.segment
            && let Ok(xcb) = self.connection.xcb()
            && let Ok(cookie) = xcb.shm_detach(segment)
        {
            cookie.ignore_error();
        }
    }
}

/// Lends `pixels`, which hold an image of `bounds` in `format.surface_format`, as a surface.
fn as_surface(pixels: &mut [u8], format: XImageFormat, bounds: Rect) -> XResult<HostSurface<'_>> {
    let pitch = format.pitch(bounds.width());
    let pixels = pixels.get_mut(..pitch * bounds.height() as usize).ok_or(XError::RequestFailed)?;
    let layout = SurfaceLayout {
        pixels: pixels.as_mut_ptr(),
        width: bounds.width(),
        height: bounds.height(),
        pitch: pitch as isize,
        format: format.surface_format,
    };
    // SAFETY: `pixels` has room for these rows, and stays borrowed for as long as the surface lives.
    unsafe { HostSurface::new(layout) }.map_err(|_| XError::RequestFailed)
}

/// Converts each pixel of four bytes in `source` to the one at the same place in `destination`.
fn convert_pixels(source: &[u8], destination: &mut [u8], convert: impl Fn([u8; 4]) -> [u8; 4]) {
    for (converted, &pixel) in destination.as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
        *converted = convert(pixel);
    }
}

/// Memory that the server has mapped too, and the server's name for it.
struct SharedSegment {
    memory: MmapMut,
    segment: Seg,
}

fn share_memory(connection: &XConnection, length: usize) -> XResult<SharedSegment> {
    let file = File::from(memfd_create(c"tgl-image", MemfdFlags::CLOEXEC).map_err(std::io::Error::from)?);
    file.set_len(length as u64)?;
    // SAFETY: the file has no name by which others could open it, and the server only reads it.
    let memory = unsafe { MmapMut::map_mut(&file) }?;
    let xcb = connection.xcb()?;
    let segment = xcb.generate_id()?;
    let is_read_only = true;
    xcb.shm_attach_fd(segment, file, is_read_only)?.check()?;
    Ok(SharedSegment { memory, segment })
}
