//! The commands of each tile.

use parking_lot::Mutex;

use super::buffers::Framebuffer;
use super::grid::TileGrid;
use super::shaping::Shaper;
use super::step::Step;
use crate::base::{DEPTH_MAX, OutOfMemory, Rect};
use crate::frame::Planes;

#[derive(Clone, Copy)]
pub struct Entry {
    pub step: u32,
    /// The planes that it writes and no later command overwrites.
    pub live: Planes,
    pub is_solid: bool,
    /// Which of the painter's covers later sprites make.
    pub cover: u8,
}

pub struct Bin {
    /// The part of the tile to draw.
    pub area: Rect,
    /// The last command first.
    pub entries: Vec<Entry>,
    /// What the entries can change.
    pub touched: Rect,
    pub written: Planes,
    /// The summed areas of the solid entries.
    pub solid_pixels: usize,
    /// A clear of the whole tile's depth that is put off until something needs it. It often never is.
    pub pending_depth: Option<u32>,
    /// The planes that the entries so far overwrite before reading.
    dead: Planes,
}

pub struct Bins {
    pub grid: TileGrid,
    /// A thread takes a tile by locking its bin, and never waits for one.
    pub bins: Vec<Mutex<Bin>>,
    /// Those with entries, in the order of the surface.
    pub active: Vec<u32>,
    /// Those with an area.
    opened: Vec<u32>,
    /// Whether the whole surface is to be drawn, whatever the areas say.
    is_all_open: bool,
    /// Around all that is to be drawn.
    reach: Rect,
}

impl Bins {
    pub fn new(surface: Rect) -> Result<Self, OutOfMemory> {
        let grid = TileGrid::new(surface);
        let (mut bins, mut active, mut opened) = (Vec::new(), Vec::new(), Vec::new());
        bins.try_reserve_exact(grid.count())?;
        active.try_reserve_exact(grid.count())?;
        opened.try_reserve_exact(grid.count())?;
        bins.resize_with(grid.count(), || {
            let (area, none) = (Rect::EMPTY, Planes::empty());
            Mutex::new(Bin {
                area,
                entries: Vec::new(),
                touched: area,
                written: none,
                solid_pixels: 0,
                pending_depth: Some(DEPTH_MAX),
                dead: none,
            })
        });
        Ok(Self { grid, bins, active, opened, is_all_open: false, reach: Rect::EMPTY })
    }

    /// Starts a pass that draws everything, or only what [`Self::open`] names.
    pub fn reset(&mut self, is_all_open: bool) {
        for index in self.opened.drain(..) {
            let bin = self.bins[index as usize].get_mut();
            (bin.area, bin.touched, bin.written, bin.dead) =
                (Rect::EMPTY, Rect::EMPTY, Planes::empty(), Planes::empty());
            bin.entries.clear();
            bin.solid_pixels = 0;
        }
        self.active.clear();
        self.is_all_open = is_all_open;
        self.reach = if is_all_open { Rect::new(0, 0, i32::MAX, i32::MAX) } else { Rect::EMPTY };
    }

    /// Asks for a cell to be drawn. A tile draws one rectangle around all such cells: running the
    /// commands of a cell that could be skipped gives the pixels that it has.
    pub fn open(&mut self, cell: Rect) {
        self.reach = self.reach.union(cell);
        self.grid.visit(cell, |index, _| {
            let bin = self.bins[index].get_mut();
            if bin.area.is_empty() {
                self.opened.push(index as u32);
            }
            bin.area = bin.area.union(cell);
        });
    }

    pub fn any_open(&mut self, bounds: Rect) -> bool {
        let mut found = false;
        self.grid
            .visit(bounds, |index, _| found |= !self.bins[index].get_mut().area.intersect(bounds).is_empty());
        found
    }

    /// Lists each tile's steps, from the last back, without those that later ones hide. Returns about how
    /// many pixels' worth of shading they are.
    pub fn fill(&mut self, steps: &[Step], shaper: &Shaper) -> Result<usize, OutOfMemory> {
        let (mut work, mut outcome) = (0, Ok(()));
        for (step_index, step) in steps.iter().enumerate().rev() {
            let (effect, mut pixels) = (step.effect, 0);
            self.grid.visit(effect.bounds.intersect(self.reach), |index, rect| {
                let bin = self.bins[index].get_mut();
                if self.is_all_open && bin.area.is_empty() {
                    bin.area = rect;
                    self.opened.push(index as u32);
                }
                let (part, live) = (bin.area.intersect(effect.bounds), effect.writes - bin.dead);
                if part.is_empty() || (live.is_empty() && !step.is_counted) {
                    return;
                }
                if let Err(error) = bin.entries.try_reserve(1) {
                    outcome = Err(error);
                    return;
                }
                bin.entries.push(Entry { step: step_index as u32, live, is_solid: step.is_solid, cover: 0 });
                bin.touched = bin.touched.union(part);
                bin.written |= live;
                bin.dead = (bin.dead | if part == bin.area { effect.overwrites } else { Planes::empty() })
                    - effect.reads;
                let part_pixels = (part.width() * part.height()) as usize;
                bin.solid_pixels += if step.is_solid { part_pixels } else { 0 };
                pixels += part_pixels;
            });
            work +=
                shaper.group(step).map_or(pixels / 8, |(_, group)| pixels / 2 + 32 * group.triangles.len());
        }
        self.active.extend(
            self.opened.iter().filter(|&&index| !self.bins[index as usize].get_mut().entries.is_empty()),
        );
        self.active.sort_unstable();
        outcome?;
        Ok(work)
    }

    /// Carries out the depth clears that were put off in the tiles that meet `area`.
    pub fn settle_depth(&mut self, area: Rect, buffers: &mut Framebuffer) {
        let Some(plane) = &mut buffers.depth else { return };
        self.grid.visit(area, |index, rect| {
            if let Some(depth) = self.bins[index].get_mut().pending_depth.take() {
                (rect.y0..rect.y1)
                    .for_each(|y| plane.row_mut(y)[rect.x0 as usize..rect.x1 as usize].fill(depth));
            }
        });
    }
}
