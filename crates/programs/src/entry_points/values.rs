//! The numbers that an argument may take. A range or a list gives the plausible ones, and its type says
//! which are hostile.

use std::ops::{Range, RangeInclusive};

use tgl::ffi::GLenum;

use crate::random::RandomSource;

/// The magnitudes of hostile real numbers: the extremes, and those at which fixed-point formats and floats
/// run out.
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

/// None of these is a size that is both valid and large, since the honest work for that would look like a
/// hang.
const HOSTILE_INTEGERS: [i32; 8] =
    [i32::MIN, i32::MIN + 1, -(1 << 30), -1, 0, 1 << 30, i32::MAX - 1, i32::MAX];

pub const UNIT: Range<f64> = 0.0..1.0;
pub const SIGNED: Range<f64> = -1.0..1.0;
/// A position, a little beyond the view volume of the initial matrices.
pub const POSITION: Range<f64> = -1.25..1.25;
/// Window coordinates, a little beyond the surface.
pub const COLUMN: Range<f64> = -20.0..156.0;
pub const ROW: Range<f64> = -20.0..84.0;
/// Sizes in pixels, up to a little more than the surface.
pub const WIDTH: Range<f64> = 0.0..176.0;
pub const HEIGHT: Range<f64> = 0.0..96.0;
pub const ANY_BITS: RangeInclusive<i32> = i32::MIN..=i32::MAX;
pub const BOOLEAN: RangeInclusive<i32> = 0..=1;
/// An object's name. There are few, so that calls meet.
pub const NAME: RangeInclusive<i32> = 0..=3;

/// The numbers that an argument may take.
pub trait ValueSet {
    /// A value that a correct program might pass.
    fn plausible(&self, random: &mut RandomSource) -> f64;

    /// A value that is extreme or invalid.
    fn hostile(&self, random: &mut RandomSource) -> f64 {
        self.plausible(random)
    }

    /// A plausible value, or now and then in a hostile step a hostile one.
    fn choose(&self, random: &mut RandomSource) -> f64 {
        if random.turns_hostile() { self.hostile(random) } else { self.plausible(random) }
    }
}

/// Real numbers, both ends included. Round ones are common, since they make ties and take fast paths.
impl ValueSet for Range<f64> {
    fn plausible(&self, random: &mut RandomSource) -> f64 {
        let steps = random.pick(&[1, 10, 255, 9973]);
        self.start + (self.end - self.start) * f64::from(random.int(0..=steps)) / f64::from(steps)
    }

    fn hostile(&self, random: &mut RandomSource) -> f64 {
        random.pick(&HOSTILE_MAGNITUDES) * random.pick(&[1.0, -1.0])
    }
}

impl ValueSet for RangeInclusive<i32> {
    fn plausible(&self, random: &mut RandomSource) -> f64 {
        random.int(self.clone()).into()
    }

    fn hostile(&self, random: &mut RandomSource) -> f64 {
        random.pick(&HOSTILE_INTEGERS).into()
    }
}

impl<const N: usize> ValueSet for [GLenum; N] {
    fn plausible(&self, random: &mut RandomSource) -> f64 {
        random.pick(self).cast_signed().into()
    }

    fn hostile(&self, random: &mut RandomSource) -> f64 {
        let neighbour = self.plausible(random) + random.pick(&[-1.0, 1.0, 8.0, 1000.0]);
        let any = random.int(0..=0x8fff).into();
        random.pick(&[neighbour, any, 0.0, -1.0])
    }
}

/// The enums from the first to the last.
pub struct EnumRange(pub GLenum, pub GLenum);

impl ValueSet for EnumRange {
    fn plausible(&self, random: &mut RandomSource) -> f64 {
        random.int(self.0 as i32..=self.1 as i32).into()
    }

    fn hostile(&self, random: &mut RandomSource) -> f64 {
        [self.0, self.1].hostile(random)
    }
}

/// An integer from 0 to a limit that is never exceeded, because some pointer is valid only so far. Its
/// hostile values are negative.
pub struct UpTo(pub i32);

impl ValueSet for UpTo {
    fn plausible(&self, random: &mut RandomSource) -> f64 {
        random.int(0..=self.0).into()
    }

    fn hostile(&self, random: &mut RandomSource) -> f64 {
        random.pick(&[-1, i32::MIN]).into()
    }
}

/// A value from one of two sets.
pub struct Either<A, B>(pub A, pub B);

impl<A: ValueSet, B: ValueSet> ValueSet for Either<A, B> {
    fn plausible(&self, random: &mut RandomSource) -> f64 {
        if random.one_in(2) { self.0.plausible(random) } else { self.1.plausible(random) }
    }

    fn hostile(&self, random: &mut RandomSource) -> f64 {
        if random.one_in(2) { self.0.hostile(random) } else { self.1.hostile(random) }
    }
}

/// A hostile value of a set, even in a step that is not hostile.
pub struct AlwaysHostile<V>(pub V);

impl<V: ValueSet> ValueSet for AlwaysHostile<V> {
    fn plausible(&self, random: &mut RandomSource) -> f64 {
        self.0.hostile(random)
    }
}

/// One value, which is never replaced.
pub struct Is<T>(pub T);

impl<T: Copy + Into<f64>> ValueSet for Is<T> {
    fn plausible(&self, _: &mut RandomSource) -> f64 {
        self.0.into()
    }
}
