//! The renderer, and the ways in which its picture reaches the host: presents to a target, the context's own
//! surface, and locks.
//!
//! A *cell* is a square of 32x32 pixels, and a *key* is a 128-bit name for a cell's contents.

use std::mem;
use std::time::Instant;

use super::cell_set::CellSet;
use super::copy_tracker::KeyedPicture;
use super::overlay::Overlay;
use super::own_surface::OwnSurface;
use super::report::PresentReport;
use super::targets::PresentTargets;
use super::verifier::Verifier;
use crate::base::{CellGrid, OutOfMemory, Rect};
use crate::damage::CellKey;
use crate::format::{HostSurface, SurfaceFormat, SurfaceLayout};
use crate::frame::{Frame, Planes};
use crate::platform::FloatMode;
use crate::settings::{self, DebugModes};
use crate::tiles::{Demand, Progress, RenderOptions, Renderer, SurfaceConfig};

/// The buffer that presents show. For a single-buffered surface, the renderer gives its only colour buffer
/// instead.
const VISIBLE: Planes = Planes::FRONT;

/// Renders frames and presents them. One thread uses it at a time.
pub struct Presenter {
    pub renderer: Renderer,
    pub debug: DebugModes,
    /// What each of the host's recent present targets holds.
    pub targets: PresentTargets,
    /// The dirty rectangles and the statistics of the last present.
    pub report: PresentReport,
    /// Whether there has been a synchronous present that no recorded frame has been told of. A window system
    /// presents without a context at hand, so the next frame to be rendered takes the news to its context.
    pub has_uncounted_present: bool,
    /// The picture in the context's pixel format.
    own_surface: OwnSurface,
    /// Room for a copy of the renderer's keys, which [`fetch_picture`] fills.
    keys: Vec<CellKey>,
    /// The key of each cell as the last present showed it.
    presented_keys: Vec<CellKey>,
    /// The cells that the last present changed, or wrote to its target.
    damage: CellSet,
    /// The debug overlay. After it is turned off it lasts until the next present, since the host may be
    /// reading its pixels.
    overlay: Option<Overlay>,
    /// Whether the picture may have changed since the last present, which makes the overlay's copy out of
    /// date.
    drawn_since_present: bool,
    /// The second renderer of `TGL_DEBUG=verify`.
    verifier: Option<Box<Verifier>>,
}

