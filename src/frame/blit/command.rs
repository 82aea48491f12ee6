//! The blit command, and its effect.

use std::hash::{Hash, Hasher};

use super::{AffineMapping, BlitFragments, BlitMapping, BlitPaint, ShiftMapping};
use crate::base::Rect;
use crate::frame::{Effect, Planes};
use crate::image::{Image, Opacity};

/// Its `Hash` covers everything that its result depends on.
pub type Blit<'a> = BlitOf<&'a Image, &'a AffineMapping, &'a BlitFragments>;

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
}

impl Hash for Blit<'_> {
    /// Packs a plain sprite into two writes. Field by field, hashing is most of a still one's cost.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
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
        let pair = |first: i32, second: i32| (first as u32 & 0xffff) | ((second as u32) << 16);
        state.write_u128(image.fingerprint());
        state.write(bytemuck::bytes_of(&[
            pair(bounds.x0, bounds.y0),
            pair(bounds.x1, bounds.y1),
            pair(offset[0], offset[1]),
            *tint,
            u32::from_le_bytes([kind, flip[0].into(), flip[1].into(), affine.is_some().into()]),
        ]));
        if let Some(affine) = affine {
            affine.hash(state);
        }
        if let Some(fragments) = fragments {
            fragments.hash(state);
        }
    }
}
