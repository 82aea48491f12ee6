//! The passes that a context has recorded for framebuffer objects, and has not rendered.
//!
//! No two of them draw on the same image, and what each samples can no longer change. So they can be rendered in
//! any order.

use super::renderers::TargetRenderers;
use super::target::Target;
use crate::frame::Frame;
use crate::gl::GlResult;
use crate::surface::Canvas;

/// When more passes than this wait, the oldest is rendered.
const MAX_WAITING: usize = 16;

/// So it is when the waiting passes hold more bytes than this.
const MAX_WAITING_BYTES: usize = 128 << 20;

/// After a present, this many reads of pixels count as being in mid-frame. Any more each end a frame, as they do
/// in a program that never presents.
const MID_FRAME_READS: u32 = 16;

/// A frame that is set aside while the context records another.
#[derive(Default)]
pub struct Recording {
    pub frame: Frame,
    /// The size of the texture levels, blit images and stored meshes that the frame may be keeping alive.
    pub retained_bytes: usize,
}

struct WaitingPass {
    target: Target,
    recording: Recording,
}

#[derive(Default)]
pub struct Passes {
    /// The target whose pass the recorder has, unless it has the surface's frame.
    pub(super) bound: Option<Target>,
    /// The surface's frame, while a target is bound.
    pub(super) surface: Recording,
    /// The passes that have commands, and whose targets are not bound, oldest first.
    waiting: Vec<WaitingPass>,
    /// Empty recordings, which are kept for their memory.
    spares: Vec<Recording>,
    pub renderers: TargetRenderers,
    mid_frame_reads_left: u32,
}

impl Passes {
    #[inline]
    pub fn is_any_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Returns the recording to go on with for `target`: its waiting pass, or else an empty one.
    pub fn resume(&mut self, target: &Target) -> Recording {
        match self.waiting.iter().position(|pass| pass.target == *target) {
            Some(position) => self.waiting.remove(position).recording,
            None => self.spares.pop().unwrap_or_default(),
        }
    }

    /// Keeps what has been recorded for `target`, which is no longer bound.
    pub fn set_aside(&mut self, target: Target, recording: Recording) {
        if recording.frame.commands.is_empty() {
            self.recycle(recording);
        } else {
            self.waiting.push(WaitingPass { target, recording });
        }
    }

    /// Renders the oldest passes, if there are too many or they are too large.
    pub fn render_excess(&mut self, canvas: &Canvas) -> GlResult {
        let bytes = |pass: &WaitingPass| pass.recording.frame.bytes() + pass.recording.retained_bytes;
        while self.waiting.len() > MAX_WAITING
            || self.waiting.iter().map(bytes).sum::<usize>() > MAX_WAITING_BYTES
        {
            self.render_at(canvas, 0)?;
        }
        Ok(())
    }

    /// Renders the waiting passes whose targets `is_needed`. `canvas` gives the options, and takes the statistics.
    pub fn render_where(&mut self, canvas: &Canvas, is_needed: impl Fn(&Target) -> bool) -> GlResult {
        let mut outcome = Ok(());
        while let Some(position) = self.waiting.iter().position(|pass| is_needed(&pass.target)) {
            outcome = outcome.and(self.render_at(canvas, position));
        }
        outcome
    }

    fn render_at(&mut self, canvas: &Canvas, position: usize) -> GlResult {
        let WaitingPass { target, recording } = self.waiting.remove(position);
        let outcome = self.renderers.render(canvas, &target, &recording.frame);
        self.recycle(recording);
        outcome
    }

    fn recycle(&mut self, mut recording: Recording) {
        recording.frame.clear();
        recording.retained_bytes = 0;
        self.spares.push(recording);
    }

    /// Notes that the context is presenting, or is showing its surface in some other way.
    pub fn note_present(&mut self) {
        self.mid_frame_reads_left = MID_FRAME_READS;
    }

    /// Notes that the program has read pixels, and returns whether that ended a frame with passes in it.
    pub fn note_read(&mut self) -> bool {
        let ends_frame = self.mid_frame_reads_left == 0 && self.renderers.has_rendered_this_frame();
        self.mid_frame_reads_left = self.mid_frame_reads_left.saturating_sub(1);
        if ends_frame {
            self.end_frame();
        }
        ends_frame
    }

    /// Makes the passes that follow count as the next frame's.
    pub fn end_frame(&mut self) {
        self.renderers.end_frame();
        for spare in &mut self.spares {
            spare.frame.note_present();
            spare.frame.clear();
        }
    }
}
