//! Random arguments.

use std::ops::{Range, RangeInclusive};

use tgl::ffi::*;

use crate::support::rect;

pub struct Dice {
    random: fastrand::Rng,
    /// The surface's.
    pub size: [i32; 2],
}

impl Dice {
    pub fn new(seed: u64, size: [i32; 2]) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), size }
    }

    pub fn seed(&mut self) -> u64 {
        self.random.u64(..)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    pub fn flag(&mut self) -> GLboolean {
        self.random.bool().into()
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.random.u32(..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    /// One of a run of consecutive enums or names.
    pub fn among(&mut self, names: RangeInclusive<GLenum>) -> GLenum {
        self.random.u32(names)
    }

    pub fn int(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.random.i32(range)
    }

    pub fn float(&mut self, range: Range<f32>) -> f32 {
        range.start + self.random.f32() * (range.end - range.start)
    }

    pub fn floats<const N: usize>(&mut self, range: Range<f32>) -> [f32; N] {
        [(); N].map(|()| self.float(range.clone()))
    }

    /// Opaque as often as not, since only opaque work can hide other work.
    pub fn color(&mut self) -> [f32; 4] {
        let [red, green, blue, alpha] = self.floats(0.0..1.0);
        [red, green, blue, self.pick(&[alpha, 1.0])]
    }

    /// Noise, with stretches of all zeros and all ones, which are transparent and opaque in most formats.
    pub fn bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        for stretch in bytes.chunks_mut(48) {
            match self.index(6) {
                0 => {}
                1 => stretch.fill(0xff),
                _ => self.random.fill(stretch),
            }
        }
        bytes
    }

    /// In the surface, or a little outside it.
    pub fn place(&mut self) -> [i32; 2] {
        self.size.map(|side| self.int(-20..=side))
    }

    /// Within the surface, and not empty. It often lies on the edges of cells, or is the whole surface.
    pub fn area(&mut self) -> TGLRect {
        let grain = self.pick(&[1, 1, 32, 1 << 20]);
        let [(x, width), (y, height)] = self.size.map(|side| {
            let start = self.int(0..=side - 1) / grain * grain;
            (start, (self.int(0..=side / 2) / grain * grain + grain).min(side - start))
        });
        rect(x, y, width, height)
    }
}
