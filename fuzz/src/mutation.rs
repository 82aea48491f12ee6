//! Mutates an input by whole seeds, each of which stands for one step of a program or one run of frames.
//! libFuzzer's own mutations would shift the bytes, and so change every later step.

use fastrand::Rng;
use tgl_programs::SEED_BYTES;

type SeedBytes = [u8; SEED_BYTES];

const MAX_SEEDS: usize = 80;

fn random_seed(random: &mut Rng) -> SeedBytes {
    std::array::from_fn(|_| random.u8(..))
}

/// Changes the first `size` of `bytes`, and returns their new number, which is at most `limit`.
pub fn mutate(bytes: &mut [u8], size: usize, limit: usize, mutation_number: u32) -> usize {
    let random = &mut Rng::with_seed(mutation_number.into());
    let mut seeds: Vec<SeedBytes> = bytes[..size].as_chunks().0.to_vec();
    let room = MAX_SEEDS.min(limit / SEED_BYTES);
    if seeds.is_empty() || random.u8(..16) == 0 {
        seeds = (0..random.usize(1..40)).map(|_| random_seed(random)).collect();
    }
    let index = random.usize(..seeds.len());
    let other = random.usize(..seeds.len());
    // When libFuzzer asks for a smaller input, the mutation is always a removal.
    let choice = if seeds.len() > room { 0 } else { random.u8(..8) };
    match choice {
        0 => _ = seeds.remove(index),
        1 => seeds.swap(index, other),
        2 => seeds.insert(index, seeds[other]),
        3 | 4 => seeds[index][random.usize(..SEED_BYTES)] = random.u8(..),
        5 => seeds[index] = random_seed(random),
        _ => {
            for _ in 0..random.usize(1..=3) {
                seeds.insert(index + 1, random_seed(random));
            }
        }
    }
    seeds.truncate(room);
    let mutated = seeds.as_flattened();
    bytes[..mutated.len()].copy_from_slice(mutated);
    mutated.len()
}
