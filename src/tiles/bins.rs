//! Sorts a pass's commands into one bin for each tile (of 128x64 pixels).
//!
//! Binning goes from the last command back, so that it can leave out a command whose every result a later one
//! overwrites. Only whole commands are binned: a tile finds a draw's triangles by scanning their bounds.

use super::command_info::CommandInfo;
use super::framebuffer::Framebuffer;
use super::geometry_jobs::GeometryJobs;
use crate::base::{DEPTH_MAX, OutOfMemory, PeakUsage, Rect, SurfaceGrid, release_vec};
use crate::frame::Planes;
use crate::pixels::Tile;
use crate::platform::Mutex;

pub type TileGrid = SurfaceGrid<{ Tile::WIDTH }, { Tile::HEIGHT }>;

/// One command in the bin of one tile.
#[derive(Clone, Copy)]
pub struct BinnedCommand {
    /// The command's position in the pass.
    pub command_index: u32,
    /// The planes (colour, depth and so on) that the command writes, and that no later command overwrites
    /// before they are read.
    pub live_planes: Planes,
    /// Whether the command is a blit that hides much of what is under it.
    pub is_occluder: bool,
    /// Which of the drawing thread's occlusion masks says what later sprites hide of this command. Mask 0 hides
    /// nothing.
    pub mask_index: u8,
}

/// The work of one tile in the current pass.
pub struct Bin {
    /// The part of the tile to draw. It is empty if the whole tile is skipped.
    pub area: Rect,
    /// The index in the pass of the first command that `area` has yet to run.
    first_command: usize,
    /// The commands that have yet to run, the last one first.
    pub commands: Vec<BinnedCommand>,
    /// A rectangle around the pixels that the commands can change.
    pub written_area: Rect,
    /// The planes that the commands can change.
    pub written_planes: Planes,
    /// The sum of the occluders' areas within this tile, in pixels.
    pub occluder_pixels: usize,
    /// The value of a clear of the whole tile's depth that is put off until something reads the depths, which
    /// often never happens. It lasts from pass to pass.
    pub deferred_depth_clear: Option<u32>,
    /// During binning: the planes that the later commands overwrite in all of `area` without reading them first.
    dead_planes: Planes,
}

/// The bins of all tiles of a surface.
pub struct Bins {
    pub grid: TileGrid,
    /// One bin for each tile, row by row. A thread claims a tile by locking its bin, and never waits for a lock.
    pub bins: Vec<Mutex<Bin>>,
    /// The indices of the tiles whose bins have commands, in ascending order.
    pub tiles_to_draw: Vec<u32>,
    /// The indices of the tiles whose bins have an area, which are the only bins that need resetting.
    dirty_tiles: Vec<u32>,
    /// Whether every tile that a command reaches is drawn whole, with no regard to damage.
    draws_everything: bool,
    /// A rectangle around all that is to be drawn.
    dirty_bounds: Rect,
    /// How much of the memory of the bins' lists recent frames have needed.
    usage: PeakUsage,
}

impl Bin {
    /// The bin of a new surface, whose depths have yet to be cleared to the far plane.
    fn new() -> Self {
        Self {
            area: Rect::EMPTY,
            first_command: 0,
            commands: Vec::new(),
            written_area: Rect::EMPTY,
            written_planes: Planes::empty(),
            occluder_pixels: 0,
            deferred_depth_clear: Some(DEPTH_MAX),
            dead_planes: Planes::empty(),
        }
    }

    /// Forgets the last pass, but for a depth clear that it put off.
    fn reset(&mut self) {
        let Self {
            area,
            first_command,
            commands,
            written_area,
            written_planes,
            occluder_pixels,
            deferred_depth_clear: _,
            dead_planes,
        } = self;
        *area = Rect::EMPTY;
        *first_command = 0;
        commands.clear();
        *written_area = Rect::EMPTY;
        *written_planes = Planes::empty();
        *occluder_pixels = 0;
        *dead_planes = Planes::empty();
    }
}

impl Bins {
    pub fn new(surface: Rect) -> Result<Self, OutOfMemory> {
        let grid = TileGrid::new(surface);
        let mut bins = Self {
            grid,
            bins: Vec::new(),
            tiles_to_draw: Vec::new(),
            dirty_tiles: Vec::new(),
            draws_everything: false,
            dirty_bounds: Rect::EMPTY,
            usage: PeakUsage::default(),
        };
        bins.bins.try_reserve_exact(grid.count())?;
        bins.tiles_to_draw.try_reserve_exact(grid.count())?;
        bins.dirty_tiles.try_reserve_exact(grid.count())?;
        bins.bins.resize_with(grid.count(), || Mutex::new(Bin::new()));
        Ok(bins)
    }

