//! The large parts of a frame's blits.
//!
//! A frame may have thousands of plain sprites. Keeping the rarer parts out of line makes their commands a
//! third of the size, and holding each image once spares them two atomic operations each.

use std::sync::Arc;

use super::command::BlitOf;
use super::{AffineMapping, Blit, BlitFragments, BlitMapping, BlitPaint, BlitTransform};
use crate::base::{ALPHA, OutOfMemory, Rect, push_with};
use crate::image::{BlitImage, Opacity};

/// An image's place among those that a frame holds.
pub type ImageId = u32;

/// A blit whose parts are in its frame's [`BlitArenas`].
pub type RecordedBlit = BlitOf<ImageId, u32, u32>;

#[derive(Default)]
pub struct BlitArenas {
    images: Vec<Arc<BlitImage>>,
    mappings: Vec<AffineMapping>,
    fragments: Vec<BlitFragments>,
}

fn push<T>(values: &mut Vec<T>, value: T) -> Result<u32, OutOfMemory> {
    push_with(values, || value)?;
    Ok(values.len() as u32 - 1)
}

impl BlitArenas {
    pub fn clear(&mut self) {
        self.images.clear();
        self.mappings.clear();
        self.fragments.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.images) + size_of_val(&*self.mappings) + size_of_val(&*self.fragments)
    }

    pub fn hold(&mut self, image: Arc<BlitImage>) -> Result<ImageId, OutOfMemory> {
        push(&mut self.images, image)
    }

    #[inline(always)]
    pub fn image(&self, id: ImageId) -> &Arc<BlitImage> {
        &self.images[id as usize]
    }

    /// The simplest blit that gives these arguments' bytes, or `None` if they can change nothing within `clip`.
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
        let fades = tint & ALPHA != ALPHA || (transform.linear && analysis.opacity != Opacity::Opaque);
        let paint = paint.simplified(if fades { Opacity::Translucent } else { analysis.opacity });
        let needed = match paint.ignores_transparent() {
            true if tint & ALPHA == 0 => return Ok(None),
            true => analysis.visible,
            false => image.bounds(),
        };
        let Some((mapping, bounds)) = BlitMapping::new(transform, image.bounds(), needed) else {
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
