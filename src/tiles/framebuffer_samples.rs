//! Access to the samples of a multisampled surface, for code that changes its planes without commands.

use bytemuck::Pod;

use super::bins::TileGrid;
use super::framebuffer::Framebuffer;
use crate::base::{Fingerprint, OutOfMemory, Plane, Rect, mix};
use crate::frame::Planes;
use crate::pixels::Tile;
use crate::pixels::samples::{self, SampleStore, TileSamples};
use crate::platform::Mutex;

/// One plane of a surface, with the samples of all planes.
struct SampledPlane<P, T> {
    plane: P,
    tiles: T,
}

impl Framebuffer {
    pub fn is_multisampled(&self) -> bool {
        !self.samples.is_empty()
    }

    /// Gives all samples of `planes` within `area` the values that have been written to those planes by hand. It
    /// does nothing unless the surface is multisampled.
    pub fn equalize_samples(&mut self, planes: Planes, area: Rect) {
        let Self { color, front, depth, stencil, samples, .. } = self;
        let grid = TileGrid::new(color.bounds());
        let area = area.intersect(grid.surface);
        if samples.is_empty() {
            return;
        }
        grid.for_each_in(area, |tile_index, tile_rect| {
            let clip = area.intersect(tile_rect);
            let mut tile = Tile {
                clip,
                forced_alpha: 0,
                color: color.view(),
                front: front.as_mut().map(Plane::view),
                depth: depth.as_mut().map(Plane::view),
                stencil: stencil.as_mut().map(Plane::view),
                accum: None,
                samples: Some(samples[tile_index].get_mut()),
            };
            samples::equalize(&mut tile, planes, clip);
        });
    }

    /// Copies all samples of a single `plane`, and so its resolved values too, from `area` of `source` to the
    /// rectangle whose top left pixel is at `destination`. Both rectangles lie within their surfaces. If only
    /// `source` is multisampled this resolves it, and if only this surface is, all samples get one value.
    #[allow(dead_code)]
    pub fn copy_samples(
        &mut self,
        plane: Planes,
        source: &Self,
        area: Rect,
        destination: [i32; 2],
    ) -> Result<(), OutOfMemory> {
        let Self { color, front, depth, stencil, samples, .. } = self;
        let tiles = &mut samples[..];
        if plane == Planes::STENCIL {
            let (Some(from), Some(to)) = (&source.stencil, stencil) else { return Ok(()) };
            let from = SampledPlane { plane: from, tiles: &source.samples[..] };
            return copy(from, area, SampledPlane { plane: to, tiles }, destination, |tile| {
                Some(&mut tile.stencil)
            });
        }
        let to = match plane {
            Planes::COLOR => Some(color),
            Planes::FRONT => front.as_mut(),
            Planes::DEPTH => depth.as_mut(),
            _ => None,
        };
        let (Some(from), Some(to)) = (source.plane_of_words(plane), to) else { return Ok(()) };
        let from = SampledPlane { plane: from, tiles: &source.samples[..] };
        copy(from, area, SampledPlane { plane: to, tiles }, destination, |tile| tile.store_of_words(plane))
    }

    /// A hash of what the samples of a single `plane` in `area` hold beyond the plane's own values.
    pub fn hash_samples(&self, plane: Planes, area: Rect) -> Fingerprint {
        let mut hash = 0;
        TileGrid::new(self.color.bounds()).for_each_in(area, |tile_index, tile_rect| {
            let Some(mut tile) = self.samples.get(tile_index).map(Mutex::lock) else { return };
            let part = area.intersect(tile_rect);
            let of_tile = match plane {
                Planes::STENCIL => tile.stencil.hash(part),
                _ => tile.store_of_words(plane).map_or(0, |store| store.hash(part)),
            };
            hash = mix(hash, of_tile);
        });
        hash
    }
}

/// Copies `area` of one plane with its samples, which `store_of` finds in a tile, to `[left, top]` of another.
fn copy<T: Pod + PartialEq>(
    from: SampledPlane<&Plane<T>, &[Mutex<TileSamples>]>,
    area: Rect,
    to: SampledPlane<&mut Plane<T>, &mut [Mutex<TileSamples>]>,
    [left, top]: [i32; 2],
    store_of: impl Fn(&mut TileSamples) -> Option<&mut SampleStore<T>>,
) -> Result<(), OutOfMemory> {
    let target = Rect::new(left, top, area.width(), area.height());
    for (from_y, to_y) in (area.y0..area.y1).zip(top..) {
        to.plane.row_mut(to_y)[target.x0 as usize..target.x1 as usize]
            .copy_from_slice(&from.plane.row(from_y)[area.x0 as usize..area.x1 as usize]);
    }
    if to.tiles.is_empty() {
        return Ok(());
    }
    let grid = TileGrid::new(to.plane.bounds());
    let mut view = to.plane.view();
    let mut outcome = Ok(());
    grid.for_each_in(target, |tile_index, tile_rect| {
        let Some(store) = store_of(to.tiles[tile_index].get_mut()) else { return };
        let part = target.intersect(tile_rect);
        store.equalize(&mut view, part);
        let source_part =
            Rect::new(part.x0 - left + area.x0, part.y0 - top + area.y0, part.width(), part.height());
        TileGrid::new(from.plane.bounds()).for_each_in(source_part, |source_index, source_rect| {
            let Some(mut source_tile) = from.tiles.get(source_index).map(Mutex::lock) else { return };
            let Some(source_store) = store_of(&mut source_tile) else { return };
            for ([x, y], values) in source_store.mixed_pixels(source_part.intersect(source_rect)) {
                outcome = outcome.and(store.reserve());
                if outcome.is_ok() {
                    store.set_pixel(&mut view, [x - area.x0 + left, y - area.y0 + top], values);
                }
            }
        });
    });
    outcome
}
