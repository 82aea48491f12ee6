//! An order-sensitive hash of a sequence of fingerprints that can be worked out in parts.
//!
//! The fingerprints are the coefficients of a polynomial, which is evaluated modulo the prime 2^127 - 1.
//! Appending a whole part gives what appending its fingerprints one by one would. So a cell's key does not
//! depend on where a batch of primitives was split into draws, and a draw's part can be stored and replayed.

use bytemuck::Zeroable;

use crate::base::Fingerprint;

const PRIME: u128 = (1 << 127) - 1;

/// Where the polynomial is evaluated. With only 64 bits, appending one fingerprint takes two multiplications.
const BASE: u128 = 0xd6e8_feb8_6659_fd93;

/// `BASE` to each power up to 256.
static POWERS: [u128; 257] = {
    let mut powers = [1; 257];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = multiply(powers[exponent - 1], BASE);
        exponent += 1;
    }
    powers
};

/// The hash of a sequence of fingerprints. The default is that of the empty sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
// Lists of cell marks are large, and an alignment of 16 would pad each mark by a third.
#[repr(C, packed(8))]
pub struct Chain(u128);

impl Chain {
    /// Returns the hash of a sequence of one fingerprint.
    #[inline(always)]
    pub fn of(fingerprint: Fingerprint) -> Self {
        Self(reduce(fingerprint))
    }

    #[inline(always)]
    pub fn value(self) -> Fingerprint {
        self.0
    }

    /// Appends one fingerprint.
    #[inline(always)]
    pub fn push(&mut self, fingerprint: Fingerprint) {
        self.append(Self::of(fingerprint), 1);
    }

    /// Appends the fingerprint of a command that is never part of a stored sequence, such as a sprite. That needs
    /// no polynomial, and takes a third of the time.
    #[inline(always)]
    pub fn absorb(&mut self, fingerprint: Fingerprint) {
        self.0 = (self.0 ^ fingerprint).wrapping_mul(BASE).rotate_left(64) & PRIME;
    }

    /// Appends a sequence of `count` fingerprints, whose hash is `part`.
    #[inline(always)]
    pub fn append(&mut self, part: Self, count: u32) {
        let shifted = if count == 1 { times_base(self.0) } else { multiply(self.0, power(count)) };
        self.0 = reduce(shifted + part.0);
    }
}

/// Returns a number of at most 2^127 that equals `value` times `BASE`, modulo the prime. `value` is below 2^127.
#[inline(always)]
fn times_base(value: u128) -> u128 {
    let low = (value as u64 as u128) * BASE;
    let high = (value >> 64) * BASE + (low >> 64);
    let sum = ((high << 64 | low as u64 as u128) & PRIME) + (high >> 63);
    (sum & PRIME) + (sum >> 127)
}

/// Returns `BASE` to the power of `exponent`.
#[inline(always)]
fn power(exponent: u32) -> u128 {
    let mut result = POWERS[exponent as usize % 256];
    for _ in 0..exponent / 256 {
        result = multiply(result, POWERS[256]);
    }
    result
}

/// Returns `value` modulo the prime. Since 2^127 is 1 there, the top bit moves to the bottom.
#[inline(always)]
const fn reduce(value: u128) -> u128 {
    let folded = (value & PRIME) + (value >> 127);
    if folded >= PRIME { folded - PRIME } else { folded }
}

/// Returns the product of two numbers below 2^127, modulo the prime.
#[inline(always)]
const fn multiply(a: u128, b: u128) -> u128 {
    let a_low = a as u64 as u128;
    let b_low = b as u64 as u128;
    let middle = a_low * (b >> 64) + (a >> 64) * b_low;
    let (low, carry) = (a_low * b_low).overflowing_add(middle << 64);
    let high = (a >> 64) * (b >> 64) + (middle >> 64) + carry as u128;
    reduce((low & PRIME) + (high << 1 | low >> 127))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chain_of(fingerprints: &[Fingerprint]) -> Chain {
        let mut chain = Chain::default();
        fingerprints.iter().for_each(|&fingerprint| chain.push(fingerprint));
        chain
    }

    #[test]
    fn a_sequence_has_one_hash_wherever_it_is_split() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut fingerprints: Vec<Fingerprint> = (0..700).map(|_| random.u128(..)).collect();
        fingerprints[..3].copy_from_slice(&[u128::MAX, PRIME, PRIME - 1]);
        for split in 0..=fingerprints.len() {
            let (first, second) = fingerprints.split_at(split);
            let mut chain = chain_of(first);
            chain.append(chain_of(second), second.len() as u32);
            assert_eq!(chain, chain_of(&fingerprints), "split at {split}");
        }
    }

    #[test]
    fn order_and_repetition_change_the_hash() {
        assert_ne!(chain_of(&[5, 9]), chain_of(&[9, 5]));
        assert_ne!(chain_of(&[5, 5]), chain_of(&[5]));
    }
}
