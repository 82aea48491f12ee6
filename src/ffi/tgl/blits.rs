//! The `tgl*` entry points for blit images and blits.

use std::ptr;

use super::types::{TGLRect, TGLSurface, read_rect, read_surface};
use crate::base::pack_color;
use crate::ffi::boundary::{execute_now, guarded};
use crate::ffi::pointers;
use crate::frame::{Blit, BlitTransform};
use crate::gl::arguments::parse_count;
use crate::gl::types::GLbitfield;
use crate::gl::{GlError, GlResult, blits};

/// An image to blit. Its handle is checked and never dereferenced: a stale one is `GL_INVALID_VALUE`, and
/// one from a context that does not share with the current one is `GL_INVALID_OPERATION`.
pub struct TGLBlitImage {
    _opaque: (),
}

/// As a width or height in a `TGLBlitTransform`: to the source image's edge, or the source rectangle's size.
pub const TGL_WHOLE: i32 = -0x7fff_ffff - 1;

/// Mirrors the source rectangle, left to right.
pub const TGL_BLIT_FLIP_HORIZONTAL: u32 = 1;
/// Mirrors the source rectangle, top to bottom.
pub const TGL_BLIT_FLIP_VERTICAL: u32 = 2;
/// Filters between texels, with no fringe from keyed pixels or from outside the source rectangle.
pub const TGL_BLIT_LINEAR: u32 = 4;

/// A blit takes the source rectangle, flips it, scales it and rotates it. A pixel is drawn when its centre
/// maps into both the source rectangle and the image. Start from `tglBlitTransform`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct TGLBlitTransform {
    /// A width or height of `TGL_WHOLE` reaches the image's edge.
    pub source: TGLRect,
    /// A width or height of `TGL_WHOLE` is the source's. Any other scales.
    pub destination: TGLRect,
    /// Degrees, clockwise on screen.
    pub rotation: f32,
    /// The point that rotation leaves in place, in pixels from the destination's corner.
    pub originX: f32,
    pub originY: f32,
    /// Factors for alpha, red, green and blue, clamped to 0..1.
    pub aTint: f32,
    pub rTint: f32,
    pub gTint: f32,
    pub bTint: f32,
    /// Any of `TGL_BLIT_FLIP_HORIZONTAL`, `TGL_BLIT_FLIP_VERTICAL` and `TGL_BLIT_LINEAR`.
    pub flags: u32,
}

/// A `TGLBlitTransform` that has been checked.
struct BlitArguments {
    transform: BlitTransform,
    /// The colour that multiplies every texel, as `0xAARRGGBB`.
    tint: u32,
}

/// Reads and checks the caller's transform.
///
/// # Safety
/// `transform` is null or can be read.
#[inline(always)]
unsafe fn read_transform(transform: *const TGLBlitTransform) -> GlResult<BlitArguments> {
    // SAFETY: `transform` is null, or the caller vouches that it can be read.
    let [given] =
        unsafe { pointers::read(transform) }.map_err(|_| GlError::invalid_value("transform is NULL"))?;
    let TGLBlitTransform { source, destination, rotation, flags, .. } = given;
    if flags & !(TGL_BLIT_FLIP_HORIZONTAL | TGL_BLIT_FLIP_VERTICAL | TGL_BLIT_LINEAR) != 0 {
        return Err(GlError::invalid_value(format_args!("flags, {flags:#x}, has an unknown bit")));
    }
    let transform = BlitTransform {
        source: [source.x, source.y],
        source_size: [parse_size("source.width", source.width)?, parse_size("source.height", source.height)?],
        destination: [destination.x, destination.y],
        destination_size: [
            parse_size("destination.width", destination.width)?,
            parse_size("destination.height", destination.height)?,
        ],
        rotation,
        origin: [given.originX, given.originY],
        flip: [flags & TGL_BLIT_FLIP_HORIZONTAL != 0, flags & TGL_BLIT_FLIP_VERTICAL != 0],
        linear: flags & TGL_BLIT_LINEAR != 0,
    };
    let tint = [given.rTint, given.gTint, given.bTint, given.aTint];
    let tint = if matches!(tint, [1.0, 1.0, 1.0, 1.0]) { Blit::NO_TINT } else { pack_color(tint) };
    Ok(BlitArguments { transform, tint })
}

/// Checks a width or a height. `TGL_WHOLE` becomes `None`.
#[inline(always)]
fn parse_size(name: &str, size: i32) -> GlResult<Option<u32>> {
    if size == TGL_WHOLE { Ok(None) } else { parse_count(name, size).map(|size| Some(size as u32)) }
}

/// The transform that draws the whole image at (`x`, `y`), unchanged. It needs no context.
pub fn tglBlitTransform(x: i32, y: i32) -> TGLBlitTransform {
    TGLBlitTransform {
        source: TGLRect { x: 0, y: 0, width: TGL_WHOLE, height: TGL_WHOLE },
        destination: TGLRect { x, y, width: TGL_WHOLE, height: TGL_WHOLE },
        rotation: 0.0,
        originX: 0.0,
        originY: 0.0,
        aTint: 1.0,
        rTint: 1.0,
        gTint: 1.0,
        bTint: 1.0,
        flags: 0,
    }
}

