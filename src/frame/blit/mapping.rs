//! A blit's *mapping*: the function from a surface's pixels to an image's texels.
//!
//! A mapping is an exact integer function of a pixel's absolute position, and knows nothing of the scissor
//! box or of how threads divide the surface. So a clipped blit is always a crop of the unclipped one. Axis 0
//! is x, and axis 1 is y, which counts from the top.

use std::array::from_fn;
use std::ops::Range;

use glam::DVec2;

use crate::base::{MAX_SURFACE_SIZE, Rect};

/// Where a blit takes its texels from, and where it puts them, as the host asked. Each pair is x, then y.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlitTransform {
    /// The top left corner of the source rectangle, in the image.
    pub source: [i32; 2],
    /// The source rectangle's size in texels. `None` extends it to the image's edge.
    pub source_size: [Option<u32>; 2],
    /// The top left corner of the destination rectangle before rotation, on the surface.
    pub destination: [i32; 2],
    /// The destination rectangle's size in pixels. `None` takes the source rectangle's size.
    pub destination_size: [Option<u32>; 2],
    /// The angle of rotation about `origin`, in degrees, clockwise on the screen.
    pub rotation: f32,
    /// The centre of rotation, in pixels from `destination`.
    pub origin: [f32; 2],
    /// Whether the source rectangle is mirrored from left to right, and from top to bottom.
    pub flip: [bool; 2],
    /// Whether texels are filtered bilinearly. Otherwise each pixel takes the nearest.
    pub linear: bool,
}

/// The mapping of a blit. `A` is an [`AffineMapping`], or some way of referring to one.
#[derive(Clone, Copy, Debug)]
pub enum BlitMapping<A = AffineMapping> {
    /// The image is only moved, and perhaps mirrored. Every pixel of the blit's bounds has a texel.
    Shift(ShiftMapping),
    /// The image is scaled or rotated.
    Affine(A),
}

/// A mapping with one texel for each pixel. On each axis, the pixel `p` takes the texel `offset + p`, or
/// `offset - 1 - p` if that axis is flipped.
#[derive(Clone, Copy, Debug)]
pub struct ShiftMapping {
    pub(super) offset: [i32; 2],
    pub flip: [bool; 2],
}

/// The mapping of a blit that is scaled or rotated.
#[derive(Clone, Copy, Debug, Hash)]
pub struct AffineMapping {
    /// The image's x and y, as functions of the pixel at whose centre they are taken.
    pub coordinates: [Gradient; 2],
    /// The source rectangle within the image. A pixel that maps outside it is not drawn.
    pub source: Rect,
    /// Whether texels are filtered bilinearly. Otherwise each pixel takes the nearest.
    pub linear: bool,
}

/// One coordinate in the image, as a linear function of a pixel's position. All values are in texels, with 32
/// fractional bits. The coordinate fits an `i64` all over the largest surface.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Gradient {
    /// The coordinate at the centre of the pixel (0, 0).
    at_origin: i64,
    /// The change from one pixel to the next on its right.
    pub per_x: i64,
    /// The change from one pixel to the next below it.
    pub per_y: i64,
}

/// One axis of a [`BlitTransform`], with its default sizes filled in. Both sizes are above 0.
#[derive(Clone, Copy)]
struct BlitAxis {
    source: i64,
    source_size: i64,
    destination: i64,
    destination_size: i64,
    flip: bool,
}

impl BlitTransform {
    /// The transform that puts the whole image, unchanged, with its top left corner at `destination`.
    #[inline(always)]
    pub fn at(destination: [i32; 2]) -> Self {
        Self { destination, ..Self::default() }
    }

    /// The x and the y axis for an image with the bounds `image`, or `None` if the source or the destination
    /// is empty.
    #[inline(always)]
    fn axes(&self, image: Rect) -> Option<[BlitAxis; 2]> {
        Some([self.axis(0, image.x1)?, self.axis(1, image.y1)?])
    }

    #[inline(always)]
    fn axis(&self, i: usize, image_size: i32) -> Option<BlitAxis> {
        let source = i64::from(self.source[i]);
        let destination = i64::from(self.destination[i]);
        let source_size = self.source_size[i].map_or(i64::from(image_size) - source, i64::from);
        let destination_size = self.destination_size[i].map_or(source_size, i64::from);
        let axis = BlitAxis { source, source_size, destination, destination_size, flip: self.flip[i] };
        (source_size > 0 && destination_size > 0).then_some(axis)
    }

    /// The cosine and the sine of the rotation, which are exact for quarter turns, and NaN if the angle is
    /// not finite.
    fn direction(&self) -> DVec2 {
        let degrees = f64::from(self.rotation).rem_euclid(360.0);
        let quarters = (degrees / 90.0).floor();
        let within_quarter = DVec2::from_angle((degrees - quarters * 90.0).to_radians());
        (0..quarters as u32).fold(within_quarter, |direction, _| direction.perp())
    }
}

