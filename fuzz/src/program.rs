//! From bytes to frames of steps.
//!
//! Skipping goes wrong when a frame is nearly the last one, which random calls would never give. So some
//! steps stand for copies of an earlier frame, each with a small change or none.

use crate::dice::{Dice, Step};

/// This keeps a program's honest work far below the time limit.
const MAX_STEPS: usize = 300;

#[derive(Clone)]
pub struct Frame<'a> {
    /// Chooses what the frame resets and clears.
    pub opening: &'a Step,
    pub calls: Vec<&'a Step>,
    /// Chooses how it is presented, and what the host then looks at.
    pub ending: &'a Step,
}

pub struct Program<'a> {
    /// Chooses the context and its first objects.
    pub setup: &'a Step,
    pub frames: Vec<Frame<'a>>,
}

impl<'a> Program<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let steps: &[Step] = bytes.as_chunks().0;
        let (setup, mut calls) = (steps.first()?, Vec::new());
        let mut program = Self { setup, frames: Vec::new() };
        for step in &steps[1..] {
            if step[0] < 240 {
                calls.push(step);
            } else {
                program.end_frame(std::mem::take(&mut calls), step, steps);
            }
        }
        program.end_frame(calls, setup, steps);
        let mut total = 0;
        program.frames.retain(|frame| {
            total += frame.calls.len() + 3;
            total <= MAX_STEPS
        });
        Some(program)
    }

    fn end_frame(&mut self, calls: Vec<&'a Step>, end: &'a Step, steps: &'a [Step]) {
        self.frames.push(Frame { opening: end, calls, ending: end });
        let dice = &mut Dice::new(end);
        // The renderer changes its ways after a run of busy frames, and again after a rest.
        for _ in 0..dice.pick(&[0, 1, 1, 2, 2, 3, 5, 18]) {
            let age = dice.pick(&[1, 1, 1, 2, 3]);
            let mut frame = self.frames[self.frames.len().saturating_sub(age)].clone();
            frame.change(&steps[dice.index(steps.len())], dice);
            self.frames.push(frame);
        }
    }
}

impl<'a> Frame<'a> {
    fn change(&mut self, other: &'a Step, dice: &mut Dice) {
        let count = self.calls.len();
        match dice.index(8) {
            0 => self.opening = other,
            1 => self.ending = other,
            2 => self.calls.insert(dice.index(count + 1), other),
            3 if count > 0 => drop(self.calls.remove(dice.index(count))),
            4 if count > 0 => self.calls[dice.index(count)] = other,
            5 if count > 0 => self.calls.swap(dice.index(count), dice.index(count)),
            _ => {}
        }
    }
}
