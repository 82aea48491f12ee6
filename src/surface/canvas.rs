//! Something that contexts draw on.

use std::ops::DerefMut;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fearless_simd::Level;
use parking_lot::{Mutex, MutexGuard};

use super::easel::Easel;
use super::frame_numbers::{FrameNumber, Series};
use super::queue::{Failure, Job, Queue};
use super::report::Report;
use super::targets::Invalidation;
use crate::base::{OutOfMemory, Rect};
use crate::format::{HostSurface, SurfaceFormat, SurfaceLayout};
use crate::frame::Frame;
use crate::pool;
use crate::settings::{DebugModes, Settings};
use crate::tiles::{RenderOptions, Renderer, SurfaceConfig};

/// More than these between two presents are applied at once, after a wait for the frames in flight.
const MAX_WAITING_INVALIDATIONS: usize = 1024;

/// A renderer that contexts and threads can share, and that may have frames in flight. Whatever touches
/// the pixels waits for those first.
pub struct Canvas {
    config: SurfaceConfig,
    /// Locked before `queue`, where both are.
    easel: Mutex<Easel>,
    queue: Mutex<Queue>,
}

impl Canvas {
    /// With the environment's settings. `bounds` starts at (0, 0), and `format` is that of the own surface.
    pub fn new(bounds: Rect, config: SurfaceConfig, format: SurfaceFormat) -> Result<Arc<Self>, OutOfMemory> {
        let Settings { threads, dirty_rects, simd, debug } = Settings::from_environment();
        let options = RenderOptions { dirty_rects, threads, simd };
        let easel = Easel::new(bounds, config, format, options, debug)?;
        Ok(Arc::new(Self {
            config,
            easel: Mutex::new(easel),
            queue: Mutex::new(Queue::new(bounds, options)),
        }))
    }

    pub fn config(&self) -> SurfaceConfig {
        self.config
    }

    /// The renderer's level, without a wait for the frames in flight.
    pub fn simd(&self) -> Level {
        self.queue.lock().options.simd
    }

    pub fn bounds(&self) -> Rect {
        self.queue.lock().bounds
    }

    pub fn renderer(&self) -> impl DerefMut<Target = Renderer> {
        MutexGuard::map(self.easel(), |easel| &mut easel.renderer)
    }

    pub fn change_options(&self, change: impl FnOnce(&mut RenderOptions)) {
        let options = &mut self.easel().renderer.options;
        change(options);
        self.queue.lock().options = *options;
    }

    pub fn show_overlay(&self, shown: bool) {
        self.easel().debug.set(DebugModes::OVERLAY, shown);
    }

    /// New bounds reset the buffers. A failure keeps the old ones.
    pub fn resize(&self, bounds: Rect) -> Result<(), OutOfMemory> {
        let mut easel = self.easel();
        if bounds != easel.renderer.bounds() {
            *easel = easel.with_bounds(bounds)?;
            self.queue.lock().resize(bounds);
        }
        Ok(())
    }

    /// Runs a frame that was recorded for `bounds`, or drops it if the canvas has been resized since.
    pub fn render(&self, frame: &Frame, bounds: Rect) -> Result<(), OutOfMemory> {
        self.easel().render(frame, bounds)
    }

    /// Ends the frame, brings `target` up to date with the front buffer or the only one, and shows the
    /// report to `then`, which must not use the canvas. A target of another size is not written.
    pub fn present<T>(
        &self,
        target: Option<HostSurface>,
        then: impl FnOnce(&Report) -> T,
    ) -> Result<T, OutOfMemory> {
        let mut easel = self.easel();
        self.apply_invalidations(&mut easel);
        easel.present(target)?;
        self.queue.lock().new_report(None).copy_from(&easel.report);
        Ok(then(&easel.report))
    }

    /// The host has written to `area` of a target, or to all of it.
    pub fn invalidate(&self, layout: SurfaceLayout, area: Option<Rect>) {
        let mut queue = self.queue.lock();
        queue.invalidations.push(Invalidation { layout, area });
        if queue.invalidations.len() > MAX_WAITING_INVALIDATIONS {
            drop(queue);
            self.apply_invalidations(&mut self.easel());
        }
    }

