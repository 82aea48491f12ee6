//! Fingerprints of an image by region, so that a draw can depend on only the texels that it samples.
//!
//! A region is 16x16 texels. Its fingerprint also covers the ring of texels around it, wrapping at the
//! image's sides, because a bilinear filter reaches that far. Fingerprints include the region's position, so
//! their sum stands for any set of regions. Nothing is hashed until a renderer asks, and after a write only
//! the regions that it touched are hashed again.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Fingerprint, Fingerprinter, Rect, unique_fingerprint};

/// The side of a region, in texels.
const REGION: usize = 16;

/// The side of a region with the ring of texels around it.
const RINGED: usize = REGION + 2;

/// A sum over more regions than this takes too long, and the whole image's fingerprint stands in for it.
const MAX_SUMMED_REGIONS: usize = 512;

/// The fingerprints of one image's regions, worked out when they are first needed after a write.
#[derive(Debug, Default)]
pub struct RegionCache {
    /// The table, while it is up to date. Threads read it with no lock.
    current: OnceLock<RegionTable>,
    /// The table, while some of it is stale. It is empty until the image is first hashed.
    stale: Mutex<RegionTable>,
}

/// One fingerprint for each region of an image.
#[derive(Clone, Debug, Default)]
pub struct RegionTable {
    width: usize,
    height: usize,
    /// The fingerprints, row by row, with 0 for a stale region. It is empty if there was no memory for it.
    fingerprints: Vec<Fingerprint>,
    /// How many regions are stale in each row of regions.
    stale_counts: Vec<u32>,
    /// The sum of all `fingerprints`.
    total: Fingerprint,
}

impl RegionCache {
    /// Returns the table of an image of this size, whose rows `row` gives.
    #[inline]
    pub fn table<'a>(&self, width: usize, height: usize, row: impl Fn(usize) -> &'a [u32]) -> &RegionTable {
        self.current.get_or_init(|| {
            let mut table = std::mem::take(&mut *self.stale.lock().unwrap_or_else(PoisonError::into_inner));
            if table.fingerprints.is_empty() {
                table = RegionTable::all_stale(width, height);
            }
            table.refresh(row);
            table
        })
    }

    /// Notes that a row's texels from (`x`, `y`) on change from `old` to `new`.
    #[inline]
    pub fn invalidate(&mut self, x: usize, y: usize, old: &[u32], new: &[u32]) {
        let Some(stale) = self.table_to_invalidate() else { return };
        // Programs send whole images of which little has changed, so the equal ends of the row are left out.
        if old == new {
            return;
        }
        let equal_runs = |pair: &(&[u32], &[u32])| pair.0 == pair.1;
        let before = REGION * old.chunks(REGION).zip(new.chunks(REGION)).take_while(equal_runs).count();
        let after = REGION * old.rchunks(REGION).zip(new.rchunks(REGION)).take_while(equal_runs).count();
        if let Some(first) = (before..new.len()).find(|&i| old[i] != new[i])
            && let Some(last) = (first..new.len() - after).rfind(|&i| old[i] != new[i])
        {
            stale.invalidate(x + first..x + last + 1, y);
        }
    }

    /// Notes that any texel in `area`, which is not empty, may have changed.
    pub fn invalidate_area(&mut self, area: Rect) {
        let Some(stale) = self.table_to_invalidate() else { return };
        for y in (area.y0..area.y1).step_by(REGION).chain([area.y1 - 1]) {
            stale.invalidate(area.x0 as usize..area.x1 as usize, y as usize);
        }
    }

    /// Makes the table stale, and returns it unless all of it is stale already, or has never been hashed.
    #[inline]
    fn table_to_invalidate(&mut self) -> Option<&mut RegionTable> {
        let stale = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = self.current.take() {
            *stale = table;
        }
        (stale.total != 0 && !stale.fingerprints.is_empty()).then_some(stale)
    }
}

impl Clone for RegionCache {
    /// Makes the cache of a copy of the image, which need not hash again what is known of the original.
    fn clone(&self) -> Self {
        let table = match self.current.get() {
            Some(table) => table.clone(),
            None => self.stale.lock().unwrap_or_else(PoisonError::into_inner).clone(),
        };
        Self { current: OnceLock::new(), stale: Mutex::new(table) }
    }
}

impl RegionTable {
    /// Returns a fingerprint of every texel.
    #[inline]
    pub fn whole(&self) -> Fingerprint {
        self.total
    }

    /// Returns a fingerprint of the texels in `area`, which lies within the image, and of their neighbours.
    #[inline]
    pub fn around(&self, area: Rect) -> Fingerprint {
        let columns = area.x0 as usize / REGION..(area.x1 as usize).div_ceil(REGION);
        let rows = area.y0 as usize / REGION..(area.y1 as usize).div_ceil(REGION);
        let count = columns.len() * rows.len();
        if count >= self.fingerprints.len() || count > MAX_SUMMED_REGIONS {
            return self.total;
        }
        let mut sum: Fingerprint = 0;
        for row in rows {
            for fingerprint in &self.fingerprints[row * self.columns()..][columns.clone()] {
                sum = sum.wrapping_add(*fingerprint);
            }
        }
        sum
    }

    #[inline]
    fn columns(&self) -> usize {
        self.width.div_ceil(REGION)
    }

