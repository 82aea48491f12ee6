//! Pixel buffer objects (`ARB_pixel_buffer_object`), which take the place of the client's memory.
//!
//! While one is bound, a command's pointer is an offset into it. The command holds the buffer's lock
//! throughout, so that lock is always taken before a texture's or a renderer's.

use std::ops::Range;
use std::sync::Arc;

use super::{ImageMemory, ImageMemoryMut};
use crate::gl::constants::*;
use crate::gl::types::GLenum;
use crate::gl::vertices::BufferObject;
use crate::gl::{GlError, GlResult, QueryValue};

/// The two bindings, which belong to `GL_CLIENT_PIXEL_STORE_BIT`.
#[derive(Clone, Default)]
pub struct PixelBuffers {
    /// The buffer that images are written to.
    pub pack: Option<Arc<BufferObject>>,
    /// The buffer that images are read from.
    pub unpack: Option<Arc<BufferObject>>,
}

impl PixelBuffers {
    /// The binding that is called `target`, if it is one of these.
    pub fn binding(&mut self, target: GLenum) -> Option<&mut Option<Arc<BufferObject>>> {
        match target {
            GL_PIXEL_PACK_BUFFER_ARB => Some(&mut self.pack),
            GL_PIXEL_UNPACK_BUFFER_ARB => Some(&mut self.unpack),
            _ => None,
        }
    }

    /// Lets go of a buffer object that has been deleted.
    pub fn unbind(&mut self, buffer: &Arc<BufferObject>) {
        for bound in [&mut self.pack, &mut self.unpack] {
            bound.take_if(|bound| Arc::ptr_eq(bound, buffer));
        }
    }

    /// Answers `glGet*`, or returns `None` if `name` belongs to another topic.
    pub(super) fn get(&self, name: GLenum) -> Option<QueryValue> {
        let bound = match name {
            GL_PIXEL_PACK_BUFFER_BINDING_ARB => &self.pack,
            GL_PIXEL_UNPACK_BUFFER_BINDING_ARB => &self.unpack,
            _ => return None,
        };
        Some(QueryValue::one(bound.as_ref().map_or(0, |buffer| buffer.name)))
    }
}

/// The bytes that a command reaches from its pointer.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The number of bytes from the pointer to the end of the last value.
    pub extent: usize,
    /// The size of the command's data type, of which an offset must be a multiple.
    pub element_bytes: usize,
}

impl Reach {
    /// Finds these bytes from `offset` in a buffer of `size`. Fails unless the buffer has them all.
    pub fn in_buffer(self, offset: usize, size: usize) -> GlResult<Range<usize>> {
        let Self { extent, element_bytes } = self;
        if !offset.is_multiple_of(element_bytes) {
            let cause =
                format_args!("the offset, {offset}, is no multiple of the type's {element_bytes} bytes");
            return Err(GlError::invalid_operation(cause));
        }
        match offset.checked_add(extent) {
            _ if extent == 0 => Ok(0..0),
            Some(end) if end <= size => Ok(offset..end),
            _ => Err(GlError::invalid_operation(format_args!(
                "{extent} bytes at {offset} are not within the pixel buffer's {size}"
            ))),
        }
    }
}

impl ImageMemory for &[u8] {
    fn bytes(&self, range: Range<usize>) -> &[u8] {
        &self[range]
    }
}

impl ImageMemoryMut for &mut [u8] {
    fn bytes_mut(&mut self, range: Range<usize>) -> &mut [u8] {
        &mut self[range]
    }

    fn addresses(&self) -> Range<usize> {
        self.as_ptr().addr()..self.as_ptr().addr() + self.len()
    }
}
