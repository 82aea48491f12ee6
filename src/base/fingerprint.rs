//! 128-bit hashes of recorded data.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use bytemuck::{Pod, bytes_of};
use twox_hash::XxHash3_128;

/// Equal fingerprints are taken to mean equal data.
pub type Fingerprint = u128;

/// Floats that compare and hash by their bits, so that NaN equals itself and -0.0 differs from 0.0.
/// It lets recorded state derive `Eq` and `Hash`, which then cannot leave a field out.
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

/// Gathers a value's fields, to hash them in one call: XXH3 is slow when fed a field at a time.
#[derive(Default)]
pub struct Fingerprinter(Vec<u8>);

impl Fingerprinter {
    #[inline]
    pub fn of(&mut self, value: &impl Hash) -> Fingerprint {
        self.0.clear();
        value.hash(self);
        XxHash3_128::oneshot(&self.0)
    }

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
