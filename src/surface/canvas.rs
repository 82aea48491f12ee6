//! The drawing surface that contexts and threads share, with its synchronous and its queued presents.

use std::ops::DerefMut;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::platform::{Mutex, MutexGuard};
use fearless_simd::Level;

use super::frame_numbers::{FrameNumber, Series};
use super::presenter::Presenter;
use super::queue::{FrameQueue, QueuedFrame, QueuedFrameFailure};
use super::report::PresentReport;
use super::targets::Invalidation;
use crate::base::{OutOfMemory, Rect};
use crate::format::{HostSurface, SurfaceFormat, SurfaceLayout};
use crate::frame::Frame;
use crate::pool;
use crate::settings::{DebugModes, Settings};
use crate::tiles::{Demand, Progress, RenderOptions, RenderStatistics, Renderer, SurfaceConfig};

/// When the host reports more writes to its targets than this between two presents, they are applied at once,
/// after a wait for the frames in flight. That bounds the memory of the list.
const MAX_WAITING_INVALIDATIONS: usize = 1024;

/// A renderer that contexts and threads can share, and that may have queued frames in flight. Every method
/// that touches the pixels first waits for those frames.
pub struct Canvas {
    config: SurfaceConfig,
    /// The pixels. A thread holds this lock for as long as it renders, and takes it before `queue` if it
    /// needs both.
    presenter: Mutex<Presenter>,
    /// The frames in flight. This lock is only ever held briefly.
    queue: Mutex<FrameQueue>,
}

impl Canvas {
    /// A cleared canvas, with the options that the `TGL_*` environment variables set. `bounds` starts at (0,
    /// 0). `format` is the pixel format in which [`Self::surface`] and [`Self::lock`] show the picture.
    pub fn new(bounds: Rect, config: SurfaceConfig, format: SurfaceFormat) -> Result<Arc<Self>, OutOfMemory> {
        let Settings { threads, dirty_rects, simd, debug } = Settings::from_environment();
        let options = RenderOptions { dirty_rects, threads, simd };
        let presenter = Presenter::new(bounds, config, format, options, debug)?;
        Ok(Arc::new(Self {
            config,
            presenter: Mutex::new(presenter),
            queue: Mutex::new(FrameQueue::new(bounds, options)),
        }))
    }

    pub fn config(&self) -> SurfaceConfig {
        self.config
    }

    /// The instruction set that the renderer uses. This does not wait for the frames in flight.
    pub fn simd(&self) -> Level {
        self.queue.lock().options.simd
    }

    /// The renderer's options. This does not wait for the frames in flight.
    pub fn options(&self) -> RenderOptions {
        self.queue.lock().options
    }

    /// Adds rendering that was done on a framebuffer object to the statistics of the next present.
    pub fn add_offscreen_statistics(&self, statistics: RenderStatistics) {
        self.queue.lock().offscreen_statistics += statistics;
    }

    pub fn bounds(&self) -> Rect {
        self.queue.lock().bounds
    }

    /// Waits for the frames in flight, and locks the renderer until the result is dropped.
    pub fn renderer(&self) -> impl DerefMut<Target = Renderer> {
        MutexGuard::map(self.presenter(), |presenter| &mut presenter.renderer)
    }

    /// Waits for the frames in flight, and lets `change` edit the options of later frames.
    pub fn change_options(&self, change: impl FnOnce(&mut RenderOptions)) {
        let options = &mut self.presenter().renderer.options;
        change(options);
        self.queue.lock().options = *options;
    }

    /// Turns the debug overlay on or off, from the next present on.
    pub fn show_overlay(&self, shown: bool) {
        self.presenter().debug.set(DebugModes::OVERLAY, shown);
    }

    /// Replaces the buffers with cleared ones, unless `bounds` is the present size. A failure keeps the old
    /// buffers.
    pub fn resize(&self, bounds: Rect) -> Result<(), OutOfMemory> {
        let mut presenter = self.presenter();
        if bounds != presenter.renderer.bounds() {
            *presenter = presenter.with_bounds(bounds)?;
            self.queue.lock().resize(bounds);
        }
        Ok(())
    }

    /// Draws what `demand` needs of a frame that was recorded for `bounds`, or drops the frame if the canvas
    /// has been resized since.
    pub fn render(&self, frame: &Frame, bounds: Rect, demand: Demand) -> Result<Progress, OutOfMemory> {
        let mut presenter = self.presenter();
        if std::mem::take(&mut presenter.has_uncounted_present) {
            frame.note_present();
        }
        presenter.render(frame, bounds, demand)
    }

    /// Ends the frame, brings `target` up to date with the front buffer or the only colour buffer, and passes
    /// the present's report to `then`, which must not use the canvas. A target of another size is not
    /// written.
    pub fn present<T>(
        &self,
        target: Option<HostSurface>,
        then: impl FnOnce(&PresentReport) -> T,
    ) -> Result<T, OutOfMemory> {
        let mut presenter = self.presenter();
        self.apply_invalidations(&mut presenter);
        presenter.renderer.statistics += std::mem::take(&mut self.queue.lock().offscreen_statistics);
        presenter.present(target)?;
        presenter.has_uncounted_present = true;
        let mut queue = self.queue.lock();
        queue.new_report(None).copy_from(&presenter.report);
        queue.end_frame();
        drop(queue);
        Ok(then(&presenter.report))
    }

