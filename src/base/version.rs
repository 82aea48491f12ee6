//! Names for contents that are too large to compare in every frame.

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
