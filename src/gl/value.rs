//! Answers to queries, and their conversion to the type that was asked for (section 6.1.2).

use arrayvec::ArrayVec;

use super::types::GLboolean;

/// Up to 16 numbers. An `f64` holds every boolean, integer, enum and float exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    numbers: ArrayVec<f64, 16>,
    /// Colours, normals and depths, which map -1..1 to the whole range of an integer.
    normalized: bool,
}

impl Value {
    pub fn one(number: impl Into<f64>) -> Self {
        Self::many([number])
    }

    pub fn many<T: Into<f64>>(numbers: impl IntoIterator<Item = T>) -> Self {
        Self { numbers: numbers.into_iter().map(Into::into).collect(), normalized: false }
    }

    pub fn normalized<T: Into<f64>>(numbers: impl IntoIterator<Item = T>) -> Self {
        Self { normalized: true, ..Self::many(numbers) }
    }

    pub fn converted<T: FromValue>(&self) -> impl Iterator<Item = T> {
        self.numbers.iter().map(|&number| T::from_value(number, self.normalized))
    }
}

/// A type in which queries can be answered.
pub trait FromValue: Copy {
    fn from_value(number: f64, normalized: bool) -> Self;
}

impl FromValue for GLboolean {
    fn from_value(number: f64, _: bool) -> Self {
        (number != 0.0).into()
    }
}

impl FromValue for i32 {
    fn from_value(number: f64, normalized: bool) -> Self {
        (if normalized { number * f64::from(i32::MAX) } else { number }).round() as i32
    }
}

impl FromValue for f32 {
    fn from_value(number: f64, _: bool) -> Self {
        number as f32
    }
}

impl FromValue for f64 {
    fn from_value(number: f64, _: bool) -> Self {
        number
    }
}
