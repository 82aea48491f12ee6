//! One buffer of a surface, and the windows through which several threads draw into it at once.

use std::marker::PhantomData;
use std::ops::Range;
use std::ptr::NonNull;

use bytemuck::Pod;

use super::{OutOfMemory, Rect, zeroed};

const CACHE_LINE: usize = 64;

/// Rows of values, the top one first. Rows start on a cache line, and both sides are padded to a
/// multiple of [`Plane::PADDING`], so that SIMD code needs no special case at the edges.
pub struct Plane<T> {
    values: Vec<T>,
    start: usize,
    pitch: usize,
    size: Rect,
}

impl<T: Pod> Plane<T> {
    pub const PADDING: usize = 32;

    /// A plane of zeros.
    pub fn new(width: i32, height: i32) -> Result<Self, OutOfMemory> {
        let per_line = CACHE_LINE / size_of::<T>();
        // An odd number of cache lines spreads a tile's rows over all of the cache's sets.
        let pitch = ((width as usize).next_multiple_of(Self::PADDING).div_ceil(per_line) | 1) * per_line;
        let rows = (height as usize).next_multiple_of(Self::PADDING);
        let values: Vec<T> = zeroed(pitch.checked_mul(rows).ok_or(OutOfMemory)? + per_line)?;
        let start = values.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        Ok(Self { values, start, pitch, size: Rect::new(0, 0, width, height) })
    }

    pub fn bounds(&self) -> Rect {
        self.size
    }

    /// Values from the start of one row to the start of the next.
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// Everything from the top left value on, padding included.
    pub fn values(&self) -> &[T] {
        &self.values[self.start..]
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values[self.start..]
    }

    pub fn row(&self, y: i32) -> &[T] {
        &self.values[self.start + y as usize * self.pitch..][..self.size.x1 as usize]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        &mut self.values[self.start + y as usize * self.pitch..][..self.size.x1 as usize]
    }

    /// Lends the plane to several threads.
    pub fn share(&mut self) -> SharedPlane<'_, T> {
        let pad = |side: i32| (side as usize).next_multiple_of(Self::PADDING) as i32;
        SharedPlane {
            padded: Rect::new(0, 0, pad(self.size.x1), pad(self.size.y1)),
            pitch: self.pitch,
            origin: self.values_mut().as_mut_ptr(),
            plane: PhantomData,
        }
    }

    /// A window on the whole plane.
    #[cfg(test)]
    pub fn window(&mut self) -> PlaneView<'_, T> {
        let shared = self.share();
        // SAFETY: the plane stays borrowed, and this is its only window.
        unsafe { shared.window(shared.padded) }
    }
}

/// A mutably borrowed plane that has yet to be cut into windows.
pub struct SharedPlane<'a, T> {
    origin: *mut T,
    pitch: usize,
    padded: Rect,
    plane: PhantomData<&'a mut [T]>,
}

// SAFETY: values are reached only through `window`, whose caller keeps the threads apart.
unsafe impl<T: Send> Sync for SharedPlane<'_, T> {}

impl<'a, T> SharedPlane<'a, T> {
    /// The part of the padded plane within `area`.
    ///
    /// # Safety
    /// Windows that exist at the same time must not overlap.
    pub unsafe fn window(&self, area: Rect) -> PlaneView<'a, T> {
        let area = area.intersect(self.padded);
        assert!(area.width() >= 4 && area.height() >= 4);
        PlaneView { origin: self.origin, pitch: self.pitch, area, plane: PhantomData }
    }
}

/// Sole access to a rectangle of a plane, in the plane's coordinates. Access outside it panics.
pub struct PlaneView<'a, T> {
    origin: *mut T,
    pitch: usize,
    /// At least 4 by 4.
    area: Rect,
    plane: PhantomData<&'a mut [T]>,
}

impl<T: Pod> PlaneView<'_, T> {
    #[inline(always)]
    pub fn area(&self) -> Rect {
        self.area
    }

    #[inline(always)]
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &mut [T] {
        let part = Rect { x0: columns.start, y0: y, x1: columns.end, y1: y.saturating_add(1) };
        self.rows(part).next().unwrap_or_default()
    }

    /// The rows of `part`, from the top, for one bounds check.
    #[inline(always)]
    pub fn rows(&mut self, part: Rect) -> impl Iterator<Item = &mut [T]> {
        assert!(self.area.contains(part) && part.x0 <= part.x1);
        let (pitch, width) = (self.pitch, (part.x1 - part.x0) as usize);
        let mut next = self.origin.wrapping_add(part.y0 as usize * pitch + part.x0 as usize);
        (part.y0..part.y1).map(move |_| {
            let row = next;
            next = next.wrapping_add(pitch);
            // SAFETY: the row lies in this window, which is borrowed mutably, and is yielded once.
            unsafe { NonNull::slice_from_raw_parts(NonNull::new_unchecked(row), width).as_mut() }
        })
    }

    /// The four rows of the 4x4 block whose top left is at (`x`, `y`).
    #[inline(always)]
    pub fn block(&mut self, x: i32, y: i32) -> [&mut [T; 4]; 4] {
        let area = self.area;
        assert!(
            x.wrapping_sub(area.x0) as u32 <= (area.x1 - area.x0 - 4) as u32
                && y.wrapping_sub(area.y0) as u32 <= (area.y1 - area.y0 - 4) as u32
        );
        // SAFETY: the block lies in this window, which is borrowed mutably, and its rows are disjoint.
        unsafe {
            let (top, pitch) = (self.origin.add(y as usize * self.pitch + x as usize), self.pitch);
            [
                &mut *top.cast(),
                &mut *top.add(pitch).cast(),
                &mut *top.add(2 * pitch).cast(),
                &mut *top.add(3 * pitch).cast(),
            ]
        }
    }
}
