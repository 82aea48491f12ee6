//! The image that a blit draws, and how its texels lie in memory.

use std::hash::{Hash, Hasher};

use super::AlphaAnalysis;
use crate::base::{Fingerprint, Fingerprinter, OutOfMemory, Rect, RegionCache, RegionTable, zeroed};

/// The number of spare texels before the first row and after the last. Kernels load groups of 16 texels that
/// hang over the ends of a row, and mask out the ones that they do not want.
const MARGIN: usize = 16;

/// The size of a cache line, in bytes.
const CACHE_LINE: usize = 64;

/// Whether an image's texels are colours `0xAARRGGBB`, or 24-bit depths with an alpha above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageKind {
    Color,
    Depth,
}

/// Everything about an image but its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlitImageDescription {
    pub kind: ImageKind,
    /// The width in texels, from 0 to `MAX_SURFACE_SIZE`.
    pub width: i32,
    /// The height in texels, from 0 to `MAX_SURFACE_SIZE`.
    pub height: i32,
    /// The value of the texels that matched the upload's colour key, if it had one. Its alpha is 0, and no
    /// other texel has this value.
    pub key: Option<u32>,
}

/// An image that never changes. An upload makes a new one, while recorded frames keep the old.
#[derive(Debug)]
pub struct BlitImage {
    /// The fingerprints of the texels by region, by which the parts of a new upload that are as before are
    /// recognised.
    regions: RegionCache,
    description_fingerprint: Fingerprint,
    description: BlitImageDescription,
    analysis: AlphaAnalysis,
    /// The rows, top first and with nothing between them. They begin at the index `start + MARGIN`, which
    /// lies on a cache line.
    storage: Vec<u32>,
    /// The index in `storage` at which the margin before the first row begins.
    start: usize,
}

impl BlitImage {
    /// Makes and analyses an image. `read_row(y, texels)` fills in row `y`, counted from the top.
    pub fn new(
        description: BlitImageDescription,
        mut read_row: impl FnMut(i32, &mut [u32]),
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
        let description_fingerprint = Fingerprinter::default().of(&description);
        Ok(Self {
            regions: RegionCache::default(),
            description_fingerprint,
            description,
            analysis,
            storage,
            start,
        })
    }

    /// The first row in which [`Self::new`] would make a different image from `read_row`, if there is one. `scratch`
    /// must have the length of one row.
    pub fn first_changed_row(&self, read_row: impl Fn(i32, &mut [u32]), scratch: &mut [u32]) -> Option<i32> {
        (0..self.description.height).find(|&y| {
            read_row(y, scratch);
            scratch != self.row(y)
        })
    }

    /// Makes an image of this one's description, whose rows before `first_changed_row` are this one's. It need not
    /// hash again the regions that stay the same.
    pub fn edited(
        &self,
        first_changed_row: i32,
        read_row: impl Fn(i32, &mut [u32]),
    ) -> Result<Self, OutOfMemory> {
        let mut regions = self.regions.clone();
        let image = Self::new(self.description, |y, row| {
            if y < first_changed_row {
                row.copy_from_slice(self.row(y));
            } else {
                read_row(y, row);
                regions.invalidate(0, y as usize, self.row(y), row);
            }
        })?;
        Ok(Self { regions, ..image })
    }

    fn row(&self, y: i32) -> &[u32] {
        &self.texels()[self.index(0, y)..][..self.description.width as usize]
    }

    /// A fingerprint of the description and every texel.
    #[inline]
    pub fn fingerprint(&self) -> Fingerprint {
        self.description_fingerprint ^ self.regions().whole()
    }

    /// A fingerprint of the description, the texels in `area` and their neighbours.
    #[inline]
    pub fn fingerprint_around(&self, area: Rect) -> Fingerprint {
        self.description_fingerprint ^ self.regions().around(area)
    }

    #[inline]
    pub fn description_fingerprint(&self) -> Fingerprint {
        self.description_fingerprint
    }

    #[inline]
    fn regions(&self) -> &RegionTable {
        let width = self.description.width as usize;
        self.regions.table(width, self.description.height as usize, |y| self.row(y as i32))
    }

    /// The rows, top first, with nothing around them.
    pub fn texels_in_rows(&self) -> &[u32] {
        &self.texels()[MARGIN..][..self.bounds().area()]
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

    /// The margin, all rows, a spare row for filters to read below the last, and another margin.
    #[inline]
    pub fn texels(&self) -> &[u32] {
        &self.storage[self.start..]
    }

    /// The index of the texel (`x`, `y`) in [`Self::texels`]. Positions just outside the image continue in
    /// the same steps, into neighbouring rows or the margins.
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (MARGIN as i32 + y * self.description.width + x) as usize
    }

    /// The memory that the texels take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.storage)
    }
}

impl Hash for BlitImage {
    /// Leaves out the texels. A blit depends on only those that it takes, through
    /// [`BlitImage::fingerprint_around`].
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.description_fingerprint.hash(state);
    }
}
