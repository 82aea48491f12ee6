//! The blit command, and its effect.

use super::{AffineMapping, BlitFragments, BlitMapping, BlitPaint, ShiftMapping};
use crate::base::{Fingerprint, Fingerprinter, Rect};
use crate::frame::{Effect, Planes};
use crate::image::{BlitImage, Opacity};

/// A blit with all of its parts at hand.
pub type Blit<'a> = BlitOf<&'a BlitImage, &'a AffineMapping, &'a BlitFragments>;

/// A blit, with some way of referring to an image, an affine mapping and per-fragment operations.
#[derive(Clone, Copy, Debug)]
pub struct BlitOf<I, A, F> {
    pub image: I,
    /// Within the surface, and not empty. Nothing outside it is drawn.
    pub bounds: Rect,
    pub mapping: BlitMapping<A>,
    /// Multiplies each texel.
    pub tint: u32,
    pub paint: BlitPaint<F>,
}

impl Blit<'_> {
    pub const NO_TINT: u32 = u32::MAX;

    #[inline(always)]
    pub fn effect(&self) -> Effect {
        let writes = self.paint.writes();
        let replaces = matches!(self.paint, BlitPaint::Copy | BlitPaint::Depth)
            && self.image.analysis().opacity == Opacity::Opaque
            && self.mapping.covers(self.bounds);
        let overwrites = if replaces { writes } else { Planes::empty() };
        Effect { bounds: self.bounds, reads: self.paint.reads(), writes, overwrites }
    }

    /// Covers everything that the result depends on. A plain sprite is packed into five words, since field by
    /// field, hashing would be most of a still one's cost.
    #[inline(always)]
    pub fn fingerprint(&self, hasher: &mut Fingerprinter) -> Fingerprint {
        let Self { image, bounds, mapping, tint, paint } = self;
        let (offset, flip, affine) = match mapping {
            BlitMapping::Shift(ShiftMapping { offset, flip }) => (*offset, *flip, None),
            BlitMapping::Affine(affine) => ([0; 2], [false; 2], Some(affine)),
        };
        let (kind, fragments) = match paint {
            BlitPaint::Copy => (0, None),
            BlitPaint::Over => (1, None),
            BlitPaint::Add => (2, None),
            BlitPaint::Depth => (3, None),
            BlitPaint::General(fragments) => (4, Some(fragments)),
        };
        // Positions lie within the surface, and offsets within twice its largest size, so 16 bits tell them apart.
        let pair = |first: i32, second: i32| u64::from(first as u16) | u64::from(second as u16) << 16;
        let packed = [
            kind | u64::from(flip[0]) << 8 | u64::from(flip[1]) << 9 | u64::from(*tint) << 32,
            image.fingerprint() as u64,
            (image.fingerprint() >> 64) as u64,
            pair(bounds.x0, bounds.y0) | pair(bounds.x1, bounds.y1) << 32,
            pair(offset[0], offset[1]),
        ];
        match (affine, fragments) {
            (None, None) => Fingerprinter::of_slice(&packed),
            rest => hasher.of(&(packed, rest)),
        }
    }
}
