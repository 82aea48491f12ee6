//! `tglSetOption`, which sets how a context renders. Only the debug overlay changes what a present shows.

use crate::ffi::boundary::execute_now;
use crate::gl::arguments::within;
use crate::gl::types::GLenum;
use crate::gl::{GlError, GlResult};
use crate::pool::MAX_THREADS;
use crate::settings::SimdLimit;

/// An option: 0 redraws everything in every frame, and any other value only what changed.
pub const TGL_DIRTY_RECTS: GLenum = 0x7467_0201;
/// An option: the most threads that render a frame, the caller's included, from 1 to 256.
pub const TGL_THREADS: GLenum = 0x7467_0202;
/// An option: unless it is 0, presents outline blits in red, 3D draws in green and redrawn regions in white.
pub const TGL_DEBUG_OVERLAY: GLenum = 0x7467_0203;
/// An option: the highest SIMD level to use, one of the `TGL_SIMD_*` levels of this architecture.
pub const TGL_SIMD_LEVEL: GLenum = 0x7467_0204;

/// The SIMD level that every processor of the architecture has.
pub const TGL_SIMD_BASELINE: i32 = 0x7467_0281;
/// A SIMD level of x86.
pub const TGL_SIMD_SSE4_2: i32 = 0x7467_0282;
/// A SIMD level of x86.
pub const TGL_SIMD_AVX2: i32 = 0x7467_0283;
/// A SIMD level of x86.
pub const TGL_SIMD_AVX512: i32 = 0x7467_0284;
/// The SIMD level of AArch64.
pub const TGL_SIMD_NEON: i32 = 0x7467_0285;

/// Sets TGL_DIRTY_RECTS, TGL_THREADS, TGL_DEBUG_OVERLAY or TGL_SIMD_LEVEL for the current context, after
/// waiting for its queued frames. Returns false if the option or the value cannot be used.
pub fn tglSetOption(option: GLenum, value: i32) -> bool {
    execute_now("tglSetOption", |context| {
        let canvas = context.draw_canvas();
        match option {
            TGL_DIRTY_RECTS => canvas.change_options(|options| options.dirty_rects = value != 0),
            TGL_THREADS => {
                let threads = within("TGL_THREADS", value, 1..=MAX_THREADS as i32)? as usize;
                canvas.change_options(|options| options.threads = threads);
            }
            TGL_DEBUG_OVERLAY => canvas.show_overlay(value != 0),
            TGL_SIMD_LEVEL => {
                let level = parse_level(value)?;
                canvas.change_options(|options| options.simd = level);
            }
            _ => return Err(GlError::invalid_enum("option", option)),
        }
        Ok(true)
    })
}

/// The instruction set for a `TGL_SIMD_*` value. Fails for one of another architecture.
fn parse_level(value: i32) -> GlResult<fearless_simd::Level> {
    let limit = match value {
        TGL_SIMD_BASELINE => Some(SimdLimit::Baseline),
        TGL_SIMD_SSE4_2 => Some(SimdLimit::Sse4_2),
        TGL_SIMD_AVX2 => Some(SimdLimit::Avx2),
        TGL_SIMD_AVX512 => Some(SimdLimit::Avx512),
        TGL_SIMD_NEON => Some(SimdLimit::Neon),
        _ => None,
    };
    limit.and_then(SimdLimit::level).ok_or_else(|| {
        GlError::invalid_value(format_args!(
            "TGL_SIMD_LEVEL is {value:#x}, which is not a level of this architecture"
        ))
    })
}