    /// The own surface, to read until the canvas next changes.
    pub fn surface(&self) -> Result<SurfaceLayout, OutOfMemory> {
        self.easel().surface()
    }

    /// The own surface, to read and write. Nothing may be rendered before [`Self::unlock`].
    pub fn lock(&self) -> Result<SurfaceLayout, OutOfMemory> {
        self.easel().lock()
    }

    pub fn unlock(&self, written: Rect) {
        self.easel().unlock(written);
    }

    /// After a panic, nothing is skipped until it has been drawn again.
    pub fn forget_history(&self) {
        self.easel().forget_history();
    }

    /// Takes the contents of `frame`, to render and present on a worker. Returns `None` if too many
    /// canvases have queued frames.
    pub fn queue(
        self: &Arc<Self>,
        frame: &mut Frame,
        bounds: Rect,
        target: HostSurface<'static>,
    ) -> Option<FrameNumber> {
        let mut queue = self.queue.lock();
        while let Some(oldest) = queue.obstacle() {
            MutexGuard::unlocked(&mut queue, || self.wait_for(oldest));
        }
        queue.series = queue.series.take().or_else(|| Series::new(self));
        let number = queue.series.as_ref()?.next();
        queue.push(number, frame, bounds, Some(target));
        let threaded = queue.options.threads > 1;
        drop(queue);
        if !(threaded && pool::submit(self.clone(), number)) {
            self.wait_for(number);
        }
        Some(number)
    }

    pub fn is_done(&self, frame: FrameNumber) -> bool {
        self.queue.lock().is_done(frame)
    }

    /// Renders the frames up to `frame` that no other thread has started, and helps with the rest.
    pub fn wait_for(&self, frame: FrameNumber) {
        if self.is_done(frame) {
            return;
        }
        pool::help_until(|| {
            loop {
                let mut queue = self.queue.lock();
                if queue.is_done(frame) {
                    return true;
                }
                let Some(job) = queue.start() else { return false };
                drop(queue);
                self.carry_out(job);
            }
        });
    }

    fn wait_for_all(&self) {
        let newest = self.queue.lock().newest_in_flight();
        newest.inspect(|&frame| self.wait_for(frame));
    }

    /// Finishes the queued frames and forgets their numbers, although a worker may hold the canvas a while.
    pub fn end_series(&self) {
        self.wait_for_all();
        self.queue.lock().series = None;
    }

    /// The first failure of a queued frame since the last call.
    pub fn take_failure(&self) -> Option<Failure> {
        self.queue.lock().failure.take()
    }

    /// Waits for the last present, and shows its report to `read`.
    pub fn with_last_report<T>(&self, read: impl FnOnce(&Report) -> T) -> T {
        self.wait_for_all();
        read(self.queue.lock().last_report().unwrap_or(&Report::default()))
    }

    /// Waits for a queued frame, and shows its rectangles to `read`.
    pub fn with_rects_of<T>(&self, frame: FrameNumber, read: impl FnOnce(&[Rect]) -> T) -> T {
        self.wait_for(frame);
        read(self.queue.lock().rects_of(frame))
    }

    fn easel(&self) -> MutexGuard<'_, Easel> {
        self.wait_for_all();
        self.easel.lock()
    }

    fn apply_invalidations(&self, easel: &mut Easel) {
        self.queue.lock().invalidations.drain(..).for_each(|written| easel.targets.invalidate(written));
    }

    fn carry_out(&self, mut job: Job) {
        let mut easel = self.easel.lock();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            job.invalidations.drain(..).for_each(|written| easel.targets.invalidate(written));
            easel.render(&job.frame, job.bounds)?;
            Ok(easel.present(job.target.take())?)
        }));
        let outcome = outcome.unwrap_or_else(|_| {
            // Even if this panics too, the frame must end, or its host would wait for ever.
            let _ = catch_unwind(AssertUnwindSafe(|| easel.forget_history()));
            Err(Failure::Panic)
        });
        job.frame.clear();
        self.queue.lock().finish(job, outcome.map(|()| &easel.report));
        drop(easel);
        pool::announce_progress();
    }
}

impl pool::Task for Canvas {
    fn run(&self, frame: FrameNumber) {
        self.wait_for(frame);
    }
}
