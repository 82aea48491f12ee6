//! The frames that `tglQueueFrame` has put in flight on one canvas, and the reports of that canvas's last
//! presents.
//!
//! Nothing here takes long, so the host can ask about a frame while another thread is rendering it.

use std::collections::VecDeque;
use std::mem;

use super::frame_numbers::{FrameNumber, Series};
use super::report::PresentReport;
use super::targets::Invalidation;
use crate::base::{OutOfMemory, PeakUsage, Rect};
use crate::format::HostSurface;
use crate::frame::Frame;
use crate::tiles::{RenderOptions, RenderStatistics};

/// Queuing a frame waits while this many are unfinished.
const MAX_IN_FLIGHT: usize = 2;
/// How many of the last presents keep their dirty rectangles, for `tglGetFrameRects`.
const REPORTS_KEPT: usize = 4;

/// Why a queued frame was not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueuedFrameFailure {
    OutOfMemory,
    Panic,
}

impl From<OutOfMemory> for QueuedFrameFailure {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// A frame to render and present. Finished ones are used again, for the sake of their memory.
#[derive(Default)]
pub struct QueuedFrame {
    pub frame: Frame,
    /// The bounds of the surface that `frame` was recorded for.
    pub bounds: Rect,
    /// The host's surface to present to. It is taken out when the frame is presented.
    pub target: Option<HostSurface<'static>>,
    /// What the host wrote to its targets between the present before this frame and the queuing of this one.
    pub invalidations: Vec<Invalidation>,
    /// What was rendered on framebuffer objects in that time.
    pub offscreen_statistics: RenderStatistics,
}

/// The state of a canvas that can be read without waiting for its renderer.
pub struct FrameQueue {
    /// A copy of the renderer's bounds.
    pub bounds: Rect,
    /// A copy of the renderer's options.
    pub options: RenderOptions,
    /// The source of this canvas's frame numbers, from its first queued frame on.
    pub series: Option<Series>,
    /// What the host has written to its targets since the last present or queued frame. These wait here so
    /// that they do not overtake the frames in flight.
    pub invalidations: Vec<Invalidation>,
    /// What has been rendered on framebuffer objects since the last present or queued frame.
    pub offscreen_statistics: RenderStatistics,
    /// The first failure of a queued frame that the host has not been told of.
    pub failure: Option<QueuedFrameFailure>,
    /// The unfinished frames, oldest first.
    in_flight: VecDeque<FrameInFlight>,
    /// Finished and emptied frames. They are reused oldest first, so that each soon passes through the
    /// recording context again, which frees the ones that have become too large.
    spares: VecDeque<QueuedFrame>,
    /// How much the recent queued frames have needed. It frees the spares of a program that has stopped
    /// queuing.
    spare_usage: PeakUsage,
    /// The reports of the last presents, oldest first.
    reports: VecDeque<KeptReport>,
}

/// A frame that has been queued and is not finished.
struct FrameInFlight {
    number: FrameNumber,
    /// The frame's contents, until a thread takes them to render.
    waiting: Option<QueuedFrame>,
}

/// The report of a recent present.
struct KeptReport {
    /// The frame's number, if it was queued.
    number: Option<FrameNumber>,
    report: PresentReport,
}

impl FrameQueue {
    pub fn new(bounds: Rect, options: RenderOptions) -> Self {
        Self {
            bounds,
            options,
            series: None,
            invalidations: Vec::new(),
            offscreen_statistics: RenderStatistics::default(),
            failure: None,
            in_flight: VecDeque::new(),
            spares: VecDeque::new(),
            spare_usage: PeakUsage::default(),
            reports: VecDeque::new(),
        }
    }

    pub fn is_done(&self, frame: FrameNumber) -> bool {
        self.in_flight.iter().all(|in_flight| in_flight.number != frame)
    }

    pub fn newest_in_flight(&self) -> Option<FrameNumber> {
        self.in_flight.back().map(|in_flight| in_flight.number)
    }

    /// The frame that must finish before another can be queued, if the queue is full.
    pub fn frame_blocking_next(&self) -> Option<FrameNumber> {
        (self.in_flight.len() >= MAX_IN_FLIGHT).then(|| self.in_flight[0].number)
    }

    /// Queues the contents of `frame`, and leaves an empty frame in their place.
    pub fn push(
        &mut self,
        number: FrameNumber,
        frame: &mut Frame,
        bounds: Rect,
        target: Option<HostSurface<'static>>,
    ) {
        let mut queued = QueuedFrame { bounds, target, ..self.spares.pop_front().unwrap_or_default() };
        self.spare_usage.note(frame.bytes());
        frame.hand_over_to(&mut queued.frame);
        mem::swap(&mut queued.invalidations, &mut self.invalidations);
        queued.offscreen_statistics = mem::take(&mut self.offscreen_statistics);
        self.in_flight.push_back(FrameInFlight { number, waiting: Some(queued) });
        self.new_report(Some(number));
        self.end_frame();
    }

    /// Counts a present, queued or not, and frees the spare frames if they have long been far too large.
    pub fn end_frame(&mut self) {
        if self.spare_usage.end_frame() {
            for spare in &mut self.spares {
                spare.frame.release();
            }
        }
    }

    /// Hands the oldest unfinished frame to the calling thread, unless another thread is rendering it.
    pub fn start_oldest(&mut self) -> Option<QueuedFrame> {
        self.in_flight.front_mut()?.waiting.take()
    }

    /// Marks the frame from [`Self::start_oldest`] as done, and takes it back emptied. A frame that failed
    /// may have changed any pixel, so its damage is the whole surface.
    pub fn finish_oldest(
        &mut self,
        queued: QueuedFrame,
        outcome: Result<&PresentReport, QueuedFrameFailure>,
    ) {
        let number = self.in_flight.pop_front().map(|in_flight| in_flight.number);
        if let Some(KeptReport { report, .. }) = self.reports.iter_mut().find(|kept| kept.number == number) {
            match outcome {
                Ok(outcome) => report.copy_from(outcome),
                Err(_) => *report = PresentReport { rects: vec![queued.bounds], ..PresentReport::default() },
            }
        }
        self.failure = self.failure.or(outcome.err());
        self.spares.push_back(queued);
    }

    /// Adds a report for the newest present, which was queued as `number` if it has one. The caller must
    /// overwrite the report, which may reuse the oldest one.
    pub fn new_report(&mut self, number: Option<FrameNumber>) -> &mut PresentReport {
        let oldest = if self.reports.len() == REPORTS_KEPT { self.reports.pop_front() } else { None };
        let newest = self.reports.len();
        let report = oldest.map(|kept| kept.report).unwrap_or_default();
        self.reports.push_back(KeptReport { number, report });
        &mut self.reports[newest].report
    }

    pub fn last_report(&self) -> Option<&PresentReport> {
        self.reports.back().map(|kept| &kept.report)
    }

    /// The dirty rectangles of a finished frame, or the whole surface if they are no longer kept.
    pub fn rects_of(&self, frame: FrameNumber) -> &[Rect] {
        match self.reports.iter().find(|kept| kept.number == Some(frame)) {
            Some(kept) => &kept.report.rects,
            None => std::slice::from_ref(&self.bounds),
        }
    }

    /// Notes the surface's new size. The kept rectangles might not fit it, so they become the whole surface.
    pub fn resize(&mut self, bounds: Rect) {
        self.bounds = bounds;
        for kept in &mut self.reports {
            kept.report.rects = vec![bounds];
        }
    }
}
