//! The numbers of queued frames, from which any thread can find their canvas.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Canvas;

/// Never 0, and higher than every earlier one in the process. The low bits are the place of the frame's
/// canvas in [`SERIES`], so that a frame of any age can be traced without a record of it.
pub type FrameNumber = u64;

const PLACE_BITS: u32 = 16;

/// The canvases that have queued a frame.
static SERIES: Mutex<Vec<Option<Place>>> = Mutex::new(Vec::new());

struct Place {
    canvas: Weak<Canvas>,
    /// Below the numbers of this canvas, and above those of the canvases that had its place before.
    start: FrameNumber,
}

/// The source of one canvas's numbers.
pub struct Series {
    place: usize,
}

impl Series {
    /// Fails if 65536 live canvases have one.
    pub fn new(canvas: &Arc<Canvas>) -> Option<Self> {
        let mut all = SERIES.lock();
        let place = all.iter().position(Option::is_none).unwrap_or(all.len());
        if place >> PLACE_BITS != 0 {
            return None;
        }
        if place == all.len() {
            all.push(None);
        }
        let series = Self { place };
        all[place] = Some(Place { canvas: Arc::downgrade(canvas), start: series.next() });
        Some(series)
    }

    pub fn next(&self) -> FrameNumber {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        (COUNT.fetch_add(1, Ordering::Relaxed) << PLACE_BITS) | self.place as u64
    }
}

impl Drop for Series {
    fn drop(&mut self) {
        SERIES.lock()[self.place] = None;
    }
}

/// The canvas that `frame` was queued on, unless its series has ended.
pub fn canvas_of(frame: FrameNumber) -> Option<Arc<Canvas>> {
    let all = SERIES.lock();
    let Place { canvas, start } = all.get((frame % (1 << PLACE_BITS)) as usize)?.as_ref()?;
    (frame > *start).then(|| canvas.upgrade())?
}
