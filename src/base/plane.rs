//! A *plane* is one buffer of a surface, such as its colours or its depths. A *view* is sole access to a
//! rectangle of a plane, which lets several threads draw into different parts of it at once.

use std::marker::PhantomData;
use std::ops::Range;
use std::ptr::NonNull;

use bytemuck::Pod;

use super::{OutOfMemory, Rect, zeroed};

/// The size of a cache line, in bytes.
const CACHE_LINE: usize = 64;

/// Rows of values, the top row first. Each row starts on a cache line. The width and the height are both
/// padded to a multiple of [`Plane::PADDING`], so that SIMD code needs no special case at the edges.
pub struct Plane<T> {
    values: Vec<T>,
    /// The index in `values` of the top left value, which is the first that lies on a cache line.
    start: usize,
    /// The number of values from the start of one row to the start of the next. It is at least the padded
    /// width.
    pitch: usize,
    /// The plane's size without padding, from (0, 0).
    bounds: Rect,
}

impl<T: Pod> Plane<T> {
    pub const PADDING: usize = 32;

    /// A plane of zeros. Panics if `width` or `height` is negative.
    pub fn new(width: i32, height: i32) -> Result<Self, OutOfMemory> {
        assert!(width >= 0 && height >= 0);
        let values_per_line = CACHE_LINE / size_of::<T>();
        // An odd number of cache lines in a row spreads neighbouring rows over all of the cache's sets.
        let pitch = ((width as usize).next_multiple_of(Self::PADDING).div_ceil(values_per_line) | 1)
            * values_per_line;
        let rows = (height as usize).next_multiple_of(Self::PADDING);
        let values: Vec<T> = zeroed(pitch.checked_mul(rows).ok_or(OutOfMemory)? + values_per_line)?;
        let start = values.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        Ok(Self { values, start, pitch, bounds: Rect::new(0, 0, width, height) })
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The number of values from the start of one row to the start of the next.
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// All values from the top left one on, padding included.
    pub fn values(&self) -> &[T] {
        &self.values[self.start..]
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values[self.start..]
    }

    /// The values of row `y`, counted from the top, without padding.
    pub fn row(&self, y: i32) -> &[T] {
        &self.values[self.start + y as usize * self.pitch..][..self.bounds.x1 as usize]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        &mut self.values[self.start + y as usize * self.pitch..][..self.bounds.x1 as usize]
    }

    /// Borrows the plane in a form that several threads can make views from.
    pub fn share(&mut self) -> SharedPlane<'_, T> {
        let pad = |side: i32| (side as usize).next_multiple_of(Self::PADDING) as i32;
        SharedPlane {
            padded: Rect::new(0, 0, pad(self.bounds.x1), pad(self.bounds.y1)),
            pitch: self.pitch,
            origin: self.values_mut().as_mut_ptr(),
            plane: PhantomData,
        }
    }

    /// A view on the whole plane.
    pub fn view(&mut self) -> PlaneView<'_, T> {
        let shared = self.share();
        // SAFETY: the plane stays borrowed, and this is its only view.
        unsafe { shared.view(shared.padded) }
    }
}

/// A mutably borrowed plane, from which threads make views on disjoint parts.
pub struct SharedPlane<'a, T> {
    /// The top left value.
    origin: *mut T,
    /// The number of values from the start of one row to the start of the next.
    pitch: usize,
    /// The plane's bounds with their padding. Every value within them is allocated and initialised.
    padded: Rect,
    plane: PhantomData<&'a mut [T]>,
}

// SAFETY: the values can be reached only through `view`, whose caller promises that no two views overlap. So
// sharing this type amounts to sending disjoint `&mut [T]` to other threads.
unsafe impl<T: Send> Sync for SharedPlane<'_, T> {}

impl<'a, T> SharedPlane<'a, T> {
    /// A view on the part of the padded plane that lies within `area`. Panics if that is smaller than 4 by 4.
    ///
    /// # Safety
    /// Views that exist at the same time must not overlap.
    pub unsafe fn view(&self, area: Rect) -> PlaneView<'a, T> {
        let area = area.intersect(self.padded);
        assert!(area.width() >= 4 && area.height() >= 4);
        PlaneView { origin: self.origin, pitch: self.pitch, area, plane: PhantomData }
    }
}

/// A view: sole access to a rectangle of a plane. Positions count from the plane's top left, not the
/// view's, and an access outside the view panics.
pub struct PlaneView<'a, T> {
    /// The top left value of the whole plane.
    origin: *mut T,
    /// The number of values from the start of one row to the start of the next.
    pitch: usize,
    /// The view's rectangle. It lies within the padded plane, and is at least 4 by 4, on which
    /// [`Self::block`] relies.
    area: Rect,
    plane: PhantomData<&'a mut [T]>,
}

impl<T: Pod> PlaneView<'_, T> {
    #[inline(always)]
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The values of some `columns` of row `y`.
    #[inline(always)]
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &mut [T] {
        let part = Rect { x0: columns.start, y0: y, x1: columns.end, y1: y.saturating_add(1) };
        self.rows(part).next().unwrap_or_default()
    }

    /// The rows of `part`, from the top. Their bounds are checked only once.
    #[inline(always)]
    pub fn rows(&mut self, part: Rect) -> impl Iterator<Item = &mut [T]> {
        assert!(self.area.contains(part) && part.x0 <= part.x1);
        let pitch = self.pitch;
        let width = (part.x1 - part.x0) as usize;
        let mut next = self.origin.wrapping_add(part.y0 as usize * pitch + part.x0 as usize);
        (part.y0..part.y1).map(move |_| {
            let row = next;
            next = next.wrapping_add(pitch);
            // SAFETY: the assertion keeps the row within this view, so it is allocated and not null. The view
            // stays mutably borrowed while the row is in use, and each row is yielded only once.
            unsafe { NonNull::slice_from_raw_parts(NonNull::new_unchecked(row), width).as_mut() }
        })
    }

    /// The four rows of the block of 4x4 pixels whose top left is at (`x`, `y`).
    #[inline(always)]
    pub fn block(&mut self, x: i32, y: i32) -> [&mut [T; 4]; 4] {
        let area = self.area;
        // A position before the view wraps to a large unsigned number, so one comparison checks both ends.
        assert!(
            x.wrapping_sub(area.x0) as u32 <= (area.x1 - area.x0 - 4) as u32
                && y.wrapping_sub(area.y0) as u32 <= (area.y1 - area.y0 - 4) as u32
        );
        let pitch = self.pitch;
        // SAFETY: the assertion keeps the block within this view, which stays mutably borrowed. The rows are
        // disjoint, because the pitch is at least the view's width, and so at least 4.
        unsafe {
            let top = self.origin.add(y as usize * pitch + x as usize);
            [
                &mut *top.cast(),
                &mut *top.add(pitch).cast(),
                &mut *top.add(2 * pitch).cast(),
                &mut *top.add(3 * pitch).cast(),
            ]
        }
    }
}
