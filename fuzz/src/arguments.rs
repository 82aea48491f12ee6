//! From values to the parameters of an entry point, whose types choose the conversion.

use std::fmt::Debug;
use std::ptr;

use bytemuck::Pod;

use crate::host::Host;
use crate::values::Values;

/// As many values as any vector or matrix has.
pub const VECTOR_LENGTH: i32 = 16;

/// What one call's arguments have been so far, and the memory that they point to.
#[derive(Default)]
pub struct Arguments {
    pub numbers: Vec<f64>,
    pub inputs: Vec<Vec<u8>>,
    pub outputs: Vec<Vec<u8>>,
}

pub trait Argument<T> {
    fn make(&self, host: &mut Host) -> T;
}

impl<V: Values, T: Parameter> Argument<T> for V {
    fn make(&self, host: &mut Host) -> T {
        T::draw(self, host)
    }
}

pub trait Parameter {
    fn draw(values: &dyn Values, host: &mut Host) -> Self;
}

pub trait Number: Pod + Debug {
    fn convert(value: f64) -> Self;
}

/// Integers saturate to 32 bits and then wrap, so that the narrow and unsigned types meet their extremes too.
macro_rules! numbers {
    ($($type:ty: $wide:ty),*) => {$(
        impl Number for $type {
            fn convert(value: f64) -> Self {
                value as $wide as Self
            }
        }

        impl Parameter for $type {
            fn draw(values: &dyn Values, host: &mut Host) -> Self {
                let number = Self::convert(values.draw(&mut host.dice));
                host.trace(format_args!("{number:?}, "));
                host.arguments.numbers.push(number as f64);
                number
            }
        }
    )*};
}

numbers!(i8: i32, u8: i32, i16: i32, u16: i32, i32: i32, u32: i32, isize: i64, f32: f64, f64: f64);

/// A vector at an odd address, or null.
impl<T: Number> Parameter for *const T {
    fn draw(values: &dyn Values, host: &mut Host) -> Self {
        if host.dice.turns_hostile() {
            return Exactly(ptr::null()).make(host);
        }
        let vector: Vec<T> = (0..VECTOR_LENGTH).map(|_| T::convert(values.draw(&mut host.dice))).collect();
        host.trace(format_args!("{vector:?}, "));
        let bytes = [&[0], bytemuck::cast_slice(&vector)].concat();
        let pointer = bytes[1..].as_ptr().cast();
        host.arguments.inputs.push(bytes);
        pointer
    }
}

/// A pointer or a handle, as it is.
pub struct Exactly<T>(pub T);

impl<T: Copy + Debug> Argument<T> for Exactly<T> {
    fn make(&self, host: &mut Host) -> T {
        host.trace(format_args!("{:?}, ", self.0));
        self.0
    }
}

/// The address of a value that lasts for the call, or null.
pub struct At<T>(pub T);

impl<T: Debug, U> Argument<*const U> for At<T> {
    fn make(&self, host: &mut Host) -> *const U {
        let value = (!host.dice.turns_hostile()).then_some(&self.0);
        host.trace(format_args!("{value:?}, "));
        value.map_or(ptr::null(), |value| ptr::from_ref(value).cast())
    }
}

/// Room for this many bytes at an odd address, or null. The two runs must write the same there.
pub struct Output(pub usize);

impl<T> Argument<*mut T> for Output {
    fn make(&self, host: &mut Host) -> *mut T {
        if host.dice.turns_hostile() {
            return Exactly(ptr::null_mut()).make(host);
        }
        let mut bytes = vec![0; self.0 + 1];
        let pointer = bytes[1..].as_mut_ptr().cast();
        host.arguments.outputs.push(bytes);
        pointer
    }
}

/// Room for a vector or a matrix of any type.
pub const ANSWER: Output = Output(VECTOR_LENGTH as usize * size_of::<f64>());
