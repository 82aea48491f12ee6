//! The table from handles to images.
//!
//! It is one for the process, since an image can be deleted with no context. Blits avoid its lock through
//! a cache in each context, which any change to the table makes stale.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::base::{check_headroom, fresh_handle};
use crate::frame::ImageId;
use crate::gl::{Context, GlError, GlResult};
use crate::image::BlitImage;

/// A [`Version`]'s number times [`SPREAD`]. It is never 0, and never used twice.
pub type Handle = usize;

static TABLE: Mutex<BTreeMap<Handle, Entry>> = Mutex::new(BTreeMap::new());

/// Counts the times that a handle lost its image.
static CHANGES: AtomicU64 = AtomicU64::new(0);

struct Entry {
    group: Arc<Group>,
    /// Absent until the first upload, and once the group's contexts are gone.
    image: Option<Arc<BlitImage>>,
}

#[derive(Default)]
struct Group {
    /// The size of the images that only frames have held since they were replaced or deleted.
    snapshot_bytes: AtomicUsize,
}

impl Entry {
    fn replace(&mut self, image: Option<Arc<BlitImage>>) {
        if let Some(old) = std::mem::replace(&mut self.image, image) {
            CHANGES.fetch_add(1, Ordering::Release);
            if Arc::strong_count(&old) > 1 {
                self.group.snapshot_bytes.fetch_add(old.bytes(), Ordering::Relaxed);
            }
        }
    }
}

fn unknown_image() -> GlError {
    GlError::invalid_value("the image is NULL, was deleted, or is not from tglGenBlitImage")
}

pub fn delete(handle: Handle) -> GlResult {
    let mut entry = TABLE.lock().remove(&handle).ok_or_else(unknown_image)?;
    entry.replace(None);
    Ok(())
}

/// The images of a group of contexts.
#[derive(Default)]
pub struct Objects(Arc<Group>);

impl Objects {
    pub fn generate(&self) -> GlResult<Handle> {
        let handle = fresh_handle();
        check_headroom()?;
        TABLE.lock().insert(handle, Entry { group: self.0.clone(), image: None });
        Ok(handle)
    }

    pub(super) fn replace(&self, handle: Handle, image: BlitImage) -> GlResult {
        self.with_entry(handle, |entry| entry.replace(Some(Arc::new(image))))
    }

    /// The size of the images that frames have been left holding, since the last call.
    pub(super) fn take_snapshot_bytes(&self) -> usize {
        self.0.snapshot_bytes.swap(0, Ordering::Relaxed)
    }

    fn with_entry<T>(&self, handle: Handle, body: impl FnOnce(&mut Entry) -> T) -> GlResult<T> {
        match TABLE.lock().get_mut(&handle) {
            Some(entry) if Arc::ptr_eq(&entry.group, &self.0) => Ok(body(entry)),
            Some(_) => Err(GlError::invalid_operation(
                "the image belongs to a context that this one does not share with",
            )),
            None => Err(unknown_image()),
        }
    }
}

impl Drop for Objects {
    /// Frees the texels. The handles stay, because hosts often delete their images after their context.
    fn drop(&mut self) {
        for entry in TABLE.lock().values_mut().filter(|entry| Arc::ptr_eq(&entry.group, &self.0)) {
            entry.replace(None);
        }
    }
}

/// A context's cache of the table, indexed by a handle's highest bits.
#[derive(Default)]
pub struct RecentImages(Vec<Recent>);

#[derive(Clone, Default)]
struct Recent {
    handle: Handle,
    changes: u64,
    /// Weak, so that deleting an image frees it at once.
    image: Weak<BlitImage>,
    /// The last of the recorder's generations whose frame held the image, and where.
    held: Option<(u64, ImageId)>,
}

const RECENT_BITS: u32 = 9;

fn slot_of(handle: Handle) -> usize {
    handle >> (usize::BITS - RECENT_BITS)
}

impl RecentImages {
    #[inline(always)]
    fn find(&mut self, handle: Handle) -> Option<&mut Recent> {
        let key = (handle, CHANGES.load(Ordering::Acquire));
        self.0.get_mut(slot_of(handle)).filter(|recent| (recent.handle, recent.changes) == key)
    }
}

impl Context {
    /// The image behind `handle`, or `None` if nothing was uploaded to it.
    pub(super) fn blit_image(&mut self, handle: Handle) -> GlResult<Option<Arc<BlitImage>>> {
        match self.recent_images.find(handle).and_then(|recent| recent.image.upgrade()) {
            Some(image) => Ok(Some(image)),
            None => self.look_up_blit_image(handle),
        }
    }

    /// As [`Self::blit_image`], but as its place in the frame, which now holds it.
    #[inline(always)]
    pub(super) fn held_blit_image(&mut self, handle: Handle) -> GlResult<Option<ImageId>> {
        match self.recent_images.find(handle).and_then(|recent| recent.held) {
            Some((generation, id)) if generation == self.recorder.generation() => Ok(Some(id)),
            _ => self.hold_blit_image(handle),
        }
    }

    #[inline(never)]
    fn hold_blit_image(&mut self, handle: Handle) -> GlResult<Option<ImageId>> {
        // Blits that miss the surface record nothing else, so this is where their memory is bounded.
        self.note_snapshot(0)?;
        let Some(image) = self.blit_image(handle)? else { return Ok(None) };
        let id = self.recorder.frame.blits.hold(image)?;
        if let Some(recent) = self.recent_images.find(handle) {
            recent.held = Some((self.recorder.generation(), id));
        }
        Ok(Some(id))
    }

    #[cold]
    fn look_up_blit_image(&mut self, handle: Handle) -> GlResult<Option<Arc<BlitImage>>> {
        let changes = CHANGES.load(Ordering::Acquire);
        let image = self.shared.images.with_entry(handle, |entry| entry.image.clone())?;
        if let Some(image) = &image {
            self.recent_images.0.resize(1 << RECENT_BITS, Recent::default());
            self.recent_images.0[slot_of(handle)] =
                Recent { handle, changes, image: Arc::downgrade(image), held: None };
        }
        Ok(image)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::image::{BlitImageDescription, ImageKind};

    fn upload(objects: &Objects, handle: Handle) -> Arc<BlitImage> {
        let description = BlitImageDescription { kind: ImageKind::Color, width: 8, height: 8, key: None };
        objects.replace(handle, BlitImage::new(description, |_, _| ()).unwrap()).unwrap();
        objects.with_entry(handle, |entry| entry.image.clone().unwrap()).unwrap()
    }

    #[test]
    fn images_that_are_still_held_count_as_snapshots_when_replaced_or_deleted() {
        let objects = Objects::default();
        let handle = objects.generate().unwrap();
        upload(&objects, handle);
        let replaced = upload(&objects, handle);
        assert_eq!(objects.take_snapshot_bytes(), 0);

        let deleted = upload(&objects, handle);
        delete(handle).unwrap();
        assert_eq!(objects.take_snapshot_bytes(), replaced.bytes() + deleted.bytes());
    }

    #[test]
    fn a_group_frees_its_texels_when_it_ends() {
        let objects = Objects::default();
        let handle = objects.generate().unwrap();
        let image = Arc::downgrade(&upload(&objects, handle));
        drop(objects);
        assert!(image.upgrade().is_none() && delete(handle).is_ok());
    }
}
