//! The debug overlay, which outlines blits in red, draws in green and redrawn regions in white. Each cell
//! that was drawn gets a dot whose colour says why. It draws on a copy of the picture, so that only presents
//! show the marks.
//!
//! A *cell* is a square of 32x32 pixels, and a *key* is a 128-bit name for a cell's contents.

use super::cell_set::CellSet;
use super::copy_tracker::{CopyTracker, KeyedPicture};
use crate::base::{CELL_SIZE, CellGrid, Fingerprinter, OutOfMemory, PeakUsage, Plane, Rect, release_vec};
use crate::damage::{CellKey, RedrawCause};
use crate::tiles::OutlineKind;

const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const WHITE: u32 = 0xffff_ffff;

/// The most outlines in one frame. This bounds the memory of a program that never presents, and more would
/// hide the picture anyway.
const MAX_OUTLINES: usize = 1 << 16;

/// A copy of the picture with outlines on it.
pub struct Overlay {
    /// The commands to outline at the next present.
    outlines: Vec<ColoredRect>,
    /// How much of the memory of `outlines` recent frames have needed.
    outline_usage: PeakUsage,
    /// The keys of the picture under the outlines, at the last present.
    last_keys: Vec<CellKey>,
    /// The cells in which that picture changed between the last two presents.
    redrawn: CellSet,
    /// The same cells, merged into rectangles.
    redrawn_rects: Vec<Rect>,
    /// The picture with its outlines.
    plane: Plane<u32>,
    /// The keys of `plane`, which take the outlines into account.
    keys: Vec<CellKey>,
    /// Tracks which cells of `plane` must be copied from the picture again.
    tracker: CopyTracker,
}

/// An area to outline, or one line of an outline.
#[derive(Clone, Copy)]
struct ColoredRect {
    area: Rect,
    color: u32,
}

impl Overlay {
    /// An overlay without outlines. `presented` has the keys of the picture at the last present.
    pub fn new(grid: CellGrid, presented: &[CellKey]) -> Result<Self, OutOfMemory> {
        let mut last_keys = grid.zeroed_table()?;
        last_keys.copy_from_slice(presented);
        Ok(Self {
            outlines: Vec::new(),
            outline_usage: PeakUsage::default(),
            last_keys,
            redrawn: CellSet::new(grid)?,
            redrawn_rects: Vec::new(),
            plane: Plane::new(grid.surface.width(), grid.surface.height())?,
            keys: grid.zeroed_table()?,
            tracker: CopyTracker::new(grid)?,
        })
    }

    /// Adds the bounds of some commands to what the next present outlines.
    pub fn add_outlines(&mut self, outlines: impl Iterator<Item = (Rect, OutlineKind)>) {
        let bounds = self.plane.bounds();
        let colored = outlines.map(|(area, kind)| {
            let color = match kind {
                OutlineKind::Blit => RED,
                OutlineKind::Draw => GREEN,
            };
            ColoredRect { area: area.intersect(bounds), color }
        });
        let room = MAX_OUTLINES - self.outlines.len();
        self.outlines.extend(colored.filter(|outline| !outline.area.is_empty()).take(room));
    }

    /// Brings the copy up to date with `picture`, and draws the outlines that were added since the last call
    /// over it. `causes` says why each cell was drawn, if it was.
    pub fn compose(&mut self, picture: KeyedPicture, causes: &[Option<RedrawCause>]) {
        let grid = CellGrid::new(self.plane.bounds());
        self.redrawn.set_to_changed(&mut self.last_keys, picture.keys);
        self.redrawn.merge_into_rects(&mut self.redrawn_rects);
        let redrawn = self.redrawn_rects.iter().map(|&area| ColoredRect { area, color: WHITE });
        let outlines = self.outlines.iter().copied().chain(redrawn);
        let lines =
            outlines.flat_map(|outline| sides(outline.area).map(|area| ColoredRect { area, ..outline }));
        let dots = causes.iter().enumerate().filter_map(|(cell, &cause)| dot(grid.rect(cell), cause?));
        let lines = dots.chain(lines);

        // A cell's key takes in the lines that cross it, so outlines that stay put cause no damage.
        self.keys.copy_from_slice(picture.keys);
        for ColoredRect { area: line, color } in lines.clone() {
            let Rect { x0, y0, x1, y1 } = line;
            grid.for_each_in(line.intersect(grid.surface), |cell, _| {
                let parts = [self.keys[cell], bytemuck::cast([x0, y0, x1, y1]), color.into()];
                self.keys[cell] = Fingerprinter::of_slice(&parts);
            });
        }

        let pitch = self.plane.pitch();
        let bands = self.plane.values_mut().chunks_mut(pitch * CELL_SIZE as usize);
        self.tracker.update(KeyedPicture { keys: &self.keys, ..picture }, 1, bands, |band, x, y, colors| {
            band[y as usize * pitch + x as usize..][..colors.len()].copy_from_slice(colors);
        });
        for ColoredRect { area: line, color } in lines {
            for y in line.y0..line.y1 {
                self.plane.row_mut(y)[line.x0 as usize..line.x1 as usize].fill(color);
            }
        }
        self.outline_usage.note(size_of_val(&*self.outlines));
        self.outlines.clear();
        if self.outline_usage.end_frame() {
            release_vec(&mut self.outlines);
        }
    }

    /// The outlined picture that [`Self::compose`] last made.
    pub fn picture(&self) -> KeyedPicture<'_> {
        KeyedPicture { plane: &self.plane, keys: &self.keys }
    }
}

/// The dot that says why a cell was drawn, unless the cell is too small for one or nothing was compared.
fn dot(cell: Rect, cause: RedrawCause) -> Option<ColoredRect> {
    let color = match cause {
        RedrawCause::Read => 0xff00_ffff,
        RedrawCause::Query => 0xff00_00ff,
        RedrawCause::Texels => 0xffff_00ff,
        RedrawCause::Vertices => 0xffff_ff00,
        RedrawCause::State => 0xffff_8000,
        RedrawCause::OldPixels => 0xff80_00ff,
        RedrawCause::Commands => 0xff80_8080,
        RedrawCause::NotCompared => return None,
    };
    let area = Rect::new(cell.x0 + 2, cell.y0 + 2, 4, 4);
    cell.contains(area).then_some(ColoredRect { area, color })
}

/// The top, bottom, left and right edges of `area`, each one pixel thick and within it.
fn sides(area: Rect) -> [Rect; 4] {
    [
        Rect { y1: area.y0 + 1, ..area },
        Rect { y0: area.y1 - 1, ..area },
        Rect { x1: area.x0 + 1, ..area },
        Rect { x0: area.x1 - 1, ..area },
    ]
}
