//! Hands the caller's images to commands, without letting them reach beyond the last pixel.

use std::ffi::c_void;
use std::ops::Range;
use std::slice;

use fearless_simd::Level;

use crate::ffi::boundary::with_context;
use crate::ffi::pointers::null_error;
use crate::gl::pixel_rects::{
    ImageLayout, ImageMemory, ImageMemoryMut, ListImage, PackImage, PixelStore, UnpackImage,
};
use crate::gl::{Context, GlResult};

/// The bytes of an image, which last as long as the call that was given them.
struct ClientMemory {
    /// The caller's pointer.
    start: *mut u8,
    /// The number of bytes from `start` to the end of the last pixel.
    extent: usize,
}

impl ClientMemory {
    /// The address of the first of some bytes. Panics unless they are all within the image.
    fn locate(&self, range: &Range<usize>) -> *mut u8 {
        assert!(range.start < range.end && range.end <= self.extent);
        self.start.wrapping_add(range.start)
    }
}

impl ImageMemory for ClientMemory {
    fn bytes(&self, range: Range<usize>) -> &[u8] {
        // SAFETY: the range is within the image, for which the caller of `execute_or_compile_with_image`
        // vouches.
        unsafe { slice::from_raw_parts(self.locate(&range), range.len()) }
    }
}

impl ImageMemoryMut for ClientMemory {
    fn bytes_mut(&mut self, range: Range<usize>) -> &mut [u8] {
        // SAFETY: the range is within the image, for which the caller of `write_image` vouches.
        unsafe { slice::from_raw_parts_mut(self.locate(&range), range.len()) }
    }

    fn addresses(&self) -> Range<usize> {
        self.start.addr()..self.start.addr().saturating_add(self.extent)
    }
}

/// Runs a command that reads an image, or adds it to the display list being compiled, or both. Only a list
/// copies the image.
///
/// `parse` is given the unpack modes, and returns the command's other arguments and the image's layout. It
/// checks all that it can without a context, so that a list reads no image that is plainly wrong.
///
/// # Safety
/// `pixels` is null, or an image in the layout that `parse` returns.
pub unsafe fn execute_or_compile_with_image<T: Send + Sync + 'static>(
    call: &'static str,
    pixels: *const c_void,
    parse: impl FnOnce(&PixelStore) -> GlResult<(T, ImageLayout)>,
    command: impl Fn(&mut Context, &T, UnpackImage<'_>) -> GlResult + Send + Sync + 'static,
) {
    with_context(call, |context| {
        let (arguments, layout) = match parse(&context.pixel_rects().stores.unpack) {
            Ok(parsed) => parsed,
            Err(error) => return context.submit_error(call, error),
        };
        let memory = ClientMemory { start: pixels.cast_mut().cast(), extent: layout.extent() };
        let memory = (!pixels.is_null()).then_some(&memory as &dyn ImageMemory);
        let image = UnpackImage { layout: &layout, memory, simd: context.draw_canvas().simd() };
        if !context.lists().is_compiling() {
            return context.execute(|context| command(context, &arguments, image));
        }
        let copy = ListImage::copy(image)?;
        context.submit(call, move |context| {
            command(context, &arguments, copy.image(context.draw_canvas().simd()))
        })
    });
}

/// Lets `command` write an image to the caller's memory, converting rows with the instruction set `simd`.
///
/// # Safety
/// `pixels` is null, or has room for an image in `layout`.
pub unsafe fn write_image(
    pixels: *mut c_void,
    layout: &ImageLayout,
    simd: Level,
    command: impl FnOnce(&mut PackImage<'_>) -> GlResult,
) -> GlResult {
    if pixels.is_null() && !layout.is_empty() {
        return Err(null_error());
    }
    let memory = &mut ClientMemory { start: pixels.cast(), extent: layout.extent() };
    command(&mut PackImage { layout, memory, simd })
}
