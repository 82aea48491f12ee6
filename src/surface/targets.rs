//! Present *targets*: the surfaces in the host's memory that frames were presented to, and what each still
//! holds. A host that flips pages has several, and each needs only the parts that changed since its own last
//! turn.

use arrayvec::ArrayVec;

use super::cell_set::CellSet;
use super::copy_tracker::{CopyTracker, KeyedPicture};
use crate::base::{CELL_SIZE, CellGrid, OutOfMemory, Rect};
use crate::format::{HostSurface, SurfaceLayout};
use crate::tiles::RenderOptions;

/// How many targets are remembered. One that has been forgotten is written whole.
const MAX_TARGETS: usize = 8;

/// The host's notice that it has written to a target itself.
pub struct Invalidation {
    pub layout: SurfaceLayout,
    /// The part that was written, or `None` for the whole target.
    pub area: Option<Rect>,
}

/// A target, which is recognised by its address and layout, and what each of its cells holds.
struct KnownTarget {
    layout: SurfaceLayout,
    tracker: CopyTracker,
}

/// The targets of the latest presents.
#[derive(Default)]
pub struct PresentTargets {
    /// The least recently used target comes first.
    known: ArrayVec<KnownTarget, MAX_TARGETS>,
}

impl PresentTargets {
    /// Brings `target`, which has the picture's size, up to date, and forgets any other target that shares
    /// memory with it. Returns the cells (squares of 32x32 pixels) that were written.
    pub fn update(
        &mut self,
        target: HostSurface,
        picture: KeyedPicture,
        options: RenderOptions,
    ) -> Result<&CellSet, OutOfMemory> {
        let layout = target.layout();
        let tracker = match self.known.iter().position(|known| known.layout == layout) {
            Some(position) => self.known.remove(position).tracker,
            None => CopyTracker::new(CellGrid::new(picture.plane.bounds()))?,
        };
        self.known.retain(|known| !overlap(known.layout, layout));
        if self.known.is_full() {
            self.known.remove(0);
        }
        let newest = self.known.len();
        self.known.push(KnownTarget { layout, tracker });
        let bands = target.into_bands(CELL_SIZE as usize);
        Ok(self.known[newest].tracker.update(picture, options.threads, bands, |band, x, y, colors| {
            band.write(options.simd, x, y, colors);
        }))
    }

    /// Marks the written part of a target as stale. Targets that describe the same memory in another way are
    /// forgotten whole.
    pub fn invalidate(&mut self, invalidation: Invalidation) {
        let Invalidation { layout, area } = invalidation;
        self.known.retain(|known| {
            if known.layout == layout {
                known.tracker.invalidate(area.unwrap_or(Rect::new(0, 0, layout.width, layout.height)));
            }
            known.layout == layout || !overlap(known.layout, layout)
        });
    }
}

/// Whether two surfaces may share a byte. Pages that lie side by side in one framebuffer do not.
pub fn overlap(a: SurfaceLayout, b: SurfaceLayout) -> bool {
    let Some(a) = AddressPattern::of(a) else { return false };
    let Some(b) = AddressPattern::of(b) else { return false };
    if a.start >= b.end() || b.start >= a.end() {
        return false;
    }
    // With equal pitches, the surfaces are apart if each row of `b` lies in the gap between two rows of `a`.
    let offset = (b.start - a.start).rem_euclid(a.pitch);
    a.pitch != b.pitch || offset < a.row_bytes || offset + b.row_bytes > a.pitch
}

/// The addresses that a surface's pixels occupy: rows at a regular distance, whichever way up the surface is.
/// The numbers are wide enough that no sum overflows.
struct AddressPattern {
    /// The lowest address.
    start: i128,
    row_bytes: i128,
    /// The bytes from the start of one row to the start of the next. It is never negative.
    pitch: i128,
    row_count: i128,
}

impl AddressPattern {
    /// Returns `None` for a surface without pixels.
    fn of(layout: SurfaceLayout) -> Option<Self> {
        let pitch = layout.pitch as i128;
        let row_count = i128::from(layout.height);
        let row_bytes = i128::from(layout.width) * layout.format.bytes_per_pixel() as i128;
        let start = layout.pixels.addr() as i128 + pitch.min(0) * (row_count - 1);
        (row_bytes > 0 && row_count > 0).then_some(Self { start, row_bytes, pitch: pitch.abs(), row_count })
    }

    /// The address after the highest one.
    fn end(&self) -> i128 {
        self.start + self.pitch * (self.row_count - 1) + self.row_bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::SurfaceFormat;

    fn page(address: usize, pitch: isize) -> SurfaceLayout {
        let pixels = std::ptr::without_provenance_mut(address);
        SurfaceLayout { pixels, width: 10, height: 4, pitch, format: SurfaceFormat::Rgb565 }
    }

    #[test]
    fn pages_overlap_only_if_they_share_a_byte() {
        let first = page(1000, 50);
        for (other, expected) in [
            (page(1020, 50), false),
            (page(1030, 50), false),
            (page(1019, 50), true),
            (page(1031, 50), true),
            (page(1170, 20), false),
            (page(1169, 20), true),
            (page(1150, -50), true),
            (page(1170, -50), false),
            (page(980, -20), false),
        ] {
            assert_eq!([overlap(first, other), overlap(other, first)], [expected; 2], "{other:?}");
        }
    }
}
