//! The debug overlay: outlines on a copy of the picture, so that only presents show them.

use super::cells::Cells;
use super::mirror::{Mirror, Picture};
use crate::base::{Fingerprinter, OutOfMemory, Plane, Rect};
use crate::tiles::{CELL, CellGrid, Key, Outline};

const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const WHITE: u32 = 0xffff_ffff;

/// Bounds the memory of a frame that never ends. More would hide the picture anyway.
const MAX_OUTLINES: usize = 1 << 16;

pub struct Overlay {
    /// The areas to outline at the next present, and their colours.
    outlines: Vec<(Rect, u32)>,
    /// The keys under the outlines at the last present, and where they changed.
    last_keys: Vec<Key>,
    redrawn: Cells,
    redrawn_rects: Vec<Rect>,
    plane: Plane<u32>,
    keys: Vec<Key>,
    mirror: Mirror,
}

impl Overlay {
    /// `presented` has the keys of the last present.
    pub fn new(grid: CellGrid, presented: &[Key]) -> Result<Self, OutOfMemory> {
        let mut last_keys = grid.table()?;
        last_keys.copy_from_slice(presented);
        Ok(Self {
            outlines: Vec::new(),
            last_keys,
            redrawn: Cells::new(grid)?,
            redrawn_rects: Vec::new(),
            plane: Plane::new(grid.surface.width(), grid.surface.height())?,
            keys: grid.table()?,
            mirror: Mirror::new(grid)?,
        })
    }

    pub fn note(&mut self, outlines: impl Iterator<Item = (Rect, Outline)>) {
        let bounds = self.plane.bounds();
        let colored = outlines.map(|(area, kind)| {
            let color = match kind {
                Outline::Blit => RED,
                Outline::Draw => GREEN,
            };
            (area.intersect(bounds), color)
        });
        let room = MAX_OUTLINES - self.outlines.len();
        self.outlines.extend(colored.filter(|(area, _)| !area.is_empty()).take(room));
    }

    /// Draws the outlines noted since the last call over `picture`.
    pub fn compose(&mut self, picture: Picture) {
        self.redrawn.catch_up(&mut self.last_keys, picture.keys);
        self.redrawn.merge(&mut self.redrawn_rects);
        let outlines =
            self.outlines.iter().copied().chain(self.redrawn_rects.iter().map(|&area| (area, WHITE)));
        let lines = outlines.flat_map(|(area, color)| sides(area).map(|line| (line, color)));

        // A cell's key takes in the lines that cross it, so outlines that stay put cause no damage.
        let grid = CellGrid::new(self.plane.bounds());
        self.keys.copy_from_slice(picture.keys);
        for (line @ Rect { x0, y0, x1, y1 }, color) in lines.clone() {
            grid.visit(line.intersect(grid.surface), |cell, _| {
                let parts = [self.keys[cell], bytemuck::cast([x0, y0, x1, y1]), color.into()];
                self.keys[cell] = Fingerprinter::of_slice(&parts);
            });
        }

        let pitch = self.plane.pitch();
        let bands = self.plane.values_mut().chunks_mut(pitch * CELL as usize);
        self.mirror.update(Picture { keys: &self.keys, ..picture }, 1, bands, |band, x, y, colors| {
            band[y as usize * pitch + x as usize..][..colors.len()].copy_from_slice(colors);
        });
        for (line, color) in lines {
            (line.y0..line.y1)
                .for_each(|y| self.plane.row_mut(y)[line.x0 as usize..line.x1 as usize].fill(color));
        }
        self.outlines.clear();
    }

    /// As last composed.
    pub fn picture(&self) -> Picture<'_> {
        Picture { plane: &self.plane, keys: &self.keys }
    }
}

fn sides(area: Rect) -> [Rect; 4] {
    [
        Rect { y1: area.y0 + 1, ..area },
        Rect { y0: area.y1 - 1, ..area },
        Rect { x1: area.x0 + 1, ..area },
        Rect { x0: area.x1 - 1, ..area },
    ]
}
