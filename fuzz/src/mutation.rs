//! Mutations of whole steps. libFuzzer's own would shift the bytes, and so change every later step.

use fastrand::Rng;

use crate::dice::Step;

const MAX_STEPS: usize = 80;

fn random_step(rng: &mut Rng) -> Step {
    std::array::from_fn(|_| rng.u8(..))
}

/// Changes the first `size` of `bytes`, and returns their new number, which is at most `limit`.
pub fn mutate(bytes: &mut [u8], size: usize, limit: usize, seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    let mut steps: Vec<Step> = bytes[..size].as_chunks().0.to_vec();
    let room = MAX_STEPS.min(limit / size_of::<Step>());
    if steps.is_empty() || rng.u8(..16) == 0 {
        steps = (0..rng.usize(1..40)).map(|_| random_step(rng)).collect();
    }
    let (place, other) = (rng.usize(..steps.len()), rng.usize(..steps.len()));
    match rng.u8(..8) {
        // Always when libFuzzer asks for a smaller input.
        choice if choice == 0 || steps.len() > room => drop(steps.remove(place)),
        1 => steps.swap(place, other),
        2 => steps.insert(place, steps[other]),
        3 | 4 => steps[place][rng.usize(..size_of::<Step>())] = rng.u8(..),
        5 => steps[place] = random_step(rng),
        _ => (0..rng.usize(1..=3)).for_each(|_| steps.insert(place + 1, random_step(rng))),
    }
    steps.truncate(room);
    let mutated = steps.as_flattened();
    bytes[..mutated.len()].copy_from_slice(mutated);
    mutated.len()
}
