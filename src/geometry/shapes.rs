//! What the geometry stage hands to the pixel stages.

use std::ops::Range;

use bitflags::bitflags;
use glam::Vec2;

use super::projection::pixels_between;
use crate::base::{OutOfMemory, Rect};
use crate::frame::{LineStipple, Slot, TEXTURE_UNITS, VertexState};
use crate::simd::*;

/// Where a transformed vertex keeps each of its slots. Slot 0 is the screen position with 1/w, and slot
/// 1 the colour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Varyings {
    /// Whether slot 2 holds the secondary colour, and the fog distance in its last component.
    pub secondary: bool,
    pub coordinates: [Option<u8>; TEXTURE_UNITS],
    /// Four distances in pixels, which are linear on the screen. See [`TriangleFlags`].
    pub distances: Option<u8>,
    /// Slots so far, which are those that are interpolated.
    pub interpolated: u8,
    /// With two-sided lighting, the back face's slots 1 and 2 follow.
    pub stride: u8,
}

impl Varyings {
    pub const COLOR: usize = 1;
    pub const SECONDARY: usize = 2;
    pub const MOST_INTERPOLATED: usize = 4 + TEXTURE_UNITS;

    pub fn new(secondary: bool, textured: [bool; TEXTURE_UNITS], distances: bool, two_sided: bool) -> Self {
        let mut count = 2 + u8::from(secondary);
        let mut take = |wanted: bool| {
            count += u8::from(wanted);
            wanted.then_some(count - 1)
        };
        let (coordinates, distances) = (textured.map(&mut take), take(distances));
        Self {
            secondary,
            coordinates,
            distances,
            interpolated: count,
            stride: count + 2 * u8::from(two_sided),
        }
    }

    pub fn of(state: &VertexState) -> Self {
        Self::new(
            state.secondary_color || state.fog.is_some(),
            state.coordinates.each_ref().map(Option::is_some),
            state.points.smooth
                || state.lines.smooth
                || state.lines.stipple.is_some()
                || state.polygons.smooth,
            state.lighting.as_ref().is_some_and(|lighting| lighting.two_sided),
        )
    }

