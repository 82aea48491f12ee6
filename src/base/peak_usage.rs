//! Decides when memory that is reused from frame to frame should go back to the system, and gives it back.
//!
//! Lists that grow with a frame keep their capacity, so that a steady load allocates nothing. Without a way
//! back, one heavy frame, such as a loading screen's, would set the size of the process for the rest of its
//! life.

use crate::platform::discard_pages;

/// Memory is released after this many presents in a row of frames that needed far less.
const QUIET_FRAMES: u32 = 120;

/// A frame needs far less than the peak if it uses less than this share of it.
const QUIET_DIVISOR: usize = 4;

/// A peak of fewer bytes than this is not worth releasing.
const MIN_RELEASED_BYTES: usize = 1 << 20;

/// Follows how much of some reused memory recent frames have needed. It looks at the bytes in use and not at
/// capacities, so a load that repeats within [`QUIET_FRAMES`] frames never causes a release.
#[derive(Clone, Copy, Default)]
pub struct PeakUsage {
    /// The most bytes that were in use at once since the last release.
    peak_bytes: usize,
    /// How many frames have ended since a fair share of the peak was last in use.
    frames_since_needed: u32,
}

impl PeakUsage {
    /// Whether it pays to give back a peak of `peak_bytes`, for an owner that knows by itself that only
    /// `needed_bytes` have been in use for a long time.
    pub fn is_worth_releasing(peak_bytes: usize, needed_bytes: usize) -> bool {
        peak_bytes >= MIN_RELEASED_BYTES && needed_bytes < peak_bytes / QUIET_DIVISOR
    }

    /// Notes how many bytes are in use now. A frame may do this any number of times, or never.
    #[inline]
    pub fn note(&mut self, bytes: usize) {
        if bytes >= self.peak_bytes / QUIET_DIVISOR {
            self.peak_bytes = self.peak_bytes.max(bytes);
            self.frames_since_needed = 0;
        }
    }

    /// Counts a presented frame, empty or not. Returns whether the owner should now release all of the
    /// memory. Later frames then allocate what they need afresh.
    #[must_use]
    pub fn end_frame(&mut self) -> bool {
        self.frames_since_needed = self.frames_since_needed.saturating_add(1);
        // The frame that needed the memory has ended too, and is not one of the quiet ones.
        let should_release = self.frames_since_needed > QUIET_FRAMES && self.peak_bytes >= MIN_RELEASED_BYTES;
        if should_release {
            *self = Self::default();
        }
        should_release
    }

    /// The most bytes that were in use at once since the last release.
    pub fn peak_bytes(&self) -> usize {
        self.peak_bytes
    }
}

/// Empties `values` and frees its memory, in a way that makes the process's resident size fall.
pub fn release_vec<T>(values: &mut Vec<T>) {
    let mut released = std::mem::take(values);
    released.clear();
    // SAFETY: spare capacity holds no values, and the vector is only dropped after this.
    unsafe { discard_pages(released.spare_capacity_mut()) };
}
