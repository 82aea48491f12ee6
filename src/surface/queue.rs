//! The frames in flight on a canvas, and the reports of its last presents.
//!
//! Nothing here takes long, so the host can ask about a frame while the easel is busy with it.

use std::collections::VecDeque;
use std::mem;

use super::frame_numbers::{FrameNumber, Series};
use super::report::Report;
use super::targets::Invalidation;
use crate::base::{OutOfMemory, Rect};
use crate::format::HostSurface;
use crate::frame::Frame;
use crate::tiles::RenderOptions;

const MAX_IN_FLIGHT: usize = 2;
const REPORTS_KEPT: usize = 4;

/// Why a queued frame was not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    OutOfMemory,
    Panic,
}

impl From<OutOfMemory> for Failure {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// A frame to render and present. Finished ones are used again, for their memory.
#[derive(Default)]
pub struct Job {
    pub frame: Frame,
    /// What `frame` was recorded for.
    pub bounds: Rect,
    pub target: Option<HostSurface<'static>>,
    /// Those since the present before it.
    pub invalidations: Vec<Invalidation>,
}

pub struct Queue {
    /// The easel's, repeated here so that reading them needs no wait.
    pub bounds: Rect,
    pub options: RenderOptions,
    pub series: Option<Series>,
    /// Those since the last present. They must not overtake the frames in flight.
    pub invalidations: Vec<Invalidation>,
    /// The first since it was last taken.
    pub failure: Option<Failure>,
    /// Oldest first. That one's job is absent while a thread works on it.
    in_flight: VecDeque<(FrameNumber, Option<Job>)>,
    spares: Vec<Job>,
    /// Oldest first, under the frame's number if it was queued.
    reports: VecDeque<(Option<FrameNumber>, Report)>,
}

impl Queue {
    pub fn new(bounds: Rect, options: RenderOptions) -> Self {
        Self {
            bounds,
            options,
            series: None,
            invalidations: Vec::new(),
            failure: None,
            in_flight: VecDeque::new(),
            spares: Vec::new(),
            reports: VecDeque::new(),
        }
    }

    pub fn is_done(&self, frame: FrameNumber) -> bool {
        self.in_flight.iter().all(|&(number, _)| number != frame)
    }

    pub fn newest_in_flight(&self) -> Option<FrameNumber> {
        self.in_flight.back().map(|&(number, _)| number)
    }

    /// The frame that must finish before another can be queued.
    pub fn obstacle(&self) -> Option<FrameNumber> {
        (self.in_flight.len() >= MAX_IN_FLIGHT).then(|| self.in_flight[0].0)
    }

    /// Takes the contents of `frame`, and leaves it empty.
    pub fn push(
        &mut self,
        number: FrameNumber,
        frame: &mut Frame,
        bounds: Rect,
        target: Option<HostSurface<'static>>,
    ) {
        let mut job = Job { bounds, target, ..self.spares.pop().unwrap_or_default() };
        mem::swap(&mut job.frame, frame);
        mem::swap(&mut job.invalidations, &mut self.invalidations);
        self.in_flight.push_back((number, Some(job)));
        self.new_report(Some(number));
    }

    /// The oldest job, unless another thread has it.
    pub fn start(&mut self) -> Option<Job> {
        self.in_flight.front_mut()?.1.take()
    }

    /// Takes back the emptied job from [`Self::start`]. A frame that failed may have changed any pixel.
    pub fn finish(&mut self, job: Job, outcome: Result<&Report, Failure>) {
        let number = self.in_flight.pop_front().map(|(number, _)| number);
        if let Some((_, report)) = self.reports.iter_mut().find(|entry| entry.0 == number) {
            match outcome {
                Ok(outcome) => report.copy_from(outcome),
                Err(_) => *report = Report { rects: vec![job.bounds], ..Report::default() },
            }
        }
        self.failure = self.failure.or(outcome.err());
        self.spares.push(job);
    }

    /// A place for the newest report, which holds an old one's contents.
    pub fn new_report(&mut self, number: Option<FrameNumber>) -> &mut Report {
        let oldest = if self.reports.len() == REPORTS_KEPT { self.reports.pop_front() } else { None };
        let newest = self.reports.len();
        self.reports.push_back((number, oldest.unwrap_or_default().1));
        &mut self.reports[newest].1
    }

    pub fn last_report(&self) -> Option<&Report> {
        self.reports.back().map(|(_, report)| report)
    }

    /// The rectangles of a finished frame, or the whole surface if they are forgotten.
    pub fn rects_of(&self, frame: FrameNumber) -> &[Rect] {
        let entry = self.reports.iter().find(|entry| entry.0 == Some(frame));
        entry.map_or(std::slice::from_ref(&self.bounds), |(_, report)| &report.rects)
    }

    /// Old rectangles might not fit the new surface.
    pub fn resize(&mut self, bounds: Rect) {
        self.bounds = bounds;
        self.reports.iter_mut().for_each(|(_, report)| report.rects = vec![bounds]);
    }
}
