//! Loads and stores of lanes that are not side by side in memory.
//!
//! Gathers are made of scalar loads, which are no slower than the hardware's on any level.

use fearless_simd::{u32x4, u64x2};

use super::*;

/// In bytes. Prefetching from anything smaller only costs time.
const FIRST_LEVEL_CACHE: usize = 32 << 10;

/// Hints that `value` is about to be used.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    // A small value can still lie across two cache lines.
    for offset in [0, size_of::<T>().saturating_sub(1)] {
        prefetch_line(std::ptr::from_ref(value).wrapping_byte_add(offset));
    }
}

#[inline(always)]
pub fn join<S: Simd>([a, b, c, d]: [u32x4<S>; 4]) -> Pixels<S> {
    a.combine(b).combine(c.combine(d))
}

#[inline(always)]
pub fn quarters<S: Simd>(whole: Pixels<S>) -> [u32x4<S>; 4] {
    let (low, high) = whole.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [a, b, c, d]
}

/// A 4x4 block, row by row.
#[inline(always)]
pub fn load_block<S: Simd>(simd: S, [a, b, c, d]: &[&mut [u32; 4]; 4]) -> Pixels<S> {
    join([(**a).simd_into(simd), (**b).simd_into(simd), (**c).simd_into(simd), (**d).simd_into(simd)])
}

#[inline(always)]
pub fn store_block<S: Simd>(values: Pixels<S>, rows: [&mut [u32; 4]; 4]) {
    let [a, b, c, d] = quarters(values);
    (*rows[0], *rows[1], *rows[2], *rows[3]) = (a.into(), b.into(), c.into(), d.into());
}

/// `count` stretches of `length` values, each `step` after the last, for one bounds check.
#[inline(always)]
pub fn stretches<T>(
    values: &[T],
    first: u32,
    step: i32,
    length: u32,
    count: u32,
) -> impl Iterator<Item = &[T]> {
    let last = i64::from(first) + i64::from(step) * i64::from(count.saturating_sub(1));
    assert!(last >= 0 && last.max(first.into()) as u64 + u64::from(length) <= values.len() as u64);
    let mut next = first as usize;
    (0..count).map(move |_| {
        let start = next;
        next = next.wrapping_add_signed(step as isize);
        // SAFETY: it lies between the first stretch and the last, which are both within `values`.
        unsafe { values.get_unchecked(start..start + length as usize) }
    })
}

/// Limits `indices` so that `reach` values from each lie within a slice of `len`, and moves them to
/// memory, from where scalar loads are cheaper than extracting lanes.
#[inline(always)]
fn checked<S: Simd>(indices: Pixels<S>, len: usize, reach: usize) -> Lanes<u32> {
    let last = len.checked_sub(reach).expect("the slice holds one element");
    Lanes(indices.min(u32::try_from(last).unwrap_or(u32::MAX)).into())
}

/// Hides where a value came from, so that the compiler reads it from memory.
#[inline(always)]
fn in_memory<T>(value: &T) -> &T {
    std::hint::black_box(value)
}

/// An index for each lane, made safe for one slice. Working these out for a whole batch before loading
/// from any lets the processor overlap the loads.
pub struct Places<'a> {
    indices: Lanes<u32>,
    values: &'a [u32],
    /// Present if each index is that of a 2x2 square, whose second pair is this much later.
    pitch: Option<usize>,
}

impl<'a> Places<'a> {
    /// An index too near the end takes the last value, or the last square.
    #[inline(always)]
    pub fn new<S: Simd>(values: &'a [u32], pitch: Option<usize>, indices: Pixels<S>) -> Self {
        let reach = pitch.map_or(1, |pitch| pitch.saturating_add(2));
        Self { indices: checked(indices, values.len(), reach), values, pitch }
    }

    /// Asks for the cache lines of a block's diagonal, which are most of those that the block needs.
    #[inline(always)]
    pub fn prefetch(&self) {
        if size_of_val(self.values) > FIRST_LEVEL_CACHE {
            for &index in self.indices.0.iter().step_by(5) {
                let first = self.values.as_ptr().wrapping_add(index as usize);
                prefetch_line(first);
                prefetch_line(first.wrapping_add(self.pitch.unwrap_or(0)));
            }
        }
    }

    #[inline(always)]
    pub fn values<S: Simd>(&self, simd: S) -> Pixels<S> {
        let mut gathered = [0; LANES];
        for (value, &index) in gathered.iter_mut().zip(&self.indices.0) {
            // SAFETY: `checked` keeps the index within `values`.
            *value = unsafe { *self.values.get_unchecked(index as usize) };
        }
        gathered.simd_into(simd)
    }