    /// How many slots after a front colour its back colour is: 0 where there is none.
    pub fn back_offset(&self) -> usize {
        if self.stride > self.interpolated { usize::from(self.interpolated) - Self::COLOR } else { 0 }
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TriangleFlags: u8 {
        /// Part of a filled polygon, to which the stipple and the offset apply.
        const FILLED = 1 << 0;
        /// Takes its vertices' back colours.
        const BACK = 1 << 1;
        /// The distances are to four edges, positive inside, and give the coverage.
        const SMOOTH = 1 << 2;
        /// The distances are x and y from a disc's centre, and its radius.
        const ROUND = 1 << 3;
        /// The third distance is from the start of a stippled line.
        const DASHED = 1 << 4;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Triangle {
    /// Where each vertex starts in [`TriangleBuffer::slots`]. The last gives a flat triangle its colour.
    pub corners: [u32; 3],
    /// Which of the draw's blocks made it.
    pub block: u32,
    pub flags: TriangleFlags,
    /// The line stipple's counter at the line's start.
    pub dash_phase: u16,
}

/// The triangles of one command.
#[derive(Clone, Debug, Default)]
pub struct TriangleGroup {
    pub triangles: Range<u32>,
    /// Of all pixels that they can touch.
    pub bounds: Rect,
    pub varyings: Varyings,
    pub flat: bool,
    /// For each unit, whether some q is not 1.
    pub projective: [bool; TEXTURE_UNITS],
    /// Whether any triangle is `SMOOTH` or `ROUND`.
    pub antialiased: bool,
    /// Factor and units for `FILLED` triangles.
    pub offset: Option<[f32; 2]>,
    /// Present if any triangle is `DASHED`.
    pub line_stipple: Option<LineStipple>,
}

/// A list that hands out room without writing it first, and keeps some more after its end, so that it
/// can be read and written a whole vector at a time.
#[derive(Default)]
pub struct Arena<T> {
    values: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Arena<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The list, and whatever follows it.
    #[inline(always)]
    pub fn padded(&self) -> &[T] {
        &self.values
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        self.values[index] = value;
    }

    /// At least `count` values after the end, and [`LANES`] more.
    #[inline(always)]
    pub fn room(&mut self, count: usize) -> Result<&mut [T], OutOfMemory> {
        let needed = self.len + count + LANES;
        if needed > self.values.len() {
            self.grow(needed)?;
        }
        Ok(&mut self.values[self.len..])
    }

    /// Takes `count` values of the room into the list.
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.len += count;
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), OutOfMemory> {
        let length = u32::try_from(needed + needed / 2).map_err(|_| OutOfMemory)? as usize;
        self.values.try_reserve_exact(length - self.values.len())?;
        self.values.resize(length, T::default());
        Ok(())
    }
}

/// The vertices and triangles of some commands.
#[derive(Default)]
pub struct TriangleBuffer {
    pub slots: Arena<Slot>,
    pub triangles: Arena<Triangle>,
    /// Each triangle's top left pixel, as `y << 16 | x`. A tile finds its triangles by scanning these,
    /// which costs less than sorting them into bins.
    pub first_pixels: Arena<u32>,
    /// Each triangle's bottom right pixel.
    pub last_pixels: Arena<u32>,
}

impl TriangleBuffer {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.triangles.clear();
        self.first_pixels.clear();
        self.last_pixels.clear();
    }

    /// The pixels that any of some triangles can touch.
    #[inline(always)]
    pub fn bounds_of(&self, range: Range<usize>) -> Rect {
        let halves = |pixel: &u32| [*pixel as u16, (*pixel >> 16) as u16];
        let low = self.first_pixels.padded()[range.clone()].iter().map(halves);
        let high = self.last_pixels.padded()[range].iter().map(halves);
        let [x0, y0] = low.fold([u16::MAX; 2], |a, b| [a[0].min(b[0]), a[1].min(b[1])]).map(i32::from);
        let [x1, y1] = high.fold([0; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]).map(i32::from);
        if x0 > x1 { Rect::EMPTY } else { Rect { x0, y0, x1: x1 + 1, y1: y1 + 1 } }
    }

    /// The top left and the bottom right pixels of 16 triangles, or of what follows the last.
    #[inline(always)]
    pub fn corner_pixels(&self, first: usize) -> ([u32; LANES], [u32; LANES]) {
        let load =
            |pixels: &Arena<u32>| pixels.padded()[first..first + LANES].try_into().expect("the range has 16");
        (load(&self.first_pixels), load(&self.last_pixels))
    }

    /// Adds a vertex, and returns where it starts.
    pub fn push_vertex(&mut self, slots: &[Slot]) -> Result<u32, OutOfMemory> {
        self.slots.room(slots.len())?[..slots.len()].copy_from_slice(slots);
        self.slots.advance(slots.len());
        Ok((self.slots.len() - slots.len()) as u32)
    }

    /// Adds a triangle, unless no pixel centre within `clip` lies in its bounds.
    #[inline]
    pub fn push_triangle(&mut self, triangle: Triangle, clip: Rect) -> Result<(), OutOfMemory> {
        let place = |corner: usize| Vec2::from_slice(&self.slots.padded()[triangle.corners[corner] as usize]);
        let (a, b, c) = (place(0), place(1), place(2));
        let bounds = pixels_between(a.min(b).min(c), a.max(b).max(c)).intersect(clip);
        if !bounds.is_empty() {
            let (triangles, firsts, lasts) = self.triangle_room(1)?;
            (triangles[0], [firsts[0], lasts[0]]) = (triangle, bounds.packed_corners());
            self.advance_triangles(1);
        }
        Ok(())
    }

    /// Adds a convex polygon as a fan of triangles like `template`.
    pub fn push_fan<'a>(
        &mut self,
        vertices: impl IntoIterator<Item = &'a [Slot]>,
        template: Triangle,
        clip: Rect,
    ) -> Result<(), OutOfMemory> {
        let mut corners = [0; 3];
        for (i, vertex) in vertices.into_iter().enumerate() {
            corners[i.min(2)] = self.push_vertex(vertex)?;
            if i >= 2 {
                self.push_triangle(Triangle { corners, ..template }, clip)?;
                corners[1] = corners[2];
            }
        }
        Ok(())
    }

    #[inline(always)]
    #[expect(clippy::type_complexity, reason = "the three lists, in the order of the fields")]
    pub fn triangle_room(
        &mut self,
        count: usize,
    ) -> Result<(&mut [Triangle], &mut [u32], &mut [u32]), OutOfMemory> {
        Ok((self.triangles.room(count)?, self.first_pixels.room(count)?, self.last_pixels.room(count)?))
    }

    #[inline(always)]
    pub fn advance_triangles(&mut self, count: usize) {
        self.triangles.advance(count);
        self.first_pixels.advance(count);
        self.last_pixels.advance(count);
    }
}
