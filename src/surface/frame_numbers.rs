//! The numbers of queued frames, from which any thread can find their canvas.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Canvas;

/// Never 0, and higher than every earlier one in the process. The low bits are the place of the frame's
/// canvas in [`SERIES`], so that a frame of any age can be traced without a record of it.
pub type FrameNumber = u64;

const PLACE_BITS: u32 = 16;

/// Each canvas that has queued a frame, and a number below all of its frames' and above all of those of
/// the canvases that had its place before.
static SERIES: Mutex<Vec<(Weak<Canvas>, FrameNumber)>> = Mutex::new(Vec::new());

/// The source of one canvas's numbers.
pub struct Series {
    place: usize,
}

impl Series {
    /// Fails if 65536 live canvases have one.
    pub fn new(canvas: &Arc<Canvas>) -> Option<Self> {
        let mut all = SERIES.lock();
        let place = all.iter().position(|(canvas, _)| canvas.strong_count() == 0).unwrap_or(all.len());
        if place >> PLACE_BITS != 0 {
            return None;
        }
        if place == all.len() {
            all.push(Default::default());
        }
        let series = Self { place };
        all[place] = (Arc::downgrade(canvas), series.next());
        Some(series)
    }

    pub fn next(&self) -> FrameNumber {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        (COUNT.fetch_add(1, Ordering::Relaxed) << PLACE_BITS) | self.place as u64
    }
}

/// The canvas that `frame` was queued on, if it still exists.
pub fn canvas_of(frame: FrameNumber) -> Option<Arc<Canvas>> {
    let all = SERIES.lock();
    let (canvas, start) = all.get((frame % (1 << PLACE_BITS)) as usize)?;
    (frame > *start).then(|| canvas.upgrade())?
}
