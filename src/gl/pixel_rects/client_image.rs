//! Images in the client's memory, and the copies that display lists keep of them.

use std::ops::Range;

use fearless_simd::Level;

use super::{Layout, rows};
use crate::base::OutOfMemory;
use crate::gl::GlResult;

/// Bytes that are borrowed a row at a time. They may be the context's own surface, so no borrow lasts
/// while anything renders.
pub trait Memory {
    fn bytes(&self, range: Range<usize>) -> &[u8];
}

/// As [`Memory`], for writing.
pub trait MemoryMut {
    fn bytes_mut(&mut self, range: Range<usize>) -> &mut [u8];

    fn addresses(&self) -> Range<usize>;
}

impl Memory for Vec<u8> {
    fn bytes(&self, range: Range<usize>) -> &[u8] {
        &self[range]
    }
}

/// An image that a command reads.
#[derive(Clone, Copy)]
pub struct Image<'a> {
    pub layout: &'a Layout,
    /// Absent for a null pointer.
    pub memory: Option<&'a dyn Memory>,
    pub simd: Level,
}

impl Image<'_> {
    /// Whether there is any pixel to read.
    pub fn has_pixels(&self) -> bool {
        self.memory.is_some() && !self.layout.is_empty()
    }
}

/// An image that a command writes.
pub struct ImageMut<'a> {
    pub layout: &'a Layout,
    pub memory: &'a mut dyn MemoryMut,
    pub simd: Level,
}

/// An image's own bytes, without what lay between its rows. Pixel transfer comes when the list runs.
pub struct KeptImage {
    layout: Layout,
    bytes: Option<Vec<u8>>,
}

impl KeptImage {
    pub fn copy(image: Image<'_>) -> GlResult<Self> {
        let Some(memory) = image.memory.filter(|_| image.has_pixels()) else {
            return Ok(Self { layout: *image.layout, bytes: None });
        };
        let layout = image.layout.compacted().ok_or(OutOfMemory)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(layout.extent())?;
        for [y, z] in rows(layout.size) {
            bytes.extend_from_slice(memory.bytes(image.layout.locate([0, y, z], layout.size[0] as usize).0));
        }
        Ok(Self { layout, bytes: Some(bytes) })
    }

    pub fn image(&self, simd: Level) -> Image<'_> {
        Image { layout: &self.layout, memory: self.bytes.as_ref().map(|bytes| bytes as &dyn Memory), simd }
    }
}
