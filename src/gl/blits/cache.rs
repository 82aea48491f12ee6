//! A context's cache of the table of blit images, which lets a blit find its image without taking a lock.

use std::sync::{Arc, Weak};

use super::handles::replacement_count;
use super::{BlitImageHandle, BlitImageObjects};
use crate::base::Version;
use crate::frame::ImageId;
use crate::gl::GlResult;
use crate::gl::binding::Binding;
use crate::gl::recorder::Recorder;
use crate::image::BlitImage;

/// The cache has an entry for each value of this many of a handle's highest bits.
const INDEX_BITS: u32 = 9;

/// A direct-mapped cache from handles to images. It is empty until the first look-up.
#[derive(Default)]
pub struct BlitImageCache(Vec<CachedBlitImage>);

#[derive(Clone, Default)]
struct CachedBlitImage {
    handle: BlitImageHandle,
    /// How many images had been replaced or deleted when this entry was made. Any more make it stale.
    replacement_count: u64,
    /// Weak, so that deleting an image frees it at once.
    image: Weak<BlitImage>,
    /// Where the image was last put in a frame.
    in_frame: Option<ImageInFrame>,
}

#[derive(Clone, Copy)]
struct ImageInFrame {
    /// The frame's version, which tells whether it is still the one being recorded.
    version: Version,
    id: ImageId,
}

fn index_of(handle: BlitImageHandle) -> usize {
    handle >> (usize::BITS - INDEX_BITS)
}

impl BlitImageCache {
    /// The image behind `handle`, or `None` if nothing was uploaded to it.
    pub fn image(
        &mut self,
        images: &BlitImageObjects,
        handle: BlitImageHandle,
    ) -> GlResult<Option<Arc<BlitImage>>> {
        match self.find(handle).and_then(|entry| entry.image.upgrade()) {
            Some(image) => Ok(Some(image)),
            None => self.fetch(images, handle),
        }
    }

    /// Where the recorded frame has the image behind `handle`, or `None` if nothing was uploaded to it.
    /// Adding the image to the frame may first render and empty the frame.
    #[inline(always)]
    pub fn image_id(
        &mut self,
        images: &BlitImageObjects,
        recorder: &mut Recorder,
        binding: &Binding,
        handle: BlitImageHandle,
    ) -> GlResult<Option<ImageId>> {
        match self.find(handle).and_then(|entry| entry.in_frame) {
            Some(ImageInFrame { version, id }) if version == recorder.frame.version => Ok(Some(id)),
            _ => self.add_to_frame(images, recorder, binding, handle),
        }
    }

    /// The entry for `handle`, if it is there and up to date.
    #[inline(always)]
    fn find(&mut self, handle: BlitImageHandle) -> Option<&mut CachedBlitImage> {
        let now = replacement_count();
        self.0
            .get_mut(index_of(handle))
            .filter(|entry| entry.handle == handle && entry.replacement_count == now)
    }

    #[inline(never)]
    fn add_to_frame(
        &mut self,
        images: &BlitImageObjects,
        recorder: &mut Recorder,
        binding: &Binding,
        handle: BlitImageHandle,
    ) -> GlResult<Option<ImageId>> {
        // Blits that miss the surface record no command, so this check is the only bound on their memory.
        recorder.render_if_full(binding)?;
        let Some(image) = self.image(images, handle)? else { return Ok(None) };
        let id = recorder.frame.blits.hold(image)?;
        if let Some(entry) = self.find(handle) {
            entry.in_frame = Some(ImageInFrame { version: recorder.frame.version, id });
        }
        Ok(Some(id))
    }

    /// Looks `handle` up in the table, under its lock, and remembers the answer.
    #[cold]
    fn fetch(
        &mut self,
        images: &BlitImageObjects,
        handle: BlitImageHandle,
    ) -> GlResult<Option<Arc<BlitImage>>> {
        // The count is read first, so a replacement during the look-up leaves the new entry stale.
        let replacement_count = replacement_count();
        let image = images.image(handle)?;
        if let Some(image) = &image {
            self.0.resize(1 << INDEX_BITS, CachedBlitImage::default());
            self.0[index_of(handle)] =
                CachedBlitImage { handle, replacement_count, image: Arc::downgrade(image), in_frame: None };
        }
        Ok(image)
    }
}
