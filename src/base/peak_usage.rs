//! Decides when memory that is reused from frame to frame should go back to the system, and gives it back.
//!
//! Lists that grow with a frame keep their capacity, so that a steady load allocates nothing. Without a way back,
//! one heavy frame, such as a loading screen's, would set the size of the process for the rest of its life.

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
    /// Notes how many bytes are in use now. A frame may do this any number of times, or never.
    #[inline]
    pub fn note(&mut self, bytes: usize) {
        if bytes >= self.peak_bytes / QUIET_DIVISOR {
            self.peak_bytes = self.peak_bytes.max(bytes);
            self.frames_since_needed = 0;
        }
    }

    /// Counts a presented frame, empty or not. Returns whether the owner should now release all of the memory.
    /// Later frames then allocate what they need afresh.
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

/// Gives the system the whole pages within `values`, which are about to be freed.
///
/// Freeing alone is not enough. Once a program has freed one large block, glibc serves blocks of up to 32 MiB from
/// its heaps, and keeps up to 64 MiB of free memory at the end of each thread's heap, out of `malloc_trim`'s reach.
///
/// # Safety
/// The caller owns the heap allocation that `values` lies in, and nothing reads or drops those values again.
pub unsafe fn discard_pages<T>(values: &[T]) {
    #[cfg(all(target_os = "linux", not(miri)))]
    {
        // SAFETY: this only reads a constant of the system.
        let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let bytes_before_first_page = values.as_ptr().addr().wrapping_neg() % page_size;
        let whole_pages = size_of_val(values).saturating_sub(bytes_before_first_page) / page_size;
        if whole_pages > 0 {
            // SAFETY: the range lies within `values`, whose contents the caller has given up. It stays mapped, and
            // reads as zeros when the allocator uses it again.
            unsafe {
                let start = values.as_ptr().byte_add(bytes_before_first_page);
                libc::madvise(start.cast_mut().cast(), whole_pages * page_size, libc::MADV_DONTNEED);
            }
        }
    }
    #[cfg(not(all(target_os = "linux", not(miri))))]
    let _ = values;
}

/// Asks the allocator to give its free pages to the system. This ends a release, and catches the blocks that are
/// smaller than a page or, like hash tables, cannot be passed to [`discard_pages`].
pub fn trim_heap() {
    // Free blocks at the end of this thread's heap have merged into one that `malloc_trim` leaves alone, and that may
    // have up to 64 MiB. Allocating it again in pieces, which touches no page, lets those pages be discarded.
    let mut pieces: [Vec<u8>; 64] = std::array::from_fn(|_| Vec::new());
    for piece in &mut pieces {
        let _ = piece.try_reserve_exact(1 << 20);
    }
    pieces.iter_mut().for_each(release_vec);

    #[cfg(all(target_os = "linux", target_env = "gnu", not(miri)))]
    // SAFETY: `malloc_trim` takes the allocator's own locks, and touches only free memory.
    unsafe {
        libc::malloc_trim(0);
    }
}