    /// Notes that the host has written to `area` of a target, or to all of it, so that the next present to
    /// that target writes there again.
    pub fn invalidate(&self, layout: SurfaceLayout, area: Option<Rect>) {
        let mut queue = self.queue.lock();
        queue.invalidations.push(Invalidation { layout, area });
        if queue.invalidations.len() > MAX_WAITING_INVALIDATIONS {
            drop(queue);
            self.apply_invalidations(&mut self.presenter());
        }
    }

    /// The picture in the context's pixel format, for the host to read until the canvas next changes.
    pub fn surface(&self) -> Result<SurfaceLayout, OutOfMemory> {
        self.presenter().surface()
    }

    /// The picture in the context's pixel format, for the host to read and write. Nothing may be rendered
    /// before [`Self::unlock`].
    pub fn lock(&self) -> Result<SurfaceLayout, OutOfMemory> {
        self.presenter().lock()
    }

    /// Ends a [`Self::lock`], and takes in what the host wrote within `written`.
    pub fn unlock(&self, written: Rect) {
        self.presenter().unlock(written);
    }

    /// Keeps the pixels but forgets all that is known about them, so that nothing is skipped until it has
    /// been drawn again. This restores a consistent state after a panic.
    pub fn forget_history(&self) {
        self.presenter().forget_history();
    }

    /// Takes the contents of `frame`, which was recorded for `bounds`, to render and present on a worker
    /// thread. Without a worker, that happens before this returns. Returns `None` if too many canvases have
    /// queued frames.
    pub fn queue(
        self: &Arc<Self>,
        frame: &mut Frame,
        bounds: Rect,
        target: HostSurface<'static>,
    ) -> Option<FrameNumber> {
        let mut queue = self.queue.lock();
        while let Some(oldest) = queue.frame_blocking_next() {
            MutexGuard::unlocked(&mut queue, || self.wait_for(oldest));
        }
        if queue.series.is_none() {
            queue.series = Series::new(self);
        }
        let number = queue.series.as_ref()?.next();
        queue.push(number, frame, bounds, Some(target));
        let threaded = queue.options.threads > 1;
        drop(queue);
        if !(threaded && pool::submit(self.clone(), number)) {
            self.wait_for(number);
        }
        Some(number)
    }

    /// Whether `frame` is no longer in flight. This never waits for rendering.
    pub fn is_done(&self, frame: FrameNumber) -> bool {
        self.queue.lock().is_done(frame)
    }

    /// Returns when `frame` is done. Meanwhile the caller renders the frames up to it that no other thread
    /// has started, and helps with the rest.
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
                let Some(queued) = queue.start_oldest() else { return false };
                drop(queue);
                self.render_and_present(queued);
            }
        });
    }

    fn wait_for_all(&self) {
        let newest = self.queue.lock().newest_in_flight();
        if let Some(frame) = newest {
            self.wait_for(frame);
        }
    }

    /// Finishes the queued frames, after which their numbers no longer lead to this canvas, although a worker
    /// may keep the canvas alive for a while.
    pub fn end_series(&self) {
        self.wait_for_all();
        self.queue.lock().series = None;
    }

    /// The first failure of a queued frame since the last call.
    pub fn take_failure(&self) -> Option<QueuedFrameFailure> {
        self.queue.lock().failure.take()
    }

    /// Waits for the frames in flight, and passes the last present's report to `read`.
    pub fn with_last_report<T>(&self, read: impl FnOnce(&PresentReport) -> T) -> T {
        self.wait_for_all();
        read(self.queue.lock().last_report().unwrap_or(&PresentReport::default()))
    }

    /// Waits for a queued frame, and passes its dirty rectangles to `read`.
    pub fn with_rects_of<T>(&self, frame: FrameNumber, read: impl FnOnce(&[Rect]) -> T) -> T {
        self.wait_for(frame);
        read(self.queue.lock().rects_of(frame))
    }

    /// Waits for the frames in flight, and locks the presenter.
    fn presenter(&self) -> MutexGuard<'_, Presenter> {
        self.wait_for_all();
        self.presenter.lock()
    }

    /// Tells the presenter what the host has written to its targets since the last present.
    fn apply_invalidations(&self, presenter: &mut Presenter) {
        for invalidation in self.queue.lock().invalidations.drain(..) {
            presenter.targets.invalidate(invalidation);
        }
    }

    /// Does the work of the oldest queued frame, and marks it as done whether it succeeds, fails or panics.
    fn render_and_present(&self, mut queued: QueuedFrame) {
        let mut presenter = self.presenter.lock();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            for invalidation in queued.invalidations.drain(..) {
                presenter.targets.invalidate(invalidation);
            }
            presenter.renderer.statistics += queued.offscreen_statistics;
            let _ = presenter.render(&queued.frame, queued.bounds, Demand::Everything)?;
            Ok(presenter.present(queued.target.take())?)
        }));
        let outcome = outcome.unwrap_or_else(|_| {
            // Even if this panics too, the frame must end, or its host would wait for ever.
            let _ = catch_unwind(AssertUnwindSafe(|| presenter.forget_history()));
            Err(QueuedFrameFailure::Panic)
        });
        queued.frame.clear();
        self.queue.lock().finish_oldest(queued, outcome.map(|()| &presenter.report));
        drop(presenter);
        pool::announce_progress();
    }
}

impl pool::Task for Canvas {
    /// A worker thread renders a queued frame by waiting for it.
    fn run(&self, frame: FrameNumber) {
        self.wait_for(frame);
    }
}
