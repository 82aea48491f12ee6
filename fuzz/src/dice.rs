//! Where every choice comes from.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;

/// The bytes of input behind one step of a program: a seed, then its first choices.
pub type Step = [u8; 32];

/// Takes choices from a step's bytes, where a mutation can change one alone, and then from its seed.
pub struct Dice<'a> {
    choices: Unstructured<'a>,
    rest: fastrand::Rng,
    is_hostile: bool,
}

impl<'a> Dice<'a> {
    pub fn new(step: &'a Step) -> Self {
        let mut choices = Unstructured::new(step);
        let seed: u32 = choices.arbitrary().expect("a step has a seed");
        let mut dice = Self { choices, rest: fastrand::Rng::with_seed(seed.into()), is_hostile: false };
        dice.is_hostile = dice.one_in(4);
        dice
    }

    pub fn int(&mut self, range: RangeInclusive<i32>) -> i32 {
        if self.choices.is_empty() {
            self.rest.i32(range)
        } else {
            self.choices.int_in_range(range).expect("the range is not empty")
        }
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.int(0..=count as i32 - 1) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())]
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.index(count) == count - 1
    }

    /// Whether the next value is to be hostile. Most steps have none, so that most calls take effect.
    pub fn turns_hostile(&mut self) -> bool {
        self.is_hostile && self.one_in(6)
    }

    /// For calls that the rest of a program relies on.
    pub fn calm(self) -> Self {
        Self { is_hostile: false, ..self }
    }
}
