//! Buffer objects (section 2.9).
//!
//! A draw converts what it reads at once, so no frame refers to a buffer and a write never has to copy one.

use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};

use crate::base::{Version, zeroed};
use crate::gl::arguments::parse_count;
use crate::gl::constants::*;
use crate::gl::names::Names;
use crate::gl::types::{GLenum, GLintptr, GLsizeiptr, GLuint};
use crate::gl::{Context, GlError, GlResult, Value};

const USAGES: [GLenum; 9] = [
    GL_STREAM_DRAW,
    GL_STREAM_READ,
    GL_STREAM_COPY,
    GL_STATIC_DRAW,
    GL_STATIC_READ,
    GL_STATIC_COPY,
    GL_DYNAMIC_DRAW,
    GL_DYNAMIC_READ,
    GL_DYNAMIC_COPY,
];

pub type BufferObjects = Mutex<Names<Arc<Buffer>>>;

pub struct Buffer {
    pub name: GLuint,
    contents: RwLock<Contents>,
}

struct Contents {
    bytes: Vec<u8>,
    /// A write that changes no byte keeps it.
    version: Version,
    usage: GLenum,
    access: GLenum,
    mapped: bool,
}

impl Contents {
    fn check_unmapped(&self) -> GlResult {
        if self.mapped { Err(GlError::invalid_operation("the buffer object is mapped")) } else { Ok(()) }
    }

    fn range(&self, offset: GLintptr, size: GLsizeiptr) -> GlResult<std::ops::Range<usize>> {
        self.check_unmapped()?;
        let len = self.bytes.len();
        match (usize::try_from(offset), usize::try_from(size)) {
            (Ok(offset), Ok(size)) if offset + size <= len => Ok(offset..offset + size),
            _ => Err(GlError::invalid_value(format_args!("{size} bytes at {offset} are not within {len}"))),
        }
    }

    fn write(&mut self, offset: usize, data: &[u8]) {
        let bytes = &mut self.bytes[offset..offset + data.len()];
        if bytes != data {
            bytes.copy_from_slice(data);
            self.version = Version::fresh();
        }
    }

    fn unmap(&mut self) {
        if std::mem::take(&mut self.mapped) && self.access != GL_READ_ONLY {
            self.version = Version::fresh();
        }
    }
}

impl Buffer {
    pub fn new(name: GLuint) -> Self {
        let (usage, access) = (GL_STATIC_DRAW, GL_READ_WRITE);
        let contents =
            Contents { bytes: Vec::new(), version: Version::fresh(), usage, access, mapped: false };
        Self { name, contents: RwLock::new(contents) }
    }

    /// Lends the bytes to a draw.
    pub fn read<T>(&self, reader: impl FnOnce(&[u8], Version) -> T) -> GlResult<T> {
        let contents = self.contents.read();
        contents.check_unmapped()?;
        Ok(reader(&contents.bytes, contents.version))
    }

    /// `glBufferData`. `data` gives the bytes, if the caller has any, once their number is known to be valid.
    /// With none, a store of the same size keeps its contents, and a new one is zero.
    pub fn specify<'a>(
        &self,
        size: GLsizeiptr,
        usage: GLenum,
        data: impl FnOnce(usize) -> GlResult<&'a [u8]>,
    ) -> GlResult {
        let size = parse_count("size", size)?;
        if !USAGES.contains(&usage) {
            return Err(GlError::invalid_enum("usage", usage));
        }
        let mut contents = self.contents.write();
        if size != contents.bytes.len() {
            contents.bytes = zeroed(size)?;
            contents.version = Version::fresh();
        }
        contents.unmap();
        (contents.usage, contents.access) = (usage, GL_READ_WRITE);
        contents.write(0, data(size)?);
        Ok(())
    }

    /// `glBufferSubData`.
    pub fn update<'a>(
        &self,
        offset: GLintptr,
        size: GLsizeiptr,
        data: impl FnOnce(usize) -> GlResult<&'a [u8]>,
    ) -> GlResult {
        let mut contents = self.contents.write();
        let range = contents.range(offset, size)?;
        contents.write(range.start, data(range.len())?);
        Ok(())
    }

    /// `glGetBufferSubData`.
    pub fn copy_out(
        &self,
        offset: GLintptr,
        size: GLsizeiptr,
        to: impl FnOnce(&[u8]) -> GlResult,
    ) -> GlResult {
        let contents = self.contents.read();
        to(&contents.bytes[contents.range(offset, size)?])
    }

    /// Nothing else touches the bytes until they are unmapped.
    pub fn map(&self, access: GLenum) -> GlResult<*mut c_void> {
        if !matches!(access, GL_READ_ONLY | GL_WRITE_ONLY | GL_READ_WRITE) {
            return Err(GlError::invalid_enum("access", access));
        }
        let mut contents = self.contents.write();
        contents.check_unmapped()?;
        (contents.mapped, contents.access) = (true, access);
        Ok(contents.bytes.as_mut_ptr().cast())
    }

    pub fn unmap(&self) -> GlResult {
        let mut contents = self.contents.write();
        if !contents.mapped {
            return Err(GlError::invalid_operation("the buffer object is not mapped"));
        }
        contents.unmap();
        Ok(())
    }

    pub fn parameter(&self, name: GLenum) -> GlResult<Value> {
        let contents = self.contents.read();
        Ok(match name {
            GL_BUFFER_SIZE => Value::one(contents.bytes.len() as f64),
            GL_BUFFER_USAGE => Value::one(contents.usage),
            GL_BUFFER_ACCESS => Value::one(contents.access),
            GL_BUFFER_MAPPED => Value::one(contents.mapped),
            _ => return Err(GlError::invalid_enum("pname", name)),
        })
    }

    pub fn pointer(&self, name: GLenum) -> GlResult<*mut c_void> {
        if name != GL_BUFFER_MAP_POINTER {
            return Err(GlError::invalid_enum("pname", name));
        }
        let mut contents = self.contents.write();
        Ok(if contents.mapped { contents.bytes.as_mut_ptr().cast() } else { ptr::null_mut() })
    }
}

impl Context {
    pub fn bind_buffer(&mut self, target: GLenum, name: GLuint) -> GlResult {
        let binding = self.vertices.arrays.binding(target)?;
        *binding = match name {
            0 => None,
            _ => {
                Some(self.shared.buffers.lock().get_or_create(name, || Arc::new(Buffer::new(name)))?.clone())
            }
        };
        Ok(())
    }

    pub fn bound_buffer(&mut self, target: GLenum) -> GlResult<&Buffer> {
        let binding = self.vertices.arrays.binding(target)?;
        binding.as_deref().ok_or_else(|| GlError::invalid_operation("no buffer object is bound to target"))
    }

    /// Other contexts keep the buffer for as long as they have it bound.
    pub fn delete_buffer(&mut self, name: GLuint) {
        if let Some(buffer) = self.shared.buffers.lock().remove(name) {
            buffer.contents.write().unmap();
            self.vertices.arrays.unbind(&buffer);
        }
    }
}
