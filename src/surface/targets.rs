//! The host's surfaces that frames were presented to, and what each still holds.

use arrayvec::ArrayVec;

use super::cells::Cells;
use super::mirror::{Mirror, Picture};
use crate::base::{OutOfMemory, Rect};
use crate::format::{HostSurface, SurfaceLayout};
use crate::tiles::{CELL, CellGrid, RenderOptions};

const REMEMBERED: usize = 8;

/// The host has written to `area` of a surface.
pub struct Invalidation {
    pub layout: SurfaceLayout,
    pub area: Option<Rect>,
}

/// The least recently used comes first.
#[derive(Default)]
pub struct Targets(ArrayVec<(SurfaceLayout, Mirror), REMEMBERED>);

impl Targets {
    /// Brings `target`, which has the picture's size, up to date. Returns the cells that it wrote.
    pub fn update(
        &mut self,
        target: HostSurface,
        picture: Picture,
        options: RenderOptions,
    ) -> Result<&Cells, OutOfMemory> {
        let layout = target.layout();
        let mirror = match self.0.iter().position(|entry| entry.0 == layout) {
            Some(place) => self.0.remove(place).1,
            None => Mirror::new(CellGrid::new(picture.plane.bounds()))?,
        };
        self.0.retain(|entry| !overlap(entry.0, layout));
        if self.0.is_full() {
            self.0.remove(0);
        }
        let newest = self.0.len();
        self.0.push((layout, mirror));
        let bands = target.into_bands(CELL as usize);
        Ok(self.0[newest].1.update(picture, options.threads, bands, |band, x, y, colors| {
            band.write(options.simd, x, y, colors);
        }))
    }

    /// Other layouts of the same memory are forgotten whole.
    pub fn invalidate(&mut self, Invalidation { layout, area }: Invalidation) {
        self.0.retain(|(known, mirror)| {
            if *known == layout {
                mirror.invalidate(area.unwrap_or(Rect::new(0, 0, layout.width, layout.height)));
            }
            *known == layout || !overlap(*known, layout)
        });
    }
}

/// Whether two surfaces may share a byte. Pages that lie side by side in one framebuffer do not.
pub fn overlap(a: SurfaceLayout, b: SurfaceLayout) -> bool {
    let (Some(a), Some(b)) = (Rows::of(a), Rows::of(b)) else { return false };
    if a.start >= b.end() || b.start >= a.end() {
        return false;
    }
    let offset = (b.start - a.start).rem_euclid(a.pitch);
    a.pitch != b.pitch || offset < a.length || offset + b.length > a.pitch
}

/// A surface's bytes, from its lowest address. The numbers are wide enough that no sum overflows.
struct Rows {
    start: i128,
    length: i128,
    pitch: i128,
    count: i128,
}

impl Rows {
    fn of(layout: SurfaceLayout) -> Option<Self> {
        let (pitch, count) = (layout.pitch as i128, i128::from(layout.height));
        let length = i128::from(layout.width) * layout.format.bytes_per_pixel() as i128;
        let start = layout.pixels.addr() as i128 + pitch.min(0) * (count - 1);
        (length > 0 && count > 0).then_some(Self { start, length, pitch: pitch.abs(), count })
    }

    fn end(&self) -> i128 {
        self.start + self.pitch * (self.count - 1) + self.length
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