    /// Each square's top pair, then its bottom one.
    #[inline(always)]
    pub fn squares<S: Simd>(&self, simd: S) -> Option<[[Pixels<S>; 2]; 2]> {
        let (top, pitch, indices) = (self.values.as_ptr(), self.pitch?, &self.indices.0);
        // SAFETY: `checked` leaves room for both pairs after each index.
        Some(unsafe { [pairs(simd, top, indices), pairs(simd, top.add(pitch), indices)] })
    }
}

/// `values[index]` for each lane. An index past the end takes the last value.
#[inline(always)]
pub fn gather<S: Simd>(values: &[u32], indices: Pixels<S>) -> Pixels<S> {
    in_memory(&Places::new(values, None, indices)).values(indices.simd)
}

/// For each lane, the 2x2 square of `values` whose top left is at its index, as [`Places::squares`].
#[inline(always)]
pub fn gather_squares<S: Simd>(values: &[u32], pitch: usize, indices: Pixels<S>) -> [[Pixels<S>; 2]; 2] {
    in_memory(&Places::new(values, Some(pitch), indices)).squares(indices.simd).expect("they have a pitch")
}

/// # Safety
/// Two values can be read at each index from `start`.
#[inline(always)]
unsafe fn pairs<S: Simd>(simd: S, start: *const u32, indices: &[u32; LANES]) -> [Pixels<S>; 2] {
    // SAFETY: the caller's promise.
    let pair = |lane: usize| unsafe { start.add(indices[lane] as usize).cast::<u64>().read_unaligned() };
    macro_rules! two_lanes {
        ($lane:literal) => {
            u64x2::simd_from(simd, [pair($lane), pair($lane + 1)]).bitcast()
        };
    }
    evens_and_odds(
        join([two_lanes!(0), two_lanes!(4), two_lanes!(8), two_lanes!(12)]),
        join([two_lanes!(2), two_lanes!(6), two_lanes!(10), two_lanes!(14)]),
    )
}

/// Transposes each 4x4 matrix that is made of the same four lanes of the four vectors.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [Pixels<S>; 4]) -> [Pixels<S>; 4] {
    let ([even_ab, odd_ab], [even_cd, odd_cd]) = (evens_and_odds(a, b), evens_and_odds(c, d));
    let ([x, z], [y, w]) = (evens_and_odds(even_ab, even_cd), evens_and_odds(odd_ab, odd_cd));
    [x, y, z, w]
}

/// The four components of the 16 values that `slot` gives for the lanes.
#[inline(always)]
pub fn gather_components<'a, S: Simd>(simd: S, slot: impl Fn(usize) -> &'a [f32; 4]) -> [Floats<S>; 4] {
    macro_rules! every_fourth {
        ($($lane:literal)*) => { join([$(bytemuck::cast::<_, [u32; 4]>(*slot($lane)).simd_into(simd)),*]) };
    }
    let [x, y, z, w] = transpose([
        every_fourth!(0 4 8 12),
        every_fourth!(1 5 9 13),
        every_fourth!(2 6 10 14),
        every_fourth!(3 7 11 15),
    ]);
    [x.bitcast(), y.bitcast(), z.bitcast(), w.bitcast()]
}

/// The components of `slots[lane * stride]`.
#[inline(always)]
pub fn load_components<S: Simd>(simd: S, slots: &[[f32; 4]], stride: usize) -> [Floats<S>; 4] {
    assert!(stride.saturating_mul(LANES - 1) < slots.len());
    // SAFETY: lanes are below `LANES`, so the assertion covers them all.
    gather_components(simd, |lane| unsafe { slots.get_unchecked(lane * stride) })
}

/// The components of `slots[index]` for each lane. An index past the end takes the last slot.
#[inline(always)]
pub fn index_components<S: Simd>(slots: &[[f32; 4]], indices: Pixels<S>) -> [Floats<S>; 4] {
    let (simd, indices) = (indices.simd, checked(indices, slots.len(), 1));
    let indices = &in_memory(&indices).0;
    // SAFETY: `checked` keeps the index within `slots`.
    gather_components(simd, |lane| unsafe { slots.get_unchecked(indices[lane] as usize) })
}

/// The inverse of [`load_components`].
#[inline(always)]
pub fn store_components<S: Simd>([x, y, z, w]: [Floats<S>; 4], slots: &mut [[f32; 4]], stride: usize) {
    assert!(stride.saturating_mul(LANES - 1) < slots.len());
    let groups = transpose([x.bitcast(), y.bitcast(), z.bitcast(), w.bitcast()]);
    for (first_lane, group) in groups.into_iter().enumerate() {
        for (quarter, slot) in quarters(group).into_iter().enumerate() {
            // SAFETY: the lane is below `LANES`, so the assertion covers it.
            let place = unsafe { slots.get_unchecked_mut((first_lane + 4 * quarter) * stride) };
            *place = bytemuck::cast(<[u32; 4]>::from(slot));
        }
    }
}
