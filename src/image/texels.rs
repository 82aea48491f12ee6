//! An image and its texels.

use std::hash::{Hash, Hasher};

use super::AlphaAnalysis;
use crate::base::{Fingerprint, Fingerprinter, OutOfMemory, Rect, zeroed};

/// Texels that can be read before the first row and after the last. Kernels load groups of 16 that hang
/// over the ends of a row, and mask what they don't want.
const MARGIN: usize = 16;

const CACHE_LINE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageKind {
    Color,
    Depth,
}

/// Everything about an image but its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlitImageDescription {
    pub kind: ImageKind,
    /// Neither side is negative, or above `MAX_SURFACE_SIZE`.
    pub width: i32,
    pub height: i32,
    /// The value of the keyed texels, and of no others. Its alpha is 0.
    pub key: Option<u32>,
}

#[derive(Debug)]
pub struct BlitImage {
    /// Of the description and the texels, so an image that is made anew in every frame is known again.
    fingerprint: Fingerprint,
    description: BlitImageDescription,
    analysis: AlphaAnalysis,
    /// Rows with nothing between them, from `start + MARGIN`, which is on a cache line.
    storage: Vec<u32>,
    start: usize,
}

impl BlitImage {
    /// `read_row` gives the texels of each row, counted from the top.
    pub fn new(
        description: BlitImageDescription,
        read_row: impl Fn(i32, &mut [u32]),
    ) -> Result<Self, OutOfMemory> {
        let width = description.width as usize;
        let count = width * description.height as usize;
        let mut storage: Vec<u32> = zeroed(count + width + 2 * MARGIN + CACHE_LINE / size_of::<u32>())?;
        let start = storage[MARGIN..].as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u32>();
        let rows = &mut storage[start + MARGIN..][..count];
        for (y, row) in (0..).zip(rows.chunks_exact_mut(width.max(1))) {
            read_row(y, row);
        }
        let analysis = AlphaAnalysis::of(rows, width)?;
        let fingerprint = Fingerprinter::default().of(&(description, Fingerprinter::of_slice(rows)));
        Ok(Self { fingerprint, description, analysis, storage, start })
    }

    /// Whether [`Self::new`] would make the same image of these arguments. `scratch` has one row's length.
    pub fn matches(
        &self,
        description: BlitImageDescription,
        read_row: impl Fn(i32, &mut [u32]),
        scratch: &mut [u32],
    ) -> bool {
        self.description == description
            && (0..description.height).all(|y| {
                read_row(y, scratch);
                self.texels()[self.index(0, y)..].starts_with(scratch)
            })
    }

    #[inline]
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    #[inline]
    pub fn description(&self) -> BlitImageDescription {
        self.description
    }

    #[inline]
    pub fn analysis(&self) -> &AlphaAnalysis {
        &self.analysis
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect { x0: 0, y0: 0, x1: self.description.width, y1: self.description.height }
    }

    /// All rows, a spare one for filters to read below the last, and the margins around them.
    #[inline]
    pub fn texels(&self) -> &[u32] {
        &self.storage[self.start..]
    }

    /// Where [`Self::texels`] has a texel. It goes on in the same steps outside the image.
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (MARGIN as i32 + y * self.description.width + x) as usize
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.storage)
    }
}

impl Hash for BlitImage {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}