impl Presenter {
    /// A presenter with cleared buffers. `format` is the context's pixel format.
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
            targets: PresentTargets::default(),
            report: PresentReport::default(),
            has_uncounted_present: false,
            own_surface: OwnSurface::new(format),
            keys: grid.zeroed_table()?,
            presented_keys: grid.zeroed_table()?,
            damage: CellSet::new(grid)?,
            overlay: None,
            drawn_since_present: true,
            verifier: debug
                .contains(DebugModes::VERIFY)
                .then(|| Verifier::new(&renderer).map(Box::new))
                .transpose()?,
            renderer,
        })
    }

    /// A presenter with cleared buffers of another size, and with this one's settings.
    pub fn with_bounds(&self, bounds: Rect) -> Result<Self, OutOfMemory> {
        Self::new(
            bounds,
            self.renderer.config(),
            self.own_surface.format(),
            self.renderer.options,
            self.debug,
        )
    }

    /// Draws what `demand` needs of a frame that was recorded for a surface of `bounds`. If the size has
    /// changed since, the frame is dropped: the resize would have wiped whatever it drew.
    pub fn render(&mut self, frame: &Frame, bounds: Rect, demand: Demand) -> Result<Progress, OutOfMemory> {
        if frame.commands.is_empty() || bounds != self.renderer.bounds() {
            return Ok(Progress::Finished);
        }
        let _standard_float_mode = FloatMode::standard();
        self.drawn_since_present = true;
        if self.renderer.render(frame, demand)? == Progress::Open {
            return Ok(Progress::Open);
        }
        if let Some(verifier) = &mut self.verifier {
            verifier.render(&self.renderer, frame)?;
        }
        self.create_overlay_if_enabled()?;
        if let Some(overlay) = &mut self.overlay {
            overlay.add_outlines(self.renderer.outlines());
        }
        Ok(Progress::Finished)
    }

    /// Ends the frame, writes the stale cells of `target`, and fills in `self.report`. A target of another
    /// size, which a resize on another thread can cause, is not written.
    pub fn present(&mut self, target: Option<HostSurface>) -> Result<(), OutOfMemory> {
        if let Some(verifier) = &mut self.verifier {
            verifier.end_frame(&mut self.renderer);
        }
        let start = Instant::now();
        if !self.debug.contains(DebugModes::OVERLAY) {
            self.overlay = None;
        }
        self.create_overlay_if_enabled()?;
        let mut picture = fetch_picture(&self.renderer, &mut self.keys);
        if let Some(overlay) = &mut self.overlay {
            overlay.compose(picture, self.renderer.causes());
            picture = overlay.picture();
        }
        let fits =
            |layout: SurfaceLayout| Rect::new(0, 0, layout.width, layout.height) == picture.plane.bounds();
        let written = match target.filter(|target| fits(target.layout())) {
            Some(target) => Some(self.targets.update(target, picture, self.renderer.options)?),
            None => None,
        };
        let damaged = self.damage.set_to_changed(&mut self.presented_keys, picture.keys);
        self.renderer.end_frame(damaged);
        if let Some(written) = written {
            self.damage.add(written);
        }
        self.damage.merge_into_rects(&mut self.report.rects);
        self.drawn_since_present = false;
        self.report.rendering = mem::take(&mut self.renderer.statistics);
        self.report.present_time = start.elapsed();
        if self.debug.contains(DebugModes::STATS) {
            settings::print(format_args!("frame: {}", self.report));
        }
        Ok(())
    }

    /// The picture in the context's format, for the host to read. It includes the overlay if nothing was
    /// drawn since the last present.
    pub fn surface(&mut self) -> Result<SurfaceLayout, OutOfMemory> {
        let overlay =
            if self.drawn_since_present { None } else { self.overlay.as_ref().map(Overlay::picture) };
        if self.own_surface.needs_copy() {
            let picture = overlay.unwrap_or_else(|| fetch_picture(&self.renderer, &mut self.keys));
            return self.own_surface.convert(picture, self.renderer.options);
        }
        let plane = overlay.map_or_else(|| self.renderer.color(VISIBLE), |overlay| overlay.plane);
        Ok(self.own_surface.layout(plane.values().as_ptr().cast_mut(), plane.pitch(), plane.bounds()))
    }

    /// The picture in the context's format, for the host to read and write until [`Self::unlock`].
    pub fn lock(&mut self) -> Result<SurfaceLayout, OutOfMemory> {
        self.drawn_since_present = true;
        if self.own_surface.needs_copy() {
            return self.surface();
        }
        let plane = &mut self.renderer.edit(Rect::EMPTY).color;
        Ok(self.own_surface.layout(plane.values_mut().as_mut_ptr(), plane.pitch(), plane.bounds()))
    }

    /// Takes in what the host wrote within `written` while the surface was locked.
    pub fn unlock(&mut self, written: Rect) {
        let written = written.intersect(self.renderer.bounds());
        let options = self.renderer.options;
        if written.is_empty() {
            return;
        }
        let buffers = self.renderer.edit(written);
        self.own_surface.read_back(written, &mut buffers.color, options);
        buffers.equalize_samples(Planes::COLOR, written);
        if let Some(verifier) = &mut self.verifier {
            verifier.copy_colors(&buffers.color, written);
        }
    }

    /// Keeps the pixels, and discards everything else that the renderer knows, which a panic may have left
    /// half updated.
    pub fn forget_history(&mut self) {
        let bounds = self.renderer.bounds();
        let fresh =
            Renderer::new(bounds.width(), bounds.height(), self.renderer.config(), self.renderer.options);
        let buffers = self.renderer.edit(bounds);
        if let Ok(mut fresh) = fresh {
            mem::swap(buffers, fresh.edit(bounds));
            self.renderer = fresh;
        }
        self.targets = PresentTargets::default();
    }

    fn create_overlay_if_enabled(&mut self) -> Result<(), OutOfMemory> {
        if self.debug.contains(DebugModes::OVERLAY) && self.overlay.is_none() {
            self.overlay = Some(Overlay::new(CellGrid::new(self.renderer.bounds()), &self.presented_keys)?);
        }
        Ok(())
    }
}

/// The renderer's visible buffer with its keys, which are copied into `keys`.
fn fetch_picture<'a>(renderer: &'a Renderer, keys: &'a mut [CellKey]) -> KeyedPicture<'a> {
    for (copy, key) in keys.iter_mut().zip(renderer.keys(VISIBLE)) {
        *copy = key;
    }
    KeyedPicture { plane: renderer.color(VISIBLE), keys }
}
