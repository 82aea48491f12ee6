//! Off-screen targets that hold what copies took from the surface.
//!
//! A copy to a texture or a blit image usually takes pixels that the rest of the frame draws over, so the
//! surface cannot keep them for the next frame. A snapshot keeps them, with the key of each cell (of 32x32
//! pixels). The same copy in the next frame then needs only the cells whose keys differ to be drawn.

use crate::base::{CellGrid, OutOfMemory, Plane, Rect};
use crate::damage::{CellHistory, CellKey};
use crate::frame::Planes;

/// The most snapshots of one surface, and the most pixels in them for each pixel of the surface. A copy that
/// finds no room draws all that it takes.
const MAX_SNAPSHOTS: usize = 64;
const MAX_SURFACES_WORTH: usize = 8;

/// A snapshot is dropped when this many frames in a row have not used it.
const MAX_IDLE_FRAMES: u32 = 8;

/// A copy of a rectangle of one plane, as it was at some point of a frame.
pub struct Snapshot {
    /// The part of the surface that it holds, whose top left pixel is that of `pixels`.
    pub area: Rect,
    /// The back buffer, the front buffer or the depth buffer.
    pub plane: Planes,
    pub pixels: Plane<u32>,
    /// The key of each cell that meets `area`, row by row, or `None` before its pixels are first copied.
    keys: Vec<Option<CellKey>>,
    /// The frames that have ended since it was last used.
    idle_frames: u32,
}

impl Snapshot {
    /// Visits each cell that meets the area, and whose wanted key the snapshot lacks.
    pub fn for_each_stale_cell(&self, history: &CellHistory, mut visit: impl FnMut(usize)) {
        let mut keys = self.keys.iter();
        history.grid.for_each_in(self.area, |cell, _| {
            if keys.next() != Some(&Some(history.wanted_key(cell, self.plane))) {
                visit(cell);
            }
        });
    }

    /// Copies the stale cells from `source`, in which they must have been drawn. Returns their number.
    pub fn refresh(&mut self, history: &CellHistory, source: &Plane<u32>) -> usize {
        let Self { area, plane, pixels, keys, .. } = self;
        let mut keys = keys.iter_mut();
        let mut count = 0;
        history.grid.for_each_in(*area, |cell, rect| {
            let wanted = history.wanted_key(cell, *plane);
            if keys.next().is_some_and(|key| key.replace(wanted) != Some(wanted)) {
                let Rect { x0, y0, x1, y1 } = rect.intersect(*area);
                for y in y0..y1 {
                    pixels.row_mut(y - area.y0)[(x0 - area.x0) as usize..(x1 - area.x0) as usize]
                        .copy_from_slice(&source.row(y)[x0 as usize..x1 as usize]);
                }
                count += 1;
            }
        });
        count
    }
}

#[derive(Default)]
pub struct Snapshots {
    pub all: Vec<Snapshot>,
}

impl Snapshots {
    /// Returns the index of the snapshot that is to hold `area` of a single `plane` as the commands so far
    /// leave it, or `None` if there is no room for one.
    pub fn choose(&mut self, area: Rect, plane: Planes, history: &CellHistory) -> Option<usize> {
        let mut best = None;
        let mut least_stale = usize::MAX;
        for (index, snapshot) in self.all.iter().enumerate() {
            if snapshot.area != area || snapshot.plane != plane {
                continue;
            }
            let mut stale = 0;
            snapshot.for_each_stale_cell(history, |_| stale += 1);
            // One that an earlier copy of this frame filled is left as it is, for that copy in the next
            // frame.
            if stale < least_stale && (stale == 0 || snapshot.idle_frames > 0) {
                best = Some(index);
                least_stale = stale;
            }
        }
        let index = best.or_else(|| self.add(area, plane, &history.grid).ok()?)?;
        self.all[index].idle_frames = 0;
        Some(index)
    }

    /// Adds a snapshot with no pixels yet, if there is room, and returns its index.
    fn add(&mut self, area: Rect, plane: Planes, grid: &CellGrid) -> Result<Option<usize>, OutOfMemory> {
        let is_full = |all: &[Snapshot]| {
            let pixels: usize = all.iter().map(|snapshot| snapshot.area.area()).sum();
            all.len() == MAX_SNAPSHOTS || pixels + area.area() > MAX_SURFACES_WORTH * grid.surface.area()
        };
        // A copy that moves finds the memory of its earlier places, and so allocates nothing.
        let is_reusable = |snapshot: &Snapshot| {
            snapshot.idle_frames > 1
                && snapshot.pixels.bounds() == Rect::new(0, 0, area.width(), area.height())
        };
        let mut snapshot = match self.all.iter().position(is_reusable) {
            Some(index) => Snapshot { area, plane, ..self.all.swap_remove(index) },
            None if is_full(&self.all) => return Ok(None),
            None => {
                let pixels = Plane::new(area.width(), area.height())?;
                Snapshot { area, plane, pixels, keys: Vec::new(), idle_frames: 0 }
            }
        };
        snapshot.keys.clear();
        snapshot.keys.try_reserve(grid.count_in(area))?;
        snapshot.keys.resize(grid.count_in(area), None);
        self.all.push(snapshot);
        Ok(Some(self.all.len() - 1))
    }

    pub fn end_frame(&mut self) {
        self.all.retain_mut(|snapshot| {
            snapshot.idle_frames += 1;
            snapshot.idle_frames <= MAX_IDLE_FRAMES
        });
    }
}