impl BlitAxis {
    /// The offset of a [`ShiftMapping`] on this axis, or `None` if the image is moved beyond every possible
    /// surface.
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

/// The part of `texels` that lies in the source rectangle of the x and y `axes`, or `None` if there is none.
#[inline(always)]
fn crop(axes: [BlitAxis; 2], texels: Rect) -> Option<Rect> {
    let columns = axes[0].crop(texels.x0..texels.x1);
    let rows = axes[1].crop(texels.y0..texels.y1);
    let cropped = Rect { x0: columns.start, y0: rows.start, x1: columns.end, y1: rows.end };
    (!cropped.is_empty()).then_some(cropped)
}

impl BlitMapping {
    /// The simplest mapping for `transform` on an image with the bounds `image`, and a rectangle around the
    /// pixels that `needed_texels` can reach. Returns `None` if they can reach none.
    #[inline(always)]
    pub fn new(transform: &BlitTransform, image: Rect, needed_texels: Rect) -> Option<(Self, Rect)> {
        let [x, y] = transform.axes(image)?;
        if transform.rotation == 0.0
            && x.source_size == x.destination_size
            && y.source_size == y.destination_size
        {
            ShiftMapping::new(x, y, needed_texels).map(|(mapping, bounds)| (Self::Shift(mapping), bounds))
        } else {
            AffineMapping::new(transform, image, needed_texels)
                .map(|(mapping, bounds)| (Self::Affine(mapping), bounds))
        }
    }
}

impl BlitMapping<&AffineMapping> {
    /// A rectangle around the texels under the centres of the pixels in `area`. It is empty if the blit draws
    /// none of those pixels.
    #[inline]
    pub fn texels_under(&self, area: Rect) -> Rect {
        match self {
            Self::Shift(mapping) => {
                let columns = mapping.texels(0, area.x0..area.x1);
                let rows = mapping.texels(1, area.y0..area.y1);
                Rect { x0: columns.start, y0: rows.start, x1: columns.end, y1: rows.end }
            }
            Self::Affine(AffineMapping { coordinates, source, linear: _ }) => {
                // The mapping is linear, so the extremes are at the corners.
                let [columns, rows] = coordinates.map(|coordinate| {
                    let first = coordinate.at(area.x0, area.y0);
                    let across = coordinate.per_x * i64::from(area.width() - 1);
                    let down = coordinate.per_y * i64::from(area.height() - 1);
                    let least = (first + across.min(0) + down.min(0)) >> 32;
                    let most = (first + across.max(0) + down.max(0)) >> 32;
                    least as i32..(most as i32).saturating_add(1)
                });
                Rect { x0: columns.start, y0: rows.start, x1: columns.end, y1: rows.end }.intersect(*source)
            }
        }
    }

