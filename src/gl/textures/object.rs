//! A texture object, and every change to its contents.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::Mutex;

use super::description::Description;
use super::parameters::Parameters;
use super::sampling::{Sampling, SamplingCache};
use crate::gl::GlResult;
use crate::gl::types::GLuint;
use crate::texture::{MipLevel, TextureKind};

pub(super) struct Texture {
    pub name: GLuint,
    pub shape: TextureKind,
    /// The name is free again, though other contexts may still have the object bound.
    deleted: AtomicBool,
    /// That of `contents`, for contexts to watch without the lock.
    revision: AtomicU64,
    contents: Mutex<Contents>,
}

impl Texture {
    pub fn new(name: GLuint, shape: TextureKind) -> Arc<Self> {
        Arc::new(Self { name, shape, deleted: false.into(), revision: 0.into(), contents: Mutex::default() })
    }

    #[inline]
    pub fn is_deleted(&self) -> bool {
        self.deleted.load(Ordering::Relaxed)
    }

    pub fn mark_deleted(&self) {
        self.deleted.store(true, Ordering::Relaxed);
    }

    /// Rises with each change to the contents.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Relaxed)
    }

    pub fn contents(&self) -> impl Deref<Target = Contents> {
        self.contents.lock()
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut Contents) -> T) -> T {
        let mut contents = self.contents.lock();
        let result = change(&mut contents);
        self.revision.store(contents.revision, Ordering::Relaxed);
        result
    }

    /// `None` while the texture is incomplete.
    pub fn sampling(&self) -> Option<Sampling> {
        let Contents { parameters, images, cache, .. } = &mut *self.contents.lock();
        cache.get(self.shape, parameters, images)
    }
}

pub(super) struct TextureImage {
    pub description: Description,
    /// Absent if a side is 0.
    pub texels: Option<Arc<MipLevel>>,
}

#[derive(Default)]
pub(super) struct Contents {
    parameters: Parameters,
    /// At each `Place::index`.
    images: Vec<Option<TextureImage>>,
    cache: SamplingCache,
    revision: u64,
    new_bytes: usize,
}

impl Contents {
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    pub fn set_parameters(&mut self, parameters: Parameters) {
        if self.parameters != parameters {
            self.parameters = parameters;
            self.note_change();
        }
    }

    pub fn image(&self, index: usize) -> Option<&TextureImage> {
        self.images.get(index)?.as_ref()
    }

    /// Gives an image its description. If it has that already it keeps its texels, so that writing the same
    /// ones again changes nothing. Returns whether they are new, and so all zeros.
    pub fn define(&mut self, index: usize, description: Description) -> GlResult<bool> {
        let Description { size, border, .. } = description;
        let old = self.image(index);
        if old.is_some_and(|old| old.description == description) {
            return Ok(false);
        }
        let texels = if size.contains(&0) { None } else { Some(Arc::new(MipLevel::new(size, border)?)) };
        self.new_bytes += texels.as_ref().map_or(0, |level| size_of_val(level.padded()));
        if self.images.len() <= index {
            self.images.resize_with(index + 1, || None);
        }
        self.images[index] = Some(TextureImage { description, texels });
        self.note_change();
        Ok(true)
    }

    /// Stores texels within one row of an image that has some.
    pub fn write(&mut self, index: usize, position: [u32; 3], texels: &[u32]) -> GlResult {
        let level = self.images[index].as_mut().and_then(|image| image.texels.as_mut());
        let level = level.expect("the image has texels");
        let [x, y, z] = position;
        if level.row(y, z)[x as usize..][..texels.len()] == *texels {
            return Ok(());
        }
        // First, or the cache's own reference would make the write copy the level.
        self.cache.clear();
        self.revision += 1;
        let shared = Arc::strong_count(level) > 1;
        MipLevel::write(level, position, texels)?;
        if shared {
            self.new_bytes += size_of_val(level.padded());
        }
        Ok(())
    }

    /// The size of the levels that have been made or copied, since the last call.
    pub fn take_new_bytes(&mut self) -> usize {
        std::mem::take(&mut self.new_bytes)
    }

    fn note_change(&mut self) {
        self.cache.clear();
        self.revision += 1;
    }
}
