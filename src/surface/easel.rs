//! The renderer, and the ways in which its picture reaches the host. One thread uses it at a time.

use std::mem;
use std::time::Instant;

use super::cells::Cells;
use super::mirror::Picture;
use super::overlay::Overlay;
use super::own_surface::OwnSurface;
use super::report::Report;
use super::targets::Targets;
use super::verifier::Verifier;
use crate::base::{OutOfMemory, Rect};
use crate::format::{HostSurface, SurfaceFormat, SurfaceLayout};
use crate::frame::{Frame, Planes};
use crate::platform::FloatMode;
use crate::settings::{self, DebugModes};
use crate::tiles::{CellGrid, Key, RenderOptions, Renderer, SurfaceConfig};

/// The front buffer, or the only one.
const VISIBLE: Planes = Planes::FRONT;

pub struct Easel {
    pub renderer: Renderer,
    pub debug: DebugModes,
    pub targets: Targets,
    /// Of the last present.
    pub report: Report,
    own: OwnSurface,
    /// The renderer's keys, as last fetched.
    keys: Vec<Key>,
    presented: Vec<Key>,
    damage: Cells,
    /// It outlives its debug mode until the next present, since the host may be looking at it.
    overlay: Option<Overlay>,
    drawn_since_present: bool,
    verifier: Option<Verifier>,
}

impl Easel {
    pub fn new(
        bounds: Rect,
        config: SurfaceConfig,
        format: SurfaceFormat,
        options: RenderOptions,
        debug: DebugModes,
    ) -> Result<Self, OutOfMemory> {
        let renderer = Renderer::new(bounds.width(), bounds.height(), config, options)?;
        let grid = CellGrid::new(bounds);
        Ok(Self {
            debug,
            targets: Targets::default(),
            report: Report::default(),
            own: OwnSurface::new(format),
            keys: grid.table()?,
            presented: grid.table()?,
            damage: Cells::new(grid)?,
            overlay: None,
            drawn_since_present: true,
            verifier: debug.contains(DebugModes::VERIFY).then(|| Verifier::new(&renderer)).transpose()?,
            renderer,
        })
    }

    /// A blank easel with this one's settings.
    pub fn with_bounds(&self, bounds: Rect) -> Result<Self, OutOfMemory> {
        Self::new(bounds, self.renderer.config(), self.own.format(), self.renderer.options, self.debug)
    }

    /// Drops a frame that was recorded for other `bounds`: a resize has since wiped what it would draw on.
    pub fn render(&mut self, frame: &Frame, bounds: Rect) -> Result<(), OutOfMemory> {
        if frame.commands.is_empty() || bounds != self.renderer.bounds() {
            return Ok(());
        }
        let _mode = FloatMode::standard();
        self.drawn_since_present = true;
        match &mut self.verifier {
            Some(verifier) => verifier.render(&mut self.renderer, frame)?,
            None => self.renderer.render(frame)?,
        }
        self.start_overlay()?;
        if let Some(overlay) = &mut self.overlay {
            overlay.note(self.renderer.outlines());
        }
        Ok(())
    }

    /// Ends the frame, and fills in `report`. A target of another size, which another thread's resize can
    /// leave behind, is not written.
    pub fn present(&mut self, target: Option<HostSurface>) -> Result<(), OutOfMemory> {
        if let Some(verifier) = &mut self.verifier {
            verifier.check(&mut self.renderer);
        }
        let start = Instant::now();
        self.overlay.take_if(|_| !self.debug.contains(DebugModes::OVERLAY));
        self.start_overlay()?;
        let mut picture = fetch_picture(&self.renderer, &mut self.keys);
        if let Some(overlay) = &mut self.overlay {
            overlay.compose(picture);
            picture = overlay.picture();
        }
        let fits =
            |layout: SurfaceLayout| Rect::new(0, 0, layout.width, layout.height) == picture.plane.bounds();
        let written = match target.filter(|target| fits(target.layout())) {
            Some(target) => Some(self.targets.update(target, picture, self.renderer.options)?),
            None => None,
        };
        let damaged = self.damage.catch_up(&mut self.presented, picture.keys);
        self.renderer.end_frame(damaged);
        written.inspect(|cells| self.damage.add(cells));
        self.damage.merge(&mut self.report.rects);
        self.drawn_since_present = false;
        self.report.rendering = mem::take(&mut self.renderer.statistics);
        self.report.present_time = start.elapsed();
        if self.debug.contains(DebugModes::STATS) {
            settings::print(format_args!("frame: {}", self.report));
        }
        Ok(())
    }

    /// The context's own surface, to read. It has the overlay if nothing was drawn since the last present.
    pub fn surface(&mut self) -> Result<SurfaceLayout, OutOfMemory> {
        let overlay = self.overlay.as_ref().filter(|_| !self.drawn_since_present).map(Overlay::picture);
        if self.own.needs_copy() {
            let picture = overlay.unwrap_or_else(|| fetch_picture(&self.renderer, &mut self.keys));
            return self.own.convert(picture, self.renderer.options);
        }
        let plane = overlay.map_or_else(|| self.renderer.color(VISIBLE), |overlay| overlay.plane);
        Ok(self.own.layout(plane.values().as_ptr().cast_mut(), plane.pitch(), plane.bounds()))
    }

    /// The context's own surface, to read and write until [`Self::unlock`].
    pub fn lock(&mut self) -> Result<SurfaceLayout, OutOfMemory> {
        self.drawn_since_present = true;
        if self.own.needs_copy() {
            return self.surface();
        }
        let plane = &mut self.renderer.edit(Rect::EMPTY).color;
        Ok(self.own.layout(plane.values_mut().as_mut_ptr(), plane.pitch(), plane.bounds()))
    }

    pub fn unlock(&mut self, written: Rect) {
        let (written, options) = (written.intersect(self.renderer.bounds()), self.renderer.options);
        if written.is_empty() {
            return;
        }
        let colors = &mut self.renderer.edit(written).color;
        self.own.take_back(written, colors, options);
        if let Some(verifier) = &mut self.verifier {
            verifier.copy_colors(colors, written);
        }
    }

    /// Keeps the pixels, and trusts nothing that was known about them, as after a panic.
    pub fn forget_history(&mut self) {
        let bounds = self.renderer.bounds();
        let fresh =
            Renderer::new(bounds.width(), bounds.height(), self.renderer.config(), self.renderer.options);
        let buffers = self.renderer.edit(bounds);
        if let Ok(mut fresh) = fresh {
            mem::swap(buffers, fresh.edit(bounds));
            self.renderer = fresh;
        }
        self.targets = Targets::default();
    }

    fn start_overlay(&mut self) -> Result<(), OutOfMemory> {
        if self.debug.contains(DebugModes::OVERLAY) && self.overlay.is_none() {
            self.overlay = Some(Overlay::new(CellGrid::new(self.renderer.bounds()), &self.presented)?);
        }
        Ok(())
    }
}

fn fetch_picture<'a>(renderer: &'a Renderer, keys: &'a mut [Key]) -> Picture<'a> {
    keys.iter_mut().zip(renderer.keys(VISIBLE)).for_each(|(slot, key)| *slot = key);
    Picture { plane: renderer.color(VISIBLE), keys }
}
