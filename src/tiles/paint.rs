//! Runs the commands of each tile, on all threads.

use std::sync::Mutex;
use std::sync::atomic::Ordering;

use fearless_simd::dispatch;

use super::backdrops;
use super::bins::{Bin, Bins, Entry};
use super::buffers::Framebuffer;
use super::shaping::{Pass, Shaper};
use super::step::Step;
use crate::base::{OutOfMemory, Plane, Rect};
use crate::frame::{Command, PixelKind, Planes, SampleCounter};
use crate::pixels::blit::OcclusionMask;
use crate::pixels::{self, PixelPipeline, PlacedImage, RasterJob, Tile};
use crate::pool::{self, lock};
use crate::simd::{Simd, prefetch, simd};

/// The pixels' worth of shading that makes one more thread worth waking.
const WORK_FOR_A_THREAD: usize = 16_000;
/// How many of a tile's commands are asked for at once. They fit the first cache.
const COMMANDS_AHEAD: usize = 128;

/// A pass that is ready to be painted.
#[derive(Clone, Copy)]
pub struct Painting<'a> {
    pub pass: Pass<'a>,
    pub steps: &'a [Step],
    pub shaper: &'a Shaper,
    pub forced_alpha: u32,
    /// As `Bins::fill` gave it.
    pub work: usize,
}

#[derive(Default)]
pub struct Painter {
    /// One for each thread.
    scratch: Vec<Mutex<Box<Scratch>>>,
}

#[derive(bytemuck::Zeroable)]
struct Scratch {
    pipeline: PixelPipeline,
    /// What is hidden at each point of a tile's list. The first is empty.
    covers: [OcclusionMask; 1 << u8::BITS],
}

impl Painter {
    pub fn paint(
        &mut self,
        painting: Painting,
        bins: &Bins,
        buffers: &mut Framebuffer,
    ) -> Result<(), OutOfMemory> {
        let (options, active) = (painting.pass.options, &bins.active[..]);
        let threads = options.threads.min(active.len()).min(painting.work / WORK_FOR_A_THREAD).max(1);
        while self.scratch.len() < threads {
            self.scratch.push(Mutex::new(bytemuck::try_zeroed_box().map_err(|()| OutOfMemory)?));
        }
        let (color, front) = (buffers.color.share(), buffers.front.as_mut().map(Plane::share));
        let (depth, stencil) =
            (buffers.depth.as_mut().map(Plane::share), buffers.stencil.as_mut().map(Plane::share));
        let accum = buffers.accum.as_mut().map(Plane::share);

        pool::run(threads, &|seat| {
            let scratch = &mut **lock(&self.scratch[seat]);
            // Each thread starts at a place of its own, where its cache has the last frame's pixels.
            let (before, after) = active.split_at(seat * active.len() / threads);
            for (visit, index) in
                after.iter().chain(before.iter().rev()).map(|&index| index as usize).enumerate()
            {
                let Some(mut bin) = bins.bins[index].try_lock().filter(|bin| !bin.entries.is_empty()) else {
                    continue;
                };
                // Other threads pass by a locked bin, so this one may lock only those that it has yet to visit.
                if visit < after.len() {
                    // SAFETY: each thread has windows only where it has locked the bins, and this one has none.
                    unsafe { backdrops::lay(painting.pass, bins, (index, &mut bin), &color) };
                }
                let whole = bins.grid.whole(index);
                // SAFETY: tiles do not overlap, and these windows are gone before the tile's bin is unlocked.
                let mut tile = unsafe {
                    Tile {
                        clip: bin.area,
                        forced_alpha: painting.forced_alpha,
                        color: color.window(whole),
                        front: front.as_ref().map(|plane| plane.window(whole)),
                        depth: depth.as_ref().map(|plane| plane.window(whole)),
                        stencil: stencil.as_ref().map(|plane| plane.window(whole)),
                        accum: accum.as_ref().map(|plane| plane.window(whole)),
                    }
                };
                dispatch!(options.simd, simd => painting.paint_tile(simd, &mut bin, &mut tile, scratch));
            }
        });
        Ok(())
    }
}

