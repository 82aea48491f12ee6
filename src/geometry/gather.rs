//! Copies triangles from many buffers into one, so that the pixel stages can draw them in a single run.

use super::outline::SmoothOutline;
use super::triangle_buffer::{Triangle, TriangleBuffer, TriangleFlags};
use super::varyings::Varyings;
use crate::base::OutOfMemory;
use crate::simd::prefetch_line;

impl TriangleBuffer {
    /// Replaces the buffer's contents with copies of some triangles, each given as a buffer and its index there.
    /// All of their vertices are laid out as `varyings` says.
    ///
    /// The triangles are expected to be far apart in memory. So each step is prefetched for all of them before the
    /// next, which lets the cache misses overlap.
    pub fn gather<'a>(
        &mut self,
        triangles: impl Iterator<Item = (&'a Self, usize)> + Clone,
        varyings: &Varyings,
    ) -> Result<(), OutOfMemory> {
        self.clear();
        for (source, index) in triangles.clone() {
            prefetch_line(&source.triangles.padded()[index]);
            prefetch_line(&source.first_pixels.padded()[index]);
            prefetch_line(&source.last_pixels.padded()[index]);
        }
        let last_slot = usize::from(varyings.interpolated) - 1;
        for (source, index) in triangles.clone() {
            for corner in source.triangles.padded()[index].corners {
                prefetch_line(&source.slots.padded()[corner as usize]);
                prefetch_line(&source.slots.padded()[corner as usize + last_slot]);
            }
        }
        for (source, index) in triangles {
            match varyings.stride {
                ..=2 => self.push_copy::<2>(source, index, varyings)?,
                3..=4 => self.push_copy::<4>(source, index, varyings)?,
                _ => self.push_copy::<{ Varyings::MOST_INTERPOLATED + 2 }>(source, index, varyings)?,
            }
        }
        Ok(())
    }

    /// Adds a copy of a triangle of `source`, with all that it refers to. `SLOTS` is at least the number of slots (of
    /// four floats) in a vertex, since a copy of a fixed size needs no call.
    #[inline(always)]
    fn push_copy<const SLOTS: usize>(
        &mut self,
        source: &Self,
        index: usize,
        varyings: &Varyings,
    ) -> Result<(), OutOfMemory> {
        let slots = source.slots.padded();
        let triangle = source.triangles.padded()[index];
        let mut outline = None;
        if triangle.flags.contains(TriangleFlags::OUTLINED)
            && let Some(coverage) = varyings.coverage.map(usize::from)
        {
            let original = SmoothOutline::from_slot(slots[triangle.corners[0] as usize + coverage]);
            let is_stippled = triangle.flags.contains(TriangleFlags::STIPPLED_LINE);
            outline = Some((coverage, original.copy(slots, is_stippled, self)?));
        }
        if let Some([first_unclipped, ..]) = triangle.unclipped_corners(varyings.interpolated) {
            self.push_vertex(&slots[first_unclipped as usize..triangle.corners[0] as usize])?;
        }

        let start = self.slots.len();
        let copies = self.slots.reserve(3 * SLOTS)?.as_chunks_mut::<SLOTS>().0;
        for (copy, corner) in copies.iter_mut().zip(triangle.corners) {
            copy.copy_from_slice(&slots[corner as usize..][..SLOTS]);
            if let Some((coverage, outline)) = outline {
                let counter = copy[coverage][Varyings::STIPPLE_COUNTER];
                copy[coverage] = outline.to_slot();
                copy[coverage][Varyings::STIPPLE_COUNTER] = counter;
            }
        }
        self.slots.advance(3 * SLOTS);
        let corners = [0, 1, 2].map(|corner| (start + corner * SLOTS) as u32);
        self.push_bounded(Triangle { corners, ..triangle }, source.triangle_bounds(index))
    }
}
