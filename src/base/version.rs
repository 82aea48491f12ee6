//! Names for contents that are too large to compare in every frame, and for the objects of the `tgl*` calls.

use std::sync::atomic::{AtomicU64, Ordering};

/// Stands for one content of a large texture, a buffer or a mesh. No two contents in a process share one:
/// at a billion a second, the counter lasts 500 years.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version(u64);

impl Version {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    pub fn number(self) -> u64 {
        self.0
    }
}

/// A number that is not 0, and that no other context or image has had.
pub fn fresh_handle() -> usize {
    /// 2 to the width of a handle, over the golden ratio. It is odd, so its multiples are distinct. They differ in
    /// their highest bits, and are unlike the small numbers and real addresses that a mistaken caller passes.
    const SPREAD: usize = (0x9e37_79b9_7f4a_7c15_u64 >> (64 - usize::BITS)) as usize;
    (Version::fresh().number() as usize).wrapping_mul(SPREAD)
}
