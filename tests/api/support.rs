//! A context for one test, and ways to look at what it drew.
//!
//! Everything here counts y from the top, as the `tgl*` calls do, and gives colours as `0xAARRGGBB`.

use std::ffi::CStr;
use std::ptr;

use tgl::ffi::*;

/// The depth of the far plane, on the scale of [`TestContext::depths`].
pub const FAR: u32 = 0xff_ffff;

/// A context that is current until it is dropped.
pub struct TestContext {
    pub handle: *mut TGLContext,
    pub width: i32,
    pub height: i32,
}

impl TestContext {
    /// With alpha, depth and stencil, and OpenGL's initial state.
    pub fn new(width: i32, height: i32) -> Self {
        Self::with(width, height, TGL_FORMAT_BGRA8888, &[])
    }

    /// `attributes` are names and bits, such as `(GL_ACCUM_RED_BITS, 16)`.
    pub fn with(width: i32, height: i32, format: GLenum, attributes: &[(GLenum, i32)]) -> Self {
        let list: Vec<i32> =
            attributes.iter().flat_map(|&(name, bits)| [name as i32, bits]).chain([0]).collect();
        Self::adopt(unsafe { tglCreateContext(width, height, format, list.as_ptr()) }, width, height)
    }

    /// Another context of this size, which shares this one's objects and is now current.
    pub fn share(&self) -> Self {
        let (width, height) = (self.width, self.height);
        let handle =
            unsafe { tglCreateSharedContext(self.handle, width, height, TGL_FORMAT_BGRA8888, ptr::null()) };
        Self::adopt(handle, width, height)
    }

    fn adopt(handle: *mut TGLContext, width: i32, height: i32) -> Self {
        assert!(tglMakeCurrent(handle), "{}", error_message());
        Self { handle, width, height }
    }

    pub fn make_current(&self) {
        assert!(tglMakeCurrent(self.handle), "{}", error_message());
    }

    /// Makes vertices count pixels from the top left, with z from 0 (near) to 1 (far). The modelview
    /// matrix is left current, and the identity.
    pub fn use_pixel_coordinates(&self) {
        glViewport(0, 0, self.width, self.height);
        glMatrixMode(GL_PROJECTION);
        glLoadIdentity();
        glOrtho(0.0, self.width.into(), self.height.into(), 0.0, 0.0, -1.0);
        glMatrixMode(GL_MODELVIEW);
        glLoadIdentity();
    }

    /// The colours of the own surface, top row first, with every call so far in them. It does not present.
    pub fn colors(&self) -> Vec<u32> {
        let surface = own_surface();
        assert!(matches!(surface.format, TGL_FORMAT_BGRA8888 | TGL_FORMAT_BGRX8888));
        unsafe { surface_bytes(&surface) }
            .as_chunks()
            .0
            .iter()
            .map(|&pixel| u32::from_le_bytes(pixel))
            .collect()
    }

    pub fn color(&self, x: i32, y: i32) -> u32 {
        self.colors()[(y * self.width + x) as usize]
    }

    /// As [`Self::colors`], but through `glReadPixels`, and so in a context of any format.
    pub fn read_colors(&self) -> Vec<u32> {
        self.read(GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV)
    }

    /// In 24 bits, top row first.
    pub fn depths(&self) -> Vec<u32> {
        self.read::<u32>(GL_DEPTH_COMPONENT, GL_UNSIGNED_INT).into_iter().map(|depth| depth >> 8).collect()
    }

    pub fn stencils(&self) -> Vec<u8> {
        self.read(GL_STENCIL_INDEX, GL_UNSIGNED_BYTE)
    }

    fn read<T: Copy + Default>(&self, format: GLenum, kind: GLenum) -> Vec<T> {
        let mut values = vec![T::default(); (self.width * self.height) as usize];
        glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        unsafe { glReadPixels(0, 0, self.width, self.height, format, kind, values.as_mut_ptr().cast()) };
        glPopClientAttrib();
        values.rchunks(self.width as usize).collect::<Vec<_>>().concat()
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        assert!(tglResize(width, height), "{}", error_message());
        (self.width, self.height) = (width, height);
    }

    /// Presents, and returns the dirty rectangles.
    pub fn present(&self) -> Vec<TGLRect> {
        tglPresentBuffer();
        dirty_rects()
    }
}

impl Drop for TestContext {
    fn drop(&mut self) {
        tglDestroyContext(self.handle);
    }
}

