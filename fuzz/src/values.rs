//! The numbers that an argument may take. A range or a list gives the plausible ones, and its type says
//! which are hostile.

use std::ops::{Range, RangeInclusive};

use tgl::ffi::GLenum;

use crate::dice::Dice;

/// Each comes with either sign. Beside the extremes, they are where fixed-point formats and floats run out.
const HOSTILE_MAGNITUDES: [f64; 18] = [
    f64::NAN,
    f64::INFINITY,
    1e300,
    f32::MAX as f64,
    1e38,
    1e19,
    2147483648.0,
    2147483520.0,
    1e9,
    16777216.0,
    8388607.5,
    65536.0,
    32767.0,
    500.0,
    1e-7,
    1e-38,
    1e-45,
    0.0,
];

/// None is a size that is both valid and large, whose honest work would look like a hang.
const HOSTILE_INTEGERS: [i32; 8] =
    [i32::MIN, i32::MIN + 1, -(1 << 30), -1, 0, 1 << 30, i32::MAX - 1, i32::MAX];

pub const UNIT: Range<f64> = 0.0..1.0;
pub const SIGNED: Range<f64> = -1.0..1.0;
/// A position, a little beyond the view volume of the initial matrices.
pub const PLACE: Range<f64> = -1.25..1.25;
/// Window coordinates, a little beyond the surface.
pub const COLUMN: Range<f64> = -20.0..156.0;
pub const ROW: Range<f64> = -20.0..84.0;
pub const WIDTH: Range<f64> = 0.0..176.0;
pub const HEIGHT: Range<f64> = 0.0..96.0;
pub const BITS: RangeInclusive<i32> = i32::MIN..=i32::MAX;
pub const BOOLEAN: RangeInclusive<i32> = 0..=1;
/// An object's name. There are few, so that calls meet.
pub const NAME: RangeInclusive<i32> = 0..=3;

pub trait Values {
    fn plausible(&self, dice: &mut Dice) -> f64;

    fn hostile(&self, dice: &mut Dice) -> f64 {
        self.plausible(dice)
    }

    fn draw(&self, dice: &mut Dice) -> f64 {
        if dice.turns_hostile() { self.hostile(dice) } else { self.plausible(dice) }
    }
}

/// Real numbers, both ends included. Round ones are common, since they make ties and take fast paths.
impl Values for Range<f64> {
    fn plausible(&self, dice: &mut Dice) -> f64 {
        let steps = dice.pick(&[1, 10, 255, 9973]);
        self.start + (self.end - self.start) * f64::from(dice.int(0..=steps)) / f64::from(steps)
    }

    fn hostile(&self, dice: &mut Dice) -> f64 {
        dice.pick(&HOSTILE_MAGNITUDES) * dice.pick(&[1.0, -1.0])
    }
}

impl Values for RangeInclusive<i32> {
    fn plausible(&self, dice: &mut Dice) -> f64 {
        dice.int(self.clone()).into()
    }

    fn hostile(&self, dice: &mut Dice) -> f64 {
        dice.pick(&HOSTILE_INTEGERS).into()
    }
}

impl<const N: usize> Values for [GLenum; N] {
    fn plausible(&self, dice: &mut Dice) -> f64 {
        dice.pick(self).cast_signed().into()
    }

    fn hostile(&self, dice: &mut Dice) -> f64 {
        let neighbour = self.plausible(dice) + dice.pick(&[-1.0, 1.0, 8.0, 1000.0]);
        let any = dice.int(0..=0x8fff).into();
        dice.pick(&[neighbour, any, 0.0, -1.0])
    }
}

/// The enums from the first to the last.
pub struct Enums(pub GLenum, pub GLenum);

impl Values for Enums {
    fn plausible(&self, dice: &mut Dice) -> f64 {
        dice.int(self.0 as i32..=self.1 as i32).into()
    }

    fn hostile(&self, dice: &mut Dice) -> f64 {
        [self.0, self.1].hostile(dice)
    }
}

/// From 0 to a limit on which a pointer's validity rests. The hostile ones are negative.
pub struct UpTo(pub i32);

impl Values for UpTo {
    fn plausible(&self, dice: &mut Dice) -> f64 {
        dice.int(0..=self.0).into()
    }

    fn hostile(&self, dice: &mut Dice) -> f64 {
        dice.pick(&[-1, i32::MIN]).into()
    }
}

pub struct Either<A, B>(pub A, pub B);

impl<A: Values, B: Values> Values for Either<A, B> {
    fn plausible(&self, dice: &mut Dice) -> f64 {
        if dice.one_in(2) { self.0.plausible(dice) } else { self.1.plausible(dice) }
    }

    fn hostile(&self, dice: &mut Dice) -> f64 {
        if dice.one_in(2) { self.0.hostile(dice) } else { self.1.hostile(dice) }
    }
}

/// Always hostile.
pub struct Wild<V>(pub V);

impl<V: Values> Values for Wild<V> {
    fn plausible(&self, dice: &mut Dice) -> f64 {
        self.0.hostile(dice)
    }
}

/// One value, which is never replaced.
pub struct Is<T>(pub T);

impl<T: Copy + Into<f64>> Values for Is<T> {
    fn plausible(&self, _: &mut Dice) -> f64 {
        self.0.into()
    }
}