    /// Without memory for the table, the image gets one fingerprint that matches nothing else.
    fn all_stale(width: usize, height: usize) -> Self {
        let columns = width.div_ceil(REGION);
        let rows = height.div_ceil(REGION);
        let mut table = Self { width, height, ..Self::default() };
        if table.fingerprints.try_reserve_exact(columns * rows).is_err()
            || table.stale_counts.try_reserve_exact(rows).is_err()
        {
            return Self { total: unique_fingerprint(), ..Self::default() };
        }
        table.fingerprints.resize(columns * rows, 0);
        table.stale_counts.resize(rows, columns as u32);
        table
    }

    /// Marks as stale every region that has one of these texels in it, or in its ring.
    fn invalidate(&mut self, columns: Range<usize>, y: usize) {
        let region_columns = self.columns();
        let inner = columns.start / REGION..columns.end.div_ceil(REGION);
        let left = previous(columns.start, self.width) / REGION;
        let right = next(columns.end - 1, self.width) / REGION;
        let mut last_row = usize::MAX;
        for row in [previous(y, self.height), y, next(y, self.height)].map(|y| y / REGION) {
            if row == last_row || self.stale_counts[row] as usize == region_columns {
                continue;
            }
            last_row = row;
            for column in inner.clone().chain([left, right]) {
                let old = std::mem::take(&mut self.fingerprints[row * region_columns + column]);
                self.total = self.total.wrapping_sub(old);
                self.stale_counts[row] += u32::from(old != 0);
            }
        }
    }

    /// Hashes the stale regions.
    fn refresh<'a>(&mut self, row: impl Fn(usize) -> &'a [u32]) {
        let region_columns = self.columns();
        // The last four words hold the region's position.
        let mut buffer = [0; RINGED * RINGED + 4];
        for (region_row, stale_count) in self.stale_counts.iter_mut().enumerate() {
            if std::mem::take(stale_count) == 0 {
                continue;
            }
            let top = region_row * REGION;
            let row_count = REGION.min(self.height - top) + 2;
            let rows: [&[u32]; RINGED] =
                std::array::from_fn(|i| row((top + i + self.height - 1) % self.height));
            let fingerprints = &mut self.fingerprints[region_row * region_columns..][..region_columns];
            for (region_column, fingerprint) in fingerprints.iter_mut().enumerate() {
                if *fingerprint != 0 {
                    continue;
                }
                let length = gather(&rows[..row_count], region_column * REGION, &mut buffer);
                buffer[length] = region_column as u32;
                buffer[length + 1] = region_row as u32;
                *fingerprint = Fingerprinter::of_slice(&buffer[..length + 2]) | 1;
                self.total = self.total.wrapping_add(*fingerprint);
            }
        }
    }
}

/// Copies the region that starts at column `left`, with its ring, into `buffer`. Returns the words written.
#[inline]
fn gather(rows: &[&[u32]], left: usize, buffer: &mut [u32]) -> usize {
    let width = rows[0].len();
    if left > 0 && left + REGION < width {
        for (part, row) in buffer.as_chunks_mut::<RINGED>().0.iter_mut().zip(rows) {
            part.copy_from_slice(&row[left - 1..][..RINGED]);
        }
        return rows.len() * RINGED;
    }
    let count = REGION.min(width - left);
    for (part, row) in buffer.chunks_exact_mut(count + 2).zip(rows) {
        part[0] = row[previous(left, width)];
        part[1..=count].copy_from_slice(&row[left..left + count]);
        part[count + 1] = row[next(left + count - 1, width)];
    }
    rows.len() * (count + 2)
}

/// Returns the position before `position` on an axis that wraps at `size`.
#[inline]
fn previous(position: usize, size: usize) -> usize {
    if position == 0 { size - 1 } else { position - 1 }
}

/// Returns the position after `position` on an axis that wraps at `size`.
#[inline]
fn next(position: usize, size: usize) -> usize {
    if position + 1 == size { 0 } else { position + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_changes_the_regions_that_a_filter_can_read_it_from_and_no_others() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let width = random.usize(1..70);
            let height = random.usize(1..70);
            let mut texels: Vec<u32> = (0..width * height).map(|_| random.u32(..)).collect();
            let mut cache = RegionCache::default();
            let before = cache.table(width, height, |y| &texels[y * width..][..width]).clone();

            let x = random.usize(..width);
            let y = random.usize(..height);
            let old_row = texels[y * width..][..width].to_vec();
            texels[y * width + x] ^= 1;
            cache.invalidate(0, y, &old_row, &texels[y * width..][..width]);
            let after = cache.table(width, height, |y| &texels[y * width..][..width]);
            let anew = RegionCache::default().table(width, height, |y| &texels[y * width..][..width]).clone();
            assert_eq!(after.fingerprints, anew.fingerprints);
            assert_eq!(after.whole(), anew.whole());

            let is_near = |region: usize, at: usize, size: usize| {
                [previous(at, size), at, next(at, size)].iter().any(|at| at / REGION == region)
            };
            for (index, (old, new)) in before.fingerprints.iter().zip(&after.fingerprints).enumerate() {
                let expected =
                    is_near(index % after.columns(), x, width) && is_near(index / after.columns(), y, height);
                assert_eq!(old != new, expected, "({x}, {y}) of {width}x{height}, region {index}");
            }
        }
    }
}
