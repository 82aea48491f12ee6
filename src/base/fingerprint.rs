//! Fingerprints: the 128-bit XXH3 hashes by which the renderer recognises what it has drawn before.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use bytemuck::{Pod, bytes_of};
use twox_hash::XxHash3_128;

use super::Version;

/// A hash of some data. Equal fingerprints are taken to mean equal data, with no further comparison.
pub type Fingerprint = u128;

/// Combines two fingerprints far more cheaply than hashing them. For either one held fixed, it is a bijection
/// of the other. Folding a sequence with it gives a result that depends on the order.
#[inline(always)]
pub fn mix(first: Fingerprint, second: Fingerprint) -> Fingerprint {
    // The two are often made of the same parts, and would cancel if they were treated alike.
    let first = first.rotate_left(29).wrapping_add(0x243f_6a88_85a3_08d3_1319_8a2e_0370_7344);
    (first ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835).rotate_left(64)
}

/// Returns a fingerprint that matches no other, for contents that were not hashed.
pub fn unique_fingerprint() -> Fingerprint {
    Fingerprinter::of_slice(&[Version::fresh().number()])
}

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

    /// The fingerprint of some rows of an image, one after the other.
    #[inline]
    pub fn of_rows<'a>(&mut self, rows: impl Iterator<Item = &'a [u32]>) -> Fingerprint {
        self.0.clear();
        rows.for_each(|row| self.write(bytemuck::cast_slice(row)));
        XxHash3_128::oneshot(&self.0)
    }

    /// The fingerprint of a sequence of numbers.
    #[inline]
    pub fn of_words(&mut self, words: impl ExactSizeIterator<Item = u64>) -> Fingerprint {
        self.0.resize(words.len() * size_of::<u64>(), 0);
        for (bytes, word) in self.0.as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = word.to_ne_bytes();
        }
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