impl Painting<'_> {
    /// It is kept out of the SIMD context, so that each kernel stays a function with registers of its own.
    #[inline(never)]
    fn paint_tile<S: Simd>(
        &self,
        simd: S,
        bin: &mut Bin,
        tile: &mut Tile,
        Scratch { pipeline, covers }: &mut Scratch,
    ) {
        if bin.entries.iter().rev().skip(1).any(|entry| entry.is_solid) {
            for entry in bin.entries.iter().take(COMMANDS_AHEAD) {
                self.prefetch(entry);
            }
            find_covers(simd, self, bin, covers);
        }
        let whole = tile.color.area().intersect(self.pass.surface);
        while let Some(entry) = bin.entries.pop() {
            if let Some(next) = bin.entries.last() {
                self.prefetch(next);
            }
            let (step, command) =
                (&self.steps[entry.step as usize], &self.pass.commands[entry.step as usize]);
            let mut live = entry.live;
            let mut uses = step.effect.reads | step.effect.writes;
            if let Command::Clear(clear) = command {
                if live.contains(Planes::DEPTH)
                    && (is_drawn_on_all(step, tile, whole) || bin.pending_depth == clear.depth)
                {
                    bin.pending_depth = clear.depth;
                    live -= Planes::DEPTH;
                }
                uses = live;
            }
            if uses.contains(Planes::DEPTH)
                && let Some(depth) = bin.pending_depth.take()
                && !(step.effect.overwrites.contains(Planes::DEPTH) && is_drawn_on_all(step, tile, whole))
                && let Some(buffer) = &mut tile.depth
            {
                pixels::fill(simd, buffer, whole, depth);
            }
            self.run(simd, (step, command), (live, &covers[usize::from(entry.cover)]), tile, pipeline);
        }
    }

    #[inline(always)]
    fn prefetch(&self, entry: &Entry) {
        prefetch(&self.steps[entry.step as usize]);
        prefetch(&self.pass.commands[entry.step as usize]);
    }

    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        (step, command): (&Step, &Command),
        (live, cover): (Planes, &OcclusionMask),
        tile: &mut Tile,
        pipeline: &mut PixelPipeline,
    ) {
        let (frame, surface_height) = (self.pass.frame, self.pass.surface.y1);
        let mut shade =
            |state: u32, image: Option<PlacedImage>, counter: &Option<SampleCounter>, tile: &mut Tile| {
                let Some((shapes, group)) = self.shaper.group(step) else { return };
                let (state, is_counted) = (&frame.fragment_states[state as usize], step.is_counted);
                let passed = pipeline.draw(
                    simd,
                    &RasterJob { state, shapes, group, image, surface_height, is_counted },
                    tile,
                );
                if let Some(counter) = counter {
                    counter.fetch_add(passed, Ordering::Relaxed);
                }
            };
        match command {
            Command::Clear(clear) => pixels::clear(simd, clear, live, tile),
            Command::Blit(blit) => pixels::blit::draw(simd, &frame.blits.get(blit), cover, tile),
            Command::Accumulate(command) => pixels::accumulate(command, tile),
            Command::Swap => pixels::swap(tile),
            Command::Draw(draw) => shade(draw.fragment_state, None, &draw.counter, tile),
            Command::Pixels(rect) => {
                let image =
                    PlacedImage { placement: &rect.placement, pixels: frame.image(rect), surface_height };
                match rect.placement.kind {
                    PixelKind::Stencil { write_mask } => {
                        image.write_stencil(step.effect.bounds, write_mask, tile)
                    }
                    _ => shade(rect.fragment_state, Some(image), &rect.counter, tile),
                }
            }
        }
    }
}

/// Goes from a tile's last command back, tells each what later sprites hide, and drops hidden blits.
#[simd]
fn find_covers<S: Simd>(
    _simd: S,
    painting: &Painting,
    bin: &mut Bin,
    covers: &mut [OcclusionMask; 1 << u8::BITS],
) {
    let (mut current, mut kept, mut seen) = (0, 0, 0);
    while let Some(&entry) = bin.entries.get(seen) {
        let (command, cover) = (&painting.pass.commands[entry.step as usize], covers[usize::from(current)]);
        // These take colours to another plane, where they are not hidden.
        if matches!(command, Command::Accumulate(_) | Command::Swap) {
            break;
        }
        bin.entries[kept] = Entry { cover: current, ..entry };
        seen += 1;
        if let Command::Blit(blit) = command {
            let is_colour_only = painting.steps[entry.step as usize].effect.writes == Planes::COLOR;
            if is_colour_only && cover.hides(blit.bounds.intersect(bin.area)) {
                continue;
            }
            if entry.is_solid && current < u8::MAX {
                current += 1;
                covers[usize::from(current)] = cover;
                covers[usize::from(current)].add(&painting.pass.frame.blits.get(blit), bin.area);
            }
        }
        kept += 1;
    }
    bin.entries.drain(kept..seen);
}

/// Whether the step is drawn on all of `whole`.
fn is_drawn_on_all(step: &Step, tile: &Tile, whole: Rect) -> bool {
    step.effect.bounds.intersect(tile.clip) == whole
}
