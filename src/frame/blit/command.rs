//! The blit command, the buffers that it affects, and the hash by which it is recognised in a later frame.

use super::{AffineMapping, BlitFragments, BlitMapping, BlitPaint, ShiftMapping};
use crate::base::{Fingerprint, Fingerprinter, Rect, mix};
use crate::frame::{Effect, Planes};
use crate::image::{BlitImage, Opacity};

/// A blit with references to all of its parts, as the renderer reads it.
pub type Blit<'a> = BlitOf<&'a BlitImage, &'a AffineMapping, &'a BlitFragments>;

/// A blit. The type parameters say how it refers to its image, its affine mapping and its per-fragment
/// operations: by index in a recorded command, and by reference while it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct BlitOf<ImageRef, AffineRef, FragmentsRef> {
    pub image: ImageRef,
    /// The pixels that may be drawn. They lie within the surface, and are never empty.
    pub bounds: Rect,
    /// Which texel each pixel takes.
    pub mapping: BlitMapping<AffineRef>,
    /// A colour `0xAARRGGBB` that multiplies each texel.
    pub tint: u32,
    /// How the tinted texel is combined with the buffers.
    pub paint: BlitPaint<FragmentsRef>,
}

impl Blit<'_> {
    /// The tint that leaves texels unchanged: opaque white.
    pub const NO_TINT: u32 = u32::MAX;

    /// Where the blit draws, and which buffers it reads, writes and replaces whole.
    #[inline(always)]
    pub fn effect(&self) -> Effect {
        // Most blits are blended sprites, which need none of the questions below.
        if let BlitPaint::Over | BlitPaint::Add = self.paint {
            let colors = Planes::COLOR;
            return Effect {
                bounds: self.bounds,
                reads: colors,
                writes: colors,
                overwrites: Planes::empty(),
            };
        }
        let writes = self.paint.writes();
        let replaces = matches!(self.paint, BlitPaint::Copy | BlitPaint::Depth)
            && self.image.analysis().opacity == Opacity::Opaque
            && self.mapping.covers(self.bounds);
        let overwrites = if replaces { writes } else { Planes::empty() };
        Effect { bounds: self.bounds, reads: self.paint.reads(), writes, overwrites }
    }

    /// A 128-bit hash of everything that the blit's result depends on. `texels` stands for its images.
    ///
    /// A plain sprite is packed into five words by hand, because hashing it field by field would be most of
    /// the cost of one that stands still. The patterns name every field and variant, so that a new one fails
    /// to compile. An affine mapping and the per-fragment operations are hashed whole.
    #[inline(always)]
    pub fn fingerprint(&self, hasher: &mut Fingerprinter, texels: Fingerprint) -> Fingerprint {
        let Self { image: _, bounds, mapping, tint, paint } = self;
        let (offset, flip, affine) = match mapping {
            BlitMapping::Shift(ShiftMapping { offset, flip }) => (*offset, *flip, None),
            BlitMapping::Affine(affine) => ([0; 2], [false; 2], Some(affine)),
        };
        let (paint_code, fragments) = match paint {
            BlitPaint::Copy => (0, None),
            BlitPaint::Over => (1, None),
            BlitPaint::Add => (2, None),
            BlitPaint::Depth => (3, None),
            BlitPaint::General(fragments) => (4, Some(fragments)),
        };
        // Positions lie within the surface, and offsets within twice its largest size, so 16 bits tell them
        // apart.
        let pack_pair = |first: i32, second: i32| u64::from(first as u16) | u64::from(second as u16) << 16;
        let Rect { x0, y0, x1, y1 } = *bounds;
        let placement = [
            pack_pair(x0, y0) | pack_pair(x1, y1) << 32,
            pack_pair(offset[0], offset[1]) | u64::from(*tint) << 32,
        ];
        let style = paint_code | u128::from(flip[0]) << 8 | u128::from(flip[1]) << 9;
        let plain = mix(texels ^ style, bytemuck::cast(placement));
        if affine.is_none() && fragments.is_none() { plain } else { hasher.of(&(plain, affine, fragments)) }
    }
}
