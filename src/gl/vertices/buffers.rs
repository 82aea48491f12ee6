//! Buffer objects (section 2.9).
//!
//! A draw call converts what it reads at once, so no frame refers to a buffer, and a write never has to copy
//! one.

use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;

use crate::base::{Version, zeroed};
use crate::gl::arguments::parse_count;
use crate::gl::constants::*;
use crate::gl::names::ObjectNames;
use crate::gl::types::{GLenum, GLintptr, GLsizeiptr, GLuint};
use crate::gl::{GlError, GlResult, QueryValue};
use crate::platform::{Mutex, RwLock};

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

/// The buffer objects of a group of contexts that share their objects.
#[derive(Default)]
pub struct BufferObjects(Mutex<ObjectNames<Arc<BufferObject>>>);

impl BufferObjects {
    /// `glGenBuffers`. Reserves up to `count` unused names, as `deliver` takes them from the iterator.
    pub fn generate(
        &self,
        count: usize,
        deliver: impl FnOnce(&mut dyn Iterator<Item = GLuint>) -> GlResult,
    ) -> GlResult {
        deliver(&mut self.0.lock().generate(count)?)
    }

    /// `glIsBuffer`.
    pub fn contains(&self, name: GLuint) -> bool {
        self.0.lock().get(name).is_some()
    }

    /// The buffer called `name`, which is made empty if there is none yet.
    pub(super) fn get_or_create(&self, name: GLuint) -> GlResult<Arc<BufferObject>> {
        Ok(self.0.lock().get_or_create(name, || Arc::new(BufferObject::new(name)))?.clone())
    }

    /// Frees `name`, and unmaps and returns its buffer if it had one.
    pub fn remove(&self, name: GLuint) -> Option<Arc<BufferObject>> {
        let buffer = self.0.lock().remove(name)?;
        buffer.contents.write().unmap();
        Some(buffer)
    }
}

/// One buffer object. Contexts on several threads may use it at once.
pub struct BufferObject {
    pub name: GLuint,
    contents: RwLock<BufferStore>,
}

/// A buffer object's data store, and its state.
struct BufferStore {
    bytes: Vec<u8>,
    /// Identifies the bytes, for the cache of converted draw calls. A write that changes no byte keeps it.
    version: Version,
    usage: GLenum,
    /// The argument of the last `glMapBuffer`.
    access: GLenum,
    mapped: bool,
}

impl BufferStore {
    fn check_unmapped(&self) -> GlResult {
        if self.mapped { Err(GlError::invalid_operation("the buffer object is mapped")) } else { Ok(()) }
    }

    /// The `size` bytes at `offset`. Fails if they are not all within the store, or if it is mapped.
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

    /// Ends any mapping. The program may have written through it, so the bytes get a new version.
    fn unmap(&mut self) {
        if std::mem::take(&mut self.mapped) && self.access != GL_READ_ONLY {
            self.version = Version::fresh();
        }
    }
}

impl BufferObject {
    pub fn new(name: GLuint) -> Self {
        let contents = BufferStore {
            bytes: Vec::new(),
            version: Version::fresh(),
            usage: GL_STATIC_DRAW,
            access: GL_READ_WRITE,
            mapped: false,
        };
        Self { name, contents: RwLock::new(contents) }
    }

    /// Lends the bytes and their version to `reader`. Fails while the buffer is mapped.
    pub fn read<T>(&self, reader: impl FnOnce(&[u8], Version) -> T) -> GlResult<T> {
        let contents = self.contents.read();
        contents.check_unmapped()?;
        Ok(reader(&contents.bytes, contents.version))
    }

    /// `glBufferData`. `data` is asked for the caller's bytes once `size` is known to be valid, and returns
    /// none for a null pointer. A store of the same size then keeps its contents, and a new one is zero.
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
        contents.usage = usage;
        contents.access = GL_READ_WRITE;
        contents.write(0, data(size)?);
        Ok(())
    }

    /// `glBufferSubData`. `data` is asked for the caller's bytes once their range is known to be valid.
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

    /// `glGetBufferSubData`, which lends the bytes to `to`.
    pub fn copy_out(
        &self,
        offset: GLintptr,
        size: GLsizeiptr,
        to: impl FnOnce(&[u8]) -> GlResult,
    ) -> GlResult {
        let contents = self.contents.read();
        to(&contents.bytes[contents.range(offset, size)?])
    }

    /// `glMapBuffer`. The library does not touch the bytes until they are unmapped.
    pub fn map(&self, access: GLenum) -> GlResult<*mut c_void> {
        if !matches!(access, GL_READ_ONLY | GL_WRITE_ONLY | GL_READ_WRITE) {
            return Err(GlError::invalid_enum("access", access));
        }
        let mut contents = self.contents.write();
        contents.check_unmapped()?;
        contents.mapped = true;
        contents.access = access;
        Ok(contents.bytes.as_mut_ptr().cast())
    }

    /// `glUnmapBuffer`.
    pub fn unmap(&self) -> GlResult {
        let mut contents = self.contents.write();
        if !contents.mapped {
            return Err(GlError::invalid_operation("the buffer object is not mapped"));
        }
        contents.unmap();
        Ok(())
    }

    /// `glGetBufferParameteriv`.
    pub fn parameter(&self, name: GLenum) -> GlResult<QueryValue> {
        let contents = self.contents.read();
        Ok(match name {
            GL_BUFFER_SIZE => QueryValue::one(contents.bytes.len() as f64),
            GL_BUFFER_USAGE => QueryValue::one(contents.usage),
            GL_BUFFER_ACCESS => QueryValue::one(contents.access),
            GL_BUFFER_MAPPED => QueryValue::one(contents.mapped),
            _ => return Err(GlError::invalid_enum("pname", name)),
        })
    }

    /// `glGetBufferPointerv`.
    pub fn pointer(&self, name: GLenum) -> GlResult<*mut c_void> {
        if name != GL_BUFFER_MAP_POINTER {
            return Err(GlError::invalid_enum("pname", name));
        }
        let mut contents = self.contents.write();
        Ok(if contents.mapped { contents.bytes.as_mut_ptr().cast() } else { ptr::null_mut() })
    }
}