/// Makes an empty image, for the current context and those that share with it. NULL on failure.
pub fn tglGenBlitImage() -> *mut TGLBlitImage {
    ptr::without_provenance_mut(execute_now("tglGenBlitImage", |context| context.shared().images.generate()))
}

/// Copies the pixels of `surface`, in any colour or depth format and up to 16384 on a side, into `image`.
///
/// With `applyColorKey`, pixels that match `colorKey` are never drawn. It is a pixel in the surface's format,
/// read as a native integer (three bytes: the first is lowest). Alpha and padding play no part in the match.
/// An upload that changes nothing redraws nothing.
pub unsafe fn tglUploadBlitImage(
    image: *mut TGLBlitImage,
    surface: *const TGLSurface,
    colorKey: u32,
    applyColorKey: bool,
) {
    execute_now("tglUploadBlitImage", |context| {
        // SAFETY: `surface` is null, or describes pixels that can be read during this call.
        let surface = unsafe { read_surface(surface) }?;
        context.blits().upload(image.addr(), &surface, applyColorKey.then_some(colorKey))
    });
}

/// Fills `image` from `rect` of the frame as drawn so far, or from all of it if `rect` is NULL.
///
/// `buffer` is `GL_COLOR_BUFFER_BIT`, which gives an opaque image, or `GL_DEPTH_BUFFER_BIT`. The image has
/// the size of `rect`, and any part of it that lay outside the surface is never drawn.
pub unsafe fn tglCaptureBlitImage(image: *mut TGLBlitImage, rect: *const TGLRect, buffer: GLbitfield) {
    execute_now("tglCaptureBlitImage", |context| {
        // SAFETY: `rect` is null, or the caller passes a rectangle.
        context.blits().capture(image.addr(), unsafe { read_rect(rect) }?, buffer)
    });
}

/// Gives the size of `image`: 0 by 0 before its first upload, and on failure. Either pointer may be NULL.
pub unsafe fn tglGetBlitImageSize(image: *mut TGLBlitImage, width: *mut i32, height: *mut i32) {
    let size = execute_now("tglGetBlitImageSize", |context| context.blits().image_size(image.addr()));
    for (pointer, side) in [width, height].into_iter().zip(size) {
        if !pointer.is_null() {
            // SAFETY: a pointer that is not null has room for one integer.
            unsafe { pointer.write_unaligned(side) };
        }
    }
}

/// Deletes `image`, or does nothing if it is NULL. Calls already recorded still draw it.
///
/// It works on any thread, with or without a context, and after the image's contexts are destroyed.
pub fn tglDeleteBlitImage(image: *mut TGLBlitImage) {
    if !image.is_null() {
        guarded("tglDeleteBlitImage", || blits::delete(image.addr()));
    }
}

/// Draws a colour image, under `GL_BLEND`, the blend function and equation, and the alpha test.
///
/// Every blit counts y from the top, obeys the scissor box and the colour and depth masks, and is never
/// compiled into a list. Without blending, a pixel whose alpha ends up 0 is not drawn.
pub unsafe fn tglBlit(image: *mut TGLBlitImage, transform: *const TGLBlitTransform) {
    execute_now("tglBlit", |context| {
        // SAFETY: `transform` is null, or the caller passes a transform.
        let BlitArguments { transform, tint } = unsafe { read_transform(transform) }?;
        context.blits().blit(image.addr(), &transform, tint)
    });
}

/// As `tglBlit` with blending and the alpha test disabled.
pub unsafe fn tglBlitNoBlend(image: *mut TGLBlitImage, transform: *const TGLBlitTransform) {
    execute_now("tglBlitNoBlend", |context| {
        // SAFETY: `transform` is null, or the caller passes a transform.
        let BlitArguments { transform, tint } = unsafe { read_transform(transform) }?;
        context.blits().blit_unblended(image.addr(), &transform, tint)
    });
}

/// As `tglBlitNoBlend` of the whole image at (`x`, `y`), with no transform or tint.
pub fn tglBlitFast(image: *mut TGLBlitImage, x: i32, y: i32) {
    execute_now("tglBlitFast", |context| {
        context.blits().blit_unblended(image.addr(), &BlitTransform::at([x, y]), Blit::NO_TINT)
    });
}

/// Copies a depth image into the depth buffer at (`x`, `y`), with no depth test. It writes no colour.
pub fn tglBlitZBuffer(image: *mut TGLBlitImage, x: i32, y: i32) {
    execute_now("tglBlitZBuffer", |context| context.blits().blit_depth(image.addr(), [x, y]));
}

/// Draws a colour image and a depth image of one size, such as a captured actor, at (`x`, `y`).
///
/// Each pixel that neither image keys is a fragment at its depth, under the alpha test, the depth test and
/// blending. As with any fragment, its depth is written only while the depth test is enabled.
pub fn tglBlitWithDepth(color: *mut TGLBlitImage, depth: *mut TGLBlitImage, x: i32, y: i32) {
    execute_now("tglBlitWithDepth", |context| {
        context.blits().blit_with_depth(color.addr(), depth.addr(), [x, y])
    });
}
