//! Counts the rare paths of the renderer that programs take, so that a test can insist on each.

use std::collections::BTreeMap;

use tgl::ffi::TGLStatistics;

use crate::program::ProgramStep;
use crate::scenes;

/// Something that random programs do only if the generator is built to make them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RarePath {
    /// A frame skipped cells of a double-buffered canvas of `tgl::host`.
    SkippedBehindSwap,
    /// A flush made a window show drawing in its front buffer.
    ShownByFlush,
    /// A texture of more than 128K texels was drawn.
    LargeTexture,
    /// The renderer spent no time comparing a frame, because nearly all cells had been changing.
    ComparingSuspended,
    /// The renderer had stopped hashing vertices under a moving camera, and so redrew the first still frame.
    HashingSuspended,
    /// Calls were rendered before the present, because the frame held too much memory.
    RenderedOverBudget,
    /// Calls were rendered before the present, because writes to textures were copying too much.
    RenderedForTextureWrites,
    /// One primitive of a large batch had been moved, inserted or removed.
    EditedBatch,
    /// An image was sent again with a few of its pixels changed.
    EditedImage,
    /// A call with a hostile value or in the wrong state was refused.
    RefusedCall,
}

impl RarePath {
    pub const ALL: [Self; 10] = [
        Self::SkippedBehindSwap,
        Self::ShownByFlush,
        Self::LargeTexture,
        Self::ComparingSuspended,
        Self::HashingSuspended,
        Self::RenderedOverBudget,
        Self::RenderedForTextureWrites,
        Self::EditedBatch,
        Self::EditedImage,
        Self::RefusedCall,
    ];
}

/// What one or more runs have done.
#[derive(Debug, Default)]
pub struct Reach {
    counts: BTreeMap<RarePath, u64>,
    /// Cells of 32x32 pixels, in the frames whose statistics were read.
    pub cells_drawn: u64,
    pub cells_skipped: u64,
}

impl Reach {
    /// How often the path was taken.
    pub fn count(&self, path: RarePath) -> u64 {
        self.counts.get(&path).copied().unwrap_or(0)
    }

    pub fn add(&mut self, other: &Self) {
        for (&path, count) in &other.counts {
            *self.counts.entry(path).or_default() += count;
        }
        self.cells_drawn += other.cells_drawn;
        self.cells_skipped += other.cells_skipped;
    }

    pub(crate) fn note(&mut self, path: RarePath) {
        *self.counts.entry(path).or_default() += 1;
    }
}

/// Works out from the statistics of successive frames when comparing was suspended. It is meaningful only for
/// scenes that are drawn with dirty rectangles on.
#[derive(Default)]
pub struct SuspensionDetector {
    /// The steps of the last frame, if the renderer is known to have compared it.
    last_compared_steps: Option<Vec<ProgramStep>>,
    /// Whether some step has left state behind, such as a mask that keeps a clear from covering everything.
    has_kept_state: bool,
}

impl SuspensionDetector {
    /// Takes note of a frame. Its statistics are absent if it was queued, or rendered partly with dirty
    /// rectangles off.
    pub fn observe(&mut self, steps: &[ProgramStep], statistics: Option<TGLStatistics>, reach: &mut Reach) {
        self.has_kept_state |= steps.iter().any(|step| step.keeps_state);
        let last_compared_steps = self.last_compared_steps.take();
        let Some(statistics) = statistics.filter(|statistics| statistics.commands > 0) else { return };
        if statistics.compareNanoseconds == 0 {
            reach.note(RarePath::ComparingSuspended);
            return;
        }
        // A repeat of such a frame draws nothing, unless the first was given no fingerprints.
        let is_clear_and_crowd = steps.iter().map(|step| &step.action).eq(scenes::CLEAR_AND_CROWD);
        let is_repeat = last_compared_steps.as_deref() == Some(steps);
        if is_clear_and_crowd && is_repeat && !self.has_kept_state && statistics.tilesDrawn > 0 {
            reach.note(RarePath::HashingSuspended);
        }
        self.last_compared_steps = Some(steps.to_vec());
    }
}
