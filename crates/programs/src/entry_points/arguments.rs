//! Makes the arguments of the `call!` macro. The type of each parameter decides how a chosen number is
//! converted.

use std::fmt::Debug;
use std::ptr;

use bytemuck::Pod;

use super::values::ValueSet;
use crate::runner::Runner;

/// The number of values in the longest vector or matrix that any entry point takes.
pub const VECTOR_LENGTH: i32 = 16;

/// What one call's arguments have been so far, and the memory that they point to.
#[derive(Default)]
pub struct CallArguments {
    /// The arguments that are numbers, in order. The size of an image depends on them.
    pub numbers: Vec<f64>,
    /// Memory that the call reads, kept alive until it returns.
    pub inputs: Vec<Vec<u8>>,
    /// Memory that the call may write, which goes into the transcript afterwards.
    pub outputs: Vec<Vec<u8>>,
}

/// Something that makes an argument of type `T`.
pub trait ArgumentMaker<T> {
    fn make(&self, run: &mut Runner) -> T;
}

impl<V: ValueSet, T: ParameterType> ArgumentMaker<T> for V {
    fn make(&self, run: &mut Runner) -> T {
        T::choose(self, run)
    }
}

/// A type of parameter whose argument can be made from a set of numbers.
pub trait ParameterType {
    fn choose(values: &dyn ValueSet, run: &mut Runner) -> Self;
}

/// One of OpenGL's integer or floating-point types.
pub trait NumberType: Pod + Debug {
    fn convert(value: f64) -> Self;
}

/// Integers saturate to 32 bits and then wrap, so that the narrow and unsigned types meet their extremes too.
macro_rules! numbers {
    ($($type:ty: $wide:ty),*) => {$(
        impl NumberType for $type {
            fn convert(value: f64) -> Self {
                value as $wide as Self
            }
        }

        impl ParameterType for $type {
            fn choose(values: &dyn ValueSet, run: &mut Runner) -> Self {
                let number = Self::convert(values.choose(&mut run.random));
                run.trace(format_args!("{number:?}, "));
                run.arguments.numbers.push(number as f64);
                number
            }
        }
    )*};
}

numbers!(i8: i32, u8: i32, i16: i32, u16: i32, i32: i32, u32: i32, isize: i64, f32: f64, f64: f64);

/// A vector at an odd address, or null.
impl<T: NumberType> ParameterType for *const T {
    fn choose(values: &dyn ValueSet, run: &mut Runner) -> Self {
        if run.random.turns_hostile() {
            return Exactly(ptr::null()).make(run);
        }
        let vector: Vec<T> = (0..VECTOR_LENGTH).map(|_| T::convert(values.choose(&mut run.random))).collect();
        run.trace(format_args!("{vector:?}, "));
        let bytes = [&[0], bytemuck::cast_slice(&vector)].concat();
        let pointer = bytes[1..].as_ptr().cast();
        run.arguments.inputs.push(bytes);
        pointer
    }
}

/// A pointer or a handle that is passed unchanged.
pub struct Exactly<T>(pub T);

impl<T: Copy + Debug> ArgumentMaker<T> for Exactly<T> {
    fn make(&self, run: &mut Runner) -> T {
        run.trace(format_args!("{:?}, ", self.0));
        self.0
    }
}

/// The address of a value that lasts for the call, or null.
pub struct AddressOf<T>(pub T);

impl<T: Debug, U> ArgumentMaker<*const U> for AddressOf<T> {
    fn make(&self, run: &mut Runner) -> *const U {
        if run.random.turns_hostile() {
            return Exactly(ptr::null()).make(run);
        }
        run.trace(format_args!("{:?}, ", self.0));
        ptr::from_ref(&self.0).cast()
    }
}

/// Room for this many bytes at an odd address, or null. Every run must write the same bytes there.
pub struct OutputRoom(pub usize);

impl<T> ArgumentMaker<*mut T> for OutputRoom {
    fn make(&self, run: &mut Runner) -> *mut T {
        if run.random.turns_hostile() {
            return Exactly(ptr::null_mut()).make(run);
        }
        let mut bytes = vec![0; self.0 + 1];
        let pointer = bytes[1..].as_mut_ptr().cast();
        run.arguments.outputs.push(bytes);
        pointer
    }
}

/// Room for a vector or a matrix of any type.
pub const ANSWER: OutputRoom = OutputRoom(VECTOR_LENGTH as usize * size_of::<f64>());
