//! Fingerprints: the 128-bit XXH3 hashes by which the renderer recognises what it has drawn before.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use bytemuck::{Pod, bytes_of};
use twox_hash::XxHash3_128;

/// A hash of some data. Equal fingerprints are taken to mean equal data, with no further comparison.
pub type Fingerprint = u128;

/// Wraps floats so that they compare and hash by their bits: NaN equals itself, and -0.0 differs from 0.0.
/// That lets recorded state derive `Eq` and `Hash`, which cannot leave a field out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitwise<T: Pod>(pub T);

impl<T: Pod> PartialEq for Bitwise<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        bytes_of(&self.0) == bytes_of(&other.0)
    }
}

impl<T: Pod> Eq for Bitwise<T> {}

impl<T: Pod> Hash for Bitwise<T> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(bytes_of(&self.0));
    }
}

impl<T: Pod> Deref for Bitwise<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

/// Computes fingerprints. It gathers a value's fields in a reusable buffer and hashes them in one call,
/// because XXH3 is slow when it is fed a field at a time.
#[derive(Default)]
pub struct Fingerprinter(Vec<u8>);

impl Fingerprinter {
    /// The fingerprint of all that `value`'s `Hash` implementation writes.
    #[inline]
    pub fn of(&mut self, value: &impl Hash) -> Fingerprint {
        self.0.clear();
        value.hash(self);
        XxHash3_128::oneshot(&self.0)
    }

    /// The fingerprint of the bytes of `values`, which are hashed where they lie.
    #[inline]
    pub fn of_slice<T: Pod>(values: &[T]) -> Fingerprint {
        XxHash3_128::oneshot(bytemuck::cast_slice(values))
    }
}

impl Hasher for Fingerprinter {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        XxHash3_128::oneshot(&self.0) as u64
    }
}
