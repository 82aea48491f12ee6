//! From a surface's pixels to an image's texels.
//!
//! A mapping is an exact integer function of a pixel's absolute position, and knows nothing of the clip.
//! So a clipped blit is a crop of the unclipped one, however tiles cut it.

use std::array::from_fn;
use std::ops::Range;

use glam::DVec2;

use crate::base::{MAX_SURFACE_SIZE, Rect};

/// Where a blit takes its texels, and where it puts them. Pairs are x, then y.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlitTransform {
    pub source: [i32; 2],
    /// `None` reaches the image's edge.
    pub source_size: [Option<u32>; 2],
    pub destination: [i32; 2],
    /// `None` is the source's.
    pub destination_size: [Option<u32>; 2],
    /// Degrees, clockwise on screen, about `origin`, which counts from `destination`.
    pub rotation: f32,
    pub origin: [f32; 2],
    pub flip: [bool; 2],
    pub linear: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum BlitMapping<A = AffineMapping> {
    /// Every pixel of the blit's bounds has a texel.
    Shift(ShiftMapping),
    Affine(A),
}

/// One texel for each pixel. On each axis, position `p` takes texel `offset + p`, or `offset - 1 - p` if
/// it is flipped.
#[derive(Clone, Copy, Debug)]
pub struct ShiftMapping {
    pub(super) offset: [i32; 2],
    pub flip: [bool; 2],
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct AffineMapping {
    /// The image's x and y at the centre of each pixel.
    pub coordinates: [Gradient; 2],
    /// The source rectangle within the image. A pixel that maps outside it is not drawn.
    pub source: Rect,
    pub linear: bool,
}

/// A coordinate in texels, with 32 fractional bits. It fits an `i64` all over the largest surface.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Gradient {
    at_origin: i64,
    pub per_x: i64,
    pub per_y: i64,
}

/// One axis of a transform, with its sizes filled in. Both are above 0.
#[derive(Clone, Copy)]
struct Axis {
    source: i64,
    source_size: i64,
    destination: i64,
    destination_size: i64,
    flip: bool,
}

impl BlitTransform {
    /// The whole image, unchanged.
    #[inline(always)]
    pub fn at(destination: [i32; 2]) -> Self {
        Self { destination, ..Self::default() }
    }

    #[inline(always)]
    fn axes(&self, image: Rect) -> Option<[Axis; 2]> {
        Some([self.axis(0, image.x1)?, self.axis(1, image.y1)?])
    }

    #[inline(always)]
    fn axis(&self, i: usize, image_size: i32) -> Option<Axis> {
        let (source, destination) = (i64::from(self.source[i]), i64::from(self.destination[i]));
        let source_size = self.source_size[i].map_or(i64::from(image_size) - source, i64::from);
        let destination_size = self.destination_size[i].map_or(source_size, i64::from);
        let axis = Axis { source, source_size, destination, destination_size, flip: self.flip[i] };
        (source_size > 0 && destination_size > 0).then_some(axis)
    }

    /// The cosine and sine of the rotation, exact for quarter turns. NaN if it is not finite.
    fn direction(&self) -> DVec2 {
        let degrees = f64::from(self.rotation).rem_euclid(360.0);
        let quarters = (degrees / 90.0).floor();
        let rest = DVec2::from_angle((degrees - quarters * 90.0).to_radians());
        (0..quarters as u32).fold(rest, |direction, _| direction.perp())
    }
}

impl Axis {
    /// As in [`ShiftMapping`]. `None` if the axis is shifted beyond every surface.
    #[inline(always)]
    fn offset(self) -> Option<i32> {
        let offset = if self.flip {
            self.source + self.source_size + self.destination
        } else {
            self.source - self.destination
        };
        (offset.abs() <= 2 * i64::from(MAX_SURFACE_SIZE)).then_some(offset as i32)
    }

    /// The part of `texels` that is in the source rectangle.
    #[inline(always)]
    fn crop(self, texels: Range<i32>) -> Range<i32> {
        let end = (self.source + self.source_size).min(texels.end.into());
        texels.start.max(self.source as i32)..end as i32
    }
}

#[inline(always)]
fn crop([x, y]: [Axis; 2], texels: Rect) -> Option<Rect> {
    let (columns, rows) = (x.crop(texels.x0..texels.x1), y.crop(texels.y0..texels.y1));
    let cropped = Rect { x0: columns.start, y0: rows.start, x1: columns.end, y1: rows.end };
    (!cropped.is_empty()).then_some(cropped)
}

impl BlitMapping {
    /// The mapping onto an image, and bounds around the pixels that its `needed` texels can reach.
    /// `None` if they can reach none.
    #[inline(always)]
    pub fn new(transform: &BlitTransform, image: Rect, needed: Rect) -> Option<(Self, Rect)> {
        let [x, y] = transform.axes(image)?;
        if transform.rotation == 0.0
            && x.source_size == x.destination_size
            && y.source_size == y.destination_size
        {
            ShiftMapping::new([x, y], needed).map(|(mapping, bounds)| (Self::Shift(mapping), bounds))
        } else {
            AffineMapping::new(transform, image, needed)
                .map(|(mapping, bounds)| (Self::Affine(mapping), bounds))
        }
    }
}

impl BlitMapping<&AffineMapping> {
    /// Whether every pixel of a blit's `bounds` has a texel.
    #[inline(always)]
    pub(super) fn covers(&self, bounds: Rect) -> bool {
        let Self::Affine(AffineMapping { coordinates, source, .. }) = self else {
            return true;
        };
        let (right, bottom) = (bounds.x1 - 1, bounds.y1 - 1);
        [(bounds.x0, bounds.y0), (right, bounds.y0), (bounds.x0, bottom), (right, bottom)].iter().all(
            |&(x, y)| {
                let [u, v] = coordinates.map(|coordinate| (coordinate.at(x, y) >> 32) as i32);
                source.contains(Rect::new(u, v, 1, 1))
            },
        )
    }
}

