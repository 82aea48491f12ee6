//! The lists in which a frame keeps the large parts of its blits.
//!
//! A frame may have thousands of plain sprites. Keeping the rarer parts out of line makes their commands a
//! third of the size, and holding each image only once spares each sprite two atomic operations on a
//! reference count.

use std::sync::Arc;

use super::command::BlitOf;
use super::{AffineMapping, Blit, BlitFragments, BlitMapping, BlitPaint, BlitTransform};
use crate::base::{ALPHA, OutOfMemory, Rect, push_with, release_vec};
use crate::image::{BlitImage, Opacity};

/// The index of an image among those that a frame holds.
pub type ImageId = u32;

/// A blit as a command stores it: with indices into its frame's [`BlitArenas`] for its image, its affine
/// mapping and its per-fragment operations.
pub type RecordedBlit = BlitOf<ImageId, u32, u32>;

/// The parts that the blits of one frame refer to by index.
#[derive(Default)]
pub struct BlitArenas {
    images: Vec<Arc<BlitImage>>,
    mappings: Vec<AffineMapping>,
    fragments: Vec<BlitFragments>,
}

/// Appends `value`, and returns its index.
fn push<T>(values: &mut Vec<T>, value: T) -> Result<u32, OutOfMemory> {
    push_with(values, || value)?;
    Ok(values.len() as u32 - 1)
}

impl BlitArenas {
    /// Empties the lists and drops their references to images, but keeps their memory.
    pub fn clear(&mut self) {
        self.images.clear();
        self.mappings.clear();
        self.fragments.clear();
    }

    /// Empties the lists, and frees their memory.
    pub fn release(&mut self) {
        let Self { images, mappings, fragments } = self;
        release_vec(images);
        release_vec(mappings);
        release_vec(fragments);
    }

    /// The bytes in use, without spare capacity and without the images' texels.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.images) + size_of_val(&*self.mappings) + size_of_val(&*self.fragments)
    }

    /// Keeps `image` alive until the frame is cleared, and returns the index by which blits refer to it.
    pub fn hold(&mut self, image: Arc<BlitImage>) -> Result<ImageId, OutOfMemory> {
        push(&mut self.images, image)
    }

    #[inline(always)]
    pub fn image(&self, id: ImageId) -> &Arc<BlitImage> {
        &self.images[id as usize]
    }

    /// Makes the simplest blit that gives the same bytes as these arguments, and stores its large parts.
    /// `tint` is a colour `0xAARRGGBB` that multiplies each texel. Returns `None` if the blit can change
    /// nothing within `clip`.
    #[inline(always)]
    pub fn add(
        &mut self,
        id: ImageId,
        transform: &BlitTransform,
        tint: u32,
        paint: BlitPaint<&BlitFragments>,
        clip: Rect,
    ) -> Result<Option<RecordedBlit>, OutOfMemory> {
        let image = self.image(id);
        let analysis = image.analysis();
        let adds_translucency =
            tint & ALPHA != ALPHA || (transform.linear && analysis.opacity != Opacity::Opaque);
        let paint = paint.simplified(if adds_translucency { Opacity::Translucent } else { analysis.opacity });
        let skips_transparent = paint.ignores_transparent();
        if skips_transparent && tint & ALPHA == 0 {
            return Ok(None);
        }
        let needed_texels = if skips_transparent { analysis.visible } else { image.bounds() };
        let Some((mapping, bounds)) = BlitMapping::new(transform, image.bounds(), needed_texels) else {
            return Ok(None);
        };
        let bounds = bounds.intersect(clip);
        if bounds.is_empty() || paint.writes().is_empty() {
            return Ok(None);
        }
        let mapping = match mapping {
            BlitMapping::Shift(shift) => BlitMapping::Shift(shift),
            BlitMapping::Affine(affine) => BlitMapping::Affine(push(&mut self.mappings, affine)?),
        };
        let paint = paint.try_map(|fragments| push(&mut self.fragments, fragments.clone()))?;
        Ok(Some(BlitOf { image: id, bounds, mapping, tint, paint }))
    }

    /// Looks up the parts of a blit that [`Self::add`] returned.
    #[inline(always)]
    pub fn get(&self, blit: &RecordedBlit) -> Blit<'_> {
        let mapping = match blit.mapping {
            BlitMapping::Shift(shift) => BlitMapping::Shift(shift),
            BlitMapping::Affine(index) => BlitMapping::Affine(&self.mappings[index as usize]),
        };
        let Ok(paint) =
            blit.paint.try_map(|index| Ok::<_, std::convert::Infallible>(&self.fragments[index as usize]));
        BlitOf { image: self.image(blit.image), bounds: blit.bounds, mapping, tint: blit.tint, paint }
    }
}
