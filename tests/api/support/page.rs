//! Memory of the host's to present to.

use tgl::ffi::*;

use super::*;

pub const COLOR_FORMATS: [GLenum; 13] = [
    TGL_FORMAT_RGBA8888,
    TGL_FORMAT_BGRA8888,
    TGL_FORMAT_ARGB8888,
    TGL_FORMAT_ABGR8888,
    TGL_FORMAT_RGB888,
    TGL_FORMAT_BGR888,
    TGL_FORMAT_RGBX8888,
    TGL_FORMAT_BGRX8888,
    TGL_FORMAT_RGB565,
    TGL_FORMAT_XRGB1555,
    TGL_FORMAT_ARGB1555,
    TGL_FORMAT_RGBA5551,
    TGL_FORMAT_RGBA4444,
];

/// What a page holds before anything is written to it.
pub const UNTOUCHED: u8 = 0x5a;

/// A surface at an odd address. Dropping it checks that nothing wrote between or around its rows.
pub struct Page {
    pub surface: TGLSurface,
    memory: Vec<u8>,
}

impl Page {
    pub fn new(context: &TestContext, format: GLenum) -> Self {
        Self::with_padding(context, format, 5, false)
    }

    /// `padding` is in bytes, and `bottom_up` makes the pitch negative.
    pub fn with_padding(context: &TestContext, format: GLenum, padding: i32, bottom_up: bool) -> Self {
        let (width, height) = (context.width, context.height);
        let step = width * bytes_per_pixel(format) as i32 + padding;
        let mut memory = vec![UNTOUCHED; (step * height) as usize + 2];
        let (top, pitch) = if bottom_up { (step * (height - 1), -step) } else { (0, step) };
        let pixels = memory.as_mut_ptr().wrapping_add(1 + top as usize).cast();
        Self { surface: TGLSurface { pixels, width, height, pitch, format }, memory }
    }

    pub fn bytes(&self) -> Vec<u8> {
        unsafe { surface_bytes(&self.surface) }
    }

    /// Of a page in `TGL_FORMAT_BGRA8888`.
    pub fn colors(&self) -> Vec<u32> {
        self.bytes().as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel)).collect()
    }

    /// Presents to the page, and returns the dirty rectangles.
    pub fn present(&mut self) -> Vec<TGLRect> {
        assert!(unsafe { tglPresentBufferTo(&self.surface) }, "{}", error_message());
        dirty_rects()
    }

    pub fn queue(&mut self) -> TGLFrame {
        let frame = unsafe { tglQueueFrame(&self.surface) };
        assert_ne!(frame, 0, "{}", error_message());
        frame
    }

    pub fn scribble(&mut self, area: TGLRect, byte: u8) {
        unsafe { scribble(&self.surface, area, byte) };
    }

    pub fn invalidate(&self, area: Option<TGLRect>) {
        unsafe { tglInvalidateSurface(&self.surface, area.as_ref().map_or(std::ptr::null(), |area| area)) };
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.scribble(rect(0, 0, self.surface.width, self.surface.height), UNTOUCHED);
            assert!(self.memory.iter().all(|&byte| byte == UNTOUCHED), "the padding was written");
        }
    }
}

/// Sets every byte of `area`, which is within the surface.
pub unsafe fn scribble(surface: &TGLSurface, area: TGLRect, byte: u8) {
    let size = bytes_per_pixel(surface.format);
    for y in area.y..area.y + area.height {
        let row = surface.pixels.cast::<u8>().wrapping_offset((y * surface.pitch) as isize);
        unsafe { row.add(area.x as usize * size).write_bytes(byte, area.width as usize * size) };
    }
}

pub fn frame_rects(frame: TGLFrame) -> Vec<TGLRect> {
    collect_rects(|rects| unsafe { tglGetFrameRects(frame, rects) })
}

pub fn lock_surface() -> TGLSurface {
    let mut surface = TGLSurface { pixels: std::ptr::null_mut(), width: 0, height: 0, pitch: 0, format: 0 };
    assert!(unsafe { tglLockSurface(&mut surface) }, "{}", error_message());
    surface
}