pub fn own_surface() -> TGLSurface {
    let mut surface = TGLSurface { pixels: ptr::null_mut(), width: 0, height: 0, pitch: 0, format: 0 };
    unsafe { tglGetSurface(&mut surface) };
    assert!(!surface.pixels.is_null(), "{}", error_message());
    surface
}

pub fn bytes_per_pixel(format: GLenum) -> usize {
    match format {
        TGL_FORMAT_RGB888 | TGL_FORMAT_BGR888 => 3,
        TGL_FORMAT_RGB565 | TGL_FORMAT_XRGB1555 | TGL_FORMAT_ARGB1555 | TGL_FORMAT_RGBA5551
        | TGL_FORMAT_RGBA4444 | TGL_FORMAT_DEPTH16 => 2,
        _ => 4,
    }
}

/// A surface's rows, from the top, without padding.
pub unsafe fn surface_bytes(surface: &TGLSurface) -> Vec<u8> {
    let length = surface.width as usize * bytes_per_pixel(surface.format);
    let row = |y: i32| unsafe {
        std::slice::from_raw_parts(surface.pixels.cast::<u8>().offset((y * surface.pitch) as isize), length)
    };
    (0..surface.height).map(row).collect::<Vec<_>>().concat()
}

/// The rectangles of `tglGetDirtyRects` or `tglGetFrameRects`.
pub fn collect_rects(get: impl FnOnce(*mut *const TGLRect) -> usize) -> Vec<TGLRect> {
    let mut rects = ptr::null();
    (0..get(&mut rects)).map(|i| unsafe { *rects.add(i) }).collect()
}

pub fn dirty_rects() -> Vec<TGLRect> {
    collect_rects(|rects| unsafe { tglGetDirtyRects(rects) })
}

pub fn rect(x: i32, y: i32, width: i32, height: i32) -> TGLRect {
    TGLRect { x, y, width, height }
}

pub fn area(rects: &[TGLRect]) -> i32 {
    rects.iter().map(|rect| rect.width * rect.height).sum()
}

pub fn statistics() -> TGLStatistics {
    let mut statistics = TGLStatistics::default();
    unsafe { tglGetStatistics(&mut statistics, size_of::<TGLStatistics>()) };
    statistics
}

pub fn error_message() -> String {
    unsafe { CStr::from_ptr(tglGetErrorMessage()) }.to_string_lossy().into_owned()
}

/// Takes the pending GL error, which must be `expected`.
#[track_caller]
pub fn assert_error(expected: GLenum) {
    assert_eq!(glGetError(), expected, "the last message is: {}", error_message());
}

#[track_caller]
pub fn assert_no_error() {
    assert_error(GL_NO_ERROR);
}

/// Takes the pending GL error, which must be `expected`, with a message that has `words` in it.
#[track_caller]
pub fn assert_refused(expected: GLenum, words: &str) {
    assert_error(expected);
    assert!(error_message().contains(words), "`{words}` is not in: {}", error_message());
}

pub fn get_integer(name: GLenum) -> i32 {
    let mut values = [0; 16];
    unsafe { glGetIntegerv(name, values.as_mut_ptr()) };
    values[0]
}

/// Clears colour to `color`, and depth and stencil to their clear values.
pub fn clear(color: u32) {
    let [a, r, g, b] = color.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
    glClearColor(r, g, b, a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

/// A quad at the near plane, in pixel coordinates. It leaves `color` current.
pub fn fill(area: TGLRect, color: u32) {
    fill_at(area, 0.0, color);
}

pub fn fill_at(area: TGLRect, depth: f32, color: u32) {
    let [a, r, g, b] = color.to_be_bytes();
    let (right, bottom) = (area.x + area.width, area.y + area.height);
    glColor4ub(r, g, b, a);
    glBegin(GL_QUADS);
    for (x, y) in [(area.x, area.y), (area.x, bottom), (right, bottom), (right, area.y)] {
        glVertex3f(x as f32, y as f32, depth);
    }
    glEnd();
}

pub fn query_result(name: GLuint) -> u32 {
    let mut samples = u32::MAX;
    unsafe { glGetQueryObjectuiv(name, GL_QUERY_RESULT, &mut samples) };
    samples
}

/// The places of the rectangles' pixels, in a picture of this width.
pub fn pixels_of(rects: &[TGLRect], width: i32) -> impl Iterator<Item = usize> {
    let rows = rects.iter().flat_map(|rect| (rect.y..rect.y + rect.height).map(move |y| (rect, y)));
    rows.flat_map(move |(rect, y)| (rect.x..rect.x + rect.width).map(move |x| (y * width + x) as usize))
}