impl ShiftMapping {
    #[inline(always)]
    fn new([x, y]: [Axis; 2], needed: Rect) -> Option<(Self, Rect)> {
        let texels = crop([x, y], needed)?;
        let mapping = Self { offset: [x.offset()?, y.offset()?], flip: [x.flip, y.flip] };
        let (columns, rows) =
            (mapping.pixels(0, texels.x0..texels.x1), mapping.pixels(1, texels.y0..texels.y1));
        Some((mapping, Rect { x0: columns.start, y0: rows.start, x1: columns.end, y1: rows.end }))
    }

    /// The texels that some `pixels` of an axis take.
    #[inline(always)]
    pub fn texels(&self, axis: usize, pixels: Range<i32>) -> Range<i32> {
        let offset = self.offset[axis];
        if self.flip[axis] {
            offset - pixels.end..offset - pixels.start
        } else {
            offset + pixels.start..offset + pixels.end
        }
    }

    /// The inverse of [`Self::texels`].
    #[inline(always)]
    pub fn pixels(&self, axis: usize, texels: Range<i32>) -> Range<i32> {
        let offset = self.offset[axis];
        if self.flip[axis] { self.texels(axis, texels) } else { texels.start - offset..texels.end - offset }
    }
}

impl AffineMapping {
    /// As [`BlitMapping::new`], for any transform.
    pub fn new(transform: &BlitTransform, image: Rect, needed: Rect) -> Option<(Self, Rect)> {
        let axes = transform.axes(image)?;
        let source = crop(axes, image)?;
        let direction = transform.direction();
        let origin = if direction == DVec2::X { DVec2::ZERO } else { transform.origin.map(f64::from).into() };
        if !(direction.is_finite() && origin.is_finite()) || needed.is_empty() {
            return None;
        }

        // Counting from the destination's corner makes the picture the same wherever the blit is put.
        let corner = DVec2::from(transform.destination.map(f64::from));
        let anchor =
            transform.destination.map(|p| if p.unsigned_abs() <= MAX_SURFACE_SIZE as u32 { p } else { 0 });
        let back = DVec2::new(direction.x, -direction.y);
        let at_anchor = back.rotate(DVec2::from(anchor.map(f64::from)) - corner + 0.5 - origin) + origin;
        let [u, v] = from_fn(|i| Gradient::new(axes[i], anchor, at_anchor[i], [back[i], back.perp()[i]]));

        let reach = i32::from(transform.linear);
        let Rect { x0, y0, x1, y1 } = needed;
        let texels = Rect { x0: x0 - reach, y0: y0 - reach, x1: x1 + reach, y1: y1 + reach };
        let Rect { x0, y0, x1, y1 } = crop(axes, texels.intersect(source))?;
        let corners = [[x0, y0], [x1, y0], [x0, y1], [x1, y1]].map(|texel| {
            let unturned = DVec2::from(from_fn(|i| {
                let Axis { source, source_size, destination_size, flip, .. } = axes[i];
                let along = i64::from(texel[i]) - source;
                (if flip { source_size - along } else { along }) as f64 * destination_size as f64
                    / source_size as f64
            }));
            direction.rotate(unturned - origin) + origin + corner
        });
        let low = (corners.into_iter().fold(DVec2::INFINITY, DVec2::min) - 0.5 - SLACK).ceil();
        let high = (corners.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max) + 0.5 + SLACK).floor();
        let bounds = Rect { x0: low.x as i32, y0: low.y as i32, x1: high.x as i32, y1: high.y as i32 };
        Some((Self { coordinates: [u?, v?], source, linear: transform.linear }, bounds))
    }
}

/// More than a gradient strays from the true mapping, in pixels.
const SLACK: f64 = 1.0 / 64.0;

impl Gradient {
    /// One texel.
    pub const ONE: f64 = (1u64 << 32) as f64;

    /// From a position along the unrotated destination: its value at the pixel `anchor`, and its steps in
    /// x and y. `None` if no surface reaches the image, or a pixel is larger than the largest image.
    fn new(axis: Axis, anchor: [i32; 2], position: f64, steps: [f64; 2]) -> Option<Self> {
        let scale = axis.source_size as f64 / axis.destination_size as f64;
        if scale > f64::from(MAX_SURFACE_SIZE) {
            return None;
        }
        // Centres often fall exactly between two texels, and then take the later one. This nudge is more
        // than the steps' rounding adds up to, and less than any other centre's distance from an edge.
        let along = position * scale + (scale * SLACK / 4.0).min(1.0 / f64::from(8 * MAX_SURFACE_SIZE));
        let (texel, scale) =
            if axis.flip { (axis.source_size as f64 - along, -scale) } else { (along, scale) };

        let fixed = |value: f64| (value * Self::ONE).round() as i64;
        let [per_x, per_y] = steps.map(|step| fixed(step * scale));
        let to_anchor = per_x * i64::from(anchor[0]) + per_y * i64::from(anchor[1]);
        let at_origin = fixed(axis.source as f64 + texel).saturating_sub(to_anchor);
        (at_origin.unsigned_abs() < 1 << 62).then_some(Self { at_origin, per_x, per_y })
    }

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        self.at_origin + self.per_x * i64::from(x) + self.per_y * i64::from(y)
    }
}
