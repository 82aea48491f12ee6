//! A context for one test, and ways to look at what it drew.

use std::ptr;

use tgl::ffi::*;

use super::{dirty_rects, error_message, own_surface, surface_bytes};

/// The depth of the far plane, in the 24 bits that [`TestContext::depths`] gives.
pub const FAR: u32 = 0xff_ffff;

/// A context that is current until it is dropped.
pub struct TestContext {
    pub handle: *mut TGLContext,
    pub width: i32,
    pub height: i32,
}

impl TestContext {
    /// Makes a context with alpha, depth and stencil, in OpenGL's initial state.
    pub fn new(width: i32, height: i32) -> Self {
        Self::with(width, height, TGL_FORMAT_BGRA8888, &[])
    }

    /// Makes a context in one of the `TGL_FORMAT_*`. Each attribute is a name and a number of bits, such as
    /// `(GL_ACCUM_RED_BITS, 16)`.
    pub fn with(width: i32, height: i32, format: GLenum, attributes: &[(GLenum, i32)]) -> Self {
        let list: Vec<i32> =
            attributes.iter().flat_map(|&(name, bits)| [name as i32, bits]).chain([0]).collect();
        Self::adopt(unsafe { tglCreateContext(width, height, format, list.as_ptr()) }, width, height)
    }

    /// Makes another context of this size current. It shares this one's objects.
    pub fn share(&self) -> Self {
        let Self { width, height, .. } = *self;
        let handle =
            unsafe { tglCreateSharedContext(self.handle, width, height, TGL_FORMAT_BGRA8888, ptr::null()) };
        Self::adopt(handle, width, height)
    }

    /// Takes ownership of a new context, and makes it current.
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

    /// The colours of the context's own surface as `0xAARRGGBB`, top row first. This renders every call so
    /// far, but does not present.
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

    /// The colour of one pixel, with y counted from the top.
    pub fn color(&self, x: i32, y: i32) -> u32 {
        self.colors()[(y * self.width + x) as usize]
    }

    /// The colours as `0xAARRGGBB`, top row first. They come from `glReadPixels`, so the context may have any
    /// format.
    pub fn read_colors(&self) -> Vec<u32> {
        self.read(GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV)
    }

    /// The depths in 24 bits, top row first.
    pub fn depths(&self) -> Vec<u32> {
        self.read::<u32>(GL_DEPTH_COMPONENT, GL_UNSIGNED_INT).into_iter().map(|depth| depth >> 8).collect()
    }

    /// The stencil values, top row first.
    pub fn stencils(&self) -> Vec<u8> {
        self.read(GL_STENCIL_INDEX, GL_UNSIGNED_BYTE)
    }

    /// Reads the whole surface as one `T` for each pixel, top row first.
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
        self.width = width;
        self.height = height;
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

/// The values of `TGL_SIMD_LEVEL` on this architecture. A processor that lacks one uses its best instead.
pub const SIMD_LEVELS: &[i32] = if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
    &[TGL_SIMD_BASELINE, TGL_SIMD_SSE4_2, TGL_SIMD_AVX2, TGL_SIMD_AVX512]
} else if cfg!(target_arch = "aarch64") {
    &[TGL_SIMD_BASELINE, TGL_SIMD_NEON]
} else {
    &[TGL_SIMD_BASELINE]
};
