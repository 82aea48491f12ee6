//! Images in the client's memory, and the copies that display lists keep of them.

use std::ops::Range;

use fearless_simd::Level;

use super::{ImageLayout, rows};
use crate::base::OutOfMemory;
use crate::gl::GlResult;

/// The bytes of an image that is read. They may be the context's own surface, so they are borrowed a row at a
/// time, and never while anything renders.
pub trait ImageMemory {
    /// The bytes at these offsets from the client's pointer.
    fn bytes(&self, range: Range<usize>) -> &[u8];
}

/// The bytes of an image that is written. They too may be the context's own surface, and are borrowed a row
/// at a time.
pub trait ImageMemoryMut {
    /// The bytes at these offsets from the client's pointer.
    fn bytes_mut(&mut self, range: Range<usize>) -> &mut [u8];

    /// The addresses that the whole image spans.
    fn addresses(&self) -> Range<usize>;
}

impl ImageMemory for Vec<u8> {
    fn bytes(&self, range: Range<usize>) -> &[u8] {
        &self[range]
    }
}

/// An image in the client's memory that a command reads.
#[derive(Clone, Copy)]
pub struct UnpackImage<'a> {
    pub layout: &'a ImageLayout,
    /// Absent if the client's pointer was null.
    pub memory: Option<&'a dyn ImageMemory>,
    /// The instruction set with which rows are converted.
    pub simd: Level,
}

impl UnpackImage<'_> {
    /// Whether there is any pixel to read.
    pub fn has_pixels(&self) -> bool {
        self.memory.is_some() && !self.layout.is_empty()
    }
}

/// An image in the client's memory that a command writes.
pub struct PackImage<'a> {
    pub layout: &'a ImageLayout,
    pub memory: &'a mut dyn ImageMemoryMut,
    /// The instruction set with which rows are converted.
    pub simd: Level,
}

/// A display list's copy of an image: its rows, without what lay between them. The pixels are not converted,
/// because pixel transfer applies when the list runs.
pub struct ListImage {
    layout: ImageLayout,
    bytes: Option<Vec<u8>>,
}

impl ListImage {
    pub fn copy(image: UnpackImage<'_>) -> GlResult<Self> {
        let memory = match image.memory {
            Some(memory) if !image.layout.is_empty() => memory,
            _ => return Ok(Self { layout: *image.layout, bytes: None }),
        };
        let layout = image.layout.compacted().ok_or(OutOfMemory)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(layout.extent())?;
        for [y, z] in rows(layout.size) {
            bytes.extend_from_slice(
                memory.bytes(image.layout.locate([0, y, z], layout.size[0] as usize).bytes),
            );
        }
        Ok(Self { layout, bytes: Some(bytes) })
    }

    /// The copy, as an image for a command to read.
    pub fn image(&self, simd: Level) -> UnpackImage<'_> {
        UnpackImage {
            layout: &self.layout,
            memory: self.bytes.as_ref().map(|bytes| bytes as &dyn ImageMemory),
            simd,
        }
    }
}