    /// Whether every pixel of a blit's `bounds` has a texel. The mapping is linear, so the four corners
    /// decide.
    #[inline(always)]
    pub(super) fn covers(&self, bounds: Rect) -> bool {
        let Self::Affine(AffineMapping { coordinates, source, .. }) = self else {
            return true;
        };
        let right = bounds.x1 - 1;
        let bottom = bounds.y1 - 1;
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
    fn new(x: BlitAxis, y: BlitAxis, needed_texels: Rect) -> Option<(Self, Rect)> {
        let texels = crop([x, y], needed_texels)?;
        let mapping = Self { offset: [x.offset()?, y.offset()?], flip: [x.flip, y.flip] };
        let columns = mapping.pixels(0, texels.x0..texels.x1);
        let rows = mapping.pixels(1, texels.y0..texels.y1);
        Some((mapping, Rect { x0: columns.start, y0: rows.start, x1: columns.end, y1: rows.end }))
    }

    /// The range of texels that a range of `pixels` takes, on one axis.
    #[inline(always)]
    pub fn texels(&self, axis: usize, pixels: Range<i32>) -> Range<i32> {
        let offset = self.offset[axis];
        if self.flip[axis] {
            offset - pixels.end..offset - pixels.start
        } else {
            offset + pixels.start..offset + pixels.end
        }
    }

    /// The range of pixels that take a range of `texels`, on one axis.
    #[inline(always)]
    pub fn pixels(&self, axis: usize, texels: Range<i32>) -> Range<i32> {
        let offset = self.offset[axis];
        if self.flip[axis] { self.texels(axis, texels) } else { texels.start - offset..texels.end - offset }
    }
}

impl AffineMapping {
    /// The affine mapping for any `transform` on an image with the bounds `image`, and a rectangle around the
    /// pixels that `needed_texels` can reach. Returns `None` if they can reach none.
    pub fn new(transform: &BlitTransform, image: Rect, needed_texels: Rect) -> Option<(Self, Rect)> {
        let axes = transform.axes(image)?;
        let source = crop(axes, image)?;
        let direction = transform.direction();
        let origin = if direction == DVec2::X { DVec2::ZERO } else { transform.origin.map(f64::from).into() };
        if !(direction.is_finite() && origin.is_finite()) || needed_texels.is_empty() {
            return None;
        }

        // The gradients are exact at an anchor pixel. Taking the destination's corner for it, where that is
        // near enough, makes the rounding, and so the picture, the same wherever the blit is put.
        let corner = DVec2::from(transform.destination.map(f64::from));
        let anchor =
            transform.destination.map(|p| if p.unsigned_abs() <= MAX_SURFACE_SIZE as u32 { p } else { 0 });
        let inverse_direction = DVec2::new(direction.x, -direction.y);
        let at_anchor =
            inverse_direction.rotate(DVec2::from(anchor.map(f64::from)) - corner + 0.5 - origin) + origin;
        let [u, v] = from_fn(|i| {
            Gradient::new(axes[i], anchor, at_anchor[i], [inverse_direction[i], inverse_direction.perp()[i]])
        });

        // The bounds come from mapping the needed texels' corners forwards. A filter spreads them by one
        // texel.
        let filter_margin = i32::from(transform.linear);
        let Rect { x0, y0, x1, y1 } = needed_texels;
        let texels = Rect {
            x0: x0 - filter_margin,
            y0: y0 - filter_margin,
            x1: x1 + filter_margin,
            y1: y1 + filter_margin,
        };
        let Rect { x0, y0, x1, y1 } = crop(axes, texels.intersect(source))?;
        let corners = [[x0, y0], [x1, y0], [x0, y1], [x1, y1]].map(|texel| {
            let unrotated = DVec2::from(from_fn(|i| {
                let BlitAxis { source, source_size, destination_size, flip, .. } = axes[i];
                let along = i64::from(texel[i]) - source;
                (if flip { source_size - along } else { along }) as f64 * destination_size as f64
                    / source_size as f64
            }));
            direction.rotate(unrotated - origin) + origin + corner
        });
        let low = (corners.into_iter().fold(DVec2::INFINITY, DVec2::min) - 0.5 - MAX_ERROR).ceil();
        let high = (corners.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max) + 0.5 + MAX_ERROR).floor();
        let bounds = Rect { x0: low.x as i32, y0: low.y as i32, x1: high.x as i32, y1: high.y as i32 };
        Some((Self { coordinates: [u?, v?], source, linear: transform.linear }, bounds))
    }
}

/// A bound on how far a gradient's fixed-point rounding strays from the true mapping, in pixels.
const MAX_ERROR: f64 = 1.0 / 64.0;

impl Gradient {
    /// One texel, in a gradient's fixed-point format.
    pub const ONE: f64 = (1u64 << 32) as f64;

    /// The gradient of one axis. `position` is how far the pixel `anchor` lies along that axis of the
    /// unrotated destination rectangle, and `steps` is how that distance changes for a pixel in x and in y.
    /// Returns `None` if no surface reaches the image, or if one pixel spans more than the largest image.
    fn new(axis: BlitAxis, anchor: [i32; 2], position: f64, steps: [f64; 2]) -> Option<Self> {
        let scale = axis.source_size as f64 / axis.destination_size as f64;
        if scale > f64::from(MAX_SURFACE_SIZE) {
            return None;
        }
        // Pixel centres often fall exactly between two texels, and must then take the later one. This nudge
        // is more than the steps' rounding adds up to, and less than any other centre's distance from a
        // texel's edge.
        let nudge = (scale * MAX_ERROR / 4.0).min(1.0 / f64::from(8 * MAX_SURFACE_SIZE));
        // Centres that all fall on those of texels need none, and a filter then takes nothing from a neighbour.
        let hits_centers = scale == 1.0 && steps[1] * steps[0] == 0.0 && position.rem_euclid(1.0) == 0.5;
        let along = position * scale + if hits_centers { 0.0 } else { nudge };
        let texel = if axis.flip { axis.source_size as f64 - along } else { along };
        let scale = if axis.flip { -scale } else { scale };

        let fixed = |value: f64| (value * Self::ONE).round() as i64;
        let [per_x, per_y] = steps.map(|step| fixed(step * scale));
        let to_anchor = per_x * i64::from(anchor[0]) + per_y * i64::from(anchor[1]);
        let at_origin = fixed(axis.source as f64 + texel).saturating_sub(to_anchor);
        (at_origin.unsigned_abs() < 1 << 62).then_some(Self { at_origin, per_x, per_y })
    }

    /// The coordinate at the centre of the pixel (`x`, `y`).
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        self.at_origin + self.per_x * i64::from(x) + self.per_y * i64::from(y)
    }
}
