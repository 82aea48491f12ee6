//! The blit command, and its effect.

use std::sync::Arc;

use super::{BlitMapping, BlitPaint, BlitTransform};
use crate::base::{ALPHA, Rect};
use crate::frame::{Effect, Planes};
use crate::image::{Image, Opacity};

/// Its `Hash` covers everything that its result depends on.
#[derive(Clone, Debug, Hash)]
pub struct Blit {
    pub image: Arc<Image>,
    /// Within the surface, and not empty. Nothing outside it is drawn.
    pub bounds: Rect,
    pub mapping: BlitMapping,
    /// Multiplies each texel.
    pub tint: u32,
    pub paint: BlitPaint,
}

impl Blit {
    pub const NO_TINT: u32 = u32::MAX;

    /// `None` if it can change nothing within `clip`.
    #[inline]
    pub fn new(
        image: Arc<Image>,
        transform: &BlitTransform,
        tint: u32,
        paint: BlitPaint,
        clip: Rect,
    ) -> Option<Self> {
        let analysis = image.analysis();
        let fades = tint & ALPHA != ALPHA || (transform.linear && analysis.opacity != Opacity::Opaque);
        let paint = paint.simplified(fades || analysis.opacity == Opacity::Translucent);
        let needed = match paint.ignores_transparent() {
            true if tint & ALPHA == 0 => return None,
            true => analysis.visible,
            false => image.bounds(),
        };
        let (mapping, bounds) = BlitMapping::new(transform, image.bounds(), needed)?;
        let bounds = bounds.intersect(clip);
        (!bounds.is_empty() && !paint.writes().is_empty()).then_some(Self {
            image,
            bounds,
            mapping,
            tint,
            paint,
        })
    }

    #[inline]
    pub fn effect(&self) -> Effect {
        let writes = self.paint.writes();
        let replaces = matches!(self.paint, BlitPaint::Copy | BlitPaint::Depth)
            && self.image.analysis().opacity == Opacity::Opaque
            && self.mapping.covers(self.bounds);
        let overwrites = if replaces { writes } else { Planes::empty() };
        Effect { bounds: self.bounds, reads: self.paint.reads(), writes, overwrites }
    }
}