    /// Starts a pass that draws either everything, or only the areas that are given to [`Self::mark_dirty`].
    pub fn begin_pass(&mut self, draws_everything: bool) {
        for tile_index in self.dirty_tiles.drain(..) {
            self.bins[tile_index as usize].get_mut().reset();
        }
        self.tiles_to_draw.clear();
        self.draws_everything = draws_everything;
        self.dirty_bounds = if draws_everything { Rect::new(0, 0, i32::MAX, i32::MAX) } else { Rect::EMPTY };
    }

    /// Asks for `area`, which lies in a tile that has none yet, to run the pass's commands from `first_command` on.
    pub fn mark_dirty(&mut self, area: Rect, first_command: usize) {
        self.dirty_bounds = self.dirty_bounds.union(area);
        self.grid.for_each_in(area, |tile_index, _| {
            let bin = self.bins[tile_index].get_mut();
            bin.area = area;
            bin.first_command = first_command;
            self.dirty_tiles.push(tile_index as u32);
        });
    }

    /// Whether any pixel within `bounds` is going to be drawn.
    pub fn is_any_dirty(&mut self, bounds: Rect) -> bool {
        let mut found = false;
        self.grid.for_each_in(bounds.intersect(self.dirty_bounds), |tile_index, _| {
            found |= !self.bins[tile_index].get_mut().area.intersect(bounds).is_empty();
        });
        found
    }

    /// Puts each command in the bins of the dirty tiles that it reaches, unless later commands overwrite all that
    /// it does there. Returns an estimate of the work, in shaded pixels.
    pub fn fill(&mut self, infos: &[CommandInfo], geometry: &GeometryJobs) -> Result<usize, OutOfMemory> {
        let mut work = 0;
        let mut outcome = Ok(());
        for (command_index, info) in infos.iter().enumerate().rev() {
            let effect = info.effect;
            let mut pixels = 0;
            self.grid.for_each_in(effect.bounds.intersect(self.dirty_bounds), |tile_index, tile_rect| {
                let bin = self.bins[tile_index].get_mut();
                if self.draws_everything && bin.area.is_empty() {
                    bin.area = tile_rect;
                    self.dirty_tiles.push(tile_index as u32);
                }
                let part = bin.area.intersect(effect.bounds);
                let live_planes = effect.writes - bin.dead_planes;
                if part.is_empty()
                    || command_index < bin.first_command
                    || (live_planes.is_empty() && info.count_index.is_none())
                {
                    return;
                }
                if let Err(error) = bin.commands.try_reserve(1) {
                    outcome = Err(error);
                    return;
                }
                bin.commands.push(BinnedCommand {
                    command_index: command_index as u32,
                    live_planes,
                    is_occluder: info.is_occluder,
                    mask_index: 0,
                });
                bin.written_area = bin.written_area.union(part);
                bin.written_planes |= live_planes;
                let overwritten = if part == bin.area { effect.overwrites } else { Planes::empty() };
                bin.dead_planes = (bin.dead_planes | overwritten) - effect.reads;
                let part_pixels = (part.width() * part.height()) as usize;
                bin.occluder_pixels += if info.is_occluder { part_pixels } else { 0 };
                pixels += part_pixels;
            });
            work += match geometry.triangles_of(info) {
                // Triangles cover about half of their bounds, and each costs about 32 pixels to set up.
                Some((_, group)) => pixels / 2 + 32 * group.triangles.len(),
                // Clears and blits are several times cheaper than shading.
                None => pixels / 8,
            };
        }
        let mut binned_count = 0;
        for &tile_index in &self.dirty_tiles {
            let commands = &self.bins[tile_index as usize].get_mut().commands;
            if !commands.is_empty() {
                self.tiles_to_draw.push(tile_index);
                binned_count += commands.len();
            }
        }
        self.usage.note(binned_count * size_of::<BinnedCommand>());
        self.tiles_to_draw.sort_unstable();
        outcome?;
        Ok(work)
    }

    /// Counts a presented frame. Frees the bins' lists if they have long been far too large, and says whether it did.
    pub fn release_if_unneeded(&mut self) -> bool {
        let is_unneeded = self.usage.end_frame();
        if is_unneeded {
            for bin in &mut self.bins {
                release_vec(&mut bin.get_mut().commands);
            }
        }
        is_unneeded
    }

    /// Carries out the depth clears that were put off in the tiles that meet `area`.
    pub fn apply_deferred_depth_clears(&mut self, area: Rect, framebuffer: &mut Framebuffer) {
        let Some(plane) = &mut framebuffer.depth else { return };
        self.grid.for_each_in(area, |tile_index, tile_rect| {
            if let Some(depth) = self.bins[tile_index].get_mut().deferred_depth_clear.take() {
                for y in tile_rect.y0..tile_rect.y1 {
                    plane.row_mut(y)[tile_rect.x0 as usize..tile_rect.x1 as usize].fill(depth);
                }
            }
        });
    }
}
