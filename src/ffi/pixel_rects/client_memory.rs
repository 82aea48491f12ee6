//! Hands the caller's images to commands, without letting them reach beyond the last pixel.

use std::ffi::c_void;
use std::ops::Range;
use std::slice;

use fearless_simd::Level;

use crate::ffi::boundary::with_context;
use crate::ffi::pointers::null_error;
use crate::gl::pixel_rects::{Image, ImageMut, KeptImage, Layout, Memory, MemoryMut, Store};
use crate::gl::{Context, GlResult};

/// The bytes of an image, which last as long as the call that was given them.
struct ClientMemory {
    start: *mut u8,
    extent: usize,
}

impl ClientMemory {
    fn locate(&self, range: &Range<usize>) -> *mut u8 {
        assert!(range.start < range.end && range.end <= self.extent);
        self.start.wrapping_add(range.start)
    }
}

impl Memory for ClientMemory {
    fn bytes(&self, range: Range<usize>) -> &[u8] {
        // SAFETY: the range is within the image, for which the caller of `listed_with_image` vouches.
        unsafe { slice::from_raw_parts(self.locate(&range), range.len()) }
    }
}

impl MemoryMut for ClientMemory {
    fn bytes_mut(&mut self, range: Range<usize>) -> &mut [u8] {
        // SAFETY: the range is within the image, for which the caller of `write_image` vouches.
        unsafe { slice::from_raw_parts_mut(self.locate(&range), range.len()) }
    }

    fn addresses(&self) -> Range<usize> {
        self.start.addr()..self.start.addr().saturating_add(self.extent)
    }
}

/// A command that reads an image, and that display lists can hold. Only a list copies the image.
///
/// `parse` checks all that it can without a context, so that a list reads no image that is plainly wrong.
///
/// # Safety
/// `pixels` is null, or an image in the layout that `parse` returns.
pub unsafe fn listed_with_image<T: Send + Sync + 'static>(
    call: &'static str,
    pixels: *const c_void,
    parse: impl FnOnce(&Store) -> GlResult<(T, Layout)>,
    command: impl Fn(&mut Context, &T, Image<'_>) -> GlResult + Send + Sync + 'static,
) {
    with_context(call, |context| {
        let (arguments, layout) = match parse(&context.pixel_rects.stores.unpack) {
            Ok(parsed) => parsed,
            Err(error) => return context.submit_error(call, error),
        };
        let memory = ClientMemory { start: pixels.cast_mut().cast(), extent: layout.extent() };
        let memory = (!pixels.is_null()).then_some(&memory as &dyn Memory);
        let image = Image { layout: &layout, memory, simd: context.binding.draw.simd() };
        if !context.lists.is_compiling() {
            return context.execute(|context| command(context, &arguments, image));
        }
        let kept = KeptImage::copy(image)?;
        context.submit(call, move |context| {
            command(context, &arguments, kept.image(context.binding.draw.simd()))
        })
    });
}

/// Lets `command` write an image.
///
/// # Safety
/// `pixels` is null, or has room for an image in `layout`.
pub unsafe fn write_image(
    pixels: *mut c_void,
    layout: &Layout,
    simd: Level,
    command: impl FnOnce(&mut ImageMut<'_>) -> GlResult,
) -> GlResult {
    if pixels.is_null() && !layout.is_empty() {
        return Err(null_error());
    }
    let memory = &mut ClientMemory { start: pixels.cast(), extent: layout.extent() };
    command(&mut ImageMut { layout, memory, simd })
}
