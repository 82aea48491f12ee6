//! The format of an array's elements, and the loop that converts them into slots.

use bytemuck::Zeroable;

use crate::frame::Slot;
use crate::gl::arguments::{Component, Scalar, padded};
use crate::gl::vertices::memory::Memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    pub scalar: Scalar,
    /// 1 to 4.
    pub size: u8,
    pub normalized: bool,
}

/// Elements of one array, and the slots that they go to.
pub struct Transfer<'a> {
    pub memory: Memory<'a>,
    pub stride: usize,
    pub elements: &'a [u32],
    /// A vertex of `width` slots for each element, which goes to the one at `column`.
    pub vertices: &'a mut [Slot],
    pub width: usize,
    pub column: usize,
}

impl Format {
    pub fn bytes(self) -> usize {
        self.scalar.bytes() * usize::from(self.size)
    }

    /// An element outside a buffer object reads as zero.
    pub fn convert(self, transfer: Transfer<'_>) {
        match self.scalar {
            Scalar::Byte => self.convert_integers::<i8>(transfer),
            Scalar::UnsignedByte => self.convert_integers::<u8>(transfer),
            Scalar::Short => self.convert_integers::<i16>(transfer),
            Scalar::UnsignedShort => self.convert_integers::<u16>(transfer),
            Scalar::Int => self.convert_integers::<i32>(transfer),
            Scalar::UnsignedInt => self.convert_integers::<u32>(transfer),
            Scalar::Float => self.convert_with(transfer, f32::plain),
            Scalar::Double => self.convert_with(transfer, f64::plain),
        }
    }

    fn convert_integers<T: Component>(self, transfer: Transfer<'_>) {
        if self.normalized {
            self.convert_with(transfer, T::normalized)
        } else {
            self.convert_with(transfer, T::plain)
        }
    }

    fn convert_with<T: Component>(self, transfer: Transfer<'_>, to_float: impl Fn(T) -> f32) {
        match self.size {
            1 => transfer.run::<T, 1>(to_float),
            2 => transfer.run::<T, 2>(to_float),
            3 => transfer.run::<T, 3>(to_float),
            _ => transfer.run::<T, 4>(to_float),
        }
    }
}

impl Transfer<'_> {
    #[inline(never)]
    fn run<T: Component, const N: usize>(self, to_float: impl Fn(T) -> f32) {
        let Self { memory, stride, elements, vertices, width, column } = self;
        assert!(column < width);
        for (&element, vertex) in elements.iter().zip(vertices.chunks_exact_mut(width)) {
            let bytes = memory.get((element as usize).wrapping_mul(stride), size_of::<[T; N]>());
            let components = bytes.map_or_else(<[T; N]>::zeroed, bytemuck::pod_read_unaligned);
            vertex[column] = padded(components.map(&to_float));
        }
    }
}
